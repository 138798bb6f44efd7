use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};

use crate::assets::{Bitmap, Region};

/// A glyph as white pixels, or a picture, with a clear border of one pixel.
pub(crate) struct GlyphImage {
    pub bitmap: Bitmap,
    /// From its origin on the baseline to the bitmap's top left, in whole pixels.
    pub offset: Vec2,
}

impl GlyphImage {
    /// `spread` thickens it by so many pixels all round, for an outline.
    pub(super) fn new(metrics: fontdue::Metrics, coverage: &[u8], spread: f32) -> Self {
        let size = uvec2(metrics.width as u32, metrics.height as u32);
        let reach = spread.ceil() as i32;
        let margin = reach as u32 + 1;
        let cover_at = |point: UVec2| {
            let inner = point.wrapping_sub(UVec2::splat(margin));
            if inner.cmplt(size).all() {
                coverage[(inner.y * size.x + inner.x) as usize]
            } else {
                0
            }
        };
        let mut bitmap =
            Bitmap::from_fn(size + 2 * margin, |point| [255, 255, 255, cover_at(point)]);
        let is_on_edge = |point: &UVec2| {
            let is_uncovered = |step| cover_at(point.wrapping_add_signed(step)) < 255;
            cover_at(*point) > 0
                && [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].into_iter().any(is_uncovered)
        };
        let thickened =
            Region::new(UVec2::splat(margin), if reach > 0 { size } else { UVec2::ZERO });
        for point in thickened.points().filter(is_on_edge) {
            // A pixel that is half covered has the true edge at its centre.
            let radius = spread + f32::from(cover_at(point)) / 255.0;
            for step in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| ivec2(x, y))) {
                let near = point.wrapping_add_signed(step);
                let alpha = &mut bitmap.pixels[(near.y * bitmap.size.x + near.x) as usize][3];
                *alpha = (*alpha).max((255.0 * (radius - step.as_vec2().length()) + 0.5) as u8);
            }
        }
        let top_left = vec2(metrics.xmin as f32, -(metrics.ymin as f32) - size.y as f32);
        Self { bitmap, offset: top_left - margin as f32 }
    }
}
