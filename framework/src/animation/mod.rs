//! Built-in animation handlers.

mod image;

pub use image::{ImageAnimation, Trend};
