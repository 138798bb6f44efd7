use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use rustc_hash::FxHashSet;

use super::bitmap_font::{BitmapFont, BitmapGlyph};
use super::glyph_image::GlyphImage;
use super::outline_font::OutlineFont;
use super::shaping::{PlacedGlyph, Run, is_invisible};
use crate::assets::{
    Assets, Decode, Image, Reading, Versions, default_font_file, impl_asset, lock, read_file,
    unique_key,
};
use crate::error::Result;

const MAX_FALLBACKS: usize = 255;
const MAX_LOGGED_MISSES: usize = 100;
pub(super) const BLANK_ADVANCE: f32 = 0.25;

/// A TrueType, OpenType or BMFont font. It needs no window and no GPU, and cloning is cheap.
///
/// [`Font::default`] is DejaVu Sans. A font keeps a copy of its file, and reads a glyph only when that is
/// first needed, so even a large one loads at once.
///
/// ```
/// # use footlight::prelude::*;
/// # let bytes = dejavu::serif::regular();
/// // For a file among the assets, pass its id: `with_font(res::SERIF_TTF)`.
/// let serif = Font::from_bytes("Serif", bytes)?;
/// let title = TextSprite::new("Chapter one").with_font(serif).with_font_size(40.0);
/// assert_eq!(title.size().y, title.font().line_height(40.0));
/// # Ok::<(), footlight::Error>(())
/// ```
///
/// Glyphs are rasterised at their size on screen, and upright text is set on whole pixels. In a BMFont, a missing
/// character shows as the glyph with the id `-1`, or else as `?`.
#[derive(Clone)]
#[doc(alias("BitmapFont", "Typeface"))]
pub struct Font(Arc<Versions<FontData>>);

/// What the handles of one font share.
pub struct FontData {
    key: u64,
    name: Box<str>,
    glyphs: Arc<Glyphs>,
    /// The font that it adds faces to, which may since have been reloaded.
    first: Option<Font>,
    /// Each with whether it is for bold text. Their own are not looked at.
    fallbacks: Vec<(Font, bool)>,
    /// The characters that have been logged as missing.
    missed: Mutex<FxHashSet<char>>,
    has_printable_ascii: OnceLock<bool>,
}

#[expect(clippy::large_enum_variant, reason = "there are few, each behind a pointer")]
enum Glyphs {
    Outlines(OutlineFont),
    Bitmaps(BitmapFont),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct GlyphId(pub(super) u16);

impl GlyphId {
    pub(super) const BLANK: Self = Self(u16::MAX);
    /// For a missing character, in a font that has no mark of its own for one. Its ink is the box to draw.
    pub const BOX: Self = Self(u16::MAX - 1);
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
        Reading::alone(name, bytes)
    }

    /// The same font, with another for the characters that it lacks. Earlier ones are tried first, and lines
    /// keep this one's height. A character that none has shows as a box, and is logged once.
    ///
    /// ```
    /// # use footlight::Font;
    /// let serif = Font::from_bytes("Serif", dejavu::serif::regular())?;
    /// assert!(!serif.has_glyph('ع') && serif.with_fallback(Font::default()).has_glyph('ع'));
    /// # Ok::<(), footlight::Error>(())
    /// ```
    ///
    /// With the feature `emoji`, a colour font is preferred for whatever Unicode shows as an emoji.
    #[must_use]
    #[track_caller]
    pub fn with_fallback(&self, fallback: impl Into<Self>) -> Self {
        self.with_faces(fallback.into().faces())
    }

    /// The same font, with another for what [`Markup`](crate::Markup) makes bold.
    #[must_use]
    #[track_caller]
    pub fn with_bold(&self, bold: impl Into<Self>) -> Self {
        self.with_faces(bold.into().faces().map(|(face, _)| (face, true)))
    }

    fn with_faces<'a>(&'a self, more: impl Iterator<Item = (&'a Self, bool)>) -> Self {
        let all = self.faces().skip(1).chain(more).take(MAX_FALLBACKS);
        let fallbacks = all.map(|(face, is_bold)| (face.clone(), is_bold)).collect();
        let first = Some(self.0.latest().first.as_ref().unwrap_or(self).clone());
        let copy = FontData::new(self.name(), Arc::clone(&self.data().glyphs));
        Self(Versions::new(FontData { first, fallbacks, ..copy }))
    }

