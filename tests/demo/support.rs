use emberfield::autopilot::{start, tap};
use emberfield::night::Tally;
use emberfield::screens::{Ending, Outcome};
use emberfield::world::{Crate, Hero};
use footlight::World;
use footlight::prelude::*;

/// The ground, what lies on it, the lights, and all that stands: each may fill the screen once.
pub const MOST_OVERDRAW: f32 = 4.0;

pub fn on_the_field(seed: u64) -> Harness {
    let mut game = start(emberfield::app().with_seed(seed));
    tap(&mut game, "play");
    game
}

pub fn hero(game: &Harness) -> Vec2 {
    game.scene().find::<Hero>("hero").unwrap().position()
}

pub fn put_hero(game: &mut Harness, position: Vec2) {
    game.with_context(|cx| cx.find_mut::<Hero>("hero").unwrap().set_position(position));
    game.advance(0.1);
}

pub fn counts(game: &Harness) -> [&str; 3] {
    ["embers", "lanterns", "score"]
        .map(|name| game.scene().find::<TextSprite>(name).unwrap().text())
}

pub fn area_and_time(game: &mut Harness) -> (String, String) {
    game.with_context(|cx| {
        let world = cx.shared::<World>();
        (world.area().unwrap().into(), world.time().to_string())
    })
}

pub fn crates(game: &Harness) -> Vec<Vec2> {
    game.scene().all::<Crate>().map(|(_, item)| item.position()).collect()
}

pub fn push_the_first_crate_east(game: &mut Harness) {
    put_hero(game, crates(game)[0] - vec2(24.0, 4.0));
    game.key_down(Key::Right);
    game.advance(1.5);
    game.key_up(Key::Right);
    game.advance(3.0);
}

pub fn tally(game: &mut Harness) -> Tally {
    game.with_context(|cx| *cx.shared())
}

pub fn outcome(game: &Harness) -> Option<Outcome> {
    game.screen::<Ending>().map(|ending| ending.outcome)
}
