use glam::Vec2;

use crate::geometry::invert;
use crate::scene::{Component, Context, Entity, EntityId, Service};

/// A component that makes its owner seem further off or nearer, by scrolling it at another rate than
/// the world.
///
/// It moves the owner, which must be [`Transformable`](crate::Transformable), once the camera has moved
/// in each frame.
///
/// ```
/// # use footlight::{Parallax, prelude::*};
/// let mut scene = Scene::new();
/// let hills = scene.add(Sprite::new());
/// scene.attach(hills, Parallax::new(vec2(0.25, 1.0)));
/// scene.camera_mut().position = vec2(400.0, 90.0);
/// scene.advance(0.1);
/// assert_eq!(scene[hills].position(), vec2(300.0, 0.0));
/// ```
#[derive(Clone, Debug)]
#[doc(alias("ParallaxLayer", "ParallaxBackground"))]
pub struct Parallax {
    factor: Vec2,
    origin: Vec2,
    /// Where the owner would be without it, and where it was last put.
    places: Option<(Vec2, Vec2)>,
}

impl Parallax {
    /// At a `factor` of 1 it scrolls with the world, and at 0 it stands still on the screen.
    pub fn new(factor: Vec2) -> Self {
        Self { factor, origin: Vec2::ZERO, places: None }
    }

    /// Sets the point of the parent's space at which the camera sees the owner in its own place.
    #[must_use]
    pub fn with_origin(self, origin: Vec2) -> Self {
        Self { origin, ..self }
    }

    fn scroll(entity: EntityId, cx: &mut Context) -> Option<()> {
        let camera =
            invert(cx.drawn_transform(cx.parent(entity)?)?)?.transform_point2(cx.camera().position);
        let (position, this) =
            (cx.get(entity)?.as_transformable()?.position(), cx.component::<Self>(entity)?);
        // The game may have moved it too.
        let home = this.places.map_or(position, |(home, last)| home + (position - last));
        let wanted = home + (camera - this.origin) * (1.0 - this.factor);
        if wanted != position && wanted.is_finite() {
            cx.component_mut::<Self>(entity)?.places = Some((home, wanted));
            cx[entity].as_transformable_mut()?.set_position(wanted);
        }
        Some(())
    }
}

impl Component for Parallax {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        let me = cx.me();
        match cx.service_mut() {
            Some(Scroller(owners)) => owners.push(me),
            None => cx.install(|cx| cx.add_service(Scroller(vec![me]))),
        }
    }

    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        let me = cx.me();
        if let Some(Scroller(owners)) = cx.service_mut() {
            owners.retain(|owner| *owner != me);
        }
    }
}

struct Scroller(Vec<EntityId>);

impl Service for Scroller {
    fn late_update(&mut self, cx: &mut Context) {
        self.0.iter().for_each(|entity| _ = Parallax::scroll(*entity, cx));
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields, needs_a_place};

    impl Inspect for Parallax {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|arguments| arguments.take("factor").map(Self::new)), |parallax| {
                /// At 1 it scrolls with the world, and at 0 it stands still on the screen.
                param factor: Vec2 => parallax.factor;
                /// The point at which the camera sees the owner in its own place.
                param origin: Vec2 = Vec2::ZERO => parallax.origin;
                /// Where the owner would be without it, and where it was last put.
                state places: Option<(Vec2, Vec2)> => parallax.places;
            })
            .fits(needs_a_place)
            .component()
        }
    }
}
