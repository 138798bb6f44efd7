//! Built-in animation handlers.

mod easing;
mod image;
mod property;
mod spring;
mod tween;

pub use easing::Easing;
pub use image::{ImageAnimation, Trend};
pub use spring::Spring;
pub use tween::Tween;
