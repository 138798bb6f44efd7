//! Keys and pointers, as the platform reports them.

mod key;
mod keyboard;
mod pointer;

pub use key::Key;
pub(crate) use key::for_each_key;
pub(crate) use keyboard::Beat;
pub use keyboard::Keyboard;
pub use pointer::{PointerId, TouchPhase};
