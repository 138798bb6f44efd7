//! Where the lines and glyphs of a layout stand. Lengths are in ems.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{Vec2, vec2};

use super::line_breaker::LineBreaker;
use super::paragraph::{Paragraph, Span};
use super::{Align, PlacedGlyph, TextLayout};
use crate::geometry::Rect;

const MAX_BYTES: usize = 4 << 20;
const PARAGRAPH_ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

#[derive(Clone, Debug, Default)]
pub(super) struct Arrangement {
    /// Line by line, from left to right.
    pub glyphs: Vec<PlacedGlyph>,
    pub lines: Vec<Line>,
    pub size: Vec2,
    pub ink: Rect,
    font_version: u64,
    /// What takes its place once the font has been reloaded, since glyphs are known by their numbers in a file.
    successor: OnceLock<Box<Self>>,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub text: Range<usize>,
    pub glyphs: Range<usize>,
    pub area: Rect,
    pub is_rtl: bool,
}

impl Arrangement {
    pub fn current(&self, layout: &TextLayout) -> &Self {
        let (mut known, version) = (self, layout.font.version());
        while known.font_version < version {
            known = known.successor.get_or_init(|| Box::new(Self::default().refilled(layout)));
        }
        known
    }

    pub fn refilled(mut self, layout: &TextLayout) -> Self {
        let shown = &layout.text[..layout.text.floor_char_boundary(MAX_BYTES)];
        self.glyphs.clear();
        self.lines.clear();
        (self.font_version, self.successor) = (layout.font.version(), OnceLock::new());
        let mut paragraphs =
            shown.split("\r\n").flat_map(|part| part.split(PARAGRAPH_ENDS)).peekable();
        while Some(self.lines.len()) != layout.max_lines
            && let Some(paragraph) = paragraphs.next()
        {
            let start = paragraph.as_ptr().addr() - shown.as_ptr().addr();
            let paragraph = Paragraph::new(
                &layout.font,
                paragraph,
                layout.markup().map(|markup| (markup, start)),
            );
            self.add_paragraph(layout, &paragraph, start, paragraphs.peek().is_some());
        }
        self.place_lines(layout);
        self
    }

    fn place_lines(&mut self, layout: &TextLayout) {
        let widest = self.lines.iter().fold(0.0, |most, line| line.area.max.x.max(most));
        let (height, ascent) = (layout.font.line_height(1.0), layout.font.ascent(1.0));
        let (mut rows, mut ink) = (0.0, Rect::EMPTY);
        for line in &mut self.lines {
            let (width, glyphs) = (line.area.max.x, &mut self.glyphs[line.glyphs.clone()]);
            let scale = glyphs.iter().fold(1.0, |most, glyph| glyph.scale.max(most));
            let corner = vec2((widest - width) * layout.align.fraction(line.is_rtl), rows * height);
            line.area = Rect { min: corner, max: corner + vec2(width, scale * height) };
            rows += scale;
            for glyph in glyphs {
                glyph.pen += corner + vec2(0.0, scale * ascent);
                ink = ink.union(glyph.ink.moved_by(glyph.origin()));
            }
        }
        (self.size, self.ink) = (vec2(widest, rows * height), ink);
    }

    fn add_paragraph(
        &mut self,
        layout: &TextLayout,
        paragraph: &Paragraph,
        start: usize,
        has_more: bool,
    ) {
        let all = 0..paragraph.text.len();
        let room = layout.max_lines.map_or(usize::MAX, |most| most - self.lines.len());
        if layout.max_width.is_none() && !(room == 1 && has_more) {
            return self.add_line(paragraph, all.into(), start, None);
        }
        let in_ems = |width: f32| width.max(0.0) / layout.font_size.max(1e-9);
        let (breaker, width) =
            (LineBreaker::new(paragraph), layout.max_width.map_or(f32::INFINITY, in_ems));
        let lines = breaker.lines(width);
        for (number, line) in (1..=room).zip(&lines) {
            if number == room && (has_more || lines.len() > room) {
                let dots = if paragraph.font.has_glyph('…') { "…" } else { "..." };
                let dots = Paragraph::new(paragraph.font, dots, None);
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
        self.lines.push(Line { text, glyphs, area: Rect::new(0.0, 0.0, width, 0.0), is_rtl });
    }
}

impl Align {
    /// The share of the spare room that lies to the left.
    pub(crate) fn fraction(self, is_rtl: bool) -> f32 {
        match self {
            Self::Start => is_rtl.into(),
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}
