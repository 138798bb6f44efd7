//! Keys, pointers, gamepads and the device, as the platform reports them.

mod controls;
mod device;
mod hardware;
mod java_activity;
mod key;
mod keyboard;
mod mouse;
mod pointer;
mod presses;
mod source;
mod state;

pub use controls::{Bindings, Controls};
pub use device::{CalendarTime, Device, DeviceRequest};
pub use java_activity::JavaActivity;
#[cfg(target_os = "android")]
pub(crate) use java_activity::JavaHandles;
pub use key::Key;
#[cfg(not(target_os = "android"))]
pub(crate) use key::for_each_key;
pub(crate) use keyboard::Modifiers;
pub use keyboard::{Keyboard, Typed};
pub use mouse::{Mouse, MouseButton};
pub use pointer::{PointerId, TouchPhase};
pub(crate) use presses::UpdatePhase;
pub use source::{Input, PadButton, PadStick, Side};
pub(crate) use state::InputState;
