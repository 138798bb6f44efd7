//! The window, its events, the clock and the device: all that a stage is kept apart from.
//!
//! One `GameLoop` runs everywhere, on a `System`. miniquad always renders. `window` also takes its window, on Windows, macOS
//! and the web, and mends it. `android`, `ios` and `linux` have windows of their own, since miniquad's cannot be mended from
//! outside.

#[cfg(target_os = "android")]
mod android;
#[cfg(target_vendor = "apple")]
mod cocoa_text;
mod console;
mod crash;
#[cfg(not(any(target_os = "android", target_arch = "wasm32")))]
mod desktop;
mod game_loop;
#[cfg(all(feature = "gamepads", any(windows, target_os = "linux", target_os = "macos")))]
mod gamepads;
#[cfg(target_os = "ios")]
mod ios;
#[cfg(not(target_os = "ios"))]
mod layout;
#[cfg(all(target_os = "linux", feature = "audio"))]
mod library;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(any(target_os = "android", target_os = "ios")))]
mod mouse;
mod pace;
mod pacer;
mod package;
#[cfg(any(target_os = "android", target_arch = "wasm32"))]
mod pads;
#[cfg(any(windows, target_os = "android", target_os = "linux"))]
mod scan_codes;
mod screen_output;
mod signals;
#[cfg(feature = "audio")]
mod speaker;
mod stores;
mod system;
mod tasks;
#[cfg(feature = "design")]
mod tool_room;
mod typing;
#[cfg(any(windows, target_os = "macos", target_arch = "wasm32"))]
mod window;

#[cfg(target_os = "android")]
use android as current;
pub(crate) use console::log_to_console;
pub use crash::CrashReport;
pub(crate) use current::run_window;
pub(crate) use game_loop::{SaveScreenshot, WindowOptions};
#[cfg(target_os = "ios")]
use ios as current;
#[cfg(target_os = "linux")]
use linux as current;
pub(crate) use pace::Pace;
pub use package::{PACKAGE, licenses};
pub(crate) use signals::HeldSignals;
pub(crate) use stores::locate;
#[cfg(feature = "net")]
pub(crate) use tasks::Network;
#[cfg(any(windows, target_os = "macos", target_arch = "wasm32"))]
use window as current;

pub(crate) fn seed_from_clock() -> u64 {
    miniquad::date::now().to_bits()
}
