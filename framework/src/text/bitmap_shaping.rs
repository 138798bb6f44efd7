//! Sets a bitmap font's glyphs side by side, with their kerning.

use glam::Vec2;

use super::bitmap_font::BitmapFont;
use super::font::{BLANK_ADVANCE, GlyphId};
use super::shaping::{Run, Shaped, is_invisible};
use crate::geometry::Rect;

impl BitmapFont {
    pub(super) fn shape(&self, text: &str, run: &Run, place: &mut impl FnMut(Shaped)) {
        let mut characters =
            Vec::from_iter(text[run.range.clone()].char_indices().filter(|it| !is_invisible(it.1)));
        if run.level.is_rtl() {
            characters.reverse();
        }
        let found = |place: usize| {
            self.find(characters.get(place)?.1).map(|it| (it, &self.glyphs[usize::from(it)]))
        };
        for (index, (at, character)) in characters.iter().enumerate() {
            let (cluster, offset) = (run.range.start + at, Vec2::ZERO);
            place(match found(index) {
                Some((id, glyph)) => {
                    let min = glyph.offset.as_vec2() - Vec2::Y * self.base as f32;
                    let ink = Rect {
                        min: min / self.em,
                        max: (min + glyph.region.size().as_vec2()) / self.em,
                    };
                    let kerning =
                        found(index + 1).map_or(0.0, |(_, next)| self.kerning(glyph, next));
                    Shaped {
                        id: GlyphId(id),
                        cluster,
                        advance: (glyph.advance as f32 + kerning) / self.em,
                        offset,
                        ink,
                    }
                }
                None if character.is_whitespace() => Shaped {
                    id: GlyphId::BLANK,
                    cluster,
                    advance: BLANK_ADVANCE,
                    offset,
                    ink: Rect::EMPTY,
                },
                None => GlyphId::missing(cluster),
            });
        }
    }
}
