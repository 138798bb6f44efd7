use std::f32::consts::TAU;

use super::service::Lights;
use crate::entity;
use crate::scene::{Context, Entity};
use crate::sprite::Sprite;

/// A [`Sprite`] that shines into the darkness of the scene's [`AmbientLight`](crate::AmbientLight).
///
/// Its tint is its colour, its alpha its strength, and its scale stretches its radius, so tweens can make it flicker. At
/// a part `d` of its radius it has the strength (1 − d²)². Lights add up, to the picture's own colours at most.
///
/// Solid colliders, tiles and fixed or kinematic bodies cast shadows, except one that the light is inside. Those are worked
/// out again only when the light or a solid within its reach has changed. An [image with a normal
/// map](crate::Image::with_normal_map) is brighter where it faces the light.
///
/// ```
/// # use footlight::{Light, prelude::*};
/// let torch = Light::cone(260.0, 0.9).with_tint(Color::hex(0xfff2cc));
/// let glow = Light::point(40.0).with_shadow_mask(0).with_animation(Tween::fade_to(0.5, 0.4).yoyo().forever());
/// ```
#[derive(Debug)]
#[non_exhaustive]
#[doc(alias("PointLight2D", "Light2D", "PointLight", "ConeLight", "spotlight", "shadow"))]
pub struct Light {
    sprite: Sprite,
    /// How far it reaches.
    pub radius: f32,
    /// The whole angle that it shines over, about its own x axis. A full turn makes a point light.
    pub angle: f32,
    /// The layers whose solids cast shadows. The default is all, and 0 is for no shadows.
    pub shadow_mask: u32,
}

impl Light {
    /// One that shines all round.
    pub fn point(radius: f32) -> Self {
        Self::cone(radius, TAU)
    }

    /// One that shines to the right over an angle, until it is turned.
    pub fn cone(radius: f32, angle: f32) -> Self {
        Self { sprite: Sprite::new(), radius, angle, shadow_mask: u32::MAX }
    }

    /// Sets the [`shadow_mask`](Self::shadow_mask) while building.
    #[must_use]
    pub fn with_shadow_mask(self, shadow_mask: u32) -> Self {
        Self { shadow_mask, ..self }
    }
}

#[entity(extends(sprite: Sprite))]
impl Entity for Light {
    fn on_attach(&mut self, cx: &mut Context) {
        Lights::of(cx);
        cx.watch::<Lights>(cx.me());
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    const USUAL_RADIUS: f32 = 120.0;

    impl Inspect for Light {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|_| Ok(Self::point(USUAL_RADIUS))), |light| {
                /// How far it reaches.
                param[usually(0.0..=1_000.0)] radius: f32 = USUAL_RADIUS => light.radius;
                /// The whole angle that it shines over, in radians.
                param[usually(0.0..=TAU)] angle: f32 = TAU => light.angle;
                /// The layers whose solids cast shadows.
                param shadow_mask: u32 = u32::MAX => light.shadow_mask;
            })
            .entity()
        }
    }
}
