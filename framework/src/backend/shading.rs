//! How the CPU reads a texture. It mirrors `gl/shape.frag`, step for step.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles, vec2};

use crate::assets::Bitmap;
use crate::draw::{SIDES, Sampling, Shading};
use crate::geometry::Rect;

/// Keeps a pixel centre that lies exactly between two texels from falling either way by chance.
const NEAREST_BIAS: f32 = 1.0 / 256.0;

pub(super) struct Reader<'a> {
    texture: &'a Bitmap,
    matrix: Option<[Vec4; 3]>,
    /// A blur's offsets and weights.
    taps: Vec<(Vec2, f32)>,
    /// For a texture of normal maps.
    directions: Option<Directions<'a>>,
}

/// Where the light comes from.
pub(super) struct Directions<'a> {
    pub texture: &'a Bitmap,
    /// In texels.
    pub corner: Vec2,
    pub shrink: f32,
}

impl<'a> Reader<'a> {
    pub fn new(texture: &'a Bitmap, shading: Option<&Shading>) -> Self {
        let plain = Self { texture, matrix: None, taps: Vec::new(), directions: None };
        match shading {
            None | Some(Shading::Custom { .. }) => plain,
            Some(&Shading::Matrix(rows)) => Self { matrix: Some(rows), ..plain },
            Some(&Shading::Blur { axis, deviation }) => {
                let reach = (3.0 * deviation).ceil().min(Shading::BLUR_TAPS as f32) as i32;
                let taps = (-reach..=reach).map(|tap| {
                    (axis * tap as f32, (-0.5 * (tap as f32 / deviation).powi(2)).exp())
                });
                let total: f32 = taps.clone().map(|tap| tap.1).sum();
                Self {
                    taps: taps.map(|(offset, weight)| (offset, weight / total)).collect(),
                    ..plain
                }
            }
        }
    }

    pub fn under(self, directions: Directions<'a>) -> Self {
        Self { directions: Some(directions), ..self }
    }

    /// What is drawn at a pixel, from what has been read and the corners' colour.
    #[inline]
    pub fn shade(&self, texel: Vec4, color: Vec4, pixel: Vec2) -> Vec4 {
        let Some(Directions { texture, corner, shrink }) = self.directions else {
            return texel * color;
        };
        let centres = Rect::from_corners(Vec2::ZERO, texture.size.as_vec2()).grown(-0.5);
        let light =
            sample(texture, pixel / shrink - corner, centres, Sampling::Linear).xyz() / 255.0;
        let lean = SIDES[0] * light.x + SIDES[1] * light.y + SIDES[2] * light.z;
        let to_light = 2.0 * lean / (light.element_sum() + 0.01);
        let (normal, across) =
            (vec2(2.0 * texel.x - texel.w, texel.w - 2.0 * texel.y), 2.0 * color.xy() - 1.0);
        let facing = across * normal.x + across.perp() * (2.0 * color.z - 1.0) * normal.y;
        let gain = (color.w * facing.dot(to_light)).clamp(-255.0, 255.0);
        Vec3::splat(gain.max(0.0)).extend((-gain).max(0.0))
    }

    /// From 0 to 255. `centres` spans the centres of the texels that may be read.
    #[inline]
    pub fn read(&self, texel: Vec2, centres: Rect, sampling: Sampling) -> Vec4 {
        if !self.taps.is_empty() {
            return self
                .taps
                .iter()
                .map(|(offset, weight)| {
                    sample(self.texture, texel + offset, centres, sampling) * weight
                })
                .sum();
        }
        let color = sample(self.texture, texel, centres, sampling);
        self.matrix.map_or(color, |[r, g, b]| {
            Vec4::new(r.dot(color), g.dot(color), b.dot(color), color.w)
                .clamp(Vec4::ZERO, Vec4::splat(color.max_element()))
        })
    }
}

#[inline]
fn sample(texture: &Bitmap, texel: Vec2, centres: Rect, sampling: Sampling) -> Vec4 {
    let texel = texel.max(centres.min).min(centres.max);
    if sampling == Sampling::Nearest {
        return channels(texture.at((texel + NEAREST_BIAS).as_uvec2()));
    }
    let first = (texel - 0.5).as_uvec2();
    let second = (first + 1).min(centres.max.as_uvec2());
    let mix = texel - 0.5 - first.as_vec2();
    let row = |y| {
        channels(texture.at(first.with_y(y))).lerp(channels(texture.at(second.with_y(y))), mix.x)
    };
    row(first.y).lerp(row(second.y), mix.y)
}

#[inline]
pub(super) fn channels([r, g, b, a]: [u8; 4]) -> Vec4 {
    Vec4::new(r.into(), g.into(), b.into(), a.into())
}
