//! Lights, as passes. They are added up in a small picture, which is blurred and then multiplies what has been drawn.
//!
//! For normal maps a second picture adds up where the light comes from. Each of its channels holds how much comes from one
//! of three sides, so nothing is negative, and the back ends divide by their sum.

use std::sync::LazyLock;

use glam::{Affine2, UVec2, Vec2, Vec4, vec2};

use super::batch::{BatchTexture, Equation};
use super::passes::Picture;
use super::primitive::Fill;
use super::recording::largest_stretch;
use super::{Blending, Corner, DrawList, DrawParams, Quad, Sampling};
use crate::assets::{Image, Region};
use crate::color::Color;
use crate::geometry::Rect;

/// The sides that red, green and blue stand for. `shape.frag` has them too.
pub(crate) const SIDES: [Vec2; 3] =
    [vec2(1.0, 0.0), vec2(-0.5, 0.866_025_4), vec2(-0.5, -0.866_025_4)];
/// How far above the picture a light hangs, as a part of its radius.
const HEIGHT: f32 = 0.2;
const GLOW_SIDE: u32 = 128;
const MOST_SHRINK: f32 = 8.0;
const WIDEST_BLUR: f32 = 64.0;

static GLOW: LazyLock<Image> =
    LazyLock::new(|| glow(|brightness, _| Color::WHITE.with_alpha(brightness)));
static DIRECTIONS: LazyLock<Image> = LazyLock::new(|| {
    glow(|brightness, offset| {
        let to_light = -offset / offset.extend(HEIGHT).length();
        let [r, g, b] = SIDES.map(|side| brightness * (1.0 + to_light.dot(side)) / 2.0);
        Color::from_channels(Vec4::new(r, g, b, 1.0))
    })
});

/// A light's picture, from its brightness at each offset from its middle.
fn glow(color: impl Fn(f32, Vec2) -> Color) -> Image {
    Image::from_fn(GLOW_SIDE, GLOW_SIDE, |x, y| {
        let offset = (UVec2::new(x, y).as_vec2() + 0.5) / GLOW_SIDE as f32 * 2.0 - 1.0;
        color((1.0 - offset.length_squared()).max(0.0).powi(2), offset)
    })
}

/// What a light reaches, in the world.
pub(crate) struct Beam<'a> {
    pub center: Vec2,
    pub radius: f32,
    pub color: Color,
    /// Each makes a triangle with the centre.
    pub edges: &'a [[Vec2; 2]],
}

/// A trait, so that a game with no lights has none of their code.
pub(super) trait Lighting {
    /// Multiplies all that has been drawn by the light.
    fn darken(&self, params: &DrawParams, list: &mut DrawList);

    /// Shades what has just been drawn by its normal maps.
    fn emboss(&mut self, quads: &[Quad], params: &DrawParams, list: &mut DrawList);
}

struct Lights {
    ambient: Color,
    /// In pixels.
    blur: f32,
    shrink: f32,
    /// Of triangles: a pixel, its offset from the light in radii, and the light's colour.
    corners: Vec<(Vec2, Vec2, [u8; 4])>,
    directions: Option<Picture>,
}

impl DrawList {
    /// Sets the lights of the tree that is about to be drawn. `softness` is in the world's units.
    pub(crate) fn light<'a>(
        &mut self,
        ambient: Color,
        softness: f32,
        beams: impl Iterator<Item = Beam<'a>>,
    ) {
        let (to_pixels, mut corners) = (self.world_to_pixels, Vec::new());
        let scale = largest_stretch(&to_pixels);
        for Beam { center, radius, color, edges } in beams {
            let (middle, radius) = (to_pixels.transform_point2(center), radius * scale);
            let is_seen = Rect::centered(middle, Vec2::splat(2.0 * radius)).overlaps(self.window());
            let [r, g, b, _] = color.premultiplied();
            for edge in edges.iter().filter(|_| is_seen) {
                let [from, to] = edge.map(|end| to_pixels.transform_point2(end));
                let triangle = [middle, from, to]
                    .map(|pixel| (pixel, (pixel - middle) / radius, [r, g, b, 0]));
                if triangle.iter().all(|corner| (corner.0 + corner.1).is_finite()) {
                    corners.extend(triangle);
                }
            }
        }
        let blur = super::effect::finite(softness * scale).clamp(0.0, WIDEST_BLUR);
        let shrink = (blur / 1.25).clamp(1.0, MOST_SHRINK).log2().floor().exp2();
        self.lighting = Some(Box::new(Lights { ambient, blur, shrink, corners, directions: None }));
    }
}

impl Lights {
    /// Adds up a picture of each light over a colour.
    fn sum(
        &self,
        ground: Color,
        image: &Image,
        color: fn([u8; 4]) -> [u8; 4],
        list: &mut DrawList,
    ) -> Picture {
        let (area, spot) = (
            list.window(),
            list.atlas.image(image, Region::new(UVec2::ZERO, image.pixel_size()), 0),
        );
        let source = spot.region.as_rect();
        list.drawn_aside(area, self.shrink, |list| {
            list.batches.set_equation(Equation::Over);
            let whole =
                Rect { min: area.min / self.shrink, max: area.max / self.shrink }.grown(1.0);
            list.batches.push_quad(Quad::covering(
                whole,
                Fill::solid(ground.with_alpha(1.0).premultiplied()),
            ));
            let corners = self.corners.iter().map(|&(pixel, offset, own)| Corner {
                position: pixel / self.shrink,
                texel: source.center() + offset * source.size() / 2.0,
                fill: Fill::textured(spot.page, spot.region, Sampling::Linear, color(own)),
            });
            list.batches.push_corners(BatchTexture::Page(spot.page), corners);
        })
    }
}

impl Lighting for Lights {
    fn darken(&self, params: &DrawParams, list: &mut DrawList) {
        let sum = self.sum(self.ambient, &GLOW, |color| color, list);
        let light = list.blurred(sum, self.blur);
        let blending = Blending { equation: Equation::Multiply, ..params.blending };
        list.push_picture(&light, light.area.corners(), Affine2::IDENTITY, blending);
    }

    fn emboss(&mut self, quads: &[Quad], params: &DrawParams, list: &mut DrawList) {
        let directions = self.directions.take().unwrap_or_else(|| {
            let level = self.ambient.channels().truncate().max_element() / 2.0;
            let grey =
                |[r, g, b, _]: [u8; 4]| [r.max(g).max(b), r.max(g).max(b), r.max(g).max(b), 0];
            self.sum(Color::from_channels(Vec4::splat(level)), &DIRECTIONS, grey, list)
        });
        let Picture { pass, shrink, .. } = *self.directions.insert(directions);
        list.batches.set_equation(Equation::Multiply);
        for run in quads.chunk_by(|a, b| a.fill.page == b.fill.page) {
            let corners = run.iter().filter_map(|quad| quad.placed(params)).flat_map(|mut quad| {
                let way = (quad.across.normalize_or_zero() + 1.0) * 127.5 + 0.5;
                let is_plain = quad.across.perp_dot(quad.down) >= 0.0;
                quad.fill.color =
                    [way.x as u8, way.y as u8, 255 * u8::from(is_plain), quad.fill.color[3]];
                quad.corners()
            });
            let source = BatchTexture::Relief { page: run[0].fill.page, directions: pass, shrink };
            list.batches.push_corners(source, corners);
        }
    }
}
