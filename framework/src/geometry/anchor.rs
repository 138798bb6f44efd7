use glam::{Vec2, vec2};

use super::Rect;

/// A point of a rectangle, as a fraction of its size: (0, 0) is the top left, (1, 1) the bottom
/// right.
///
/// A sprite's anchor is the point that stands at its position, and about which it turns and scales.
///
/// ```
/// # use footlight::prelude::*;
/// # let image = Image::from_fn(16, 32, |_, _| Color::WHITE);
/// // A picture of 16 by 32 pixels, whose feet are at its position.
/// let hero = ImageSprite::new(image).with_anchor(Anchor::BOTTOM);
/// assert_eq!(hero.bounds(), Rect::new(-8.0, -32.0, 16.0, 32.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor(Vec2);

impl Anchor {
    /// The top left corner.
    pub const TOP_LEFT: Self = Self::new(0.0, 0.0);
    /// The middle of the top edge.
    pub const TOP: Self = Self::new(0.5, 0.0);
    /// The top right corner.
    pub const TOP_RIGHT: Self = Self::new(1.0, 0.0);
    /// The middle of the left edge.
    pub const LEFT: Self = Self::new(0.0, 0.5);
    /// The centre.
    pub const CENTER: Self = Self::new(0.5, 0.5);
    /// The middle of the right edge.
    pub const RIGHT: Self = Self::new(1.0, 0.5);
    /// The bottom left corner.
    pub const BOTTOM_LEFT: Self = Self::new(0.0, 1.0);
    /// The middle of the bottom edge, where a character's feet are.
    pub const BOTTOM: Self = Self::new(0.5, 1.0);
    /// The bottom right corner.
    pub const BOTTOM_RIGHT: Self = Self::new(1.0, 1.0);

    /// Any point, inside the rectangle or not.
    pub const fn new(x: f32, y: f32) -> Self {
        Self(vec2(x, y))
    }

    /// The two fractions.
    pub const fn fraction(self) -> Vec2 {
        self.0
    }

    /// The rectangle of this size that has the anchor at the origin.
    #[inline]
    pub fn place(self, size: Vec2) -> Rect {
        let min = -self.0 * size;
        Rect { min, max: min + size }
    }
}
