//! The two ways to turn a draw list into pixels.

mod cpu;
mod gl;
mod offscreen;
mod page_cache;
mod quad_cache;
mod raster;
mod shading;

pub(crate) use cpu::CpuRenderer;
pub(crate) use gl::GlRenderer;
pub use offscreen::{Backend, Offscreen};

/// A frame, which is drawn even if a shader in it cannot be run.
pub(crate) struct Rendered<P> {
    pub picture: P,
    pub problem: Option<crate::error::Error>,
}

impl<P> Rendered<P> {
    pub fn whole(self) -> crate::error::Result<P> {
        self.problem.map_or(Ok(self.picture), Err)
    }
}
