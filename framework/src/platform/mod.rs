//! The window, its events, the clock and the device: all that a stage is kept apart from.
//!
//! One `GameLoop` runs everywhere. `window` drives it from miniquad's window, on desktops and the
//! web, and `android` drives it from an activity.

#[cfg(target_os = "android")]
mod android;
mod console;
mod game_loop;
#[cfg(target_os = "linux")]
mod library;
mod pace;
mod pacer;
#[cfg(any(target_os = "android", target_arch = "wasm32"))]
mod pads;
mod screen_output;
mod signals;
#[cfg(feature = "audio")]
mod speaker;
mod system;
#[cfg(feature = "design")]
mod tool_room;
#[cfg(not(target_os = "android"))]
mod window;

#[cfg(target_os = "android")]
use android as current;
pub(crate) use console::log_to_console;
pub(crate) use current::{locate, run_window};
pub(crate) use game_loop::WindowOptions;
pub(crate) use pace::Pace;
pub(crate) use signals::HeldSignals;
#[cfg(not(target_os = "android"))]
use window as current;

pub(crate) fn seed_from_clock() -> u64 {
    miniquad::date::now().to_bits()
}
