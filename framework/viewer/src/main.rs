//! Shows an asset as a game would read it. `cargo footlight view` builds and starts it, and has the help.

mod locate;
mod options;
mod story;
mod window;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use footlight::__viewer::Subject;
use footlight::{Assets, ErrorKind};
use footlight_build::__Kind as Kind;
use locate::locate;
use options::Options;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    footlight::__viewer::log_to_console();
    let Options { file, out, json, root } = &Options::from_arguments()?;
    let (assets, path) = locate(file, root.as_deref())?;
    if file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ink")) {
        if out.is_some() || *json {
            bail!("{}: a story is only played, so leave out --out and --json", file.display());
        }
        return story::play(&assets, &path);
    }
    let subject = open(file, &assets, &path)?;
    if let Some(out) = out {
        footlight::__viewer::write_output(&subject.picture()?, out)?;
    }
    if *json {
        // A reader that has seen enough, as `head` has, is no failure.
        let _ = writeln!(io::stdout(), "{}", subject.facts());
    }
    if out.is_some() || *json {
        return Ok(());
    }
    match window::app(&file.display().to_string(), subject, assets).run() {
        Err(error) if error.kind() == ErrorKind::NoDisplay => {
            bail!("{error}\n--out and --json need none.")
        }
        outcome => Ok(outcome?),
    }
}

fn open(file: &Path, assets: &Assets, path: &str) -> Result<Subject> {
    let kind = Kind::of(file).with_context(|| format!("{}: cannot read it", file.display()))?;
    let is_data = file.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("json") || ending.eq_ignore_ascii_case("xml")
    });
    let is_part_of_map = file
        .extension()
        .is_some_and(|ending| ["tsx", "tsj", "tx", "tj"].iter().any(|part| ending == *part));
    Ok(match kind {
        Kind::Map => Subject::Map(assets.load(path)?),
        Kind::Sound => Subject::Sound(assets.load(path)?),
        Kind::Font => Subject::Font(assets.load(path)?),
        Kind::Sheet | Kind::Drawing => Subject::Sheet(assets.load(path)?),
        // Its reader says best what is wrong with it.
        Kind::Other if is_data => Subject::Sheet(assets.load(path)?),
        Kind::Other if is_part_of_map => {
            bail!("{}: view a map that uses it instead", file.display())
        }
        Kind::Image | Kind::World | Kind::Timeline | Kind::Other => {
            Subject::Image(assets.load(path)?)
        }
    })
}
