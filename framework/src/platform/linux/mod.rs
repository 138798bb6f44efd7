//! Runs a game in a window of X11 or Wayland.
//!
//! miniquad's windows there report no key's place, take no input method and cannot rest, and they hide the connection that
//! would be needed to mend that. Every library is opened at run time, so that a build needs none.
#![allow(unsafe_code)]

mod egl;
mod keyboard;
mod wayland;
mod x11;

use std::env;
use std::ffi::CString;

use egl::Egl;
use glam::UVec2;
use keyboard::Keyboard;
use wayland::Wayland;
use x11::X11;

use super::desktop;
pub(super) use super::desktop::{data_folder, prepare_console, read_packaged, write_log};
use super::game_loop::{GameLoop, WindowOptions};
use super::pacer::REST;
use super::system::{Report, System};
use super::typing::Caret;
use crate::error::{Error, ErrorKind, Result};
use crate::input::{CalendarTime, DeviceRequest, Key};
use crate::stage::{Setup, StageEvent};

/// A window, with the server that shows it.
trait Window {
    fn size(&self) -> UVec2;
    fn density(&self) -> f32;
    fn keyboard_layout(&self) -> Vec<(Key, char)>;
    /// Adds all that has happened, without waiting.
    fn poll(&mut self, reports: &mut Vec<Report>) -> Result<()>;
    /// Shows what has been drawn, and waits for the display.
    fn present(&mut self);
    fn resize(&mut self, pixels: UVec2);
    fn set_caret(&mut self, caret: Option<Caret>);
    fn copy(&mut self, text: String);
    /// The text comes as an event.
    fn paste(&mut self);
}

/// What a window starts with.
struct Wanted {
    title: CString,
    /// What desktops group windows by, and find the game's icon by.
    class: CString,
    size: UVec2,
}

struct Linux {
    window: Box<dyn Window>,
    #[cfg(feature = "gamepads")]
    gamepads: super::gamepads::Gamepads,
}

pub(crate) fn run_window(setup: Setup, options: WindowOptions) -> Result<()> {
    let program = env::current_exe().unwrap_or_default();
    let window = open(&Wanted {
        title: c_string(&options.title),
        class: c_string(&program.file_name().unwrap_or_default().to_string_lossy()),
        size: setup.viewport.pixel_size(),
    })?;
    let system = Linux {
        window,
        #[cfg(feature = "gamepads")]
        gamepads: super::gamepads::Gamepads::new(),
    };
    let (mut game, mut reports) = (GameLoop::new(setup, options, system), Vec::new());
    loop {
        game.system.window.poll(&mut reports)?;
        reports.drain(..).for_each(|report| game.hear(report));
        if let Some(outcome) = game.frame() {
            return outcome;
        }
        if game.is_resting() {
            std::thread::sleep(REST);
        }
    }
}

/// X11 comes first, since through it a window has a frame on every desktop.
fn open(wanted: &Wanted) -> Result<Box<dyn Window>> {
    match X11::open(wanted) {
        Ok(window) => Ok(Box::new(window)),
        Err(_) if is_set("WAYLAND_DISPLAY") => Ok(Box::new(Wayland::open(wanted)?)),
        Err(error) => Err(error),
    }
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn no_display(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::NoDisplay, "no display to open a window on", cause)
}

fn not_installed(library: &str) -> Error {
    no_display(format!("{library} is not installed"))
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

impl System for Linux {
    fn pixel_size(&self) -> UVec2 {
        self.window.size()
    }

    fn density(&self) -> f32 {
        self.window.density()
    }

    fn locale(&self) -> Option<String> {
        desktop::locale()
    }

    fn calendar_time(&self) -> CalendarTime {
        desktop::calendar_time()
    }

    fn keyboard_layout(&self) -> Vec<(Key, char)> {
        self.window.keyboard_layout()
    }

    fn carry_out(&mut self, request: DeviceRequest) -> Option<StageEvent> {
        match request {
            DeviceRequest::Copy(text) => self.window.copy(text),
            DeviceRequest::Paste => self.window.paste(),
            other => return desktop::carry_out(other),
        }
        None
    }

    fn set_caret(&mut self, caret: Option<Caret>) {
        self.window.set_caret(caret);
    }

    #[cfg(feature = "gamepads")]
    fn poll_gamepads(&mut self, send: &mut dyn FnMut(StageEvent)) {
        self.gamepads.poll(send);
    }

    fn ask_for_size(&mut self, pixels: UVec2) {
        self.window.resize(pixels);
    }

    fn frame_drawn(&mut self) -> Result<()> {
        self.window.present();
        Ok(())
    }
}
