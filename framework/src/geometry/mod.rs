//! Rectangles and transforms. Y points down and angles turn clockwise, in radians.

mod anchor;
mod rect;
mod transform;

pub use anchor::Anchor;
pub use rect::Rect;
pub use transform::Transform;
pub(crate) use transform::invert;
