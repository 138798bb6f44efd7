use footlight::Inspect;
use footlight::prelude::*;

use crate::flourishes;

const SECONDS: f32 = 5.0;
const CENTER: Vec2 = vec2(0.0, -10.0);
const RADIUS: f32 = 14.0;

/// For a few seconds nothing hurts its owner, and nothing that touches the owner lives.
#[derive(Default, Inspect)]
pub struct StarPower {
    /// Made in `on_attach`.
    #[inspect(state)]
    glitter: Option<EntityId>,
}

/// The event that ends [`StarPower`].
#[derive(serde::Serialize, serde::Deserialize)]
pub struct StarExpired;

impl Component for StarPower {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.listen(cx, 100, |_, _: &mut Damage, _, _| Propagation::Stop);
        self.listen(cx, 10, |_, collision: &mut Collision, _, cx| {
            if collision.phase != CollisionPhase::Exit {
                cx.send(collision.other, Kill::new().with_source(cx.me()));
            }
        });
        self.listen(cx, 0, |_, StarExpired, _, cx| {
            cx.detach_self();
        });
        cx.swap_component::<Delay<StarExpired>>(cx.me(), Delay::new(StarExpired, SECONDS));
        self.glitter = Some(cx.add_to(cx.me(), flourishes::glitter(RADIUS).at(CENTER)).id());
    }

    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        if let Some(glitter) = self.glitter {
            cx.remove(glitter);
        }
    }
}

/// Gives [`StarPower`] to the first that touches its owner, which then goes.
#[derive(Inspect)]
pub struct StarPickup;

impl Component for StarPickup {
    fn on_collision(&mut self, collision: &Collision, _: &mut dyn Entity, cx: &mut Context) {
        // A second star starts the time afresh.
        cx.swap_component::<StarPower>(collision.other, StarPower::default());
        cx.remove(cx.me());
    }
}
