use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::bitmap_font::{BitmapFont, BitmapGlyph};
use super::outline_font::{GlyphImage, OutlineFont};
use crate::assets::{
    Assets, Decode, Image, Reading, Versions, check_size, impl_asset, read_file, unique_key,
};
use crate::error::Result;
use crate::geometry::Rect;

/// A TrueType, OpenType or BMFont font. It needs no window and no GPU, and cloning is cheap.
///
/// [`Font::default`] is DejaVu Sans. Loading reads every outline, which takes tens of milliseconds
/// for a font of that size: load once and keep the handle.
#[derive(Clone)]
pub struct Font(Arc<Versions<FontData>>);

/// What the handles of one font share.
pub struct FontData {
    key: u64,
    name: Box<str>,
    glyphs: Glyphs,
}

enum Glyphs {
    Outlines(OutlineFont),
    Bitmaps(BitmapFont),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlyphId(u16);

impl GlyphId {
    /// What a bitmap font gives when it has nothing to show.
    const BLANK: Self = Self(u16::MAX);
}

impl Font {
    /// Reads and parses a font file. A BMFont's images must be in its folder or below.
    ///
    /// # Errors
    /// If the file is unreadable, cut off, larger than 256 MiB or not a font.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_file(path)?;
        let assets = Assets::from_folder(path.parent().unwrap_or(path));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self(Versions::new(Self::decode(&Reading::new(&assets, &name, &bytes))?)))
    }

    /// Parses the contents of a TrueType or OpenType file; of a collection, its first font.
    /// `name` stands for it in messages.
    ///
    /// # Errors
    /// If the data is cut off, larger than 256 MiB or not a font.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        check_size(name, bytes.len() as u64)?;
        Reading::alone(name, bytes)
    }

    /// The file name or other label that messages use.
    pub fn name(&self) -> &str {
        &self.0.latest().name
    }

    /// For a BMFont, the size at which one of its pixels is one logical unit.
    pub fn native_size(&self) -> Option<f32> {
        self.bitmaps().map(|font| font.em)
    }

    /// The distance from one baseline to the next at `size` units per em.
    pub fn line_height(&self, size: f32) -> f32 {
        match self.glyphs() {
            Glyphs::Outlines(font) => font.line_metrics().new_line_size * size,
            Glyphs::Bitmaps(font) => font.line_height as f32 * size / font.em,
        }
    }

    /// The distance from the top of a line to its baseline at `size` units per em.
    pub fn ascent(&self, size: f32) -> f32 {
        match self.glyphs() {
            Glyphs::Outlines(font) => font.line_metrics().ascent * size,
            Glyphs::Bitmaps(font) => font.base as f32 * size / font.em,
        }
    }

    fn glyphs(&self) -> &Glyphs {
        &self.0.latest().glyphs
    }

    pub(crate) fn key(&self) -> u64 {
        self.0.latest().key
    }

    pub(crate) fn bitmaps(&self) -> Option<&BitmapFont> {
        match self.glyphs() {
            Glyphs::Outlines(_) => None,
            Glyphs::Bitmaps(font) => Some(font),
        }
    }

    pub(crate) fn bitmap_glyph(&self, glyph: GlyphId) -> Option<&BitmapGlyph> {
        self.bitmaps()?.glyphs.get(usize::from(glyph.0))
    }

    /// The character's glyph, or the font's mark for a missing one.
    pub(super) fn glyph(&self, character: char) -> GlyphId {
        match self.glyphs() {
            Glyphs::Outlines(font) => GlyphId(font.find(character)),
            Glyphs::Bitmaps(font) => font.find(character).map_or(GlyphId::BLANK, GlyphId),
        }
    }

    /// How far the glyph moves the pen, and the box around its ink, in ems.
    pub(super) fn measure(&self, glyph: GlyphId) -> (f32, Rect) {
        const BLANK_ADVANCE: f32 = 0.25;
        match (self.glyphs(), self.bitmap_glyph(glyph)) {
            (Glyphs::Outlines(font), _) => font.measure(glyph.0),
            (Glyphs::Bitmaps(_), None) => (BLANK_ADVANCE, Rect::EMPTY),
            (Glyphs::Bitmaps(font), Some(glyph)) => {
                let min = glyph.offset.as_vec2() - glam::Vec2::Y * font.base as f32;
                let max = min + glyph.region.size().as_vec2();
                (glyph.advance as f32 / font.em, Rect { min: min / font.em, max: max / font.em })
            }
        }
    }

    /// The correction between two neighbours, in ems.
    pub(super) fn kerning(&self, left: GlyphId, right: GlyphId) -> f32 {
        match (self.glyphs(), self.bitmap_glyph(left).zip(self.bitmap_glyph(right))) {
            (Glyphs::Outlines(font), _) => font.kerning(left.0, right.0),
            (Glyphs::Bitmaps(font), pair) => {
                pair.map_or(0.0, |(a, b)| font.kerning(a, b) / font.em)
            }
        }
    }

    /// `None` for a glyph with no outline or no ink.
    pub(crate) fn rasterize(&self, glyph: GlyphId, pixels_per_em: f32) -> Option<GlyphImage> {
        match self.glyphs() {
            Glyphs::Outlines(font) => font.rasterize(self.name(), glyph.0, pixels_per_em),
            Glyphs::Bitmaps(_) => None,
        }
    }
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

impl_asset!(Font);

impl Decode for Font {
    type Data = FontData;
    /// Text that is laid out holds the ids of its glyphs.
    const RELOAD_TURN: Option<u8> = None;

    fn decode(file: &Reading) -> Result<FontData> {
        let glyphs = if BitmapFont::may_be_in(file.name(), file.bytes()) {
            Glyphs::Bitmaps(BitmapFont::read(file)?)
        } else {
            Glyphs::Outlines(OutlineFont::read(file)?)
        };
        Ok(FontData { key: unique_key(), name: file.name().into(), glyphs })
    }

    fn from_shared(shared: Arc<Versions<FontData>>) -> Self {
        Self(shared)
    }

    fn images(&self) -> Vec<Image> {
        self.bitmaps()
            .iter()
            .flat_map(|font| &font.pages)
            .map(|(.., image)| image.clone())
            .collect()
    }
}
