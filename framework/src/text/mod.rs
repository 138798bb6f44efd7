//! Fonts, and text laid out in them.
//!
//! A `layout`'s `arrangement` cuts its text into paragraphs, and the `line_breaker` cuts those to a width. A `paragraph` is made of
//! runs that have one direction, script and font, which `shaping` turns into glyphs.

mod arrangement;
mod bitmap_font;
mod bitmap_lines;
mod bitmap_shaping;
#[cfg(feature = "emoji")]
mod color_glyph;
mod font;
mod glyph_image;
mod layout;
mod line_breaker;
mod markup;
mod outline_font;
mod paragraph;
mod places;
mod shaping;
mod single_glyph;

pub use font::Font;
pub(crate) use font::GlyphId;
pub(crate) use layout::Letter;
pub use layout::{Align, TextLayout};
pub use markup::Markup;
pub(crate) use shaping::{BOLD_SPREAD, PlacedGlyph};
