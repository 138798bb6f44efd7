//! Built-in animation handlers.

mod easing;
mod image;
mod spring;
mod tween;
mod typewriter;

pub use easing::Easing;
pub use image::{ImageAnimation, Trend};
pub use spring::Spring;
pub use tween::Tween;
pub use typewriter::Typewriter;
