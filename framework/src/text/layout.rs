use std::ops::Range;

use glam::{Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::line_breaker::LineBreaker;
use super::paragraph::{Paragraph, Span};
use super::{Font, PlacedGlyph};
use crate::color::Color;
use crate::geometry::Rect;

const MAX_BYTES: usize = 4 << 20;
const PARAGRAPH_ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// How the lines of a text stand against each other.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[non_exhaustive]
pub enum Align {
    /// Flush on the side where its paragraph begins, which is the right for Arabic or Hebrew.
    #[default]
    Start,
    /// Flush on the left.
    Left,
    /// Centred.
    Center,
    /// Flush on the right.
    Right,
}

/// Text that is shaped and arranged in lines, ready to be measured or drawn with
/// [`Canvas::text`](crate::Canvas::text). A [`TextSprite`](crate::TextSprite) holds one.
///
/// It is worked out when it changes, in logical units, and is the same on every screen. Nothing in the
/// text is markup. Of one that is longer, the first 4 MiB are shown.
///
/// ```
/// # use footlight::{Font, TextLayout};
/// let font = Font::default();
/// let mut layout = TextLayout::new(&font, "two lines", 20.0);
/// layout.set_max_width(Some(60.0));
/// assert_eq!(layout.size().y, 2.0 * font.line_height(20.0));
/// ```
#[derive(Clone, Debug)]
pub struct TextLayout {
    font: Font,
    font_size: f32,
    text: String,
    align: Align,
    max_width: Option<f32>,
    max_lines: Option<usize>,
    colors: Vec<(Range<usize>, Color)>,
    /// In bytes.
    revealed: usize,
    /// Line by line, from left to right.
    glyphs: Vec<PlacedGlyph>,
    lines: Vec<Line>,
    size_in_ems: Vec2,
    ink_in_ems: Rect,
}

#[derive(Clone, Debug)]
struct Line {
    text: Range<usize>,
    glyphs: Range<usize>,
    /// In ems.
    left: f32,
    width: f32,
    is_rtl: bool,
}

/// # Setting
impl TextLayout {
    /// Lays out `text` at `font_size` logical units per em.
    /// A size that is not a positive, finite number counts as zero.
    pub fn new(font: impl Into<Font>, text: &str, font_size: f32) -> Self {
        let mut layout = Self {
            font: font.into(),
            font_size: 0.0,
            text: text.into(),
            align: Align::Start,
            max_width: None,
            max_lines: None,
            colors: Vec::new(),
            revealed: usize::MAX,
            glyphs: Vec::new(),
            lines: Vec::new(),
            size_in_ems: Vec2::ZERO,
            ink_in_ems: Rect::EMPTY,
        };
        layout.set_font_size(font_size);
        layout.arrange();
        layout
    }

    /// Replaces the text. If it differs, it is shown whole and with no coloured parts.
    pub fn set_text(&mut self, text: &str) {
        if self.text != text {
            text.clone_into(&mut self.text);
            self.colors.clear();
            self.revealed = usize::MAX;
            self.arrange();
        }
    }

    /// Adds to the text, and keeps its coloured parts.
    pub fn push_str(&mut self, text: &str) {
        self.text.push_str(text);
        self.arrange();
    }

    /// Sets the font.
    pub fn set_font(&mut self, font: impl Into<Font>) {
        self.font = font.into();
        self.arrange();
    }

    /// Sets the font size, which costs nothing unless it has a maximum width.
    pub fn set_font_size(&mut self, font_size: f32) {
        self.font_size = if font_size.is_finite() { font_size.max(0.0) } else { 0.0 };
        if self.max_width.is_some() {
            self.arrange();
        }
    }

    /// Sets the alignment.
    pub fn set_align(&mut self, align: Align) {
        self.align = align;
        self.arrange();
    }

    /// Has lines wrap at a width, by Unicode's rules. A soft hyphen shows where a line ends at it, and a word
    /// that is longer than a line is cut.
    pub fn set_max_width(&mut self, width: Option<f32>) {
        self.max_width = width.filter(|width| !width.is_nan());
        self.arrange();
    }

    /// Keeps only so many lines, and at least one. If that leaves any out, the last ends in an ellipsis.
    pub fn set_max_lines(&mut self, lines: Option<usize>) {
        self.max_lines = lines.map(|lines| lines.max(1));
        self.arrange();
    }

    /// Gives a range of the text's bytes a colour of its own. Letters join across its ends all the same.
    pub fn set_color_at(&mut self, bytes: Range<usize>, color: Color) {
        self.colors.retain(|(old, _)| old.start < bytes.start || old.end > bytes.end);
        self.colors.push((bytes, color));
    }

    /// Shows only the first so many graphemes, where they will be once all are shown. Returns whether that
    /// is all of them.
    pub fn reveal(&mut self, graphemes: usize) -> bool {
        self.revealed =
            self.text.grapheme_indices(true).nth(graphemes).map_or(usize::MAX, |(byte, _)| byte);
        self.revealed == usize::MAX
    }

    fn arrange(&mut self) {
        let (font, text) = (self.font.clone(), std::mem::take(&mut self.text));
        let shown = &text[..text.floor_char_boundary(MAX_BYTES)];
        self.glyphs.clear();
        self.lines.clear();
        let mut paragraphs =
            shown.split("\r\n").flat_map(|part| part.split(PARAGRAPH_ENDS)).peekable();
        while Some(self.lines.len()) != self.max_lines
            && let Some(paragraph) = paragraphs.next()
        {
            let start = paragraph.as_ptr().addr() - shown.as_ptr().addr();
            let has_more = paragraphs.peek().is_some();
            self.add_paragraph(&Paragraph::new(&font, paragraph), start, has_more);
        }
        self.text = text;

        let widest = self.lines.iter().fold(0.0, |most, line| line.width.max(most));
        self.size_in_ems = vec2(widest, self.lines.len() as f32 * font.line_height(1.0));
        self.ink_in_ems = Rect::EMPTY;
        for (row, line) in self.lines.iter_mut().enumerate() {
            line.left = (widest - line.width)
                * match self.align {
                    Align::Start => line.is_rtl.into(),
                    Align::Left => 0.0,
                    Align::Center => 0.5,
                    Align::Right => 1.0,
                };
            for glyph in &mut self.glyphs[line.glyphs.clone()] {
                glyph.pen += vec2(line.left, row as f32 * font.line_height(1.0) + font.ascent(1.0));
                self.ink_in_ems = self.ink_in_ems.union(glyph.ink.moved_by(glyph.origin()));
            }
        }
    }

    fn add_paragraph(&mut self, paragraph: &Paragraph, start: usize, has_more: bool) {
        let all = 0..paragraph.text.len();
        let room = self.max_lines.map_or(usize::MAX, |most| most - self.lines.len());
        if self.max_width.is_none() && !(room == 1 && has_more) {
            return self.add_line(paragraph, all.into(), start, None);
        }
        let in_ems = |width: f32| width.max(0.0) / self.font_size.max(1e-9);
        let (breaker, width) =
            (LineBreaker::new(paragraph), self.max_width.map_or(f32::INFINITY, in_ems));
        let lines = breaker.lines(width);
        for (number, line) in (1..=room).zip(&lines) {
            if number == room && (has_more || lines.len() > room) {
                let dots = if paragraph.font.has_glyph('…') { "…" } else { "..." };
                let dots = Paragraph::new(paragraph.font, dots);
                let mut dots_width = 0.0;
                dots.shape_line(&(0..dots.text.len()).into(), &mut dots_width, &mut Vec::new());
                let kept = breaker.most_that_fits(line.text.start..all.end, width - dots_width);
                self.add_line(paragraph, breaker.trimmed(kept).into(), start, Some(&dots));
            } else {
                self.add_line(paragraph, line.clone(), start, None);
            }
        }
    }

    fn add_line(
        &mut self,
        paragraph: &Paragraph,
        span: Span,
        start: usize,
        ellipsis: Option<&Paragraph>,
    ) {
        let (first, mut width, is_rtl) = (self.glyphs.len(), 0.0, paragraph.is_rtl);
        let line = span.text.clone();
        let ellipsis = ellipsis.map(|dots| (dots, (0..dots.text.len()).into(), start + line.end));
        let mut parts = [Some((paragraph, span, start)), ellipsis];
        parts.rotate_left(is_rtl.into());
        for (paragraph, span, start) in parts.into_iter().flatten() {
            let before = self.glyphs.len();
            paragraph.shape_line(&span, &mut width, &mut self.glyphs);
            self.glyphs[before..].iter_mut().for_each(|glyph| glyph.cluster += start as u32);
        }
        let (text, glyphs) = (start + line.start..start + line.end, first..self.glyphs.len());
        self.lines.push(Line { text, glyphs, left: 0.0, width, is_rtl });
    }
}

/// # Reading
impl TextLayout {
    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The font.
    pub fn font(&self) -> &Font {
        &self.font
    }

    /// Logical units per em.
    pub fn font_size(&self) -> f32 {
        self.font_size
    }

    /// How the lines stand against each other.
    pub fn align(&self) -> Align {
        self.align
    }

    /// The text that each line shows.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| &self.text[line.text.clone()])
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

    /// The top of a caret that stands after so many bytes of the text.
    pub fn caret(&self, byte: usize) -> Vec2 {
        let row = self.lines.partition_point(|line| line.text.start <= byte).saturating_sub(1);
        let (line, byte) = (&self.lines[row], self.text.floor_char_boundary(byte));
        let glyphs = &self.glyphs[line.glyphs.clone()];
        let clusters = glyphs.iter().map(|glyph| glyph.cluster as usize);
        let top = row as f32 * self.font.line_height(1.0);
        let before = clusters.clone().filter(|start| *start < byte).max();
        let Some(start) = before.or(clusters.clone().min()) else {
            return vec2(line.left, top) * self.font_size;
        };
        let end = clusters.filter(|other| *other > start).min().unwrap_or(line.text.end);
        let mut own = glyphs.iter().filter(|glyph| glyph.cluster as usize == start);
        let width = own.clone().map(|glyph| glyph.advance).sum::<f32>();
        let first = own.next().expect("it has a glyph");
        // Within a ligature, each letter has an even share.
        let count = |end| self.text.get(start..end).unwrap_or("").graphemes(true).count() as f32;
        let gone = count(byte.min(end)) / count(end).max(1.0);
        let x = first.pen.x + width * if first.is_rtl { 1.0 - gone } else { gone };
        vec2(x, top) * self.font_size
    }

    /// Those that have ink and are revealed, each with any colour of its own.
    pub(crate) fn glyphs(&self) -> impl Iterator<Item = (&PlacedGlyph, Option<Color>)> {
        self.glyphs.iter().filter_map(|glyph| {
            let byte = glyph.cluster as usize;
            let color = || Some(self.colors.iter().rfind(|(bytes, _)| bytes.contains(&byte))?.1);
            (!glyph.ink.is_empty() && byte < self.revealed).then(|| (glyph, color()))
        })
    }
}

/// For a text sprite's fields.
#[cfg(feature = "prefab")]
impl TextLayout {
    pub(crate) fn limits(&self) -> (Option<f32>, Option<usize>) {
        (self.max_width, self.max_lines)
    }

    pub(crate) fn spans(&self) -> Vec<(usize, usize, Color)> {
        self.colors.iter().map(|(bytes, color)| (bytes.start, bytes.end, *color)).collect()
    }

    pub(crate) fn set_spans(&mut self, spans: Vec<(usize, usize, Color)>) {
        self.colors = spans.into_iter().map(|(start, end, color)| (start..end, color)).collect();
    }

    pub(crate) fn revealed_bytes(&self) -> Option<usize> {
        Some(self.revealed).filter(|bytes| *bytes != usize::MAX)
    }

    pub(crate) fn reveal_bytes(&mut self, bytes: Option<usize>) {
        self.revealed = bytes.unwrap_or(usize::MAX);
    }
}

#[cfg(test)]
#[path = "harfbuzz_tests.rs"]
mod tests;
