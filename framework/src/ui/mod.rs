//! Entities that take input.

mod touch_button;

pub use touch_button::TouchButton;
