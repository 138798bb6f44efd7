//! TrueType and OpenType fonts. harfrust shapes them, and nothing is read before it is needed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::vec2;
use harfrust::{Buffer, BufferFlags, Direction, ShapeOptions, ShapePlan, ShaperFont, Tag};
use rustc_hash::FxHashMap;
use ttf_parser::Face;
use unicode_script::Script;

use super::GlyphId;
use super::glyph_image::GlyphImage;
use super::lone_glyph::LoneGlyph;
use super::shaping::{Run, Shaped};
use crate::geometry::Rect;

/// Lengths are in ems.
pub(super) struct OutlineFont {
    bytes: Arc<Vec<u8>>,
    shaper: harfrust::Font,
    units_per_em: f32,
    pub ascent: f32,
    pub line_height: f32,
    pub space_width: f32,
    known: Mutex<Known>,
}

/// What has been worked out so far.
#[derive(Default)]
struct Known {
    characters: FxHashMap<char, bool>,
    inks: FxHashMap<u16, Rect>,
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
            .map(|it| f32::from(it) / units_per_em);
        Ok(Self {
            shaper: shaper.ok_or("the font is damaged")?,
            units_per_em,
            ascent,
            line_height: ascent - descent + gap,
            space_width: f32::from(space.unwrap_or(0)) / units_per_em,
            known: Mutex::default(),
            bytes,
        })
    }

    pub fn has(&self, character: char) -> bool {
        *self
            .known()
            .characters
            .entry(character)
            .or_insert_with(|| self.face().glyph_index(character).is_some_and(|it| it.0 > 0))
    }

    /// Gives the glyphs from left to right.
    pub fn shape(&self, text: &str, run: &Run, place: &mut impl FnMut(Shaped)) {
        let Known { inks, plans, buffer, .. } = &mut *self.known();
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
        for (at, character) in
            text[run.range.clone()].char_indices().filter(|it| !it.1.is_control())
        {
            buffer.push(character.into(), (run.range.start + at) as u32);
        }
        buffer.set_post_context(&text[run.range.end..]);
        buffer.set_direction(direction);
        buffer.set_script(script);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        if harfrust::shape(
            &ShaperFont::new(&self.shaper),
            buffer,
            ShapeOptions::new().plan(Some(plan)),
        )
        .is_err()
        {
            return;
        }
        for (info, it) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let (id, cluster) = (info.glyph_id as u16, info.cluster as usize);
            let ink = *inks.entry(id).or_insert_with(|| self.ink(id));
            let (advance, offset) = (
                it.x_advance as f32 / self.units_per_em,
                vec2(it.x_offset as f32, -it.y_offset as f32) / self.units_per_em,
            );
            let is_unmarked =
                id == 0 && ink.is_empty() && !text[cluster..].starts_with(char::is_whitespace);
            place(if is_unmarked {
                GlyphId::missing(cluster)
            } else {
                Shaped { id: GlyphId(id), cluster, advance, offset, ink }
            });
        }
    }

    pub fn rasterize(&self, glyph: u16, pixels_per_em: f32, spread: f32) -> Option<GlyphImage> {
        let mut lone = LoneGlyph::new(self.units_per_em);
        self.face().outline_glyph(ttf_parser::GlyphId(glyph), &mut lone)?;
        ttf_parser::OutlineBuilder::close(&mut lone);
        let (metrics, coverage) = lone.rasterize(pixels_per_em)?;
        (!coverage.is_empty()).then(|| GlyphImage::new(metrics, &coverage, spread))
    }

    fn ink(&self, glyph: u16) -> Rect {
        self.face().glyph_bounding_box(ttf_parser::GlyphId(glyph)).map_or(Rect::EMPTY, |it| {
            let corner = |x: i16, y: i16| vec2(x.into(), -f32::from(y)) / self.units_per_em;
            Rect { min: corner(it.x_min, it.y_max), max: corner(it.x_max, it.y_min) }
        })
    }

    fn face(&self) -> Face<'_> {
        Face::parse(&self.bytes, 0).expect("it was parsed as it was read")
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The parser passes over a table that lies beyond the end of the file, and would draw blanks.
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
