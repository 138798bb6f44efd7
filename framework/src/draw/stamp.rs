use glam::Vec2;

use crate::color::Color;

/// One of many copies of an image, for [`Canvas::stamps`](crate::Canvas::stamps).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Stamp {
    pub(super) center: Vec2,
    pub(super) x_axis: Vec2,
    /// Premultiplied.
    pub(super) color: [u8; 4],
}

impl Stamp {
    /// One at the origin. This is the costly part, so make a few and [place](Self::placed) each many times.
    pub fn new(tint: Color) -> Self {
        Self { center: Vec2::ZERO, x_axis: Vec2::X, color: tint.premultiplied() }
    }

    /// The same with its centre there, and turned and scaled so that a unit to its right becomes `x_axis`.
    #[inline]
    pub fn placed(self, center: Vec2, x_axis: Vec2) -> Self {
        Self { center, x_axis, ..self }
    }
}
