//! The parts that assets/prefabs/lizard.ron puts together.

mod bite;
mod mind;
mod mood;

pub use bite::Bite;
pub(crate) use bite::Hungry;
use footlight::Inspect;
use footlight::prelude::*;
pub use mind::LizardMind;
pub use mood::{Aggressive, Mood, Scared};

use crate::night::Tally;
use crate::powers::Faction;
use crate::{flourishes, res};

const POINTS: u32 = 25;

/// Marks a lizard, which goes up in sparks when it dies.
#[derive(Inspect)]
pub struct Lizard;

impl Component for Lizard {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        cx.attach(cx.me(), Faction::Lizards);
        self.listen(cx, 0, |_, _: &mut Died, owner, cx| {
            cx.shared_mut::<Tally>().score += POINTS;
            let place = owner.expect::<dyn Transformable>().position();
            flourishes::burst(cx, place, 16);
            cx.play_at(place, res::sounds::POOF_WAV);
            cx.remove(cx.me());
        });
    }
}
