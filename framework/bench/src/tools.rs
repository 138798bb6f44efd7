//! Other programs, and where what they make is kept.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Outcome;

/// A path from this package's folder.
pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A folder under `target`, which lasts between runs.
pub fn cache(name: &str) -> Outcome<PathBuf> {
    let folder = std::env::current_exe()?.with_file_name(name);
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Returns what it printed, which so stays out of the report.
pub fn run(command: &mut Command) -> Outcome<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|cause| format!("cannot start {program}: {cause}"))?;
    if !output.status.success() {
        return Err(format!("{program} ended with {}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

pub fn require(program: &str, package: &str) -> Outcome<()> {
    match Command::new(program).arg("--version").output() {
        Ok(_) => Ok(()),
        Err(cause) => {
            Err(format!("cannot start {program} (Debian's package is {package}): {cause}").into())
        }
    }
}
