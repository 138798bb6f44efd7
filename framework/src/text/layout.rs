use glam::{Vec2, vec2};

use super::Font;
use super::shaping::{PlacedGlyph, shape_line};
use crate::geometry::Rect;

/// How the lines of a text stand against each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "prefab", derive(serde::Deserialize))]
#[non_exhaustive]
pub enum Align {
    /// Flush on the left.
    #[default]
    Left,
    /// Centred.
    Center,
    /// Flush on the right.
    Right,
}

/// Text arranged in lines, ready to be measured or drawn with
/// [`Canvas::text`](crate::Canvas::text).
///
/// It is worked out once, in logical units, and is the same on every screen. Lines break at
/// `\n`, `\r\n` and `\r`.
///
/// ```
/// # use footlight::{Align, Font, TextLayout};
/// let font = Font::default();
/// let layout = TextLayout::new(&font, "two\nlines", 20.0, Align::Left);
/// assert_eq!(layout.size().y, 2.0 * font.line_height(20.0));
/// ```
#[derive(Clone, Debug)]
pub struct TextLayout {
    font: Font,
    font_size: f32,
    glyphs: Vec<PlacedGlyph>,
    size_in_ems: Vec2,
    ink_in_ems: Rect,
}

impl TextLayout {
    /// Lays out `text` at `font_size` logical units per em.
    /// A size that is not a positive, finite number counts as zero.
    pub fn new(font: impl Into<Font>, text: &str, font_size: f32, align: Align) -> Self {
        let mut layout = Self {
            font: font.into(),
            font_size: 0.0,
            glyphs: Vec::new(),
            size_in_ems: Vec2::ZERO,
            ink_in_ems: Rect::EMPTY,
        };
        layout.set_font_size(font_size);
        layout.set_text(text, align);
        layout
    }

    /// Lays out another text, reusing the memory.
    pub fn set_text(&mut self, text: &str, align: Align) {
        let slack_on_left = match align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        self.glyphs.clear();
        let mut size = Vec2::ZERO;
        for line in text.split("\r\n").flat_map(|part| part.split(['\n', '\r'])) {
            let first = self.glyphs.len();
            let width = shape_line(&self.font, line, &mut self.glyphs);
            let start = vec2(-width * slack_on_left, size.y + self.font.ascent(1.0));
            for glyph in &mut self.glyphs[first..] {
                glyph.position += start;
            }
            size = vec2(size.x.max(width), size.y + self.font.line_height(1.0));
        }

        self.size_in_ems = size;
        self.ink_in_ems = Rect::EMPTY;
        for glyph in &mut self.glyphs {
            glyph.position.x += size.x * slack_on_left;
            self.ink_in_ems = self.ink_in_ems.union(glyph.ink.moved_by(glyph.position));
        }
    }

    /// The font.
    pub fn font(&self) -> &Font {
        &self.font
    }

    /// Logical units per em.
    pub fn font_size(&self) -> f32 {
        self.font_size
    }

    /// Scales the layout, which costs nothing.
    pub fn set_font_size(&mut self, font_size: f32) {
        self.font_size = if font_size.is_finite() { font_size.max(0.0) } else { 0.0 };
    }

    /// The width of the longest line, and the height of all lines.
    pub fn size(&self) -> Vec2 {
        self.size_in_ems * self.font_size
    }

    /// The box of the lines, with its top left at the origin, widened by any ink that overhangs it.
    pub fn bounds(&self) -> Rect {
        let ems = Rect::from_corners(Vec2::ZERO, self.size_in_ems).union(self.ink_in_ems);
        Rect::from_corners(ems.min * self.font_size, ems.max * self.font_size)
    }

    pub(crate) fn glyphs(&self) -> &[PlacedGlyph] {
        &self.glyphs
    }
}
