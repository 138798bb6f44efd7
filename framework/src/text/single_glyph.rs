//! Has fontdue rasterise one glyph, by handing it a font that has no other.
//!
//! Given a real font, it would flatten every outline at once, for one size, and miss some that only a
//! substitution leads to. For a CJK font that takes seconds, and hundreds of megabytes.

use glam::{IVec2, Vec2, vec2};
use lyon_tessellation::geom::CubicBezierSegment;
use lyon_tessellation::math::point;

/// Fine enough for 512 pixels to the em. A point fits in the file up to 3.9 ems from the origin.
const UNITS_PER_EM: f32 = 4_096.0;
const FURTHEST: f32 = 16_000.0;

/// A TrueType outline: each point is on the curve, or the control of a quadratic.
pub(super) struct SingleGlyphFont {
    scale: f32,
    points: Vec<(Vec2, bool)>,
    contour_ends: Vec<i32>,
}

impl SingleGlyphFont {
    pub fn new(units_per_em: f32) -> Self {
        Self { scale: UNITS_PER_EM / units_per_em, points: Vec::new(), contour_ends: Vec::new() }
    }

    /// `None` if it is empty or too large.
    pub fn rasterize(&self, pixels_per_em: f32) -> Option<(fontdue::Metrics, Vec<u8>)> {
        let is_valid = (1..usize::from(u16::MAX)).contains(&self.points.len())
            && self.points.iter().all(|(point, _)| point.abs().max_element() < FURTHEST);
        let settings = fontdue::FontSettings {
            scale: 4.0 * pixels_per_em,
            load_substitutions: false,
            ..Default::default()
        };
        let font = fontdue::Font::from_bytes(is_valid.then(|| self.font())?, settings).ok()?;
        Some(font.rasterize_indexed(0, pixels_per_em))
    }

    fn font(&self) -> Vec<u8> {
        let points = Vec::from_iter(self.points.iter().map(|(point, _)| point.round().as_ivec2()));
        let steps = |axis: usize| {
            let previous = [IVec2::ZERO].iter().chain(&points);
            Vec::from_iter(previous.zip(&points).map(|(from, to)| to[axis] - from[axis]))
        };
        let flags = Vec::from_iter(self.points.iter().map(|(_, is_on)| u8::from(*is_on)));
        let header =
            [&[self.contour_ends.len() as i32, 0, 0, 0, 0], &self.contour_ends[..], &[0]].concat();
        let glyph = [words(&header), flags, words(&steps(0)), words(&steps(1))].concat();

        let (mut head, mut horizontal) = ([0; 27], [0; 18]);
        // The version, the em, and offsets of four bytes; and the version.
        (head[0], head[9], head[25], horizontal[0]) = (1, UNITS_PER_EM as i32, 1, 1);
        let offsets = [0, glyph.len() as u32].map(u32::to_be_bytes).concat();
        let tables = [
            (b"glyf", glyph),
            (b"head", words(&head)),
            (b"hhea", words(&horizontal)),
            (b"loca", offsets),
            (b"maxp", words(&[0, 0x5000, 1])),
        ];

        let mut file = words(&[1, 0, tables.len() as i32, 0, 0, 0]);
        let mut offset = 12 + 16 * tables.len();
        for (tag, table) in &tables {
            let [start, length] = [offset, table.len()].map(|bytes| (bytes as u32).to_be_bytes());
            file.extend([**tag, [0; 4], start, length].as_flattened());
            offset += table.len();
        }
        file.extend(tables.into_iter().flat_map(|(_, table)| table));
        file
    }
}

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as u16).to_be_bytes()).collect()
}

impl ttf_parser::OutlineBuilder for SingleGlyphFont {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.line_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.points.push((vec2(x, y) * self.scale, true));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.points.push((vec2(x1, y1) * self.scale, false));
        self.line_to(x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let from = self.points.last().map_or(Vec2::ZERO, |(last, _)| last / self.scale);
        let curve = CubicBezierSegment {
            from: point(from.x, from.y),
            ctrl1: point(x1, y1),
            ctrl2: point(x2, y2),
            to: point(x, y),
        };
        curve.for_each_quadratic_bezier(1.0 / self.scale, &mut |quad| {
            self.quad_to(quad.ctrl.x, quad.ctrl.y, quad.to.x, quad.to.y)
        });
    }

    fn close(&mut self) {
        let start = self.contour_ends.last().map_or(0, |end| end + 1);
        let last = self.points.len() as i32 - 1;
        if last > start + 1 {
            self.contour_ends.push(last);
        } else {
            self.points.truncate(start as usize);
        }
    }
}
