//! Builds or fetches the other frameworks, and starts those that are scripted.

use std::path::PathBuf;
use std::process::Command;

use crate::race::COMPARED_FRAME;
use crate::tools::{cache, require, run, source};
use crate::workload::{Job, median};
use crate::{Outcome, export};

const PIXI_VERSION: &str = "8.23.0";

pub fn build_macroquad() -> Outcome<PathBuf> {
    let target = cache("peers")?;
    run(Command::new(env!("CARGO"))
        .args(["build", "--release", "--locked", "--manifest-path"])
        .arg(source("macroquad/Cargo.toml"))
        .arg("--target-dir")
        .arg(&target))?;
    Ok(target.join("release/macroquad-contestant"))
}

/// Fails now if something is missing, and not in the middle of a race.
pub fn prepare_scripted() -> Outcome<()> {
    require("love", "love")?;
    require("node", "nodejs")?;
    require("chromium", "chromium")?;
    fetch_pixi().map(drop)
}

/// Its bundle needs no other package, so the version is all that there is to lock.
fn fetch_pixi() -> Outcome<PathBuf> {
    const BUNDLE: &str = "package/dist/pixi.min.js";
    let folder = cache(&format!("pixi-{PIXI_VERSION}"))?;
    if !folder.join(BUNDLE).exists() {
        require("npm", "npm")?;
        let package = format!("pixi.js@{PIXI_VERSION}");
        let archive = run(Command::new("npm")
            .args(["pack", "--loglevel=error", &package])
            .current_dir(&folder))?;
        run(Command::new("tar").args(["-xf", archive.trim(), BUNDLE]).current_dir(&folder))?;
    }
    Ok(folder.join(BUNDLE))
}

pub fn play_love(job: Job) -> Outcome<()> {
    play(Command::new("love").arg(source("love")), job)
}

pub fn play_pixi(job: Job) -> Outcome<()> {
    play(Command::new("node").arg(source("pixi/main.mjs")).arg(fetch_pixi()?), job)
}

/// A script makes a picture or a timing, never both, as its warm-up moves the sprites on.
fn play(script: &mut Command, job: Job) -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    export::write(&job, folder.path())?;
    script.arg(folder.path());
    if job.frames == COMPARED_FRAME {
        return run(script.arg(&job.screenshot)).map(drop);
    }
    let printed = run(script)?;
    let mut laps: Vec<f64> =
        printed.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    if laps.len() != job.frames || laps.iter().any(|lap| lap.is_nan()) {
        return Err(
            format!("expected the times of {} frames, but got {printed:?}", job.frames).into()
        );
    }
    println!("{}", median(&mut laps));
    Ok(())
}
