//! Fonts, and text laid out in them.
//!
//! A `layout` cuts its text into paragraphs, and the `line_breaker` cuts those to a width. A `paragraph` is made of
//! runs that have one direction, script and font, which `shaping` turns into glyphs.

mod bitmap_font;
mod bitmap_lines;
mod bitmap_shaping;
mod font;
mod glyph_image;
mod layout;
mod line_breaker;
mod outline_font;
mod paragraph;
mod shaping;
mod single_glyph;

pub use font::Font;
pub(crate) use font::GlyphId;
pub use layout::{Align, TextLayout};
pub(crate) use shaping::PlacedGlyph;
