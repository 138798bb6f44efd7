//! The two ways to turn a draw list into pixels.

mod cpu;
mod gl;
mod offscreen;
mod page_cache;
mod raster;

pub(crate) use cpu::CpuRenderer;
pub(crate) use gl::GlRenderer;
pub use offscreen::{Backend, Offscreen};
