//! Finds the folder that a file's references cannot leave.

use std::io;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use footlight::Assets;

/// The set of assets that the file belongs to, and its path there.
pub fn locate(file: &Path, root: Option<&Path>) -> Result<(Assets, String)> {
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
