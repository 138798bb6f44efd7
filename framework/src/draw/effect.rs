use glam::{Vec2, Vec3, Vec4};

use super::Shader;
use super::mask::Mask;
use crate::assets::Image;
use crate::color::Color;
use crate::geometry::{Rect, Shape};

/// In pixels.
const WIDEST_BLUR: f32 = 128.0;
const FURTHEST_REACH: f32 = 1_024.0;
const MOST_GHOSTS: u32 = 16;
/// Rec. 709's, as CSS has them.
const LUMA: Vec3 = Vec3::new(0.213, 0.715, 0.072);

/// A filter, for [`Renderable::set_effects`](crate::Renderable::set_effects) or
/// [`Scene::set_screen_effects`](crate::Scene::set_screen_effects).
///
/// An entity that has any is drawn to a texture with all below it. The effects work on that in their
/// order, and the result is drawn with the entity's alpha, tint and blend mode. That costs a pass or more
/// on the GPU in each frame, so put one effect on a parent rather than one on each of many children.
///
/// Lengths are in the entity's own units. They follow its scale, and not its rotation.
///
/// ```
/// # use footlight::prelude::*;
/// let sign = TextSprite::new("Inn").with_effect(Effect::shadow(vec2(2.0, 3.0), 1.5, Color::BLACK));
///
/// let flash = Tween::new(0.2, |target: &mut dyn Renderable, way| {
///     target.set_effects(&[Effect::tint(Color::WHITE.with_alpha(1.0 - way))]);
/// });
/// ```
///
/// The textures are reused from frame to frame, and an effect survives the loss of the GL context.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect(pub(super) EffectKind);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum EffectKind {
    Flatten,
    Matrix([Vec4; 3]),
    Blur(f32),
    Shadow { offset: Vec2, blur: f32, color: Color },
    Ghosting(Ghosting),
    Mask(Mask),
    Custom(Shader),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ghosting {
    pub copies: u32,
    pub seconds_apart: f64,
}

impl Effect {
    /// Changes nothing, but has a subtree fade as one picture, with no child showing through another.
    pub fn flatten() -> Self {
        Self(EffectKind::Flatten)
    }

    /// Paints over all that is drawn, as thickly as the colour's alpha says. Unlike an entity's tint, it can
    /// lighten.
    pub fn tint(color: Color) -> Self {
        let cover = color.a.clamp(0.0, 1.0);
        let (kept, [r, g, b]) =
            (1.0 - cover, [color.r, color.g, color.b].map(|channel| channel * cover));
        Self::color_matrix([[kept, 0.0, 0.0, r], [0.0, kept, 0.0, g], [0.0, 0.0, kept, b]])
    }

    /// Multiplies the saturation: 0 is grey, and 1 changes nothing.
    pub fn saturation(amount: f32) -> Self {
        Self::color_matrix(Vec3::AXES.map(|own| LUMA.lerp(own, amount).extend(0.0).to_array()))
    }

    /// Each row gives the new red, green or blue, as so much of the old red, green and blue, and a constant.
    /// Alpha is kept.
    pub fn color_matrix(rows: [[f32; 4]; 3]) -> Self {
        Self(EffectKind::Matrix(rows.map(|row| row.map(finite).into())))
    }

    /// A Gaussian blur of this standard deviation, up to 128 pixels.
    pub fn blur(deviation: f32) -> Self {
        Self(EffectKind::Blur(finite(deviation).max(0.0)))
    }

    /// Draws the silhouette beneath, moved and blurred. With no offset it is a glow.
    pub fn shadow(offset: Vec2, blur: f32, color: Color) -> Self {
        Self(EffectKind::Shadow { offset: offset.map(finite), blur: finite(blur).max(0.0), color })
    }

    /// Leaves up to 16 fading pictures of earlier moments behind what moves. On a whole screen they lie
    /// over it. Wherever it stands among the effects, it comes first.
    ///
    /// The copies leave out the effects of entities further down the tree.
    pub fn ghosting(copies: u32, seconds_apart: f32) -> Self {
        Self(EffectKind::Ghosting(Ghosting {
            copies: copies.min(MOST_GHOSTS),
            seconds_apart: finite(seconds_apart).max(1e-3).into(),
        }))
    }

