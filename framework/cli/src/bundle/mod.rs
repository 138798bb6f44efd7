//! `cargo footlight bundle`.

mod linux;
mod macos;
mod windows;

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::output::{refuse_other_file, write};
use crate::project::{Project, Selection};
use crate::settings::Settings;
use crate::toolchain::Toolchain;
use crate::{build, output, payload};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Rust's name for the system to build for, if it is not this one
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Build quickly, without optimisations
    #[arg(long, conflicts_with = "release")]
    debug: bool,
    /// The archive to write, in place of one under target/
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// What an archive is made of.
struct Game<'a> {
    settings: &'a Settings,
    /// The program's, which is safe as a file's.
    name: &'a str,
    program: Vec<u8>,
    payload: Vec<output::File>,
}

type Packer = fn(Game) -> Result<Vec<u8>>;

pub fn run(options: &Options) -> Result<()> {
    let target = options.target.clone().map_or_else(|| Toolchain::current().host(), Ok)?;
    let (system, extension, start, pack): (_, _, _, Packer) = match () {
        () if target.contains("-windows-") => ("windows", "zip", *b"PK", windows::pack),
        () if target.ends_with("-apple-darwin") => ("macos", "zip", *b"PK", macos::pack),
        () if target.contains("-unknown-linux-") => ("linux", "tar.gz", [0x1f, 0x8b], linux::pack),
        () => bail!(
            "{target} is not Windows, macOS or Linux; see `cargo footlight --help` for the other platforms"
        ),
    };
    let mut project = Project::find(&options.selection, &[&target])?;
    project.release = !options.debug;
    let (name, processor) = (&project.program, target.split('-').next().unwrap_or_default());
    let file = format!(
        "{name}{}-{system}-{processor}.{extension}",
        if options.debug { "-debug" } else { "" }
    );
    let path = options.out.clone().unwrap_or_else(|| project.output_folder().join(file));
    refuse_other_file(&path, start, &format!("a .{extension} archive"))?;

    let mut cargo = project.cargo(options.target.as_deref());
    if target.ends_with("-msvc") {
        // Otherwise players need Visual C++'s runtime.
        cargo.args(["--", "-Ctarget-feature=+crt-static"]);
    }
    let built = build::run(cargo)?;
    let payload = payload::gather(&project, &[&built], &[])?.files;
    let archive =
        pack(Game { settings: &project.settings, name, program: built.program, payload })?;
    write(&path, &archive)?;
    println!("Wrote {} ({:.2} MB)", path.display(), archive.len() as f64 / 1e6);
    Ok(())
}

fn under(folder: &str, files: impl IntoIterator<Item = output::File>) -> Vec<output::File> {
    files.into_iter().map(|(path, contents)| (format!("{folder}/{path}"), contents)).collect()
}
