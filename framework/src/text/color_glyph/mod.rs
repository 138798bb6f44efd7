//! Glyphs that have colours of their own: layers from a `COLR` table, or a PNG from `CBDT` or `sbix`.

mod layers;

use glam::{UVec2, Vec2, vec2};
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};
use ttf_parser::{Face, GlyphId, RasterGlyphImage, RasterImageFormat};

use super::glyph_image::GlyphImage;
use crate::assets::{Bitmap, Image, Region, unpremultiply};
use crate::geometry::Rect;

/// No ink is drawn further from a glyph's origin, in ems.
const FURTHEST: f32 = 4.0;

/// Whether Unicode would have it shown as an emoji, and not as a sign in the text's own font.
pub(super) fn is_emoji(grapheme: &str) -> bool {
    use unicode_properties::{EmojiStatus::*, UnicodeEmoji};
    let is_by_default = |first: char| {
        matches!(
            first.emoji_status(),
            EmojiPresentation
                | EmojiPresentationAndModifierBase
                | EmojiPresentationAndEmojiComponent
                | EmojiPresentationAndModifierAndEmojiComponent
        )
    };
    // A skin tone counts too, after a hand that is a sign when it stands alone.
    grapheme.contains('\u{fe0f}')
        || (grapheme.contains(is_by_default) && !grapheme.contains('\u{fe0e}'))
}

pub(super) fn has_any(face: &Face) -> bool {
    let tables = face.tables();
    tables.colr.is_some() || tables.cbdt.is_some() || tables.sbix.is_some()
}

/// In ems, with y down. `None` for an ordinary glyph.
pub(super) fn ink(face: &Face, glyph: u16) -> Option<Rect> {
    let area = layers::bounds(face, GlyphId(glyph))
        .or_else(|| largest_png(face, glyph).map(|png| area_of(&png)))?;
    Some(area.intersection(Rect::centered(Vec2::ZERO, Vec2::splat(2.0 * FURTHEST))))
}

pub(super) fn rasterize(face: &Face, glyph: u16, pixels_per_em: f32) -> Option<GlyphImage> {
    let ink = ink(face, glyph)?;
    let offset = (ink.min * pixels_per_em).floor() - 1.0;
    let size = ((ink.max * pixels_per_em).ceil() + 1.0 - offset).as_uvec2();
    let blank = Pixmap::new(size.x, size.y)?;
    let from_ems =
        Transform::from_row(pixels_per_em, 0.0, 0.0, pixels_per_em, -offset.x, -offset.y);
    let pixmap = match face.is_color_glyph(GlyphId(glyph)) {
        true => layers::paint(face, GlyphId(glyph), blank, from_ems)?,
        false => paint_png(&largest_png(face, glyph)?, blank, from_ems)?,
    };
    let bitmap =
        Bitmap { size, pixels: pixmap.data().as_chunks().0.to_vec() }.mapped(unpremultiply);
    Some(GlyphImage { bitmap, offset })
}

fn largest_png<'a>(face: &'a Face, glyph: u16) -> Option<RasterGlyphImage<'a>> {
    let found = face.glyph_raster_image(GlyphId(glyph), u16::MAX)?;
    (found.format == RasterImageFormat::PNG && found.pixels_per_em > 0).then_some(found)
}

fn area_of(png: &RasterGlyphImage) -> Rect {
    let (foot, size) =
        (vec2(png.x.into(), -f32::from(png.y)), vec2(png.width.into(), -f32::from(png.height)));
    let em = f32::from(png.pixels_per_em);
    Rect::from_corners(foot / em, (foot + size) / em)
}

fn paint_png(png: &RasterGlyphImage, mut pixmap: Pixmap, from_ems: Transform) -> Option<Pixmap> {
    let (image, area) = (Image::from_bytes("an emoji", png.data).ok()?, area_of(png));
    // Sampling alone would skip pixels of a picture that is shown much smaller.
    let size = (area.size() * from_ems.sx).round().as_uvec2().clamp(UVec2::ONE, image.pixel_size());
    let small = image.data().bitmap.shrunk(Region::new(UVec2::ZERO, image.pixel_size()), size);
    let mut source = Pixmap::new(size.x, size.y)?;
    for (pixel, [r, g, b, a]) in source.pixels_mut().iter_mut().zip(small.pixels) {
        *pixel = tiny_skia::ColorU8::from_rgba(r, g, b, a).premultiply();
    }
    let scale = area.size() / size.as_vec2();
    let placement = from_ems.pre_translate(area.min.x, area.min.y).pre_scale(scale.x, scale.y);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    pixmap.draw_pixmap(0, 0, source.as_ref(), &paint, placement, None);
    Some(pixmap)
}
