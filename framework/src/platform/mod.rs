//! The window, its events and the clock: all that a stage is kept apart from.

mod console;
mod display;
mod keys;
mod window;

pub(crate) use console::log_to_console;
pub(crate) use window::{WindowOptions, run_window};

pub(crate) fn seed_from_clock() -> u64 {
    miniquad::date::now().to_bits()
}
