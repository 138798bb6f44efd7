//! TrueType and OpenType fonts, through fontdue.

use glam::{UVec2, Vec2, uvec2, vec2};

use crate::assets::{Bitmap, Reading};
use crate::error::Result;
use crate::geometry::Rect;

/// fontdue turns curves into lines once, finely enough for this many pixels per em.
/// Its default of 40 makes headings angular.
const FLATTENED_FOR_PIXELS: f32 = 160.0;
/// A damaged font can claim a glyph of any size.
const MAX_GLYPH_PIXELS: usize = 2_048;

/// Lengths are in ems.
pub(super) struct OutlineFont(fontdue::Font);

/// A glyph as white pixels with a clear border.
pub(crate) struct GlyphImage {
    pub bitmap: Bitmap,
    /// From the pen's place on the baseline to the bitmap's top left, in whole pixels.
    pub offset: Vec2,
}

impl OutlineFont {
    pub fn read(file: &Reading) -> Result<Self> {
        check_container(file.bytes()).map_err(|cause| file.invalid(cause))?;
        let settings = fontdue::FontSettings {
            scale: FLATTENED_FOR_PIXELS,
            load_substitutions: false,
            ..Default::default()
        };
        let font = fontdue::Font::from_bytes(file.bytes(), settings);
        font.map(Self).map_err(|cause| file.invalid(format!("the font is damaged ({cause})")))
    }

    pub fn line_metrics(&self) -> fontdue::LineMetrics {
        let metrics = self.0.horizontal_line_metrics(1.0);
        metrics.expect("fontdue refuses a font with no horizontal header")
    }

    pub fn find(&self, character: char) -> u16 {
        self.0.lookup_glyph_index(character)
    }

    pub fn measure(&self, glyph: u16) -> (f32, Rect) {
        let metrics = self.0.metrics_indexed(glyph, 1.0);
        let ink = metrics.bounds;
        (metrics.advance_width, Rect::new(ink.xmin, -ink.ymin - ink.height, ink.width, ink.height))
    }

    pub fn kerning(&self, left: u16, right: u16) -> f32 {
        self.0.horizontal_kern_indexed(left, right, 1.0).unwrap_or(0.0)
    }

    pub fn rasterize(&self, name: &str, glyph: u16, pixels_per_em: f32) -> Option<GlyphImage> {
        let metrics = self.0.metrics_indexed(glyph, pixels_per_em);
        if metrics.width.max(metrics.height) > MAX_GLYPH_PIXELS {
            log::warn!("{name}: glyph {glyph} is too large to draw");
            return None;
        }
        if metrics.width == 0 || metrics.height == 0 {
            return None;
        }
        let (_, coverage) = self.0.rasterize_indexed(glyph, pixels_per_em);
        let size = uvec2(metrics.width as u32, metrics.height as u32);
        let bitmap = Bitmap::from_fn(size + 2, |point| {
            let inner = point.wrapping_sub(UVec2::ONE);
            let inside = inner.cmplt(size).all();
            let alpha = if inside { coverage[(inner.y * size.x + inner.x) as usize] } else { 0 };
            [255, 255, 255, alpha]
        });
        let top = -(metrics.ymin as f32) - size.y as f32;
        Some(GlyphImage { bitmap, offset: vec2(metrics.xmin as f32, top) - 1.0 })
    }
}

/// fontdue passes over a table that lies beyond the end of the file, and would draw blanks.
fn check_container(bytes: &[u8]) -> Result<(), &'static str> {
    const CUT_OFF: &str = "the font is cut off";
    let word = |at: u64| -> Result<u64, &'static str> {
        let rest = usize::try_from(at).ok().and_then(|at| bytes.get(at..));
        let word = rest.and_then(|rest| rest.first_chunk()).ok_or(CUT_OFF)?;
        Ok(u32::from_be_bytes(*word).into())
    };
    let directory = match bytes.first_chunk() {
        Some(b"\0\x01\0\0" | b"true" | b"OTTO") => 0,
        Some(b"ttcf") => word(12)?,
        Some(b"wOFF" | b"wOF2") => {
            return Err("WOFF fonts are not supported; use the TTF or OTF file");
        }
        _ => return Err("not a TrueType, OpenType or BMFont font"),
    };
    for table in 0..word(directory + 4)? >> 16 {
        let record = directory + 12 + table * 16;
        let (offset, length) = (word(record + 8)?, word(record + 12)?);
        if offset + length > bytes.len() as u64 {
            return Err(CUT_OFF);
        }
    }
    Ok(())
}
