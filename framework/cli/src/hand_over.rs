//! Ends this tool by running another program.

use std::io;
use std::process::Command;

/// The program takes this process's place, so that signals reach it.
#[cfg(unix)]
pub fn hand_over(mut command: Command) -> io::Result<()> {
    Err(std::os::unix::process::CommandExt::exec(&mut command))
}

#[cfg(not(unix))]
pub fn hand_over(mut command: Command) -> io::Result<()> {
    std::process::exit(command.status()?.code().unwrap_or(1))
}
