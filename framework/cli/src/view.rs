//! `cargo footlight view`: shows an asset as a game would read it.

use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use footlight::__viewer::Subject;
use footlight::{Assets, ErrorKind};
use footlight_build::__Kind as Kind;

#[derive(Args)]
pub struct Options {
    /// An image, sprite sheet, font, Tiled map or sound
    file: PathBuf,
    /// Write it as a PNG, at 1:1 on a clear background, and open no window
    #[arg(long, value_name = "FILE.png")]
    out: Option<PathBuf>,
    /// Print what was read as JSON, and open no window
    #[arg(long)]
    json: bool,
    /// The folder that its references cannot leave [default: the `assets` folder that it is in, if any]
    #[arg(long, value_name = "FOLDER")]
    root: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    footlight::__viewer::log_to_console();
    let Options { file, out, json, root } = options;
    let (assets, path) = locate(file, root.as_deref())?;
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
    match subject.app(&file.display().to_string(), assets).run() {
        Err(error) if error.kind() == ErrorKind::NoDisplay => {
            bail!("{error}\n--out and --json need none.")
        }
        outcome => Ok(outcome?),
    }
}

fn open(file: &Path, assets: &Assets, path: &str) -> Result<Subject> {
    let kind = Kind::of(file).with_context(|| format!("{}: cannot read it", file.display()))?;
    let is_data = file
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("json") || it.eq_ignore_ascii_case("xml"));
    let is_part_of_map = file
        .extension()
        .is_some_and(|it| ["tsx", "tsj", "tx", "tj"].iter().any(|part| it == *part));
    Ok(match kind {
        Kind::Map => Subject::Map(assets.load(path)?),
        Kind::Sound => Subject::Sound(assets.load(path)?),
        Kind::Font => Subject::Font(assets.load(path)?),
        Kind::Sheet => Subject::Sheet(assets.load(path)?),
        // Its reader says best what is wrong with it.
        Kind::Other if is_data => Subject::Sheet(assets.load(path)?),
        Kind::Other if is_part_of_map => {
            bail!("{}: view a map that uses it instead", file.display())
        }
        Kind::Image | Kind::World | Kind::Other => Subject::Image(assets.load(path)?),
    })
}

/// The set of assets that the file belongs to, and its path there.
fn locate(file: &Path, root: Option<&Path>) -> Result<(Assets, String)> {
    let cannot_read = |path: &Path| format!("{}: cannot read it", path.display());
    if !file.metadata().with_context(|| cannot_read(file))?.is_file() {
        bail!("{}: this is not a file", file.display());
    }
    let whole = whole_path(file).with_context(|| cannot_read(file))?;
    let root = match root {
        Some(root) => whole_path(root).with_context(|| cannot_read(root))?,
        None => default_root(&whole).into(),
    };
    let Ok(path) = whole.strip_prefix(&root) else {
        bail!("{} is not in {}", file.display(), root.display())
    };
    let path = path
        .to_str()
        .with_context(|| format!("{}: the name is not Unicode", file.display()))?
        .into();
    Ok((Assets::from_folder(root), path))
}

/// With links left as they are, as a game's build leaves them, unless a `..` may lead through one.
fn whole_path(path: &Path) -> io::Result<PathBuf> {
    if path.components().any(|part| part == Component::ParentDir) {
        path.canonicalize()
    } else {
        path::absolute(path)
    }
}

fn default_root(file: &Path) -> &Path {
    let folders = || file.ancestors().skip(1);
    let named_assets = || folders().filter(|folder| folder.ends_with("assets"));
    let of_a_game = named_assets().find(|folder| folder.with_file_name("Cargo.toml").exists());
    of_a_game.or(named_assets().last()).or(folders().last()).unwrap_or(file)
}
