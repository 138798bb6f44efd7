//! What stands and moves in the field, the village and the inn. The maps under assets/maps place it.

mod crates;
mod dusk;
mod ember;
mod facing;
mod framing;
mod guide;
mod hero;
mod kinds;
mod lantern;
mod mortality;
mod speech;
mod steering;
mod talk;
mod villager;
mod wilds;

pub use crates::Crate;
use dusk::Dusk;
pub use ember::Ember;
use footlight::prelude::*;
use footlight::{Ears, Factory, FollowCamera, Physics, World};
use framing::Framing;
use guide::Guide;
pub use guide::next_errand;
pub use hero::Hero;
pub use kinds::scripts;
pub use lantern::Lantern;
use steering::Steering;
pub use talk::story;
pub use villager::Villager;
use wilds::Wilds;

use crate::night::Tally;
use crate::res;
use crate::saved_game::SavedGame;

/// The area that has the embers, the lizards and the dark lanterns.
pub const FIELD: &str = "field";
const START: &str = "field/start";

/// Brings a saved world back, or begins a night with the hero in the field.
pub(crate) fn populate(
    saved: &SavedGame,
    factory: &Factory,
    cx: &mut Context,
) -> footlight::Result<()> {
    let (hour, minute) = saved.tally.night().begins;
    let mut world = World::new(res::WORLD_RON, factory.clone())?;
    world.skip_to(hour, minute);
    cx.set_shared(world);
    cx.story().restart()?;
    cx.set_shared(saved.tally);
    cx.add_service(Physics::new(Vec2::ZERO).with_meter(16.0));

    let hero = cx.add(Hero::new());
    cx.set_name(hero, "hero");
    cx.attach(hero, Ears::new());
    mortality::make_mortal(cx, hero, saved.health);
    cx.add(Dusk::new());
    cx.add(Guide::new());
    cx.add(Steering::new(hero));
    cx.add_drone(Wilds::new(hero, factory)?);
    cx.add_service(Framing);
    cx.add_service(FollowCamera::new(hero).with_smoothing(0.08).with_dead_zone(vec2(24.0, 16.0)));

    match saved.world.as_ref().map(|world| cx.restore_world(world, hero)) {
        Some(Ok(())) => return Ok(()),
        Some(Err(error)) => log::error!("{error}"),
        None => {}
    }
    cx.set_shared(Tally { lanterns_lit: 0, ..saved.tally });
    cx.enter_area(START, hero)
}
