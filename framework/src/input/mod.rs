//! Keys, pointers and the device, as the platform reports them.

mod device;
mod key;
mod keyboard;
mod pointer;

pub use device::{CalendarTime, Device, DeviceRequest};
pub use key::Key;
pub(crate) use key::for_each_key;
pub(crate) use keyboard::Beat;
pub use keyboard::Keyboard;
pub use pointer::{PointerId, TouchPhase};
