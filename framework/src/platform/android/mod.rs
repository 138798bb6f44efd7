//! Runs a game in a `NativeActivity`.
//!
//! Android's UI thread runs `activity`, which makes every Java call. The game's `main` runs on a
//! thread of its own, which owns the GL context and outlives activities. They talk over `link`.
//!
//! miniquad only renders here. Its own Android loop needs Java code, spins in the background and
//! cannot replace a lost context.
#![allow(unsafe_code)]

mod activity;
mod egl;
mod game_thread;
mod gamepads;
mod input;
mod java;
mod keys;
mod link;
mod logcat;
mod native_window;
mod phone;
mod tilt;
mod ui_thread;

pub(crate) use game_thread::{locate, run_window};
pub(super) use logcat::{report_panics, write_log};
