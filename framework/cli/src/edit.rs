//! `cargo footlight edit`: runs the game with its feature `editor`, and has that open.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::hand_over::hand_over;
use crate::project::{Project, Selection};

const FEATURE: &str = "editor";
/// `footlight-editor` reads it.
const OPEN_VARIABLE: &str = "FOOTLIGHT_EDIT";

#[derive(clap::Args)]
pub struct Options {
    /// A map or a prefab to open, by its path from here or within assets/
    file: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(options: &Options) -> Result<()> {
    let project = Project::find(&options.selection, &[])?;
    ensure!(
        !project.release,
        "a release build has no assets folder to save to; leave out --release"
    );
    let has_feature = project.has_feature(FEATURE);
    ensure!(
        has_feature || project.dependency_folder("footlight-editor").is_ok(),
        "`{}` has no editor. Make `footlight-editor` an optional dependency, add the feature \
         `{FEATURE} = [\"dep:footlight-editor\"]`, and give an `Editor` to `App::with_tool`",
        project.program
    );
    let assets = project.folder().join("assets");
    let file = options.file.as_deref().map(|file| asset_path(file, &assets)).transpose()?;
    let mut cargo = project.cargo_run();
    cargo.args(has_feature.then(|| format!("--features={FEATURE}")));
    cargo.env(OPEN_VARIABLE, file.unwrap_or_default());
    hand_over(cargo).context("cannot run cargo")
}

/// What the game calls a file. A slip of the finger should not cost a build.
fn asset_path(file: &Path, assets: &Path) -> Result<String> {
    let (shown, found) =
        (file.display(), [file.into(), assets.join(file)].into_iter().find(|path| path.is_file()));
    let found = found.with_context(|| {
        format!("{shown}: there is no such file here or in {}", assets.display())
    })?;
    let (found, root) = (found.canonicalize()?, assets.canonicalize().unwrap_or(assets.into()));
    let within = found
        .strip_prefix(root)
        .ok()
        .with_context(|| format!("{shown}: it is not in {}", assets.display()))?;
    let parts = within.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>();
    Ok(parts.with_context(|| format!("{shown}: its path is not Unicode"))?.join("/"))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_is_named_from_anywhere_but_must_be_an_asset() {
        let game = tempfile::tempdir().unwrap();
        let assets = game.path().join("assets");
        fs::create_dir_all(assets.join("my maps")).unwrap();
        fs::write(assets.join("my maps/a.tmx"), "").unwrap();
        fs::write(game.path().join("b.tmx"), "").unwrap();
        for file in ["my maps/a.tmx".into(), assets.join("my maps/../my maps/a.tmx")] {
            assert_eq!(asset_path(&file, &assets).unwrap(), "my maps/a.tmx");
        }
        for (file, cause) in
            [("../b.tmx", "it is not in"), ("c.tmx", "no such file"), ("my maps", "no such file")]
        {
            assert!(
                asset_path(file.as_ref(), &assets).unwrap_err().to_string().contains(cause),
                "{file}"
            );
        }
    }
}
