use footlight::Inspect;
use footlight::prelude::*;

use crate::powers::Faction;

const SECONDS_BETWEEN_BITES: f32 = 1.0;

/// Hurts the enemies that its owner touches.
#[derive(Inspect)]
pub struct Bite {
    damage: f32,
}

/// The owner cannot bite while it has a `Delay` of this.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Hungry;

impl Component for Bite {
    fn on_collision(&mut self, collision: &Collision, _: &mut dyn Entity, cx: &mut Context) {
        let [mine, theirs] =
            [cx.me(), collision.other].map(|side| cx.component::<Faction>(side).copied());
        let touches_enemy =
            collision.phase != CollisionPhase::Exit && theirs.is_some() && mine != theirs;
        if touches_enemy
            && cx.try_attach(cx.me(), Delay::new(Hungry, SECONDS_BETWEEN_BITES)).is_ok()
        {
            cx.send(collision.other, Damage::new(self.damage).with_source(cx.me()));
        }
    }
}