    /// Whether it, or one of its fallbacks, has a glyph for a character.
    pub fn has_glyph(&self, character: char) -> bool {
        self.faces().any(|(face, _)| face.has_own_glyph(character))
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
            Glyphs::Outlines(font) => font.line_height * size,
            Glyphs::Bitmaps(font) => font.line_height as f32 * size / font.em,
        }
    }

    /// The distance from the top of a line to its baseline at `size` units per em.
    pub fn ascent(&self, size: f32) -> f32 {
        match self.glyphs() {
            Glyphs::Outlines(font) => font.ascent * size,
            Glyphs::Bitmaps(font) => font.base as f32 * size / font.em,
        }
    }

    #[cfg(feature = "prefab")]
    pub(crate) fn is_default(&self) -> bool {
        Arc::ptr_eq(&self.0, &Self::default().0)
    }

    /// That of its own face.
    fn data(&self) -> &FontData {
        let own = self.0.latest();
        own.first.as_ref().map_or(own, |first| first.0.latest())
    }

    /// It grows whenever any of its faces is reloaded.
    pub(super) fn version(&self) -> u64 {
        self.faces().map(|(face, _)| face.key()).sum()
    }

    fn glyphs(&self) -> &Glyphs {
        &self.data().glyphs
    }

    pub(crate) fn key(&self) -> u64 {
        self.data().key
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

    fn faces(&self) -> impl Iterator<Item = (&Self, bool)> {
        let others = self.0.latest().fallbacks.iter().map(|(face, is_bold)| (face, *is_bold));
        [(self, false)].into_iter().chain(others)
    }

    pub(super) fn is_bold(&self, face: u8) -> bool {
        self.faces().nth(face.into()).is_some_and(|(_, is_bold)| is_bold)
    }

    /// Itself, or from 1 on its fallbacks.
    pub(crate) fn face(&self, face: u8) -> &Self {
        face.checked_sub(1).map_or(self, |index| &self.0.latest().fallbacks[usize::from(index)].0)
    }

    /// The first that has all of a grapheme, or else its first character. One of the right weight comes before the
    /// others, and for an emoji one that has it in colour.
    pub(super) fn face_for(&self, grapheme: &str, is_bold: bool) -> u8 {
        let visible = grapheme.chars().filter(|letter| !is_invisible(*letter));
        let with = |count| {
            let letters = visible.clone().take(count);
            let able = (0_usize..)
                .zip(self.faces())
                .filter(|(_, (face, _))| letters.clone().all(|letter| face.has_own_glyph(letter)));
            let mut first = None;
            for (number, (face, is_face_bold)) in able {
                if face.suits(grapheme).unwrap_or(is_face_bold == is_bold) {
                    return Some(number);
                }
                first = first.or(Some(number));
            }
            first
        };
        with(usize::MAX).unwrap_or_else(|| {
            let is_missing = |letter: &char| !letter.is_whitespace() && !self.has_glyph(*letter);
            visible.clone().filter(is_missing).for_each(|letter| self.log_miss(letter));
            with(1).unwrap_or(0)
        }) as u8
    }

    /// `None` unless the grapheme is to be an emoji.
    #[cfg_attr(not(feature = "emoji"), expect(unused_variables))]
    fn suits(&self, grapheme: &str) -> Option<bool> {
        #[cfg(feature = "emoji")]
        if super::color_glyph::is_emoji(grapheme) {
            return Some(matches!(self.glyphs(), Glyphs::Outlines(font) if font.has_pictures));
        }
        None
    }

    /// Itself, with no fallback.
    pub(super) fn has_printable_ascii(&self) -> bool {
        let check = || (' '..='~').all(|character| self.has_own_glyph(character));
        *self.data().has_printable_ascii.get_or_init(check)
    }

    fn log_miss(&self, character: char) {
        let mut missed = lock(&self.0.latest().missed);
        if missed.len() < MAX_LOGGED_MISSES && missed.insert(character) {
            let (name, code) = (self.name(), u32::from(character));
            log::warn!(
                "{name}: there is no glyph for U+{code:04X} {character:?}; add a fallback font"
            );
        }
    }

    fn has_own_glyph(&self, character: char) -> bool {
        match self.glyphs() {
            Glyphs::Outlines(font) => font.has(character),
            Glyphs::Bitmaps(font) => font.has(character),
        }
    }

    /// In ems.
    pub(super) fn space_width(&self) -> f32 {
        match self.glyphs() {
            Glyphs::Outlines(font) => font.space_width,
            Glyphs::Bitmaps(font) => {
                font.find(' ').map_or(BLANK_ADVANCE, |(_, space)| space.advance as f32 / font.em)
            }
        }
    }

    /// Appends the glyphs from left to right. A BMFont has one for each character, and only kerns them.
    pub(super) fn shape(&self, text: &str, run: &Run, glyphs: &mut Vec<PlacedGlyph>) {
        match self.glyphs() {
            Glyphs::Outlines(font) => font.shape(text, run, glyphs),
            Glyphs::Bitmaps(font) => font.shape(text, run, glyphs),
        }
    }

    /// `None` for a glyph with no outline or no ink. `spread` thickens it by so many pixels.
    pub(crate) fn rasterize(
        &self,
        glyph: GlyphId,
        pixels_per_em: f32,
        spread: f32,
    ) -> Option<GlyphImage> {
        match self.glyphs() {
            Glyphs::Outlines(font) => font.rasterize(glyph.0, pixels_per_em, spread),
            Glyphs::Bitmaps(_) => None,
        }
    }
}

impl FontData {
    fn new(name: &str, glyphs: impl Into<Arc<Glyphs>>) -> Self {
        Self {
            key: unique_key(),
            name: name.into(),
            glyphs: glyphs.into(),
            first: None,
            fallbacks: Vec::new(),
            missed: Mutex::default(),
            has_printable_ascii: OnceLock::new(),
        }
    }
}

impl Default for Font {
    fn default() -> Self {
        static DEFAULT: LazyLock<Font> = LazyLock::new(|| {
            // Not through `from_bytes`, whose BMFonts would bring the image decoders into every game.
            let outlines =
                OutlineFont::new(default_font_file()).expect("the default font is sound");
            Font(Versions::new(FontData::new("DejaVu Sans", Glyphs::Outlines(outlines))))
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

    fn decode(file: &Reading) -> Result<FontData> {
        let glyphs = if BitmapFont::may_be_in(file.name(), file.bytes()) {
            Glyphs::Bitmaps(BitmapFont::read(file)?)
        } else {
            let outlines = OutlineFont::new(file.bytes().to_vec());
            Glyphs::Outlines(outlines.map_err(|cause| file.invalid(cause))?)
        };
        Ok(FontData::new(file.name(), glyphs))
    }

    fn images(&self) -> Vec<Image> {
        let pages = self.bitmaps().into_iter().flat_map(|font| &font.pages);
        pages.map(|(.., image)| image.clone()).collect()
    }
}
