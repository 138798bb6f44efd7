use std::rc::Rc;

use glam::{Affine2, Vec2, Vec4};

use super::Quad;
use super::primitive::Fill;
use crate::color::Color;

/// One of many copies of an image, for [`Canvas::stamps`](crate::Canvas::stamps).
///
/// ```
/// # use footlight::{Stamp, prelude::*};
/// fn draw_snow(flake: &Image, places: &[Vec2], canvas: &mut Canvas) {
///     let stamp = Stamp::new(Color::WHITE.with_alpha(0.8));
///     // Upright, and at half size.
///     let stamps = places.iter().map(|place| stamp.placed(*place, vec2(0.5, 0.0)));
///     canvas.stamps(flake, Filter::Linear, stamps);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[repr(C)]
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

    /// Leaves out those that are not finite, since no later step looks at each.
    #[inline]
    pub(super) fn refill(all: &mut Vec<Self>, stamps: impl Iterator<Item = Self>) {
        // Tested once for all, since a test of each would hold up the next.
        let mut sum = Vec4::ZERO;
        all.clear();
        all.extend(stamps.inspect(|stamp| sum += stamp.numbers()));
        if !sum.is_finite() {
            all.retain(|stamp| stamp.numbers().is_finite());
        }
    }

    #[inline]
    fn numbers(self) -> Vec4 {
        Vec4::from((self.center, self.x_axis))
    }
}

/// Stamps of one image. They are shared with the recording and placed by the GPU, so no frame goes over
/// them twice.
#[derive(Clone, PartialEq)]
pub(crate) struct Stamps {
    pub all: Rc<Vec<Stamp>>,
    pub placement: Affine2,
    pub size: Vec2,
    pub fill: Fill,
}

impl Stamps {
    /// Fewer are not worth a draw call of their own.
    pub(super) const MANY: usize = 512;

    pub(super) fn moved(&self, matrix: Affine2, tint: [u8; 4]) -> Self {
        Self { placement: matrix * self.placement, fill: self.fill.tinted(tint), ..self.clone() }
    }

    pub(super) fn are_finite(&self) -> bool {
        self.placement.is_finite() && self.all.iter().all(|stamp| stamp.numbers().is_finite())
    }

    pub fn quads(&self) -> impl Iterator<Item = Quad> {
        let quads = self.all.iter().map(|&Stamp { center, x_axis, color }| {
            let (across, down) = (x_axis * self.size.x, x_axis.perp() * self.size.y);
            Quad {
                across,
                down,
                origin: center - (across + down) / 2.0,
                fill: self.fill.tinted(color),
            }
            .transformed(&self.placement)
        });
        quads.filter(Quad::is_finite)
    }
}
