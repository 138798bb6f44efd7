use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use glam::UVec2;
use lexopt::{Arg, Parser};

use crate::assets::output::is_png_name;
use crate::backend::Backend;
use crate::draw::Viewport;
use crate::error::{Error, ErrorKind, Result};

const HELP: &str = "\
Options:
  --headless         Open no window, and run 60 frames unless --frames is given
  --frames N         Run N frames of 1/60 s each, then exit
  --screenshot FILE  Save the last frame as a PNG
  --size WxH         The window's size in pixels, up to 8192 a side
  --seed N           The seed of the game's random numbers
  --backend gl|cpu   What draws: gl by default, or cpu with --headless
  --record FILE      Write all input to a replay, as the game is played
  --replay FILE      Play a replay to its end, or for --frames of it
  -h, --help         Print this and exit";

/// The command-line flags that a game opts into with [`App::run_with`](crate::App::run_with).
///
/// | Flag | Effect |
/// | --- | --- |
/// | `--headless` | Opens no window, and runs 60 frames unless `--frames` is given |
/// | `--frames N` | Runs N frames of 1/60 s each, then exits |
/// | `--screenshot FILE` | Saves the last frame as a PNG |
/// | `--size WxH` | Sets the window's size in pixels |
/// | `--seed N` | Sets the random seed |
/// | `--backend gl\|cpu` | Picks the [`Backend`]: `gl` by default, or `cpu` with `--headless` |
/// | `--record FILE` | Writes a replay as the game is played |
/// | `--replay FILE` | Plays one to its end, or for `--frames` of it, with its own seed, size and saves |
/// | `-h`, `--help` | Prints the flags |
///
/// ```
/// # use footlight::prelude::*;
/// let app = App::new("Hello", |cx: &mut Context| _ = cx.add(TextSprite::new("Hello")));
/// // A game's `main` passes `Flags::from_args()`.
/// app.run_with(Flags::parse(["--headless", "--frames", "2"])?)?;
/// # Ok::<(), footlight::Error>(())
/// ```
///
/// `--screenshot` never overwrites a file that the run has read. With `--headless`, `--backend gl` needs Linux and
/// EGL.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    pub(super) headless: bool,
    pub(super) frames: Option<u64>,
    pub(super) screenshot: Option<PathBuf>,
    pub(super) backend: Option<Backend>,
    pub(super) record: Option<PathBuf>,
    pub(super) replay: Option<PathBuf>,
    pub(super) size: Option<UVec2>,
    pub(super) seed: Option<u64>,
    help: bool,
}

impl Flags {
    /// Reads the program's arguments. It exits with status 0 after printing the help, and with
    /// status 2 after reporting a bad flag. Android and the web have no arguments.
    #[inline]
    pub fn from_args() -> Self {
        if cfg!(any(target_os = "android", target_arch = "wasm32")) {
            return Self::default();
        }
        let mut arguments = std::env::args_os();
        let program = PathBuf::from(arguments.next().unwrap_or_default());
        let program = program.file_name().unwrap_or_default().display();
        match Self::parse(arguments) {
            Ok(flags) if flags.help => {
                println!("Usage: {program} [options]\n\n{HELP}");
                std::process::exit(0)
            }
            Ok(flags) => flags,
            Err(error) => {
                eprintln!("{error}\nTry `{program} --help`.");
                std::process::exit(2)
            }
        }
    }

