//! The GL calls that miniquad does not wrap. All need a current context.
#![allow(unsafe_code)]

use glam::UVec2;
use miniquad::{GlContext, gl};

use crate::assets::{Bitmap, Image};

/// What every GLES 3 and WebGL 2 device must support.
const GUARANTEED_TEXTURE_SIDE: u32 = 2_048;

pub(super) fn max_texture_side(_current: &GlContext) -> u32 {
    let mut side = 0;
    // SAFETY: this query writes one integer.
    unsafe { gl::glGetIntegerv(gl::GL_MAX_TEXTURE_SIZE, &raw mut side) };
    u32::try_from(side).unwrap_or(0).max(GUARANTEED_TEXTURE_SIDE)
}

/// Writes items into the vertex buffer that is bound, from an index on.
pub(super) fn write_bound_buffer<T>(_current: &GlContext, first: usize, items: &[T]) {
    let (offset, size) = (first * size_of::<T>(), size_of_val(items));
    // SAFETY: it reads just the slice's bytes, and GL refuses a range outside the buffer.
    unsafe {
        gl::glBufferSubData(gl::GL_ARRAY_BUFFER, offset as _, size as _, items.as_ptr().cast())
    };
}

/// Reads the framebuffer that is bound.
pub(super) fn read_pixels(_current: &GlContext, size: UVec2) -> Image {
    let mut upside_down = Bitmap::from_fn(size, |_| [0; 4]);
    let (area, destination) = (size.as_ivec2(), upside_down.pixels.as_mut_ptr().cast());
    // SAFETY: the buffer holds four bytes for each pixel, and such rows meet the default alignment
    // of 4.
    unsafe {
        gl::glReadPixels(0, 0, area.x, area.y, gl::GL_RGBA, gl::GL_UNSIGNED_BYTE, destination)
    };
    Image::from_bitmap(
        "screenshot",
        Bitmap::from_fn(size, |point| upside_down.at(point.with_y(size.y - 1 - point.y))),
    )
}
