use std::fs::File;
use std::io::Read;
use std::iter::Peekable;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Entry, FORMAT, Header, SaveFile, digest};
use crate::assets::{output, text};
use crate::draw::Viewport;
use crate::error::{Error, ErrorKind, Result};
use crate::stage::{Setup, Stage, frame_time};
use crate::storage::Saves;

/// About five hours of steady dragging.
const MAX_MIB: u64 = 128;

/// The rest of a recorded game.
pub(crate) struct Replay {
    name: String,
    entries: Peekable<std::vec::IntoIter<Entry>>,
    frames_played: u64,
    seconds_played: f64,
    /// Names the first frame that came out differently.
    drift: Option<Error>,
}

#[derive(Deserialize)]
struct Version {
    footlight_replay: u32,
}

impl Replay {
    /// Reads and checks the whole file, and has `setup` start as the recorded game did.
    pub fn open(path: &Path, setup: &mut Setup) -> Result<Self> {
        let name = &path.display().to_string();
        let text = read(name, path)?;
        output::protect(path);
        let mut lines =
            (1..).zip(text.split_inclusive('\n')).filter(|(_, line)| !line.trim().is_empty());
        let header = parse_header(name, lines.next().unwrap_or_default())?;
        if header.game != setup.id && Some(&header.game) != setup.former_id.as_ref() {
            let cause =
                format!("this is a replay of {:?}, and the game is {:?}", header.game, setup.id);
            return Err(Error::new(ErrorKind::InvalidData, name, cause));
        }
        let mut entries = Vec::new();
        while let Some((number, line)) = lines.next() {
            match serde_json::from_str(line) {
                Ok(entry) => entries.push(entry),
                Err(cause)
                    if (cause.is_eof() || !line.trim_end().ends_with('}'))
                        && lines.next().is_none() =>
                {
                    log::warn!("{name}:{number}: the replay is cut off, and plays up to here");
                }
                Err(cause) => return Err(damaged(name, number, &cause)),
            }
        }
        header.apply(setup);
        let entries = entries.into_iter().peekable();
        Ok(Self { name: name.into(), entries, frames_played: 0, seconds_played: 0.0, drift: None })
    }

    /// Gives the stage all that came before the next frame, and returns that frame's length.
    pub fn next_frame(&mut self, stage: &mut Stage) -> Option<f32> {
        loop {
            match self.entries.next()? {
                Entry::Frame(dt) => {
                    self.frames_played += 1;
                    self.seconds_played += f64::from(frame_time(dt));
                    return Some(dt);
                }
                Entry::Digest(recorded) => self.check(recorded, stage),
                Entry::Event(event) => stage.send(event),
                Entry::Locale(tag) => stage.device_mut().locale = tag,
                Entry::Calendar(time) => stage.device_mut().calendar = time,
            }
        }
    }

    /// Fails if any frame so far has come out differently from the recorded one.
    pub fn verdict(&mut self, stage: &Stage) -> Result<()> {
        if let Some(&Entry::Digest(recorded)) = self.entries.peek() {
            self.check(recorded, stage);
        }
        self.drift.clone().map_or(Ok(()), Err)
    }

    fn check(&mut self, recorded: u32, stage: &Stage) {
        if self.drift.is_none() && digest::of(&stage.stack) != recorded {
            let cause = format!(
                "the replay has drifted: frame {}, {:.2} s in, is the first that differs from the recording",
                self.frames_played, self.seconds_played
            );
            let error = Error::new(ErrorKind::InvalidData, &self.name, cause);
            log::warn!("{error}");
            self.drift = Some(error);
        }
    }
}

fn read(name: &str, path: &Path) -> Result<String> {
    let (mut bytes, limit) = (Vec::new(), MAX_MIB << 20);
    let length = File::open(path).and_then(|file| match file.metadata()?.len() {
        length if length > limit => Ok(length),
        _ => file.take(limit + 1).read_to_end(&mut bytes).map(|length| length as u64),
    });
    if length
        .map_err(|cause| Error::new(ErrorKind::Io, name, format!("could not read it: {cause}")))?
        > limit
    {
        return Err(Error::new(
            ErrorKind::TooLarge,
            name,
            format!("the file is larger than the limit of {MAX_MIB} MiB"),
        ));
    }
    // A cut may fall inside a character, and a disk that lost power leaves zeros.
    if let Some(cut) = str::from_utf8(&bytes).err().filter(|error| error.error_len().is_none()) {
        bytes.truncate(cut.valid_up_to());
    }
    Ok(text::decode_unlimited(name, &bytes)?.trim_end_matches('\0').into())
}

fn parse_header(name: &str, line: (usize, &str)) -> Result<Header> {
    let format = match parse::<Version>(name, line) {
        Ok(version) => version.footlight_replay,
        Err(error) if line.1.contains("footlight_replay") => return Err(error),
        Err(_) => return Err(not_a_replay(name)),
    };
    if format > FORMAT {
        let cause =
            format!("the replay has format {format}, and this game knows only up to {FORMAT}");
        return Err(Error::new(ErrorKind::TooNew, name, cause));
    }
    let header: Header = parse(name, line)?;
    if !(Viewport::allows(header.pixels) && header.density > 0.0 && header.density.is_finite()) {
        let cause =
            format!("no window is {} pixels at a density of {}", header.pixels, header.density);
        return Err(Error::new(ErrorKind::InvalidData, format!("{name}:{}", line.0), cause));
    }
    Ok(header)
}

fn parse<T: DeserializeOwned>(name: &str, (number, line): (usize, &str)) -> Result<T> {
    serde_json::from_str(line).map_err(|cause| damaged(name, number, &cause))
}

fn damaged(name: &str, line: usize, error: &serde_json::Error) -> Error {
    let cause =
        if error.is_eof() { "the line ends too soon".into() } else { text::json_cause(error) };
    Error::new(
        ErrorKind::InvalidData,
        format!("{name}:{line}"),
        format!("the replay is damaged: {cause}"),
    )
}

fn not_a_replay(name: &str) -> Error {
    Error::new(ErrorKind::InvalidData, name, "this is not a replay; `--record` makes one")
}

impl Header {
    fn apply(self, setup: &mut Setup) {
        let Self { seed, pixels, density, insets, locale, calendar, layout, saves, .. } = self;
        setup.host.input.controls.layout = layout;
        setup.host.tasks.is_replayed = true;
        setup.seed = seed;
        setup.viewport = Viewport { pixel_size: pixels, density, insets, ..setup.viewport };
        (setup.host.device.locale, setup.host.device.calendar) = (locale, calendar);
        setup.host.replace_service(Saves::of_files(saves.into_iter().map(
            |(name, file)| match file {
                SaveFile::Text(text) => (name, text.into_bytes()),
                SaveFile::Bytes(bytes) => (name, bytes),
            },
        )));
    }
}
