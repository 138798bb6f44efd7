use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use glam::{UVec2, Vec2, uvec2, vec2};

use crate::assets::{Asset, AssetId, Bitmap, Decode, check_size, read_file, unique_key};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;

/// fontdue turns curves into lines once, finely enough for this many pixels per em.
/// Its default of 40 makes headings angular.
const FLATTENED_FOR_PIXELS: f32 = 160.0;
/// A damaged font can claim a glyph of any size.
const MAX_GLYPH_PIXELS: usize = 2_048;

/// A TrueType or OpenType font. It needs no window and no GPU, and cloning is cheap.
///
/// [`Font::default`] is DejaVu Sans. Loading reads every outline, which takes tens of milliseconds
/// for a font of that size: load once and keep the handle.
#[derive(Clone)]
pub struct Font(Arc<FontData>);

/// What the handles of one font share.
pub struct FontData {
    key: u64,
    name: Box<str>,
    outlines: fontdue::Font,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlyphId(u16);

/// A glyph as white pixels with a clear border.
pub(crate) struct GlyphImage {
    pub bitmap: Bitmap,
    /// From the pen's place on the baseline to the bitmap's top left, in whole pixels.
    pub offset: Vec2,
}

impl Font {
    /// Reads and parses a font file.
    ///
    /// # Errors
    /// If the file is unreadable, cut off, larger than 256 MiB or not a font.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&path.display().to_string(), &read_file(path)?)
    }

    /// Parses the contents of a font file; of a collection, its first font.
    /// `name` stands for it in messages.
    ///
    /// # Errors
    /// If the data is cut off, larger than 256 MiB or not a font.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        check_size(name, bytes.len() as u64)?;
        let invalid = |cause: &str| Error::new(ErrorKind::InvalidData, name, cause);
        check_container(bytes).map_err(invalid)?;
        let settings = fontdue::FontSettings {
            scale: FLATTENED_FOR_PIXELS,
            load_substitutions: false,
            ..Default::default()
        };
        let outlines = fontdue::Font::from_bytes(bytes, settings)
            .map_err(|cause| invalid(&format!("the font is damaged ({cause})")))?;
        Ok(Self(Arc::new(FontData { key: unique_key(), name: name.into(), outlines })))
    }

    /// The file name or other label that messages use.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The distance from one baseline to the next at `size` units per em.
    pub fn line_height(&self, size: f32) -> f32 {
        self.line_metrics().new_line_size * size
    }

    /// The distance from the top of a line to its baseline at `size` units per em.
    pub fn ascent(&self, size: f32) -> f32 {
        self.line_metrics().ascent * size
    }

    fn line_metrics(&self) -> fontdue::LineMetrics {
        let metrics = self.0.outlines.horizontal_line_metrics(1.0);
        metrics.expect("fontdue refuses a font with no horizontal header")
    }

    pub(crate) fn key(&self) -> u64 {
        self.0.key
    }

    /// The character's glyph, or the font's mark for a missing one.
    pub(super) fn glyph(&self, character: char) -> GlyphId {
        GlyphId(self.0.outlines.lookup_glyph_index(character))
    }

    /// How far the glyph moves the pen, and the box around its ink, in ems.
    pub(super) fn measure(&self, glyph: GlyphId) -> (f32, Rect) {
        let metrics = self.0.outlines.metrics_indexed(glyph.0, 1.0);
        let ink = metrics.bounds;
        (metrics.advance_width, Rect::new(ink.xmin, -ink.ymin - ink.height, ink.width, ink.height))
    }

    /// The correction between two neighbours, in ems.
    pub(super) fn kerning(&self, left: GlyphId, right: GlyphId) -> f32 {
        self.0.outlines.horizontal_kern_indexed(left.0, right.0, 1.0).unwrap_or(0.0)
    }

    /// `None` for a glyph with no ink.
    pub(crate) fn rasterize(&self, glyph: GlyphId, pixels_per_em: f32) -> Option<GlyphImage> {
        let metrics = self.0.outlines.metrics_indexed(glyph.0, pixels_per_em);
        if metrics.width.max(metrics.height) > MAX_GLYPH_PIXELS {
            log::warn!("{}: glyph {} is too large to draw", self.name(), glyph.0);
            return None;
        }
        if metrics.width == 0 || metrics.height == 0 {
            return None;
        }
        let (_, coverage) = self.0.outlines.rasterize_indexed(glyph.0, pixels_per_em);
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
        _ => return Err("not a TrueType or OpenType font"),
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

impl Default for Font {
    fn default() -> Self {
        static DEFAULT: LazyLock<Font> = LazyLock::new(|| {
            Font::from_bytes("DejaVu Sans", dejavu::sans::regular())
                .expect("the default font is sound")
        });
        DEFAULT.clone()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({:?})", self.name())
    }
}

impl Asset for Font {}

impl Decode for Font {
    type Shared = FontData;

    fn decode(name: &str, bytes: &[u8]) -> Result<Arc<FontData>> {
        Ok(Self::from_bytes(name, bytes)?.0)
    }

    fn from_shared(shared: Arc<FontData>) -> Self {
        Self(shared)
    }
}

/// Panics if the embedded file is broken; [`AssetId::load`] returns the error instead.
impl From<AssetId<Font>> for Font {
    #[track_caller]
    fn from(id: AssetId<Font>) -> Self {
        id.expect_loaded()
    }
}

impl From<&Font> for Font {
    fn from(font: &Font) -> Self {
        font.clone()
    }
}
