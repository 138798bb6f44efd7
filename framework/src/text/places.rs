//! From bytes of a text to places in its layout, and back.

use std::ops::Range;

use glam::{Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::TextLayout;
use crate::geometry::Rect;

/// # Places
/// These are measured from the top left of its lines.
impl TextLayout {
    /// The top of a caret that stands after so many bytes of the text.
    pub fn caret(&self, byte: usize) -> Vec2 {
        let (line, byte) =
            (&self.arranged().lines[self.row_of(byte)], self.text.floor_char_boundary(byte));
        let glyphs = &self.arranged().glyphs[line.glyphs.clone()];
        let clusters = glyphs.iter().map(|glyph| glyph.cluster as usize);
        let before = clusters.clone().filter(|start| *start < byte).max();
        let Some(start) = before.or(clusters.clone().min()) else {
            return line.area.min * self.font_size;
        };
        let end = clusters.filter(|other| *other > start).min().unwrap_or(line.text.end);
        let mut own = glyphs.iter().filter(|glyph| glyph.cluster as usize == start);
        let width = own.clone().map(|glyph| glyph.advance).sum::<f32>();
        let first = own.next().expect("it has a glyph");
        // Within a ligature, each letter has an even share.
        let count = |end| self.text.get(start..end).unwrap_or("").graphemes(true).count() as f32;
        let gone = count(byte.min(end)) / count(end).max(1.0);
        let x = first.pen.x + width * if first.is_rtl { 1.0 - gone } else { gone };
        vec2(x, line.area.min.y) * self.font_size
    }

    /// The byte at which a caret would stand nearest to a point.
    pub fn byte_at(&self, point: Vec2) -> usize {
        let (arranged, ems) = (self.arranged(), point / self.font_size);
        let row = arranged.lines.partition_point(|line| line.area.min.y <= ems.y).saturating_sub(1);
        let line = &arranged.lines[row];
        let glyphs = &arranged.glyphs[line.glyphs.clone()];
        let beneath = glyphs.iter().rfind(|glyph| glyph.pen.x <= ems.x).or(glyphs.first());
        let Some(start) = beneath.map(|glyph| glyph.cluster as usize) else {
            return line.text.start;
        };
        let later =
            glyphs.iter().map(|glyph| glyph.cluster as usize).filter(|other| *other > start);
        let cluster = self.text.get(start..later.min().unwrap_or(line.text.end)).unwrap_or("");
        let ends = cluster.grapheme_indices(true).map(|(at, grapheme)| start + at + grapheme.len());
        let stops = [start].into_iter().chain(ends.filter(|end| self.row_of(*end) == row));
        let distance = |stop: &usize| (self.caret(*stop).x - point.x).abs();
        stops.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(start)
    }

    /// The boxes that a range of bytes covers: one on each line, and more where directions mix.
    pub fn areas_of(&self, bytes: Range<usize>) -> Vec<Rect> {
        let (arranged, mut areas) = (self.arranged(), Vec::new());
        let is_in = |glyph: &super::PlacedGlyph| bytes.contains(&(glyph.cluster as usize));
        for line in
            arranged.lines.iter().take(self.row_of(bytes.end) + 1).skip(self.row_of(bytes.start))
        {
            let runs = arranged.glyphs[line.glyphs.clone()].chunk_by(|a, b| is_in(a) == is_in(b));
            areas.extend(runs.filter(|run| is_in(&run[0])).map(|run| {
                let right = run[0].pen.x + run.iter().map(|glyph| glyph.advance).sum::<f32>();
                let (min, max) =
                    (vec2(run[0].pen.x, line.area.min.y), vec2(right, line.area.max.y));
                Rect { min: min * self.font_size, max: max * self.font_size }
            }));
        }
        areas
    }

    /// The name of the [link](crate::Markup) at a point.
    pub fn link_at(&self, point: Vec2) -> Option<&str> {
        let is_hit = |bytes: &Range<usize>| {
            self.areas_of(bytes.clone()).iter().any(|area| area.contains(point))
        };
        Some(self.links().into_iter().find(|(_, bytes)| is_hit(bytes))?.0)
    }

    pub(crate) fn links(&self) -> Vec<(&str, Range<usize>)> {
        self.markup().map_or_else(Vec::new, |markup| markup.links())
    }

    /// The bytes of the line that a byte is on.
    pub(crate) fn line_at(&self, byte: usize) -> Range<usize> {
        self.arranged().lines[self.row_of(byte)].text.clone()
    }

    pub(crate) fn begins_from_the_right(&self) -> bool {
        self.arranged().lines[0].is_rtl
    }

    fn row_of(&self, byte: usize) -> usize {
        self.arranged().lines.partition_point(|line| line.text.start <= byte).saturating_sub(1)
    }
}
