use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2};

use super::tessellate::Tessellation;
use crate::assets::Image;
use crate::color::Color;
use crate::draw::{Filter, Mesh, Vertex};
use crate::keyframes::Keyframes;

/// The side of a gradient's image. It is odd, so that a radial one has a texel at its very centre.
const TEXELS: u32 = 257;

/// A colour or a gradient, for a [`ShapeSprite`](crate::ShapeSprite). A [`Color`] converts into one.
///
/// A gradient has stops, each a place from 0 to 1 and a colour, and goes on in its first and last colours.
/// It is made into a small image, which its clones share.
///
/// ```
/// # use footlight::prelude::*;
/// let gold = Color::hex(0xffcc33);
/// let glow = Paint::radial(Vec2::ZERO, 40.0, [(0.0, gold), (1.0, gold.with_alpha(0.0))]);
/// let halo = ShapeSprite::circle(40.0).with_fill(glow);
/// let coin = ShapeSprite::circle(8.0).with_fill(gold);
/// ```
///
/// A gradient's image is 257 texels across, so a hard stop looks soft on a large shape.
#[derive(Clone, Debug)]
pub struct Paint {
    color: Color,
    /// With the matrix from local space to its place on the image.
    gradient: Option<(Image, Affine2)>,
    /// What the gradient was made from.
    #[cfg_attr(not(feature = "prefab"), expect(dead_code))]
    recipe: Option<Arc<Gradient>>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Gradient {
    Linear { from: Vec2, to: Vec2, stops: Vec<(f32, Color)> },
    Radial { center: Vec2, radius: f32, stops: Vec<(f32, Color)> },
}

impl From<Gradient> for Paint {
    fn from(recipe: Gradient) -> Self {
        let (Gradient::Linear { stops, .. } | Gradient::Radial { stops, .. }) = &recipe;
        let stops = Keyframes::new(stops.iter().copied());
        let gradient = match recipe {
            Gradient::Linear { from, to, .. } => {
                let way = (to - from) / from.distance_squared(to).max(1e-12);
                let to_unit = Affine2::from_mat2(Mat2::from_cols(way, Vec2::ZERO).transpose())
                    * Affine2::from_translation(-from);
                Self::gradient(1, to_unit, |unit| stops.color_at(unit.x))
            }
            Gradient::Radial { center, radius, .. } => {
                let scale = 0.5 / radius.max(1e-6);
                let to_unit = Affine2::from_scale_angle_translation(
                    Vec2::splat(scale),
                    0.0,
                    0.5 - center * scale,
                );
                Self::gradient(TEXELS, to_unit, |unit| stops.color_at((2.0 * unit - 1.0).length()))
            }
        };
        Self { color: Color::WHITE, gradient: Some(gradient), recipe: Some(Arc::new(recipe)) }
    }
}

impl Paint {
    /// A gradient from one point of local space to another.
    pub fn linear(from: Vec2, to: Vec2, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        Gradient::Linear { from, to, stops: stops.into_iter().collect() }.into()
    }

    /// A gradient outwards from a point of local space.
    pub fn radial(
        center: Vec2,
        radius: f32,
        stops: impl IntoIterator<Item = (f32, Color)>,
    ) -> Self {
        Gradient::Radial { center, radius, stops: stops.into_iter().collect() }.into()
    }

    fn gradient(rows: u32, to_unit: Affine2, color_at: impl Fn(Vec2) -> Color) -> (Image, Affine2) {
        // The unit square runs between the centres of the outer texels.
        let last = (TEXELS - 1) as f32;
        let image =
            Image::from_fn(TEXELS, rows, |x, y| color_at(Vec2::new(x as f32, y as f32) / last));
        let [scale, margin] = [last, 0.5].map(|texels| Vec2::splat(texels / TEXELS as f32));
        (image, Affine2::from_scale_angle_translation(scale, 0.0, margin) * to_unit)
    }

    #[cfg(feature = "prefab")]
    pub(super) fn plain(&self) -> Option<Color> {
        self.recipe.is_none().then_some(self.color)
    }

    #[cfg(feature = "prefab")]
    pub(super) fn recipe(&self) -> Option<Gradient> {
        self.recipe.as_deref().cloned()
    }

    pub(super) fn mesh(&self, Tessellation { points, triangles }: Tessellation) -> Mesh {
        let to_image = self.gradient.as_ref().map_or(Affine2::ZERO, |(_, matrix)| *matrix);
        let vertices = points.into_iter().map(|(point, coverage)| {
            Vertex::new(point, self.color.with_alpha(self.color.a * coverage))
                .with_uv(to_image.transform_point2(point))
        });
        self.gradient.iter().fold(Mesh::new(vertices, triangles), |mesh, (image, _)| {
            mesh.with_image(image, Filter::Linear)
        })
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self { color, gradient: None, recipe: None }
    }
}
