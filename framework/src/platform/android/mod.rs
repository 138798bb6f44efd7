//! Runs a game in the `GameActivity` of `framework/android`.
//!
//! Android's UI thread runs the Java, which calls `natives`. The game's `main` runs on a thread of its own, which owns the GL
//! context and outlives activities. It hears the UI thread through `link`, and answers through `host`.
//!
//! miniquad only renders here. Its own Android loop spins in the background and cannot replace a lost context.
#![allow(unsafe_code)]

mod egl;
mod files;
mod game_thread;
mod gamepads;
mod host;
mod keys;
mod link;
mod logcat;
mod narration;
mod native_window;
mod natives;
mod phone;

pub(super) use files::{data_folder, read_packaged};
pub(crate) use game_thread::run_window;
pub(super) use logcat::{report_panics as prepare_console, write_log};