    /// Parses arguments, without the program's name: for a game that first takes out flags of its
    /// own, and prints its own help.
    ///
    /// ```
    /// # use footlight::Flags;
    /// let error = Flags::parse(["--size", "wide"]).unwrap_err();
    /// assert!(error.to_string().starts_with("--size: \"wide\" is not a size"));
    /// ```
    ///
    /// # Errors
    /// If a flag is unknown, or its value is missing or bad.
    pub fn parse(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self> {
        let mut flags = Self::default();
        let mut parser = Parser::from_args(arguments);
        while let Some(argument) = parser.next().map_err(misused)? {
            let name = match argument {
                Arg::Long(name) => name.to_owned(),
                Arg::Short('h') => "help".to_owned(),
                other => return Err(misused(other.unexpected())),
            };
            flags.set(&name, &mut parser)?;
        }
        let others = [
            ("record", flags.record.is_some()),
            ("seed", flags.seed.is_some()),
            ("size", flags.size.is_some()),
        ];
        match others.into_iter().find(|(_, is_given)| *is_given && flags.replay.is_some()) {
            Some((other, _)) => Err(bad_flag("replay", format!("it cannot go with --{other}"))),
            None => Ok(flags),
        }
    }

    fn set(&mut self, name: &str, parser: &mut Parser) -> Result<()> {
        const NUMBER: &str = "a whole number of 0 or more";
        const SIZE: &str = "a size such as 1280x720, with sides from 1 to 8192";
        const FILE: &str = "the name of a file";
        const PNG: &str = "the name of a PNG file";
        let number = |text: &OsStr| text.to_str()?.parse().ok();
        match name {
            "help" => self.help = true,
            "headless" => self.headless = true,
            "frames" => self.frames = Some(value(parser, name, NUMBER, number)?),
            "seed" => self.seed = Some(value(parser, name, NUMBER, number)?),
            "size" => self.size = Some(value(parser, name, SIZE, parse_size)?),
            "backend" => self.backend = Some(value(parser, name, "`gl` or `cpu`", parse_backend)?),
            "record" => self.record = Some(value(parser, name, FILE, parse_path)?),
            "replay" => self.replay = Some(value(parser, name, FILE, parse_path)?),
            "screenshot" => self.screenshot = Some(value(parser, name, PNG, parse_png_path)?),
            _ => return Err(bad_flag(name, "there is no such flag")),
        }
        Ok(())
    }
}

fn value<T>(
    parser: &mut Parser,
    flag: &str,
    expected: &str,
    parse: impl Fn(&OsStr) -> Option<T>,
) -> Result<T> {
    let text = parser.value().map_err(|_| bad_flag(flag, format!("it needs {expected}")))?;
    parse(&text).ok_or_else(|| bad_flag(flag, format!("{text:?} is not {expected}")))
}

fn bad_flag(flag: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Usage, format!("--{flag}"), cause)
}

fn misused(cause: lexopt::Error) -> Error {
    Error::new(ErrorKind::Usage, "command line", cause)
}

fn parse_size(text: &OsStr) -> Option<UVec2> {
    let (width, height) = text.to_str()?.split_once(['x', 'X', '×'])?;
    Some(UVec2::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
        .filter(|size| Viewport::allows(*size))
}

fn parse_backend(text: &OsStr) -> Option<Backend> {
    match text.to_str()?.to_lowercase().as_str() {
        "gl" => Some(Backend::Gl),
        "cpu" => Some(Backend::Cpu),
        _ => None,
    }
}

fn parse_path(text: &OsStr) -> Option<PathBuf> {
    let was_forgotten = text.is_empty() || text.as_encoded_bytes().starts_with(b"--");
    (!was_forgotten).then(|| text.into())
}

fn parse_png_path(text: &OsStr) -> Option<PathBuf> {
    parse_path(text).filter(|path| is_png_name(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flag_is_read_in_both_spellings() {
        let expected = Flags {
            headless: true,
            frames: Some(3),
            screenshot: Some("a b.png".into()),
            backend: Some(Backend::Gl),
            size: Some(UVec2::new(320, 200)),
            seed: Some(u64::MAX),
            help: true,
            record: Some("run".into()),
            replay: None,
        };
        let spaced = "--headless|--frames|3|--screenshot|a b.png|--backend|gl|--size|320x200|--seed|18446744073709551615|--record|run|-h";
        let joined = "--headless|--frames=3|--screenshot=a b.png|--backend=GL|--size=320X200|--seed=18446744073709551615|--record=run|--help";
        assert_eq!(Flags::parse(spaced.split('|')), Ok(expected.clone()));
        assert_eq!(Flags::parse(joined.split('|')), Ok(expected));
    }

    #[test]
    fn a_bad_flag_is_refused_by_name() {
        for (arguments, message) in [
            ("--fast", "--fast: there is no such flag"),
            ("--frames", "--frames: it needs a whole number"),
            ("--frames -1", "--frames: \"-1\" is not a whole number"),
            ("--size 0x10", "--size: \"0x10\" is not a size"),
            ("--size 9000x10", "--size: \"9000x10\" is not a size"),
            ("--backend vulkan", "--backend: \"vulkan\" is not `gl` or `cpu`"),
            ("--screenshot --headless", "--screenshot: \"--headless\" is not the name of a PNG"),
            ("--screenshot a.JPG", "--screenshot: \"a.JPG\" is not the name of a PNG"),
            ("--replay --headless", "--replay: \"--headless\" is not the name of a file"),
            ("--seed 1 --replay run", "--replay: it cannot go with --seed"),
            ("level1", "command line: unexpected argument \"level1\""),
        ] {
            let error = Flags::parse(arguments.split(' ')).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Usage);
            assert!(error.to_string().starts_with(message), "{error}");
        }
    }
}
