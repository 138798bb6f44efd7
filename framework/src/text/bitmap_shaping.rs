//! Sets a bitmap font's glyphs side by side, with their kerning.

use glam::Vec2;

use super::bitmap_font::BitmapFont;
use super::font::BLANK_ADVANCE;
use super::shaping::{PlacedGlyph, Run, is_invisible};
use crate::geometry::Rect;

impl BitmapFont {
    pub(super) fn shape(&self, text: &str, run: &Run, glyphs: &mut Vec<PlacedGlyph>) {
        let mut characters = Vec::from_iter(text[run.range.clone()].char_indices());
        characters.retain(|(_, character)| !is_invisible(*character));
        if run.level.is_rtl() {
            characters.reverse();
        }
        for (index, &(at, character)) in characters.iter().enumerate() {
            let cluster = run.range.start + at;
            glyphs.push(match self.find(character) {
                Some((id, glyph)) => {
                    let min = glyph.offset.as_vec2() - Vec2::Y * self.base as f32;
                    let max = min + glyph.region.size().as_vec2();
                    let ink = Rect { min: min / self.em, max: max / self.em };
                    let next = characters.get(index + 1).and_then(|(_, next)| self.find(*next));
                    let kerning = next.map_or(0.0, |(_, next)| self.kerning(glyph, next));
                    PlacedGlyph::new(id, cluster, (glyph.advance as f32 + kerning) / self.em, ink)
                }
                None if character.is_whitespace() => PlacedGlyph::blank(cluster, BLANK_ADVANCE),
                None => PlacedGlyph::missing(cluster),
            });
        }
    }
}
