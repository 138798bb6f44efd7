//! Keys, pointers and the device, as the platform reports them.

mod device;
mod java_activity;
mod key;
mod keyboard;
mod pointer;

pub use device::{CalendarTime, Device, DeviceRequest};
pub use java_activity::JavaActivity;
#[cfg(target_os = "android")]
pub(crate) use java_activity::JavaHandles;
pub use key::Key;
#[cfg(not(target_os = "android"))]
pub(crate) use key::for_each_key;
pub(crate) use keyboard::Beat;
pub use keyboard::Keyboard;
pub use pointer::{PointerId, TouchPhase};
