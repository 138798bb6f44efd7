use footlight::Factory;
use footlight::prelude::*;

use super::dusk::{Dusk, Light};
use super::speech::Speech;
use super::villager::WalkOn;
use super::{Crate, Ember, Framing, Guide, Hero, Lantern, Steering, Villager, Wilds};
use crate::flourishes::Flash;
use crate::lizards::{Aggressive, Bite, Hungry, Lizard, LizardMind, Scared};
use crate::night::Tally;
use crate::powers::{
    Faction, HealthBar, Poison, Shield, StarExpired, StarPickup, StarPower, Toadstool,
};
use crate::res;

/// Knows all that the demo's maps, prefabs and world name, and all that a snapshot of a night can hold.
pub fn factory() -> Factory {
    Factory::new(res::all())
        .with_kind::<Aggressive>("Aggressive")
        .with_kind::<Bite>("Bite")
        .with_kind::<Crate>("Crate")
        .with_kind::<Dusk>("Dusk")
        .with_kind::<Ember>("Ember")
        .with_kind::<Faction>("Faction")
        .with_kind::<Flash>("Flash")
        .with_kind::<Guide>("Guide")
        .with_kind::<HealthBar>("HealthBar")
        .with_kind::<Hero>("Hero")
        .with_kind::<Lantern>("Lantern")
        .with_kind::<Light>("Light")
        .with_kind::<Lizard>("Lizard")
        .with_kind::<LizardMind>("LizardMind")
        .with_kind::<Poison>("Poison")
        .with_kind::<Scared>("Scared")
        .with_kind::<Shield>("Shield")
        .with_kind::<StarPickup>("StarPickup")
        .with_kind::<StarPower>("StarPower")
        .with_kind::<Tally>("Tally")
        .with_kind::<Toadstool>("Toadstool")
        .with_kind::<Villager>("Villager")
        .with_kind::<Wilds>("Wilds")
        .with_kind::<Delay<Hungry>>("BiteDelay")
        .with_kind::<Delay<StarExpired>>("StarDelay")
        .with_kind::<Delay<WalkOn>>("TalkDelay")
        .with_transient::<Framing>()
        .with_transient::<Speech>()
        .with_transient::<Steering>()
}
