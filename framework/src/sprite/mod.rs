//! The entities that games show and extend.

mod base;
mod group;
mod image;
mod text;

pub use base::Sprite;
pub use group::Group;
pub use image::ImageSprite;
pub use text::TextSprite;
