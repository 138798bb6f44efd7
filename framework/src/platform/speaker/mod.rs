//! Takes a game's mix to the system's sound device.

#[cfg(target_os = "android")]
mod aaudio;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(windows, target_vendor = "apple"))]
mod system;
#[cfg(not(target_arch = "wasm32"))]
mod thread;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(target_os = "android")]
use aaudio::Device;
#[cfg(target_os = "linux")]
use linux::Device;
#[cfg(any(windows, target_vendor = "apple"))]
use system::Device;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use thread::Speaker;
#[cfg(target_arch = "wasm32")]
pub(super) use web::Speaker;
