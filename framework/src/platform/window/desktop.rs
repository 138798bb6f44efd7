//! What Windows and macOS both do for the game's loop.

use glam::{UVec2, Vec2};

#[cfg(target_os = "macos")]
use super::macos::MacOs as Native;
#[cfg(windows)]
use super::windows::Windows as Native;
use crate::error::Error;
use crate::input::{CalendarTime, DeviceRequest, Key};
use crate::platform::desktop;
use crate::platform::system::{Report, System};
use crate::platform::typing::Caret;
use crate::stage::StageEvent;

pub(super) struct Desktop {
    pub native: Native,
    #[cfg(feature = "gamepads")]
    gamepads: crate::platform::gamepads::Gamepads,
}

impl Desktop {
    pub fn new() -> Self {
        Self {
            native: Native::new(),
            #[cfg(feature = "gamepads")]
            gamepads: crate::platform::gamepads::Gamepads::new(),
        }
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        self.native.take_reports()
    }

    pub fn wheel_notch(&self) -> Vec2 {
        self.native.wheel_notch()
    }
}

impl System for Desktop {
    const HAS_HIDDEN_FIELD: bool = cfg!(target_os = "macos");

    fn pixel_size(&self) -> UVec2 {
        // On Windows, that is what miniquad makes of a minimised window, which has none.
        Some(super::pixel_size())
            .filter(|size| !cfg!(windows) || *size != UVec2::ONE)
            .unwrap_or_default()
    }

    fn density(&self) -> f32 {
        miniquad::window::dpi_scale()
    }

    fn locale(&self) -> Option<String> {
        desktop::locale()
    }

    fn calendar_time(&self) -> CalendarTime {
        desktop::calendar_time()
    }

    fn keyboard_layout(&self) -> Vec<(Key, char)> {
        Native::keyboard_layout()
    }

    fn carry_out(&mut self, request: DeviceRequest) -> Option<StageEvent> {
        match request {
            // A NUL would end the C string that it is passed as.
            DeviceRequest::Copy(text) => miniquad::window::clipboard_set(&text.replace('\0', "")),
            DeviceRequest::Paste => {
                return miniquad::window::clipboard_get().map(StageEvent::Paste);
            }
            other => return desktop::carry_out(other),
        }
        None
    }

    fn set_caret(&mut self, caret: Option<Caret>) {
        self.native.set_caret(caret);
    }

    #[cfg(target_os = "macos")]
    fn seed_field(&mut self, text: &str) {
        self.native.seed_field(text);
    }

    #[cfg(feature = "gamepads")]
    fn poll_gamepads(&mut self, send: &mut dyn FnMut(StageEvent)) {
        self.gamepads.poll(send);
    }

    fn ask_for_size(&mut self, pixels: UVec2) {
        miniquad::window::set_window_size(pixels.x, pixels.y);
    }

    fn close(&mut self, _: Option<&Error>) {
        miniquad::window::order_quit();
    }
}
