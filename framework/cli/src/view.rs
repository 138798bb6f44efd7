//! `cargo footlight view`: hands over to the viewer.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use clap::Args;

use crate::hand_over::hand_over;
use crate::viewer;

#[derive(Args)]
pub struct Options {
    /// An image, sprite sheet, font, Tiled map or sound; or an ink story, to play in the terminal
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
    let Options { file, out, json, root } = options;
    // A slip of the finger should not cost a build.
    file.metadata().with_context(|| format!("{}: cannot read it", file.display()))?;
    let program = viewer::find_or_build()?;
    let mut command = Command::new(&program);
    for (flag, path) in [("--out", out), ("--root", root)] {
        if let Some(path) = path {
            command.arg(flag).arg(path);
        }
    }
    command.args(json.then_some("--json")).arg("--").arg(file);
    hand_over(command).with_context(|| format!("cannot run {}", program.display()))
}
