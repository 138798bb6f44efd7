use footlight::prelude::*;
use footlight::{Body, Inspect, Playback};

use crate::{res, style};

/// What stands on the ground, from the middle of the front edge.
const FOOT: Rect = Rect::new(-7.0, -11.0, 14.0, 10.0);
const GROUND_DRAG: f32 = 9.0;
const LEAST_KNOCK: f32 = 8.0;

/// A box that the hero can push about, and into others. It stays where it is left.
#[derive(Inspect)]
#[inspect(new = Self::new())]
pub struct Crate {
    #[inspect(base)]
    sprite: ImageSprite,
}

impl Crate {
    fn new() -> Self {
        Self { sprite: style::pixel_art(res::maps::props::CRATE_PNG).with_anchor(Anchor::BOTTOM) }
    }
}

#[entity(extends(sprite: ImageSprite), implements(Collidable))]
impl Entity for Crate {
    fn on_attach(&mut self, cx: &mut Context) {
        let me = cx.me();
        if let Some(place) = cx.recall(me, "place") {
            self.set_position(place);
        }
        cx.attach(me, Body::dynamic(Shape::rect(FOOT)).with_damping(GROUND_DRAG, 0.0).upright());
        // The hero slides along solids, which a dynamic body is not.
        cx.attach(me, Collider::new(Shape::rect(FOOT)).with_mask(0).solid());
    }

    /// A push or a collision wakes it.
    fn update(&mut self, cx: &mut Context) -> Activity {
        cx.remember(cx.me(), "place", self.position());
        let is_at_rest = cx.component::<Body>(cx.me()).is_none_or(Body::is_asleep);
        if is_at_rest { Activity::Asleep } else { Activity::Awake }
    }
}

impl Collidable for Crate {
    fn on_collision(&mut self, hit: &Collision, cx: &mut Context) {
        if hit.phase == CollisionPhase::Enter && hit.impulse > LEAST_KNOCK {
            cx.play_at(self.position(), Playback::new(res::sounds::KNOCK_WAV).with_volume(0.6));
        }
    }
}
