//! Fonts, and text laid out in them.
//!
//! Only `shaping` knows characters. Layout and drawing work on glyph ids and positions,
//! so a fuller shaper can take its place.

mod bitmap_font;
mod font;
mod layout;
mod outline_font;
mod shaping;

pub use font::Font;
pub(crate) use font::GlyphId;
pub use layout::{Align, TextLayout};
