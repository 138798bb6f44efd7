use glam::{Affine2, Vec2, Vec4, Vec4Swizzles, vec2};

use super::Anchor;

/// A rectangle with sides along the axes. It holds its top and left edges but not the other two,
/// so a point belongs to exactly one of two neighbours.
///
/// ```
/// # use footlight::prelude::*;
/// let room = Rect::new(0.0, 0.0, 40.0, 30.0);
/// assert!(room.contains(vec2(0.0, 10.0)));
/// assert!(!room.contains(vec2(40.0, 10.0)));
/// assert_eq!(room.point(Anchor::BOTTOM), vec2(20.0, 30.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// A rectangle with no area.
    pub const EMPTY: Self = Self::new(0.0, 0.0, 0.0, 0.0);
    /// The whole plane: the bounds of something that must never be culled.
    pub const EVERYTHING: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

    /// A rectangle from its top left corner and its size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// The rectangle between two opposite corners, given in any order.
    #[inline]
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// A rectangle from its centre and its size.
    #[inline]
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Where an anchor lies on this rectangle.
    pub fn point(self, anchor: Anchor) -> Vec2 {
        self.min + self.size() * anchor.fraction()
    }

    /// Its corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
    }

    /// Whether it has no area. A rectangle with a NaN in it has none.
    #[inline]
    pub fn is_empty(self) -> bool {
        // Only the first two lanes can be set. One comparison of four is quicker than two of one.
        self.edges().cmplt(self.edges().zwzw()).bitmask() != 0b11
    }

    /// Whether the point is inside.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    /// Whether the two share any area.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let (own, other) = (self.edges(), other.edges());
        own.max(other).xyxy().cmplt(own.min(other).zwzw()).all()
    }

    /// The area that both cover, which may be empty.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The smallest rectangle that covers both. An empty one adds nothing.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        if other.is_empty() {
            self
        } else if self.is_empty() {
            other
        } else {
            Self { min: self.min.min(other.min), max: self.max.max(other.max) }
        }
    }

    /// Each side moved outwards by `margin`, or inwards if that is negative.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The same rectangle somewhere else.
    #[inline]
    #[must_use]
    pub fn moved_by(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The smallest rectangle around this one's corners once they are transformed.
    #[inline]
    #[must_use]
    pub fn transformed(self, matrix: Affine2) -> Self {
        let edges = self.edges();
        let size = edges.zwzw() - edges.xyxy();
        if !(size.cmpgt(Vec4::ZERO) & size.cmplt(Vec4::INFINITY)).all() {
            return if self.is_empty() { Self::EMPTY } else { Self::EVERYTHING };
        }
        // The centre goes through the matrix in two lanes, and the size through its absolute values in the other two.
        let both = Vec4::from((((edges.xyxy() + edges.zwzw()) * 0.5).xy(), size.xy()));
        let axes = Vec4::from_array(matrix.matrix2.to_cols_array());
        let moved = Vec4::from((axes.xy(), axes.abs().xy())) * both.xxzz()
            + Vec4::from((axes.zw(), axes.abs().zw())) * both.yyww();
        let center = moved.xyxy() + Vec4::from((matrix.translation, matrix.translation));
        let edges = center + moved.zwzw() * Vec4::new(-0.5, -0.5, 0.5, 0.5);
        Self { min: edges.xy(), max: edges.zw() }
    }

    /// Left, top, right and bottom.
    #[inline]
    pub(crate) fn edges(self) -> Vec4 {
        Vec4::from((self.min, self.max))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_turned_by_45_degrees_spans_its_diagonal() {
        let turn = Affine2::from_angle(std::f32::consts::FRAC_PI_4);
        let turned = Rect::centered(Vec2::ZERO, Vec2::ONE).transformed(turn);
        assert!(turned.size().abs_diff_eq(Vec2::splat(2_f32.sqrt()), 1e-6));
        assert_eq!(Rect::EVERYTHING.transformed(turn), Rect::EVERYTHING);
    }

    #[test]
    fn empty_rectangles_cover_nothing() {
        let far = Rect::new(10.0, 10.0, 5.0, 5.0);
        assert_eq!(far.union(Rect::EMPTY), far);
        assert_eq!(Rect::EMPTY.union(far), far);
        assert!(!Rect::EVERYTHING.overlaps(Rect::EMPTY));
        assert!(!far.overlaps(far.moved_by(vec2(5.0, 0.0))));
        assert!(Rect::new(0.0, 0.0, f32::NAN, 1.0).is_empty());
    }
}
