//! Keys, pointers, gamepads and the device, as the platform reports them.

mod controls;
mod device;
mod hardware;
mod java_activity;
mod key;
mod keyboard;
mod layout;
mod message;
mod mouse;
mod notification;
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
#[cfg(any(windows, target_os = "macos"))]
pub(crate) use key::for_each_key;
pub(crate) use keyboard::Modifiers;
pub use keyboard::{Keyboard, Typed};
#[cfg(not(target_os = "ios"))]
pub(crate) use layout::US_LAYOUT;
pub(crate) use message::encode;
pub use message::{LinkOpened, Message, PermissionAnswer};
pub use mouse::{Mouse, MouseButton};
pub use notification::{Notification, NotificationOpened};
pub use pointer::{PointerId, TouchPhase};
pub(crate) use presses::UpdatePhase;
pub use source::{Input, PadButton, PadStick, Side};
pub(crate) use state::InputState;
