//! Text on a canvas.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec2, vec2};

use super::primitive::{Fill, Snap};
use super::{Canvas, Filter, Quad, Sampling};
use crate::color::Color;
use crate::geometry::Rect;
use crate::text::{GlyphId, PlacedGlyph, TextLayout};

/// Text that is larger than this on screen, in pixels per em, is magnified instead of rasterised.
const MAX_GLYPH_SIZE: f32 = 512.0;
/// Sizes are rounded to this fraction of a pixel, so that nearly equal ones share their glyphs.
const GLYPH_SIZE_STEP: f32 = 0.25;
/// In ems, and in pixels.
const MAX_SPREAD: (f32, f32) = (0.25, 48.0);

impl Canvas<'_> {
    /// Draws text with the top left of its lines at `position`, rasterised at its size on screen. `color` is
    /// for the parts that have none of their own.
    pub fn text(&mut self, text: &TextLayout, position: Vec2, color: Color) {
        for (glyph, own_color) in text.glyphs() {
            self.glyph(text, glyph, position, 0.0, own_color.unwrap_or(color));
        }
    }

    /// Draws text all in one colour, and thickened by up to a quarter of its size: its outline or shadow.
    pub fn text_silhouette(
        &mut self,
        text: &TextLayout,
        position: Vec2,
        spread: f32,
        color: Color,
    ) {
        let spread = (spread / text.font_size()).max(0.0).min(MAX_SPREAD.0);
        text.glyphs().for_each(|(glyph, _)| self.glyph(text, glyph, position, spread, color));
    }

    /// `spread` is in ems.
    fn glyph(
        &mut self,
        text: &TextLayout,
        glyph: &PlacedGlyph,
        position: Vec2,
        spread: f32,
        color: Color,
    ) {
        let (font, em) = (text.font().face(glyph.face), text.font_size());
        let Rect { min, max } = glyph.ink.moved_by(glyph.origin());
        let ink = Rect { min: min * em, max: max * em }.moved_by(position);
        if glyph.id == GlyphId::BOX {
            return self.hollow_box(
                ink.grown(spread * em),
                (1.0 / 16.0 + 2.0 * spread) * em,
                color,
            );
        }
        let wanted_scale = self.pixel_scale();
        let wanted_size = em * wanted_scale;
        if let Some((bitmap, native_size)) = font.bitmap_glyph(glyph.id).zip(font.native_size()) {
            // Hard edges keep a pixel font sharp, but only a whole multiple keeps its strokes even.
            let scale = wanted_size / native_size;
            let filter = if scale > 0.5 && (scale - scale.round()).abs() < 1e-3 {
                Filter::Nearest
            } else {
                Filter::Mipmapped
            };
            // Its pixels are not ours to thicken, so it is drawn all round instead.
            for step in (0..if spread > 0.0 { 8 } else { 1 })
                .map(|it| Vec2::from_angle(it as f32 * FRAC_PI_4).round())
            {
                self.with_tint(color, |it| {
                    it.image_part(
                        &bitmap.image,
                        bitmap.region.as_rect(),
                        ink.moved_by(step * spread * em),
                        filter,
                    )
                });
            }
        } else if wanted_size.is_finite() && wanted_size >= GLYPH_SIZE_STEP {
            let size = wanted_size.min(MAX_GLYPH_SIZE);
            let scale = wanted_scale * (size / wanted_size);
            let rounded = |pixels: f32| (pixels / GLYPH_SIZE_STEP).round() * GLYPH_SIZE_STEP;
            let Some(found) = self.atlas.glyph(
                font,
                glyph.id,
                rounded(size),
                rounded(spread * size).min(MAX_SPREAD.1),
            ) else {
                return;
            };
            // Whole pixels apart, so that all glyphs snap to the grid together as the text moves.
            let min = (glyph.origin() * size).round() + found.offset;
            let max = min + found.spot.region.size().as_vec2();
            let fill = Fill::textured(
                found.spot.page,
                found.spot.region,
                Sampling::Linear,
                self.tinted(color),
            );
            let area = Rect::from_corners(min / scale, max / scale).moved_by(position);
            let snap = if size == wanted_size { Snap::Origin } else { Snap::None };
            self.push(Quad::covering(area, Fill { snap, ..fill }));
        }
    }

    fn hollow_box(&mut self, outer: Rect, thickness: f32, color: Color) {
        let inner = outer.grown(-thickness);
        self.rect(Rect { max: vec2(outer.max.x, inner.min.y), ..outer }, color);
        self.rect(Rect { min: vec2(outer.min.x, inner.max.y), ..outer }, color);
        self.rect(
            Rect::from_corners(vec2(outer.min.x, inner.min.y), vec2(inner.min.x, inner.max.y)),
            color,
        );
        self.rect(Rect::from_corners(vec2(outer.max.x, inner.min.y), inner.max), color);
    }
}
