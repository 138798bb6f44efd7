//! The window, its events, the clock and the device: all that a stage is kept apart from.
//!
//! `desktop` and `web` have the same functions, and one of them is `system`.

mod console;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod display;
mod events;
mod keys;
mod pacer;
mod screen_output;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

pub(crate) use console::log_to_console;
#[cfg(not(target_arch = "wasm32"))]
use desktop as system;
#[cfg(target_arch = "wasm32")]
use web as system;
pub(crate) use window::{WindowOptions, run_window};

pub(crate) fn seed_from_clock() -> u64 {
    miniquad::date::now().to_bits()
}
