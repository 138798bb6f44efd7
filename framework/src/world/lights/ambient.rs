use super::service::Lights;
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::Rect;
use crate::scene::{Context, Entity, Renderable};
use crate::sprite::Sprite;
use crate::{entity, inherit};

const USUAL_SOFTNESS: f32 = 4.0;

/// The light that is everywhere. It darkens the world to its colour, but for where [`Light`](crate::Light)s shine.
///
/// It works on all of the world that is drawn before it. It takes a z of [`Z`](Self::Z) unless it has one, so give a
/// flame or a label a higher one to keep it bright. Its alpha fades the whole effect, as for a dusk, and at 0 it costs
/// nothing. Of several in a scene, the oldest that is shown counts.
///
/// ```
/// # use footlight::{AmbientLight, Light, prelude::*};
/// fn nightfall(hero: EntityId, cx: &mut Context) {
///     let night = AmbientLight::new(Color::hex(0x202848)).with_alpha(0.0);
///     cx.add(night.with_animation(Tween::fade_to(1.0, 3.0)));
///     cx.add_to(hero, Light::point(180.0).with_tint(Color::hex(0xffd9a0)));
/// }
/// ```
#[derive(Debug)]
#[non_exhaustive]
#[doc(alias("CanvasModulate", "RayHandler", "darkness", "night"))]
pub struct AmbientLight {
    sprite: Sprite,
    /// What all is multiplied by where no light reaches.
    pub color: Color,
    /// How far the edges of shadows are blurred, in the world's units. The default is 4. Softer ones are quicker to draw.
    pub softness: f32,
}

impl AmbientLight {
    /// The z that it takes if it is added with none.
    pub const Z: i32 = 1_000;

    /// One of this colour.
    pub fn new(color: Color) -> Self {
        Self { sprite: Sprite::new(), color, softness: USUAL_SOFTNESS }
    }

    /// Sets the [`softness`](Self::softness) while building.
    #[must_use]
    pub fn with_softness(self, softness: f32) -> Self {
        Self { softness, ..self }
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for AmbientLight {
    fn on_attach(&mut self, cx: &mut Context) {
        let me = cx.me();
        if cx.z(me) == Some(0) {
            cx.set_z(me, Self::Z);
        }
        Lights::of(cx).ambients.insert(me);
    }

    fn on_detach(&mut self, cx: &mut Context) {
        let me = cx.me();
        cx.service_mut::<Lights>().map(|lights| lights.ambients.remove(&me));
    }
}

#[inherit]
impl Renderable for AmbientLight {
    fn render(&self, canvas: &mut Canvas) {
        canvas.darkness();
    }

    fn bounds(&self) -> Rect {
        Rect::EVERYTHING
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    const NIGHT: Color = Color::hex(0x404860);

    impl Inspect for AmbientLight {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|_| Ok(Self::new(NIGHT))), |ambient| {
                /// What all is multiplied by where no light reaches.
                param color: Color = NIGHT => ambient.color;
                /// How far the edges of shadows are blurred.
                param[usually(0.0..=32.0)] softness: f32 = USUAL_SOFTNESS => ambient.softness;
            })
            .entity()
        }
    }
}