    /// Keeps only what lies within a shape of the entity's local space, or within any of several, which
    /// [`Shape::pieces`] makes of a concave outline. Nothing outside can be touched.
    #[doc(alias("clipPath", "clip_children", "stencil"))]
    pub fn mask(shapes: impl Into<Vec<Shape>>) -> Self {
        Self(EffectKind::Mask(Mask::Shapes(shapes.into())))
    }

    /// Keeps what is drawn only as far as an image is opaque, which is stretched over a rectangle of the entity's local
    /// space. Nothing can be touched where it is clear.
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken.
    #[track_caller]
    pub fn image_mask(image: impl Into<Image>, area: Rect) -> Self {
        Self(EffectKind::Mask(Mask::Image(image.into(), area)))
    }

    /// Whether it is a mask that hides a point of local space.
    pub(crate) fn hides(&self, point: Vec2) -> bool {
        matches!(&self.0, EffectKind::Mask(mask) if !mask.admits(point))
    }

    /// Runs a game's own fragment shader.
    pub fn shader(shader: Shader) -> Self {
        Self(EffectKind::Custom(shader))
    }

    /// How many pixels it can spread by, at so many to a unit.
    pub(crate) fn reach(&self, scale: f32) -> f32 {
        let reach = match &self.0 {
            EffectKind::Flatten
            | EffectKind::Matrix(_)
            | EffectKind::Ghosting(_)
            | EffectKind::Mask(_) => 0.0,
            EffectKind::Blur(blur) => 3.0 * deviation(*blur, scale),
            EffectKind::Shadow { offset, blur, .. } => {
                offset.abs().max_element() * scale + 3.0 * deviation(*blur, scale)
            }
            EffectKind::Custom(shader) => shader.reach * scale,
        };
        reach.min(FURTHEST_REACH)
    }
}

/// In pixels.
pub(super) fn deviation(blur: f32, scale: f32) -> f32 {
    finite(blur * scale).min(WIDEST_BLUR)
}

pub(super) fn finite(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-1e9, 1e9) }
}

#[cfg(feature = "prefab")]
mod serde_form {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

    use super::{Color, Effect, EffectKind, Ghosting, Image, Mask, Rect, Shape, Vec2};

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Effect", deny_unknown_fields)]
    enum Form {
        Flatten,
        Tint(Color),
        Saturation(f32),
        Matrix([[f32; 4]; 3]),
        Blur(f32),
        Shadow { offset: Vec2, blur: f32, color: Color },
        Ghosting { copies: u32, seconds_apart: f32 },
        Mask(Vec<Shape>),
        ImageMask { image: Image, area: Rect },
    }

    /// As the function that makes it, such as `Blur(3)`. A shader cannot be written.
    impl Serialize for Effect {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            match self.0 {
                EffectKind::Flatten => Form::Flatten,
                EffectKind::Matrix(rows) => Form::Matrix(rows.map(Into::into)),
                EffectKind::Blur(deviation) => Form::Blur(deviation),
                EffectKind::Shadow { offset, blur, color } => Form::Shadow { offset, blur, color },
                EffectKind::Ghosting(Ghosting { copies, seconds_apart }) => {
                    Form::Ghosting { copies, seconds_apart: seconds_apart as f32 }
                }
                EffectKind::Mask(Mask::Shapes(ref shapes)) => Form::Mask(shapes.clone()),
                EffectKind::Mask(Mask::Image(ref image, area)) => {
                    Form::ImageMask { image: image.clone(), area }
                }
                EffectKind::Custom(_) => return Err(ser::Error::custom("a shader")),
            }
            .serialize(serializer)
        }
    }

    /// From the form that it is written in.
    impl<'de> Deserialize<'de> for Effect {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Ok(match Form::deserialize(deserializer)? {
                Form::Flatten => Self::flatten(),
                Form::Tint(color) => Self::tint(color),
                Form::Saturation(amount) => Self::saturation(amount),
                Form::Matrix(rows) => Self::color_matrix(rows),
                Form::Blur(deviation) => Self::blur(deviation),
                Form::Shadow { offset, blur, color } => Self::shadow(offset, blur, color),
                Form::Ghosting { copies, seconds_apart } => Self::ghosting(copies, seconds_apart),
                Form::Mask(shapes) => Self::mask(shapes),
                Form::ImageMask { image, area } => Self::image_mask(image, area),
            })
        }
    }
}
