//! From a run of characters to glyphs.

use std::ops::Range;

use glam::{Vec2, vec2};
use unicode_script::Script;

use super::{Font, GlyphId};
use crate::geometry::Rect;

const SPACES_PER_TAB: f32 = 4.0;

/// Measured in ems.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedGlyph {
    pub id: GlyphId,
    /// Which of the font and its fallbacks it is from.
    pub face: u8,
    pub is_rtl: bool,
    /// Where its characters begin in the text.
    pub cluster: u32,
    /// The pen's place on the baseline, before it.
    pub pen: Vec2,
    pub advance: f32,
    /// From the pen to its own origin.
    pub offset: Vec2,
    /// The box around the ink, from its origin.
    pub ink: Rect,
}

impl PlacedGlyph {
    pub fn origin(&self) -> Vec2 {
        self.pen + self.offset
    }
}

/// Characters that are shaped together.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub range: Range<usize>,
    /// Odd for right to left.
    pub level: unicode_bidi::Level,
    pub script: Script,
    pub face: u8,
}

/// What a font makes of some characters.
pub(super) struct Shaped {
    pub id: GlyphId,
    pub cluster: usize,
    pub advance: f32,
    pub offset: Vec2,
    pub ink: Rect,
}

/// Appends a run's glyphs from left to right, and moves the pen on. `text` is all that stands around it.
pub(super) fn shape(
    fonts: &Font,
    text: &str,
    run: &Run,
    pen: &mut f32,
    glyphs: &mut Vec<PlacedGlyph>,
) {
    let (font, is_rtl) = (fonts.face(run.face), run.level.is_rtl());
    let tab = (&text[run.range.clone()] == "\t").then(|| {
        let stop = (fonts.space_width() * SPACES_PER_TAB).max(f32::EPSILON);
        let advance = ((*pen / stop + 1e-3).floor() + 1.0) * stop - *pen;
        Shaped {
            id: GlyphId::BLANK,
            cluster: run.range.start,
            advance,
            offset: Vec2::ZERO,
            ink: Rect::EMPTY,
        }
    });
    let mut place = |Shaped { id, cluster, advance, offset, ink }| {
        glyphs.push(PlacedGlyph {
            id,
            face: run.face,
            is_rtl,
            cluster: cluster as u32,
            pen: vec2(*pen, 0.0),
            advance,
            offset,
            ink,
        });
        *pen += advance;
    };
    match tab {
        Some(tab) => place(tab),
        None => font.shape(text, run, &mut place),
    }
}

/// Controls, soft hyphens, joiners, marks and isolates of direction, variation selectors and the byte order mark.
pub(super) fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e01ef}')
}
