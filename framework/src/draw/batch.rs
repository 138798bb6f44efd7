//! What a back end is asked to do: batches of shapes, in passes.

use std::ops::Range;

use glam::{Affine2, UVec2, Vec2, Vec4};

use super::{Primitive, Shader};
use crate::assets::Region;
use crate::geometry::Rect;

/// How an entity's colours are combined with those already drawn beneath it.
///
/// ```
/// # use footlight::prelude::*;
/// let disc = ShapeSprite::circle(24.0).with_fill(Color::hex(0xff8020));
/// let glow = disc.with_blend_mode(BlendMode::Add);
/// assert_eq!(glow.appearance().blend_mode, BlendMode::Add);
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[non_exhaustive]
pub enum BlendMode {
    /// It covers it. An entity that has this takes its parent's mode.
    #[default]
    Normal,
    /// The two are added, as light is. It shares a draw call with `Normal`.
    Add,
    /// The two are multiplied, which only darkens.
    Multiply,
    /// Their complements are multiplied, which only lightens.
    Screen,
}

impl BlendMode {
    #[inline]
    pub(crate) fn equation(self) -> Equation {
        match self {
            Self::Normal | Self::Add => Equation::Over,
            Self::Multiply => Equation::Multiply,
            Self::Screen => Equation::Screen,
        }
    }
}

/// The sums that a back end knows. With premultiplied colour, adding is covering with an alpha of 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Equation {
    Over,
    Multiply,
    Screen,
    /// What is drawn replaces what is there, as far as that is opaque.
    Within,
}

/// A premultiplied tint, and how to blend with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blending {
    pub tint: [u8; 4],
    pub equation: Equation,
}

impl Blending {
    pub const PLAIN: Self = Self { tint: [255; 4], equation: Equation::Over };

    #[inline]
    pub fn new(color: crate::color::Color, mode: BlendMode) -> Self {
        let [r, g, b, a] = color.premultiplied();
        Self {
            tint: [r, g, b, if mode == BlendMode::Add { 0 } else { a }],
            equation: mode.equation(),
        }
    }
}

/// Neighbours in drawing order that one draw call can serve.
#[derive(Clone, PartialEq)]
pub(crate) struct Batch {
    pub primitive: Primitive,
    /// Into the list's quads, corners, stamps or retained runs. Of the last two, a batch has one.
    pub range: Range<usize>,
    pub source: BatchTexture,
    pub equation: Equation,
    /// In whole pixels.
    pub clip: Rect,
    /// Whether none of its quads needs any sampling but the nearest.
    pub is_nearest: bool,
    /// Whether any of its quads is a tile.
    pub has_tiles: bool,
}

/// The texture that a batch reads.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BatchTexture {
    None,
    Page(u16),
    /// What an earlier pass drew, through one of the list's shadings or as it is.
    Pass {
        pass: usize,
        shading: Option<usize>,
    },
    /// A page of normal maps, under the light whose directions a pass has drawn at so many pixels to a texel. Each corner's
    /// colour is no tint: it has the way that the map's x runs, whether it is mirrored, and how much it counts.
    Relief {
        page: u16,
        directions: usize,
        shrink: f32,
    },
}

/// What is done to a texture as it is read.
#[derive(Clone, PartialEq)]
pub(crate) enum Shading {
    /// Each row gives red, green or blue from a premultiplied colour.
    Matrix([Vec4; 3]),
    /// Along one axis, in texels.
    Blur {
        axis: Vec2,
        deviation: f32,
    },
    Custom {
        shader: Shader,
        texels_to_local: Affine2,
    },
}

impl Shading {
    /// To each side, which covers three deviations of the widest blur that a pass is given.
    pub const BLUR_TAPS: u32 = 12;
}

/// Batches that are drawn into a texture, before the window's.
#[derive(Clone, PartialEq)]
pub(crate) struct Pass {
    /// The whole pixels that the texture stands for.
    pub area: Rect,
    /// Premultiplied. The texture is cleared to it.
    pub background: [u8; 4],
    /// Into the list's offscreen batches.
    pub batches: Range<usize>,
    /// The pass after which its texture is free, unless the window reads it.
    pub last_reader: Option<usize>,
    /// The pass with the shapes that this is a picture of, if those lie where the picture does.
    pub(super) original: Option<usize>,
}

impl Pass {
    pub fn size(&self) -> UVec2 {
        self.area.size().as_uvec2()
    }
}

impl Batch {
    pub(super) const FIRST: Self = Self {
        primitive: Primitive::Quads,
        range: 0..0,
        source: BatchTexture::None,
        equation: Equation::Over,
        clip: Rect::EVERYTHING,
        is_nearest: true,
        has_tiles: false,
    };

    /// The pixels that it may change, of a target that stands for `area`, out of those that are `allowed`.
    pub fn scissor(&self, area: Rect, allowed: Rect) -> Region {
        let Rect { min, max } = self.clip.intersection(allowed).moved_by(-area.min);
        Region {
            min: min.min(area.size()).as_uvec2(),
            max: max.max(min).min(area.size()).as_uvec2(),
        }
    }
}
