//! The entities that games show and extend.

mod base;
mod group;
mod image;
mod keyed;
mod nine_slice;
mod repeating;
mod shape;
mod text;

pub use base::Sprite;
pub use group::Group;
pub use image::ImageSprite;
pub use nine_slice::NineSlice;
pub(crate) use nine_slice::{draw_nine_slice, whole_middle};
pub use repeating::RepeatingSprite;
pub use shape::{LineCap, LineJoin, Paint, ShapeSprite, Stroke};
pub(crate) use text::Lettered;
pub use text::TextSprite;
