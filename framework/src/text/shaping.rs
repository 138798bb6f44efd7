//! From a run of characters to glyphs.

use std::ops::Range;

use glam::Vec2;
use unicode_script::Script;

use super::{Font, GlyphId};
use crate::geometry::Rect;

const SPACES_PER_TAB: f32 = 4.0;
/// How much a letter is thickened all round, in ems, where the font has no bold.
pub(crate) const BOLD_SPREAD: f32 = 0.025;
/// How far an icon, which is one em high, hangs below the baseline.
const ICON_DESCENT: f32 = 0.14;

/// Measured in ems.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlacedGlyph {
    pub id: GlyphId,
    /// Which of the font and its fallbacks it is from.
    pub face: u8,
    pub is_rtl: bool,
    pub is_thickened: bool,
    /// Whether it has colours of its own, as an emoji has.
    pub is_picture: bool,
    /// Its own em.
    pub scale: f32,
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
    /// As a font gives it. [`shape`] then places it.
    pub(super) fn new(id: GlyphId, cluster: usize, advance: f32, ink: Rect) -> Self {
        Self { id, cluster: cluster as u32, advance, ink, scale: 1.0, ..Self::default() }
    }

    pub(super) fn blank(cluster: usize, advance: f32) -> Self {
        Self::new(GlyphId::BLANK, cluster, advance, Rect::EMPTY)
    }

    pub(super) fn missing(cluster: usize) -> Self {
        Self::new(GlyphId::BOX, cluster, 0.625, Rect::new(0.0625, -0.75, 0.5, 0.75))
    }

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
    pub cut: Cut,
}

/// What markup does to the shapes of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cut {
    pub scale: f32,
    pub is_bold: bool,
    /// Its width, in heights.
    pub icon: Option<f32>,
}

impl Cut {
    pub const PLAIN: Self = Self { scale: 1.0, is_bold: false, icon: None };

    fn apply(self, glyph: &mut PlacedGlyph, is_bold_already: bool) {
        glyph.is_thickened = self.is_bold && !is_bold_already && !glyph.is_picture;
        if glyph.is_thickened && glyph.advance > 0.0 {
            glyph.advance += 2.0 * BOLD_SPREAD;
            glyph.offset.x += BOLD_SPREAD;
        }
        (glyph.scale, glyph.advance, glyph.offset) =
            (self.scale, glyph.advance * self.scale, glyph.offset * self.scale);
        glyph.ink = Rect { min: glyph.ink.min * self.scale, max: glyph.ink.max * self.scale };
    }
}

/// Appends a run's glyphs from left to right, and moves the pen on. `text` is all that stands around it.
pub(super) fn shape(
    fonts: &Font,
    text: &str,
    run: &Run,
    pen: &mut f32,
    glyphs: &mut Vec<PlacedGlyph>,
) {
    let first = glyphs.len();
    if &text[run.range.clone()] == "\t" {
        let stop = (fonts.space_width() * SPACES_PER_TAB).max(f32::EPSILON);
        let advance = ((*pen / stop + 1e-3).floor() + 1.0) * stop - *pen;
        glyphs.push(PlacedGlyph::blank(run.range.start, advance));
    } else if let Some(width) = run.cut.icon {
        let ink = Rect::new(0.0, ICON_DESCENT - 1.0, width, 1.0);
        glyphs.push(PlacedGlyph {
            is_picture: true,
            ..PlacedGlyph::new(GlyphId::BLANK, run.range.start, width, ink)
        });
    } else {
        fonts.face(run.face).shape(text, run, glyphs);
    }
    for glyph in &mut glyphs[first..] {
        if run.cut != Cut::PLAIN {
            run.cut.apply(glyph, fonts.is_bold(run.face));
        }
        (glyph.face, glyph.is_rtl, glyph.pen.x) = (run.face, run.level.is_rtl(), *pen);
        *pen += glyph.advance;
    }
}

/// Controls, soft hyphens, joiners, marks and isolates of direction, variation selectors and the byte order mark.
pub(super) fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e01ef}')
}
