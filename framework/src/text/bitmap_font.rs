//! Fonts whose glyphs are parts of images: AngelCode's BMFont format, as text or XML.

use glam::{IVec2, UVec2, ivec2, uvec2};
use rustc_hash::FxHashMap;

use super::{GlyphId, bitmap_lines};
use crate::assets::xml::{Element, Place};
use crate::assets::{Image, Reading, Region, text};
use crate::error::{Error, Result};

const MAX_GLYPHS: usize = u16::MAX as usize - 1;
/// The id of the glyph that stands for missing ones.
const MISSING: i64 = -1;
const ALL_CHANNELS: u8 = 15;

/// Lengths are in the pixels of its images.
#[cfg_attr(not(feature = "__viewer"), expect(dead_code))]
pub(crate) struct BitmapFont {
    pub face: String,
    pub is_xml: bool,
    pub em: f32,
    pub line_height: i32,
    pub base: i32,
    /// Each page's file and image, by its id.
    pub pages: Vec<(u32, String, Image)>,
    pub glyphs: Vec<BitmapGlyph>,
    pub kernings: Vec<(i64, i64, f32)>,
    by_id: FxHashMap<i64, u16>,
    by_pair: FxHashMap<(i64, i64), f32>,
}

pub(crate) struct BitmapGlyph {
    pub id: i64,
    #[cfg_attr(not(feature = "__viewer"), expect(dead_code))]
    pub page: u32,
    pub image: Image,
    pub region: Region,
    /// From the pen's place at the top of the line.
    pub offset: IVec2,
    pub advance: i32,
}

impl BitmapFont {
    /// Going by the name too lets a damaged one be refused for what is wrong with it.
    pub fn may_be_in(name: &str, bytes: &[u8]) -> bool {
        let begins_as_one = |source: String| {
            ["info ", "common ", "<"].iter().any(|start| source.trim_start().starts_with(start))
        };
        [".fnt", ".xml"].iter().any(|ending| name.to_lowercase().ends_with(ending))
            || bytes.starts_with(b"BMF")
            || text::decode(name, bytes).is_ok_and(begins_as_one)
    }

    pub fn read(file: &Reading) -> Result<Self> {
        if file.bytes().starts_with(b"BMF") {
            let cause = "binary BMFont files are not supported; export it as text or XML";
            return Err(file.invalid(cause));
        }
        let source = text::decode(file.name(), file.bytes())?;
        // Counted in the text first, which takes no memory.
        if source.matches("char id").count() > MAX_GLYPHS {
            return Err(too_many_glyphs(&Place(file.name().into(), 0)));
        }
        let is_xml = source.trim_start().starts_with('<');
        let parse = if is_xml { Element::parse } else { bitmap_lines::parse };
        let root = parse(file.name(), &source)?;
        let all = |name| root.descendants().filter(move |element| element.name == name);
        let common = all("common")
            .next()
            .ok_or_else(|| file.invalid("not a BMFont font: it has no `common`"))?;
        let info = all("info").next().unwrap_or(common);

        let line_height = common.number("lineHeight")?;
        let em = info.optional_number::<f32>("size")?.map(f32::abs).filter(|size| *size >= 1.0);
        let mut font = Self {
            face: info.get("face").unwrap_or_default().into(),
            is_xml,
            em: em.unwrap_or((line_height as f32).max(1.0)),
            line_height,
            base: common.optional_number("base")?.unwrap_or(line_height),
            pages: Vec::new(),
            glyphs: Vec::new(),
            kernings: Vec::new(),
            by_id: FxHashMap::default(),
            by_pair: FxHashMap::default(),
        };
        for page in all("page") {
            let path = page.require("file")?;
            let id = page.optional_number("id")?.unwrap_or(0);
            font.pages.push((id, path.into(), file.image(path)?));
        }
        let mut images = FxHashMap::default();
        let is_packed = common.get("packed") == Some("1");
        all("char").try_for_each(|element| font.add_glyph(element, is_packed, &mut images))?;
        if font.glyphs.is_empty() {
            return Err(file.invalid("the font has no glyphs"));
        }
        for pair in all("kerning") {
            let (first, second, amount) =
                (pair.number("first")?, pair.number("second")?, pair.number("amount")?);
            font.kernings.push((first, second, amount));
            font.by_pair.insert((first, second), amount);
        }
        Ok(font)
    }

    /// `images` are those to draw with, by page and channel.
    fn add_glyph(
        &mut self,
        element: &Element,
        is_packed: bool,
        images: &mut FxHashMap<(u32, u8), Image>,
    ) -> Result<()> {
        if self.glyphs.len() == MAX_GLYPHS {
            return Err(too_many_glyphs(&element.place));
        }
        let (id, page) = (element.number("id")?, element.optional_number("page")?.unwrap_or(0));
        let Some((.., image)) = self.pages.iter().find(|(other, ..)| *other == page) else {
            return Err(element.place.error(format!("there is no page {page}")));
        };
        let size = uvec2(element.number("width")?, element.number("height")?);
        let min = uvec2(element.number("x")?, element.number("y")?);
        let region = Region { min, max: min.saturating_add(size) };
        if size.cmpgt(UVec2::ZERO).all() && region.max.cmpgt(image.pixel_size()).any() {
            let cause = format!("glyph {id} reaches past the edge of {}", image.name());
            return Err(element.place.error(cause));
        }
        let channel =
            element.optional_number("chnl")?.filter(|_| is_packed).unwrap_or(ALL_CHANNELS);
        let length = |name| element.number::<f32>(name).map(|pixels| pixels.round() as i32);
        self.by_id.insert(id, self.glyphs.len() as u16);
        self.glyphs.push(BitmapGlyph {
            id,
            page,
            image: images
                .entry((page, channel))
                .or_insert_with(|| glyph_page(image, channel))
                .clone(),
            region,
            offset: ivec2(length("xoffset")?, length("yoffset")?),
            advance: length("xadvance")?,
        });
        Ok(())
    }

    pub fn has(&self, character: char) -> bool {
        self.by_id.contains_key(&(character as i64))
    }

    /// A character's glyph, or what stands in for it.
    pub fn find(&self, character: char) -> Option<(GlyphId, &BitmapGlyph)> {
        let stand_ins: &[i64] =
            if character.is_whitespace() { &[' ' as i64] } else { &[MISSING, '?' as i64] };
        let place =
            *[character as i64].iter().chain(stand_ins).find_map(|id| self.by_id.get(id))?;
        Some((GlyphId(place), &self.glyphs[usize::from(place)]))
    }

    pub fn kerning(&self, left: &BitmapGlyph, right: &BitmapGlyph) -> f32 {
        self.by_pair.get(&(left.id, right.id)).copied().unwrap_or(0.0)
    }
}

/// A page holds coloured glyphs, or their shapes alone: in one channel each, or as white on black.
fn glyph_page(page: &Image, channel: u8) -> Image {
    let is_white_on_black =
        || page.pixels().iter().all(|&[r, g, b, a]| a == 255 && r == g && g == b);
    let coverage = match channel {
        1 => 2,
        2 => 1,
        4 => 0,
        8 => 3,
        _ if is_white_on_black() => 0,
        _ => return page.clone(),
    };
    page.mapped(move |pixel| [255, 255, 255, pixel[coverage]])
}

fn too_many_glyphs(place: &Place) -> Error {
    place.too_large(format!("a font can have at most {MAX_GLYPHS} glyphs"))
}
