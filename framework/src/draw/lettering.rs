//! Text on a canvas.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec2, vec2};

use super::primitive::{Fill, Snap};
use super::{Canvas, Filter, Quad, Sampling};
use crate::color::Color;
use crate::geometry::Rect;
use crate::text::{BOLD_SPREAD, GlyphId, Letter, PlacedGlyph, TextLayout};

/// Text that is larger than this on screen, in pixels per em, is magnified instead of rasterised.
const MAX_GLYPH_SIZE: f32 = 512.0;
/// Sizes are rounded to this fraction of a pixel, so that nearly equal ones share their glyphs.
const GLYPH_SIZE_STEP: f32 = 0.25;
/// In ems, and in pixels.
const MAX_SPREAD: (f32, f32) = (0.25, 48.0);

/// The top and the thickness of the line under a link, in ems.
const UNDERLINE: (f32, f32) = (0.1, 0.06);

/// What is the same for the plain glyphs of a text.
#[derive(Clone, Copy)]
struct Style<'a> {
    text: &'a TextLayout,
    position: Vec2,
    /// In ems.
    spread: f32,
    color: Color,
    ink: [u8; 4],
    /// Pixels per em, on screen.
    wanted_size: f32,
    /// Texels per em, and per local unit.
    size: f32,
    scale: f32,
    /// The size and the spread in texels, as the atlas files them.
    filed: (f32, f32),
}

impl Canvas<'_> {
    /// Draws text with the top left of its lines at `position`, rasterised at its size on screen. `color` is
    /// for the parts that have none of their own.
    pub fn text(&mut self, text: &TextLayout, position: Vec2, color: Color) {
        let style = self.style(text, position, 0.0, 1.0, color);
        for letter in text.letters() {
            let own = if letter.glyph.is_picture {
                Some(Color::WHITE.with_alpha(color.a))
            } else {
                letter.color
            };
            match own {
                None => self.letter(&letter, &style),
                Some(color) => {
                    self.letter(&letter, &Style { color, ink: self.tinted(color), ..style })
                }
            }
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
        let style = self.style(text, position, spread, 1.0, color);
        text.letters()
            .filter(|letter| !letter.glyph.is_picture)
            .for_each(|letter| self.letter(&letter, &style));
    }

    fn letter(&mut self, Letter { glyph, icon, is_underlined, .. }: &Letter, plain: &Style) {
        let in_units = |Rect { min, max }: Rect| {
            let em = plain.text.font_size();
            Rect { min: min * em, max: max * em }.moved_by(plain.position)
        };
        if *is_underlined {
            let line =
                Rect::new(0.0, UNDERLINE.0 * glyph.scale, glyph.advance, UNDERLINE.1 * glyph.scale);
            self.rect(in_units(line.moved_by(glyph.pen).grown(plain.spread)), plain.color);
        }
        let area = in_units(glyph.ink.moved_by(glyph.origin()));
        if let Some(icon) = icon {
            // Pixel art stays sharp as it grows.
            let filter = if icon.size().y < plain.wanted_size * glyph.scale {
                Filter::Nearest
            } else {
                Filter::Mipmapped
            };
            let whole = Rect::from_corners(Vec2::ZERO, icon.size());
            self.with_tint(plain.color, |canvas| canvas.image_part(icon, whole, area, filter));
        } else if glyph.ink.is_empty() {
        } else if glyph.scale == 1.0 && !glyph.is_thickened {
            self.glyph(glyph, area, plain);
        } else {
            let spread =
                plain.spread / glyph.scale + if glyph.is_thickened { BOLD_SPREAD } else { 0.0 };
            let style = self.style(plain.text, plain.position, spread, glyph.scale, plain.color);
            self.glyph(glyph, area, &style);
        }
    }

    fn style<'a>(
        &mut self,
        text: &'a TextLayout,
        position: Vec2,
        spread: f32,
        scale: f32,
        color: Color,
    ) -> Style<'a> {
        let wanted_scale = self.pixel_scale();
        let wanted_size = text.font_size() * scale * wanted_scale;
        let size = wanted_size.min(MAX_GLYPH_SIZE);
        let rounded = |pixels: f32| (pixels / GLYPH_SIZE_STEP).round() * GLYPH_SIZE_STEP;
        Style {
            text,
            position,
            spread,
            color,
            ink: self.tinted(color),
            wanted_size,
            size,
            scale: wanted_scale * (size / wanted_size),
            filed: (rounded(size), rounded(spread * size).min(MAX_SPREAD.1)),
        }
    }

    fn glyph(&mut self, glyph: &PlacedGlyph, area: Rect, style: &Style) {
        let (font, em) = (style.text.font().face(glyph.face), style.text.font_size() * glyph.scale);
        if glyph.id == GlyphId::BOX {
            let thickness = (1.0 / 16.0 + 2.0 * style.spread) * em;
            self.hollow_box(area.grown(style.spread * em), thickness, style.color);
        } else if let Some(bitmap) = font.bitmap_glyph(glyph.id)
            && let Some(native_size) = font.native_size()
        {
            // Hard edges keep a pixel font sharp, but only a whole multiple keeps its strokes even.
            let scale = style.wanted_size / native_size;
            let is_whole = scale > 0.5 && (scale - scale.round()).abs() < 1e-3;
            let filter = if is_whole { Filter::Nearest } else { Filter::Mipmapped };
            // Its pixels are not ours to thicken, so it is drawn all round instead.
            for turn in 0..if style.spread > 0.0 { 8 } else { 1 } {
                let step = Vec2::from_angle(turn as f32 * FRAC_PI_4).round() * style.spread * em;
                self.with_tint(style.color, |canvas| {
                    canvas.image_part(
                        &bitmap.image,
                        bitmap.region.as_rect(),
                        area.moved_by(step),
                        filter,
                    )
                });
            }
        } else if (GLYPH_SIZE_STEP..f32::INFINITY).contains(&style.wanted_size)
            && let Some(found) = self.atlas.glyph(font, glyph.id, style.filed.0, style.filed.1)
        {
            // Whole pixels apart, so that all glyphs snap to the grid together as the text moves.
            let min = (glyph.origin() / glyph.scale * style.size).round() + found.offset;
            let max = min + found.spot.region.size().as_ivec2().as_vec2();
            let fill =
                Fill::textured(found.spot.page, found.spot.region, Sampling::Linear, style.ink);
            let area =
                Rect { min: min / style.scale, max: max / style.scale }.moved_by(style.position);
            let snap = if style.size == style.wanted_size { Snap::Glyph } else { Snap::None };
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
