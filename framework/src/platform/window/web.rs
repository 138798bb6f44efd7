//! What a browser does for the game's loop, through `web/footlight.js`.
#![allow(unsafe_code)]

use glam::{UVec2, vec2};
use log::Level;

use crate::error::Error;
use crate::input::{CalendarTime, DeviceRequest, PadButton};
use crate::platform::pads::{PadState, Pads};
use crate::platform::system::System;
use crate::stage::StageEvent;
use crate::storage::{Saves, folder_name};

/// RFC 5646 asks for room for tags of 35 characters.
const MAX_LOCALE_BYTES: usize = 64;
/// As many as Chromium reports.
const MAX_PADS: u32 = 4;
/// In the order of the Gamepad specification's standard layout.
const PAD_BUTTONS: [PadButton; 16] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStick,
        RightStick,
        Up,
        Down,
        Left,
        Right,
    ]
};

// SAFETY: these match `web/footlight.js`. A pointer and a length are only used during the call.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn footlight_log(level: u32, text: *const u8, length: usize);
    fn footlight_fail(text: *const u8, length: usize);
    fn footlight_open_url(text: *const u8, length: usize);
    fn footlight_copy(text: *const u8, length: usize);
    fn footlight_locale(buffer: *mut u8, capacity: usize) -> usize;
    fn footlight_read_pad(pad: u32, axes: *mut [f32; 4]) -> i32;
    #[cfg(feature = "design")]
    fn footlight_download(name: *const u8, name_length: usize, contents: *const u8, length: usize);
    #[cfg(feature = "design")]
    safe fn footlight_guard_page(has_open_tool: bool, has_unsaved_work: bool);
    safe fn footlight_soft_keyboard(show: bool);
    safe fn footlight_density() -> f32;
    safe fn footlight_gl_generation() -> i32;
    safe fn footlight_utc_offset() -> i32;
    safe fn footlight_vibrate(seconds: f32);
    safe fn footlight_keep_screen_on(keep_on: bool);
    safe fn footlight_ready();
    safe fn footlight_ended();
}

pub fn write_log(level: Level, message: &str) {
    // SAFETY: the pointer and length are those of one string.
    unsafe { footlight_log(level as u32, message.as_ptr(), message.len()) };
}

pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}

fn fail(message: &str) {
    // SAFETY: the pointer and length are those of one string.
    unsafe { footlight_fail(message.as_ptr(), message.len()) };
}

pub(super) struct Browser {
    has_drawn: bool,
    pads: Pads,
}

impl Browser {
    pub fn new() -> Self {
        Self { has_drawn: false, pads: Pads::default() }
    }
}

impl System for Browser {
    fn pixel_size(&self) -> UVec2 {
        super::pixel_size()
    }

    /// miniquad reads the density only once, but zooming or another monitor changes it.
    fn density(&self) -> f32 {
        footlight_density()
    }

    fn gl_generation(&self) -> Option<u32> {
        footlight_gl_generation().try_into().ok()
    }

    fn locale(&self) -> Option<String> {
        let mut buffer = [0; MAX_LOCALE_BYTES];
        // SAFETY: at most `capacity` bytes are written.
        let length = unsafe { footlight_locale(buffer.as_mut_ptr(), buffer.len()) };
        String::from_utf8(buffer.get(..length)?.to_vec()).ok().filter(|tag| !tag.is_empty())
    }

    fn calendar_time(&self) -> CalendarTime {
        CalendarTime::new(miniquad::date::now().floor() as i64, footlight_utc_offset())
    }

    fn saves(&self, id: &str) -> Saves {
        Saves::on(super::local_storage::LocalStorage(format!("footlight/{}/", folder_name(id))))
    }

    fn carry_out(&mut self, request: DeviceRequest) {
        match request {
            DeviceRequest::Vibrate { seconds } => footlight_vibrate(seconds),
            // SAFETY: the pointer and length are those of one string.
            DeviceRequest::OpenUrl(url) => unsafe { footlight_open_url(url.as_ptr(), url.len()) },
            DeviceRequest::KeepScreenOn(keep_on) => footlight_keep_screen_on(keep_on),
            DeviceRequest::SoftKeyboard(show) => footlight_soft_keyboard(show),
            // SAFETY: the pointer and length are those of one string.
            DeviceRequest::Copy(text) => unsafe { footlight_copy(text.as_ptr(), text.len()) },
            DeviceRequest::Paste => {}
            #[cfg(feature = "design")]
            // SAFETY: each pointer and length are those of one value.
            DeviceRequest::Download { name, contents } => unsafe {
                footlight_download(name.as_ptr(), name.len(), contents.as_ptr(), contents.len())
            },
        }
    }

    #[cfg(feature = "design")]
    fn guard_page(&mut self, has_open_tool: bool, has_unsaved_work: bool) {
        footlight_guard_page(has_open_tool, has_unsaved_work);
    }

    /// What the page last had pasted into it, or has copied.
    fn clipboard(&mut self) -> Option<String> {
        miniquad::window::clipboard_get()
    }

    fn poll_gamepads(&mut self, send: &mut dyn FnMut(StageEvent)) {
        for pad in 0..MAX_PADS {
            let mut axes = [0.0; 4];
            // SAFETY: at most four numbers are written.
            let bits = unsafe { footlight_read_pad(pad, &mut axes) };
            let held = (0..16).filter(|bit| bits >> bit & 1 == 1).map(|bit| PAD_BUTTONS[bit]);
            let sticks = [vec2(axes[0], axes[1]), vec2(axes[2], axes[3])];
            let reading = (bits >= 0).then(|| PadState { held: held.collect(), sticks });
            self.pads.update(pad, reading).into_iter().for_each(&mut *send);
        }
    }

    /// A page cannot sleep, but its canvas keeps the last frame.
    fn wait(&mut self, _: f64) -> bool {
        false
    }

    fn frame_drawn(&mut self) -> Result<(), Error> {
        if !std::mem::replace(&mut self.has_drawn, true) {
            footlight_ready();
        }
        Ok(())
    }

    /// A page cannot close itself, and `main` has long returned, so the page tells the player.
    fn close(&mut self, error: Option<&Error>) {
        match error {
            Some(error) => fail(&error.to_string()),
            None => footlight_ended(),
        }
    }
}
