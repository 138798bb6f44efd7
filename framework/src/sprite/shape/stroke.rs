use std::f32::consts::SQRT_2;

use super::Paint;

/// The furthest that a sharp corner reaches, in half widths. It is SVG's.
pub(super) const MITER_LIMIT: f32 = 4.0;

/// A line that is drawn along a [`ShapeSprite`](crate::ShapeSprite)'s outline, half on each side.
///
/// ```
/// # use footlight::prelude::*;
/// let ring = ShapeSprite::circle(20.0).with_stroke(Stroke::new(4.0, Color::WHITE));
/// // Half of the line lies outside the circle.
/// assert!(ring.bounds().contains(vec2(21.0, 0.0)));
/// ```
///
/// A translucent stroke is no darker where it crosses itself.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stroke {
    pub(super) width: f32,
    pub(super) paint: Paint,
    pub(super) cap: LineCap,
    pub(super) join: LineJoin,
}

/// How a [`Stroke`] ends.
///
/// ```
/// # use footlight::{LineCap, prelude::*};
/// let stroke = Stroke::new(6.0, Color::WHITE).with_cap(LineCap::Round);
/// let beam = Outline::line(Vec2::ZERO, vec2(80.0, 0.0));
/// let laser = ShapeSprite::new(beam).with_stroke(stroke);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum LineCap {
    /// Cut off at the point.
    #[default]
    Butt,
    /// In half a circle.
    Round,
    /// Cut off half its width past the point.
    Square,
}

/// How a [`Stroke`] turns a corner.
///
/// ```
/// # use footlight::{LineJoin, prelude::*};
/// let zigzag = Outline::polyline([vec2(0.0, 0.0), vec2(20.0, 30.0), vec2(5.0, 35.0), vec2(25.0, 70.0)]);
/// let stroke = Stroke::new(4.0, Color::WHITE).with_join(LineJoin::Bevel);
/// let lightning = ShapeSprite::new(zigzag).with_stroke(stroke);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum LineJoin {
    /// In a point, unless that would be very long.
    #[default]
    Miter,
    /// In an arc.
    Round,
    /// With the point cut off.
    Bevel,
}

impl Stroke {
    /// One of this width in local units. Under a pixel wide, it is drawn fainter instead of thinner.
    pub fn new(width: f32, paint: impl Into<Paint>) -> Self {
        let width = if width > 0.0 { width.min(1e7) } else { 0.0 };
        Self { width, paint: paint.into(), cap: LineCap::Butt, join: LineJoin::Miter }
    }

    /// Sets how it ends.
    pub fn with_cap(self, cap: LineCap) -> Self {
        Self { cap, ..self }
    }

    /// Sets how it turns corners.
    pub fn with_join(self, join: LineJoin) -> Self {
        Self { join, ..self }
    }

    /// How far it can lie from the outline.
    pub(super) fn reach(&self) -> f32 {
        let half_widths = match (self.join, self.cap) {
            (LineJoin::Miter, _) => MITER_LIMIT,
            (_, LineCap::Square) => SQRT_2,
            _ => 1.0,
        };
        self.width / 2.0 * half_widths
    }
}
