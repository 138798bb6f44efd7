use std::ops::Range;

use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::arrangement::Arrangement;
use super::markup::{MOTION_REACH, Style};
use super::{Font, Markup, PlacedGlyph};
use crate::assets::Image;
use crate::color::Color;
use crate::geometry::Rect;

/// How the lines of a text are aligned with each other.
///
/// ```
/// # use footlight::prelude::*;
/// // The digits line up on the right, and the block hangs from its top right corner.
/// let scores = TextSprite::new("1200\n85").with_align(Align::Right).with_anchor(Anchor::TOP_RIGHT);
/// assert_eq!(scores.align(), Align::Right);
/// ```
///
/// By default each paragraph follows its own direction, which its first letter sets.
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
/// It is worked out when it changes, in logical units, and is the same on every screen. Only a
/// [`Markup`] has tags. Of one that is longer, the first 4 MiB are shown.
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
    pub(super) font: Font,
    pub(super) font_size: f32,
    pub(super) text: String,
    pub(super) align: Align,
    pub(super) max_width: Option<f32>,
    pub(super) max_lines: Option<usize>,
    markup: Option<Box<Markup>>,
    colors: Vec<(Range<usize>, Color)>,
    /// In bytes.
    revealed: usize,
    /// How long its letters have been moving.
    seconds: f32,
    arrangement: Arrangement,
}

/// A glyph, with how it is to be drawn.
pub(crate) struct Letter<'a> {
    pub glyph: PlacedGlyph,
    pub color: Option<Color>,
    pub icon: Option<&'a Image>,
    pub is_underlined: bool,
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
            markup: None,
            seconds: 0.0,
            arrangement: Arrangement::default(),
        };
        layout.set_font_size(font_size);
        layout.arrange();
        layout
    }

    /// Replaces the text. If it differs, it is shown whole and with no coloured parts.
    pub fn set_text(&mut self, text: &str) {
        if self.markup.take().is_some() || self.text != text {
            text.clone_into(&mut self.text);
            self.colors.clear();
            self.revealed = usize::MAX;
            self.arrange();
        }
    }

    /// Replaces the text with rich text, which is shown whole.
    pub fn set_markup(&mut self, markup: Markup) {
        markup.text().clone_into(&mut self.text);
        self.colors.clear();
        (self.markup, self.revealed) = (Some(Box::new(markup)), usize::MAX);
        self.arrange();
    }

    /// Lets time pass for letters that wave or shake, and returns whether it has any.
    pub fn advance(&mut self, dt: f32) -> bool {
        // Each motion repeats within this, and a larger number would lose its fraction.
        self.seconds = (self.seconds + dt) % 60.0;
        self.moves()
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
        self.arrangement = std::mem::take(&mut self.arrangement).refilled(self);
    }
}

/// # Reading
impl TextLayout {
    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The rich text, if that is what it has.
    pub fn markup(&self) -> Option<&Markup> {
        self.markup.as_deref()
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
        self.arranged().lines.iter().map(|line| &self.text[line.text.clone()])
    }

    /// The width of the longest line, and the height of all lines.
    pub fn size(&self) -> Vec2 {
        self.arranged().size * self.font_size
    }

    /// The box of the lines, with its top left at the origin, widened by any ink that overhangs it.
    pub fn bounds(&self) -> Rect {
        let Arrangement { size, ink, .. } = *self.arranged();
        let ems = Rect::from_corners(Vec2::ZERO, size).union(if self.moves() {
            ink.grown(MOTION_REACH)
        } else {
            ink
        });
        Rect::from_corners(ems.min * self.font_size, ems.max * self.font_size)
    }

    pub(crate) fn moves(&self) -> bool {
        self.markup().is_some_and(Markup::moves)
    }

    pub(super) fn arranged(&self) -> &Arrangement {
        self.arrangement.current(self)
    }

    /// Those that have ink or an underline, and are revealed.
    pub(crate) fn letters(&self) -> impl Iterator<Item = Letter<'_>> {
        self.arranged().glyphs.iter().filter_map(|&(mut glyph)| {
            let (byte, mut style, mut icon) = (glyph.cluster as usize, Style::PLAIN, None);
            if let Some(markup) = self.markup() {
                style = markup.style_at(byte);
                icon = markup.icon(style);
                glyph.pen += markup.motion(style, &glyph, self.seconds);
            }
            let own = self.colors.iter().rfind(|(bytes, _)| bytes.contains(&byte));
            let (color, is_underlined) =
                (style.color.or(own.map(|own| own.1)), style.link.is_some());
            let is_seen = (is_underlined || !glyph.ink.is_empty()) && byte < self.revealed;
            is_seen.then_some(Letter { glyph, color, icon, is_underlined })
        })
    }

    pub(crate) fn icons(&self) -> Vec<(String, Image)> {
        self.markup().map_or_else(Vec::new, |markup| markup.icons.clone())
    }

    pub(crate) fn set_icons(&mut self, icons: Vec<(String, Image)>) {
        if let Some(markup) = &mut self.markup {
            markup.icons = icons;
            self.arrange();
        }
    }

    #[cfg(feature = "prefab")]
    pub(crate) fn limits(&self) -> (Option<f32>, Option<usize>) {
        (self.max_width, self.max_lines)
    }

    #[cfg(any(feature = "ink", feature = "prefab"))]
    pub(crate) fn revealed_bytes(&self) -> Option<usize> {
        Some(self.revealed).filter(|bytes| *bytes != usize::MAX)
    }

    #[cfg(feature = "prefab")]
    pub(crate) fn reveal_bytes(&mut self, bytes: Option<usize>) {
        self.revealed = bytes.unwrap_or(usize::MAX);
    }
}

/// For the fields of a text sprite or a label.
#[cfg(feature = "prefab")]
impl TextLayout {
    /// With any tags.
    pub(crate) fn source(&self) -> &str {
        self.markup().map_or(self.text(), Markup::source)
    }

    /// Keeps its icons.
    pub(crate) fn set_source(&mut self, source: &str, is_markup: bool) {
        if !is_markup {
            self.set_text(source);
        } else if self.markup().is_none_or(|old| old.source() != source) {
            let mut markup = Markup::new(source);
            markup.icons = self.icons();
            self.set_markup(markup);
        }
    }

    pub(crate) fn spans(&self) -> Vec<(usize, usize, Color)> {
        self.colors.iter().map(|(bytes, color)| (bytes.start, bytes.end, *color)).collect()
    }

    pub(crate) fn set_spans(&mut self, spans: Vec<(usize, usize, Color)>) {
        self.colors = spans.into_iter().map(|(start, end, color)| (start..end, color)).collect();
    }
}

#[cfg(test)]
#[path = "harfbuzz_tests.rs"]
mod tests;
