//! TrueType and OpenType fonts. harfrust shapes them, and nothing is read before it is needed.

use std::sync::{Arc, Mutex};

use glam::vec2;
use harfrust::{Buffer, BufferFlags, Direction, ShapeOptions, ShapePlan, ShaperFont, Tag};
use rustc_hash::FxHashMap;
use ttf_parser::{Face, FaceParsingError, RawFace, TableRecord};
use unicode_script::Script;

use super::GlyphId;
use super::glyph_image::GlyphImage;
use super::shaping::{PlacedGlyph, Run};
use super::single_glyph::SingleGlyphFont;
use crate::assets::lock;
use crate::geometry::Rect;

/// Lengths are in ems.
pub(super) struct OutlineFont {
    bytes: Arc<Vec<u8>>,
    shaper: harfrust::Font,
    units_per_em: f32,
    pub ascent: f32,
    pub line_height: f32,
    pub space_width: f32,
    #[cfg(feature = "emoji")]
    pub has_pictures: bool,
    cache: Mutex<Cache>,
}

/// What has been worked out so far.
#[derive(Default)]
struct Cache {
    characters: FxHashMap<char, bool>,
    /// Each with whether it is a picture.
    inks: FxHashMap<u16, (Rect, bool)>,
    plans: FxHashMap<(Script, bool), ShapePlan>,
    buffer: Buffer,
}

impl OutlineFont {
    /// The error is the cause.
    pub fn new(bytes: Vec<u8>) -> Result<Self, String> {
        check_container(&bytes)?;
        let bytes = Arc::new(bytes);
        let face =
            Face::parse(&bytes, 0).map_err(|cause| format!("the font is damaged ({cause})"))?;
        let units_per_em = f32::from(face.units_per_em());
        let shaper =
            harfrust::Font::new(Arc::clone(&bytes) as Arc<dyn AsRef<[u8]> + Send + Sync>, 0);
        let space = face.glyph_hor_advance(face.glyph_index(' ').unwrap_or_default());
        let [ascent, descent, gap] = [face.ascender(), face.descender(), face.line_gap()]
            .map(|units| f32::from(units) / units_per_em);
        Ok(Self {
            shaper: shaper.ok_or("the font is damaged")?,
            units_per_em,
            ascent,
            line_height: ascent - descent + gap,
            space_width: f32::from(space.unwrap_or(0)) / units_per_em,
            #[cfg(feature = "emoji")]
            has_pictures: super::color_glyph::has_any(&face),
            cache: Mutex::default(),
            bytes,
        })
    }

    pub fn has(&self, character: char) -> bool {
        let look_up = || self.face().glyph_index(character).is_some_and(|id| id.0 > 0);
        *lock(&self.cache).characters.entry(character).or_insert_with(look_up)
    }

    /// Appends the glyphs from left to right.
    pub fn shape(&self, text: &str, run: &Run, glyphs: &mut Vec<PlacedGlyph>) {
        let Cache { inks, plans, buffer, .. } = &mut *lock(&self.cache);
        let direction =
            if run.level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight };
        // Digits and signs alone are kerned as among Latin letters.
        let name =
            if run.script == Script::Common { Script::Latin } else { run.script }.short_name();
        let script =
            Tag::new_checked(name.as_bytes()).ok().and_then(harfrust::Script::from_iso15924_tag);
        let plan = plans
            .entry((run.script, run.level.is_rtl()))
            .or_insert_with(|| ShapePlan::new(&self.shaper, direction, script, None, &[]));

        buffer.clear();
        buffer.set_pre_context(&text[..run.range.start]);
        let characters = text[run.range.clone()].char_indices();
        for (at, character) in characters.filter(|(_, character)| !character.is_control()) {
            buffer.push(character.into(), (run.range.start + at) as u32);
        }
        buffer.set_post_context(&text[run.range.end..]);
        buffer.set_direction(direction);
        buffer.set_script(script);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        let options = ShapeOptions::new().plan(Some(plan));
        if harfrust::shape(&ShaperFont::new(&self.shaper), buffer, options).is_err() {
            return;
        }
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let (id, cluster) = (info.glyph_id as u16, info.cluster as usize);
            let (ink, is_picture) = *inks.entry(id).or_insert_with(|| self.ink(id));
            let advance = position.x_advance as f32 / self.units_per_em;
            let offset =
                vec2(position.x_offset as f32, -position.y_offset as f32) / self.units_per_em;
            let is_unmarked =
                id == 0 && ink.is_empty() && !text[cluster..].starts_with(char::is_whitespace);
            glyphs.push(if is_unmarked {
                PlacedGlyph::missing(cluster)
            } else {
                PlacedGlyph {
                    offset,
                    is_picture,
                    ..PlacedGlyph::new(GlyphId(id), cluster, advance, ink)
                }
            });
        }
    }

    pub fn rasterize(&self, glyph: u16, pixels_per_em: f32, spread: f32) -> Option<GlyphImage> {
        #[cfg(feature = "emoji")]
        if let Some(picture) = super::color_glyph::rasterize(&self.face(), glyph, pixels_per_em) {
            return Some(picture);
        }
        let mut single = SingleGlyphFont::new(self.units_per_em);
        self.face().outline_glyph(ttf_parser::GlyphId(glyph), &mut single)?;
        ttf_parser::OutlineBuilder::close(&mut single);
        let (metrics, coverage) = single.rasterize(pixels_per_em)?;
        (!coverage.is_empty()).then(|| GlyphImage::new(metrics, &coverage, spread))
    }

    fn ink(&self, glyph: u16) -> (Rect, bool) {
        #[cfg(feature = "emoji")]
        if let Some(ink) = super::color_glyph::ink(&self.face(), glyph) {
            return (ink, true);
        }
        let ink = self.face().glyph_bounding_box(ttf_parser::GlyphId(glyph)).map_or(
            Rect::EMPTY,
            |area| {
                let corner = |x: i16, y: i16| vec2(x.into(), -f32::from(y)) / self.units_per_em;
                Rect { min: corner(area.x_min, area.y_max), max: corner(area.x_max, area.y_min) }
            },
        );
        (ink, false)
    }

    fn face(&self) -> Face<'_> {
        Face::parse(&self.bytes, 0).expect("it was parsed as it was read")
    }
}

/// The parser passes over a table that lies beyond the end of the file, and would draw blanks.
fn check_container(bytes: &[u8]) -> Result<(), &'static str> {
    match bytes.first_chunk() {
        Some(b"\0\x01\0\0" | b"true" | b"OTTO" | b"ttcf") => {}
        Some(b"wOFF" | b"wOF2") => {
            return Err("WOFF fonts are not supported; use the TTF or OTF file");
        }
        _ => return Err("not a TrueType, OpenType or BMFont font"),
    }
    let end = |table: TableRecord| u64::from(table.offset) + u64::from(table.length);
    let is_cut_off = match RawFace::parse(bytes, 0) {
        Ok(face) => face.table_records.into_iter().any(|table| end(table) > bytes.len() as u64),
        Err(error) => error == FaceParsingError::MalformedFont,
    };
    if is_cut_off { Err("the font is cut off") } else { Ok(()) }
}
