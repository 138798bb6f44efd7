//! From characters to glyphs: one glyph for each character, left to right, with pair kerning.

use glam::{Vec2, vec2};

use super::{Font, GlyphId};
use crate::geometry::Rect;

const SPACES_PER_TAB: f32 = 4.0;

/// A glyph with ink, measured in ems.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedGlyph {
    pub id: GlyphId,
    /// The pen's place on the baseline.
    pub position: Vec2,
    /// The box around the ink, from the pen's place.
    pub ink: Rect,
}

/// Appends the glyphs of one line that starts at the origin, and returns its width in ems.
pub(super) fn shape_line(font: &Font, line: &str, glyphs: &mut Vec<PlacedGlyph>) -> f32 {
    let mut pen = 0.0_f32;
    let mut previous = None;
    for character in line.chars() {
        if character == '\t' {
            let stop = (font.measure(font.glyph(' ')).0 * SPACES_PER_TAB).max(f32::EPSILON);
            pen = ((pen / stop + 1e-3).floor() + 1.0) * stop;
            previous = None;
        } else if !is_invisible(character) {
            let id = font.glyph(character);
            pen += previous.replace(id).map_or(0.0, |left| font.kerning(left, id));
            let (advance, ink) = font.measure(id);
            if !ink.is_empty() {
                glyphs.push(PlacedGlyph { id, position: vec2(pen, 0.0), ink });
            }
            pen += advance;
        }
    }
    pen
}

/// Controls, soft hyphens, joiners, direction marks, variation selectors and the byte order mark.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
