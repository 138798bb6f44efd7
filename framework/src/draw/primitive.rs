//! The shapes that back ends draw. The GL shaders read these structs as they lie in memory.

use glam::{Affine2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, uvec2, vec2};

use super::DrawParams;
use crate::assets::Region;
use crate::color::multiply_bytes;
use crate::geometry::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Primitive {
    Quads,
    Triangles,
    Stamps,
    Retained,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Sampling {
    /// No texture, so the shape can join any batch.
    Solid = 0,
    Nearest = 1,
    Linear = 2,
}

/// How an upright quad is fitted to the pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Snap {
    None,
    /// It is moved to the nearest whole pixel. Its source has a clear border of one texel.
    Glyph,
    /// Each edge is placed by itself, so that it falls just where a neighbour's does.
    Edges,
}

/// What fills a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Fill {
    /// Left, top, right and bottom on the page. No sample is taken outside it, so neighbours never
    /// bleed in.
    pub source: [u16; 4],
    /// Premultiplied.
    pub color: [u8; 4],
    pub sampling: Sampling,
    pub snap: Snap,
    pub page: u16,
}

/// A parallelogram.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Quad {
    pub across: Vec2,
    pub down: Vec2,
    pub origin: Vec2,
    pub fill: Fill,
}

/// One corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Corner {
    pub position: Vec2,
    pub texel: Vec2,
    pub fill: Fill,
}

impl Fill {
    #[inline]
    pub fn solid(color: [u8; 4]) -> Self {
        Self { source: [0; 4], color, sampling: Sampling::Solid, snap: Snap::None, page: 0 }
    }

    #[inline]
    pub fn textured(
        page: u16,
        Region { min, max }: Region,
        sampling: Sampling,
        color: [u8; 4],
    ) -> Self {
        let source = [min.x, min.y, max.x, max.y].map(|edge| edge as u16);
        Self { source, color, sampling, snap: Snap::None, page }
    }

    /// The page that must be bound, if any.
    #[inline]
    pub fn texture(self) -> Option<u16> {
        (self.sampling != Sampling::Solid).then_some(self.page)
    }

    #[inline]
    pub fn is_snapped(self) -> bool {
        self.snap != Snap::None
    }

    pub fn source_region(self) -> Region {
        let [left, top, right, bottom] = self.source.map(u32::from);
        Region { min: uvec2(left, top), max: uvec2(right, bottom) }
    }

    #[inline]
    pub fn source_rect(self) -> Rect {
        let [left, top, right, bottom] = self.source.map(f32::from);
        Rect { min: vec2(left, top), max: vec2(right, bottom) }
    }

    #[inline]
    pub fn tinted(self, tint: [u8; 4]) -> Self {
        // Nearly always one of the two is white.
        if tint == [255; 4] {
            return self;
        }
        if self.color == [255; 4] {
            return Self { color: tint, ..self };
        }
        let color =
            std::array::from_fn(|channel| multiply_bytes(self.color[channel], tint[channel]));
        Self { color, ..self }
    }
}

impl Quad {
    #[inline]
    pub fn covering(area: Rect, fill: Fill) -> Self {
        let size = area.size();
        Self { across: size.with_y(0.0), down: size.with_x(0.0), origin: area.min, fill }
    }

    #[inline]
    pub fn transformed(mut self, matrix: &Affine2) -> Self {
        self.transform(matrix);
        self
    }

    /// Returns a sum that is finite only if all of it now is.
    #[inline(always)]
    pub fn transform(&mut self, matrix: &Affine2) -> Vec4 {
        let axes = Vec4::from_array(matrix.matrix2.to_cols_array());
        let through = |pair: Vec4| axes.xyxy() * pair.xxzz() + axes.zwzw() * pair.yyww();
        let sides = through(Vec4::from((self.across, self.down)));
        let origin = through(self.origin.xyxy()) + matrix.translation.xyxy();
        (self.across, self.down, self.origin) = (sides.xy(), sides.zw(), origin.xy());
        sides + origin
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        (self.origin + self.across + self.down).element_sum().is_finite()
    }

    /// As it is drawn, in pixels, unless it is nowhere.
    #[inline(always)]
    pub fn placed(&self, params: &DrawParams) -> Option<Self> {
        let mut quad = self.transformed(&params.local_to_pixels);
        if !quad.is_finite() {
            return None;
        }
        quad.fill.color = self.fill.tinted(params.blending.tint).color;
        match quad.fill.snap {
            Snap::None => {}
            Snap::Glyph => quad.snap(),
            Snap::Edges => {
                quad.weld(
                    params.local_to_pixels.transform_point2(self.origin + self.across + self.down),
                );
                // Rounding can overflow.
                return quad.is_finite().then_some(quad);
            }
        }
        Some(quad)
    }

    /// Moves an upright glyph, given in pixels, onto the pixel grid.
    #[inline]
    fn snap(&mut self) {
        // Off the half, where centred text often lands and rounding errors would tear a word apart.
        const ROUND_UP_FROM: f32 = 0.47;
        // No fraction survives being added to this. On x86, `round` is a call.
        const ROUNDER: f32 = (3 << 22) as f32;
        if self.across.y.abs() + self.down.x.abs() < 1e-3 {
            self.origin = self.origin + (0.5 - ROUND_UP_FROM) + ROUNDER - ROUNDER;
            // With a texel for each pixel there is nothing to blend, and nearest is the quicker way.
            let spare = vec2(self.across.x, self.down.y) - self.fill.source_rect().size();
            if spare.abs().element_sum() < 1e-3 {
                self.fill.sampling = Sampling::Nearest;
                self.trim_border();
            }
        }
    }

    /// A glyph's clear border is a third of its pixels, and is only there to be blended with.
    #[inline]
    fn trim_border(&mut self) {
        let [left, top, right, bottom] = self.fill.source;
        self.fill.source = [left + 1, top + 1, right - 1, bottom - 1];
        self.origin += 1.0;
        self.across.x -= 2.0;
        self.down.y -= 2.0;
    }

    /// Given in pixels, and with the corner that lies opposite its origin.
    #[inline(always)]
    fn weld(&mut self, far_corner: Vec2) {
        let fit = on_subpixel_grid;
        let diagonal = fit(far_corner) - fit(self.origin);
        let (level, upright) = (diagonal.with_y(0.0), diagonal.with_x(0.0));
        if self.across.y == 0.0 && self.down.x == 0.0 {
            (self.origin, self.across, self.down) = (fit(self.origin), level, upright);
        } else if self.across.x == 0.0 && self.down.y == 0.0 {
            (self.origin, self.across, self.down) = (fit(self.origin), upright, level);
        }
    }

    /// Its corners, in order around it.
    pub fn outline(&self) -> [Vec2; 4] {
        [Vec2::ZERO, self.across, self.across + self.down, self.down].map(|side| self.origin + side)
    }

    /// The same picture as two triangles.
    pub fn corners(&self) -> [Corner; 6] {
        let source = self.fill.source_rect();
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::ZERO, Vec2::ONE, Vec2::Y].map(|unit| Corner {
            position: self.origin + self.across * unit.x + self.down * unit.y,
            texel: source.min + source.size() * unit,
            fill: self.fill,
        })
    }
}

/// Coarse enough that a GPU adds a side to the origin without rounding.
#[inline(always)]
pub(super) fn on_subpixel_grid(pixels: Vec2) -> Vec2 {
    (pixels * 64.0).round() / 64.0
}
