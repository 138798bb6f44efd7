use footlight::PointerId;
use footlight::prelude::*;

use super::Hero;

/// Sends the hero to a tap, or after a held finger. It has no look, only a hit shape.
pub struct Steering {
    hero: Handle<Hero>,
    /// The latest finger to go down, and where it is on screen.
    finger: Option<(PointerId, Vec2)>,
}

impl Steering {
    pub fn new(hero: Handle<Hero>) -> Self {
        Self { hero, finger: None }
    }
}

#[entity(implements(Touchable))]
impl Entity for Steering {
    fn update(&mut self, cx: &mut Context) -> Activity {
        let Some((_, place)) = self.finger else { return Activity::Asleep };
        // The world slides under a finger that holds still.
        let destination = cx.screen_to_world(place);
        cx[self.hero].walk_to(destination);
        Activity::Awake
    }
}

impl Touchable for Steering {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        let is_steering = self.finger.is_some_and(|(finger, _)| finger == touch.pointer());
        if touch.phase() == TouchPhase::Down || is_steering {
            let is_held = matches!(touch.phase(), TouchPhase::Down | TouchPhase::Move);
            self.finger = is_held.then_some((touch.pointer(), touch.screen_position()));
            if is_held {
                cx[self.hero].walk_to(touch.world_position());
            }
        }
        Propagation::Stop
    }

    fn hit_shape(&self) -> HitShape {
        HitShape::Everywhere
    }
}
