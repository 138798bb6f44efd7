//! `cargo footlight annotate`.

use std::fs;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::project::{Project, Selection};

const ANNOTATIONS: &str = "footlight.d.lua";
const SETTINGS: (&str, &str) = (".luarc.json", include_str!("../template/lua/luarc.json"));

pub fn run(selection: &Selection) -> Result<()> {
    let project = Project::find(selection, &[])?;
    project.dependency_folder("footlight-lua")?;
    let scratch = tempfile::tempdir()?;
    let written = scratch.path().join(ANNOTATIONS);

    // The game writes the file at its first frame, and ends.
    let mut game = project.cargo_run();
    game.args(["--", "--headless"]).env("FOOTLIGHT_LUA_ANNOTATIONS", &written).stdin(Stdio::null());
    ensure!(game.status().context("cannot start cargo")?.success(), "the game could not be run");
    let annotations = fs::read(&written)
        .context("the game ran without its `Scripts`; pass them to `App::with_service`")?;

    let [file, settings] = [ANNOTATIONS, SETTINGS.0].map(|name| project.folder().join(name));
    fs::write(&file, annotations).with_context(|| format!("cannot write {}", file.display()))?;
    if !settings.exists() {
        fs::write(&settings, SETTINGS.1)
            .with_context(|| format!("cannot write {}", settings.display()))?;
    }
    println!(
        "Wrote {}. Run this again when the game has new kinds, fields or functions.",
        file.display()
    );
    Ok(())
}
