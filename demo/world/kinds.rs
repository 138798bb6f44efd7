use footlight::prelude::*;
use footlight::{Document, Factory};
use footlight_lua::Scripts;

use super::dusk::Dusk;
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

const SECONDS_OF_READING: f32 = 3.0;

/// The classes in assets/scripts, and what they can ask of the game.
pub fn scripts() -> footlight::Result<Scripts> {
    let say = |(speaker, name, words): (EntityId, String, String), cx: &mut Context| {
        if let Some(earlier) = cx.named(Speech::NAME) {
            cx.remove(earlier);
        }
        Speech::add(cx, speaker, &name, &words, SECONDS_OF_READING);
    };
    Ok(Scripts::load(factory())?.with_function("say", say))
}

/// Knows all that the demo's maps, prefabs and world name, and all that a snapshot of a night can hold.
fn factory() -> Factory {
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
        .with_migration(2, make_lights_entities)
}

/// In version 1 of a night's snapshot, `Light` was a component that the dusk drew.
fn make_lights_entities(old: &mut Document) {
    let radius = old.get::<f32>("Light.radius");
    old.retain(|part| part.kind() != "Light");
    let outdated: &[&str] = match (old.kind(), radius) {
        ("Dusk", _) => &["darkness", "lights"],
        ("Lantern", _) => &["brightness"],
        ("ImageSprite", Ok(radius))
            if old.get::<String>("image").is_ok_and(|image| image == "glow.png") =>
        {
            old.set_kind("Light");
            old.set("radius", radius);
            &["image", "scale", "alpha", "blend_mode"]
        }
        _ => &[],
    };
    outdated.iter().for_each(|field| _ = old.remove(field));
}
