//! What stands and moves in the field, the village and the inn. The maps under assets/maps place it.

mod crates;
mod dusk;
mod ember;
mod facing;
mod hero;
mod lantern;
mod mortality;
mod speech;
mod steering;
mod villager;

pub use crates::Crate;
use dusk::{Dusk, Light};
pub use ember::Ember;
use footlight::prelude::*;
use footlight::{Ears, Factory, FollowCamera, Physics, World};
pub use hero::Hero;
pub use lantern::Lantern;
use lantern::LanternParams;
use steering::Steering;
pub use villager::Villager;

use crate::lizards::{Bite, Lizard, LizardMind};
use crate::powers::{HealthBar, StarPickup, Toadstool};
use crate::res;
use crate::saved_game::SavedGame;

const START: &str = "field/start";

/// How the current game stands. It is shared, so that the ending can read it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    /// Embers that the hero carries.
    pub embers: u32,
    /// Lanterns that burn.
    pub lanterns_lit: u32,
    /// Points.
    pub score: u32,
}

/// Knows the kinds that the demo's maps, prefabs and world name.
pub fn factory() -> Factory {
    Factory::new(res::all())
        .with_entity("Crate", |()| Crate::new())
        .with_entity("Ember", |()| Ember::new())
        .with_entity("Lantern", |it: LanternParams| Lantern::new(it.lit))
        .with_entity("Villager", Villager::new)
        .with_component("Bite", |bite: Bite| bite)
        .with_component("HealthBar", |bar: HealthBar| bar)
        .with_component("Light", |light: Light| light)
        .with_component("Lizard", |()| Lizard)
        .with_component("StarPickup", |()| StarPickup)
        .with_component("Toadstool", |()| Toadstool)
        .with_drone("LizardMind", |()| LizardMind)
}

/// Brings a saved world back, or begins a new one with the hero in the field.
pub(crate) fn populate(saved: Option<&SavedGame>, cx: &mut Context) -> footlight::Result<()> {
    cx.add_service(Physics::new(Vec2::ZERO).with_meter(16.0));
    cx.set_shared(World::new(res::WORLD_RON, factory())?);
    let hero = cx.add(Hero::new());
    cx.set_name(hero, "hero");
    cx.attach(hero, Ears);
    mortality::make_mortal(cx, hero, saved.map(|it| it.health));
    cx.add(Dusk::new());
    cx.add(Steering::new(hero));
    cx.add_service(FollowCamera::new(hero).with_smoothing(0.08).with_dead_zone(vec2(24.0, 16.0)));
    match saved.map(|it| cx.restore_world(&it.world, hero)) {
        Some(Ok(())) => return Ok(()),
        Some(Err(error)) => log::error!("{error}"),
        None => {}
    }
    cx.enter_area(START, hero)
}
