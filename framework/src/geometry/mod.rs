//! Rectangles, shapes and transforms. Y points down and angles turn clockwise, in radians.

mod anchor;
mod grid;
mod outline;
mod rect;
mod serde_forms;
mod shape;
mod transform;
mod triangles;

pub use anchor::Anchor;
pub(crate) use grid::Grid;
pub use outline::Outline;
pub use rect::Rect;
pub(crate) use serde_forms::Positive;
pub(crate) use shape::Separation;
pub use shape::Shape;
pub use transform::Transform;
pub(crate) use transform::{cosines_and_sines, invert};
pub(crate) use triangles::Triangles;
