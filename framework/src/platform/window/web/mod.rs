//! What a browser does for the game's loop, through the scripts in `web/`.
#![allow(unsafe_code)]

mod local_storage;

use std::path::PathBuf;

use glam::{UVec2, Vec2, vec2};
pub(in crate::platform) use local_storage::LocalStorage;
use log::Level;
use serde_json::{Value, json};

use crate::error::{Error, ErrorKind, Result};
use crate::input::{CalendarTime, DeviceRequest, Key, PadButton, PermissionAnswer};
use crate::platform::layout::read_layout;
use crate::platform::pads::{PadState, Pads};
use crate::platform::system::{Report, System};
use crate::platform::typing::Caret;
use crate::stage::StageEvent;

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

// SAFETY: these match the scripts. A pointer and a length are only used during the call.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn footlight_call(json: *const u8, length: usize) -> usize;
    fn footlight_answer(buffer: *mut u8);
    fn footlight_read_file(path: *const u8, length: usize) -> isize;
    safe fn footlight_take_reports() -> usize;
    fn footlight_read_pad(pad: u32, axes: *mut [f32; 4]) -> i32;
    #[cfg(feature = "design")]
    fn footlight_download(name: *const u8, name_length: usize, contents: *const u8, length: usize);
    safe fn footlight_density() -> f32;
    safe fn footlight_gl_generation() -> i32;
    safe fn footlight_utc_offset() -> i32;
}

/// The bytes that the last call has announced.
fn take_answer(length: usize) -> Vec<u8> {
    let mut answer = vec![0; length];
    // SAFETY: it writes as many bytes as it has just announced.
    unsafe { footlight_answer(answer.as_mut_ptr()) };
    answer
}

/// Calls one of the script's `services`: the list is its name and then its arguments.
pub fn call(list: Value) -> Value {
    let json = list.to_string();
    // SAFETY: the pointer and length are those of one string.
    let length = unsafe { footlight_call(json.as_ptr(), json.len()) };
    serde_json::from_slice(&take_answer(length)).unwrap_or_default()
}

pub fn write_log(level: Level, message: &str) {
    call(json!(["log", level.as_str(), message]));
}

pub fn prepare_console() {
    std::panic::set_hook(Box::new(|panic| _ = call(json!(["fail", panic.to_string()]))));
}

pub fn data_folder(_: &str) -> Option<PathBuf> {
    None
}

pub fn read_packaged(path: &str) -> Result<Vec<u8>> {
    // SAFETY: the pointer and length are those of one string.
    let length = unsafe { footlight_read_file(path.as_ptr(), path.len()) };
    // The cause of a failure has its length made negative.
    let answer = take_answer(length.unsigned_abs());
    if length < 0 {
        return Err(Error::new(
            ErrorKind::Io,
            path,
            format!("cannot download it: {}", String::from_utf8_lossy(&answer)),
        ));
    }
    Ok(answer)
}

pub fn prefetch(path: &str) -> bool {
    call(json!(["prefetch", path])) == true
}

pub(super) struct Browser {
    has_drawn: bool,
    pads: Pads,
}

impl Browser {
    pub fn new() -> Self {
        Self { has_drawn: false, pads: Pads::default() }
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        let length = footlight_take_reports();
        if length == 0 {
            return Vec::new();
        }
        let lines = take_answer(length);
        // A key that has no `Key` is passed over.
        let reports = lines.split(|byte| *byte == b'\n').flat_map(serde_json::from_slice);
        let mut reports = Vec::from_iter(reports);
        // Most browsers tell what a key types only when it is pressed.
        if reports.iter().any(|report| matches!(report, Report::Event(StageEvent::KeyDown(_)))) {
            reports.insert(0, Report::Event(StageEvent::Layout(layout())));
        }
        reports
    }

    /// What miniquad reports for one notch towards the right, and one towards the bottom of a page.
    pub fn wheel_notch(&self) -> Vec2 {
        Vec2::splat(-100.0)
    }
}

fn layout() -> Vec<(Key, char)> {
    let letters = call(json!(["layout"]));
    read_layout(|key| letters[format!("{key:?}")].as_str()?.parse().ok())
}

impl System for Browser {
    const HAS_HIDDEN_FIELD: bool = true;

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
        call(json!(["locale"])).as_str().filter(|tag| !["", "C"].contains(tag)).map(String::from)
    }

    fn calendar_time(&self) -> CalendarTime {
        CalendarTime::new(miniquad::date::now().floor() as i64, footlight_utc_offset())
    }

    fn keyboard_layout(&self) -> Vec<(Key, char)> {
        layout()
    }

    fn carry_out(&mut self, request: DeviceRequest) -> Option<StageEvent> {
        call(match request {
            DeviceRequest::Vibrate { seconds } => json!(["vibrate", seconds]),
            DeviceRequest::OpenUrl(url) => json!(["openUrl", url]),
            DeviceRequest::KeepScreenOn(keep_on) => json!(["keepScreenOn", keep_on]),
            DeviceRequest::SoftKeyboard(show) => json!(["showKeyboard", show]),
            DeviceRequest::Copy(text) => json!(["copy", text]),
            DeviceRequest::Paste => json!(["paste"]),
            DeviceRequest::Share(text) => json!(["share", text]),
            DeviceRequest::Message { name, json } => json!(["message", name, json]),
            DeviceRequest::AskPermission(name) => {
                return Some(StageEvent::message(&PermissionAnswer::new(name, false)));
            }
            DeviceRequest::Notify(_) | DeviceRequest::CancelNotification(_) => return None,
            #[cfg(feature = "design")]
            DeviceRequest::Download { name, contents } => {
                // SAFETY: each pointer and length are those of one value.
                unsafe {
                    footlight_download(name.as_ptr(), name.len(), contents.as_ptr(), contents.len())
                };
                return None;
            }
        });
        None
    }

    fn set_caret(&mut self, caret: Option<Caret>) {
        call(json!(["placeField", caret.map(|caret| [caret.area.min, caret.area.size()])]));
    }

    fn seed_field(&mut self, text: &str) {
        call(json!(["seedField", text]));
    }

    #[cfg(feature = "design")]
    fn guard_page(&mut self, has_open_tool: bool, has_unsaved_work: bool) {
        call(json!(["guardPage", has_open_tool, has_unsaved_work]));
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

    fn frame_drawn(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.has_drawn, true) {
            call(json!(["ready"]));
        }
        Ok(())
    }

    /// A page cannot close itself, and `main` has long returned, so the page tells the player.
    fn close(&mut self, error: Option<&Error>) {
        call(error.map_or(json!(["end"]), |error| json!(["fail", error.to_string()])));
    }
}
