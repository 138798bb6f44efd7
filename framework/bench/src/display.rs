//! A display for the contestants' windows.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::Outcome;

/// Under a Wayland desktop, some programs would otherwise go there.
pub fn show_on<'a>(command: &'a mut Command, display: &str) -> &'a mut Command {
    command.env("DISPLAY", display).env_remove("WAYLAND_DISPLAY").env_remove("XDG_SESSION_TYPE")
}

/// A private X server, which has no vsync and no compositor.
pub struct Xvfb {
    server: Child,
    pub display: String,
}

impl Xvfb {
    pub fn start() -> Outcome<Self> {
        Self::start_with(&[])
    }

    pub fn start_with(options: &[&OsStr]) -> Outcome<Self> {
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x720x24",
                "-noreset",
                "-nolisten",
                "tcp",
            ])
            .args(options)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|cause| format!("cannot start Xvfb (Debian's package is xvfb): {cause}"))?;
        let mut number = String::new();
        BufReader::new(server.stdout.take().ok_or("Xvfb has no output")?).read_line(&mut number)?;
        Ok(Self { server, display: format!(":{}", number.trim()) })
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // Either can only fail if the server is gone already.
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
