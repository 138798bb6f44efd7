//! What a desktop system does for the window's loop.

use std::time::Duration;

use log::Level;

use crate::error::Error;
use crate::input::{CalendarTime, DeviceRequest};

pub(super) fn write_log(level: Level, message: &str) {
    eprintln!("{}: {message}", level.as_str().to_lowercase());
}

/// Panics reach standard error by themselves.
pub(super) fn report_panics() {}

pub(super) fn density() -> f32 {
    miniquad::window::dpi_scale()
}

/// A number that changes when the GL context is replaced, or `None` while it is lost.
pub(super) fn gl_generation() -> Option<u32> {
    Some(0)
}

pub(super) fn locale() -> Option<String> {
    sys_locale::get_locale().filter(|tag| tag != "C" && tag != "POSIX")
}

pub(super) fn calendar_time() -> CalendarTime {
    let now = chrono::Local::now();
    CalendarTime::new(now.timestamp(), now.offset().local_minus_utc())
}

pub(super) fn carry_out(request: DeviceRequest) {
    match request {
        DeviceRequest::OpenUrl(url) => {
            if let Err(cause) = open::that_detached(&url) {
                log::warn!("{url} could not be opened: {cause}");
            }
        }
        DeviceRequest::Vibrate { .. } | DeviceRequest::KeepScreenOn(_) => {}
    }
}

/// Returns whether the time has passed. A frame cannot be left out here, since miniquad swaps
/// buffers whether or not anything was drawn.
pub(super) fn wait(seconds: f64) -> bool {
    std::thread::sleep(Duration::from_secs_f64(seconds));
    true
}

pub(super) fn first_frame_shown() {}

pub(super) fn close(_: Option<&Error>) {
    miniquad::window::order_quit();
}
