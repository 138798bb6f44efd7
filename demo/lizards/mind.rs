use footlight::Inspect;
use footlight::prelude::*;

use super::{Aggressive, Mood, Scared};
use crate::night::Tally;
use crate::powers::StarPower;
use crate::world::Lantern;

/// Drives a lizard by its [`Mood`], which it swaps while the hero has the star or stands by a lit lantern.
#[derive(Inspect)]
pub struct LizardMind;

impl Drone for LizardMind {
    fn fixed_update(&mut self, me: DroneId, cx: &mut Context) {
        let (Some(lizard), Some(hero)) = (me.linked(), cx.named("hero")) else { return };
        let (Some(from), Some(to)) = (cx.world_position(lizard), cx.world_position(hero)) else {
            return;
        };
        let is_afraid = cx.has_component::<StarPower>(hero)
            || cx.all::<Lantern>().any(|(_, lantern)| lantern.shelters(to));
        if is_afraid && !cx.has_component::<Scared>(lizard) {
            cx.swap_component::<dyn Mood>(lizard, Scared);
        } else if !is_afraid && !cx.has_component::<Aggressive>(lizard) {
            cx.swap_component::<dyn Mood>(lizard, Aggressive);
        }

        let (mood, night) = (cx.component::<dyn Mood>(lizard), cx.shared::<Tally>().night());
        let urge = mood.map_or(Vec2::ZERO, |mood| mood.urge(to - from, night));
        let motion = cx[lizard].expect::<dyn Moving>().motion_mut();
        motion.steer(urge);
        let faces_left = motion.heading().x < 0.0;
        cx[lizard].expect::<ImageSprite>().set_flip_x(faces_left);
    }
}
