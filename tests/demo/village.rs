//! The villagers, and going from area to area.

use emberfield::autopilot::light;
use emberfield::lizards::Lizard;
use emberfield::powers::Shield;
use emberfield::world::{Ember, Lantern, Villager};
use footlight::GoalUnreachable;
use footlight::prelude::*;

use crate::support::*;

#[test]
fn the_hero_follows_a_villager_from_the_field_to_supper() {
    let mut game = on_the_field(0);
    // Dawdling among lizards is otherwise the end of a game.
    game.with_context(|cx| {
        cx.swap_component::<Shield>(cx.named("hero").unwrap(), Shield::new(1e6, 1e6))
    });
    game.advance(28.5);
    assert_eq!(game.scene().find::<TextSprite>("clock").unwrap().text(), "17:59");
    let (mut areas, mut trail) = (vec![area_and_time(&mut game).0], Vec::new());
    for frame in 0..60 * 40 {
        // In her footsteps, which lead round the walls and into each door.
        trail.extend(game.scene().find::<Villager>("Ada").map(|ada| ada.position()));
        let here = hero(&game);
        let reached = trail.iter().rposition(|step| step.distance(here) < 4.0);
        trail.drain(..reached.unwrap_or(0));
        let is_ahead = trail.len() > 45 || game.scene().named("Ada").is_none();
        match trail.get(8).or(trail.last()).filter(|_| is_ahead) {
            Some(step) => game.tap(game.scene().world_to_screen(*step)),
            None => game.advance(1.0 / 60.0),
        }
        let area = area_and_time(&mut game).0;
        if areas.last() != Some(&area) {
            trail.clear();
            areas.push(area);
        }
        if areas.len() == 3 {
            assert!(frame > 60);
            break;
        }
    }
    assert_eq!(areas, ["field", "village", "inn"]);

    game.advance(30.0);
    assert_eq!(game.scene().all::<Villager>().count(), 34);
    let seat = game.scene().world_position(game.scene().named("seat 1").unwrap()).unwrap();
    assert_eq!(game.scene().find::<Villager>("Ada").unwrap().position(), seat);
    put_hero(&mut game, seat - vec2(16.0, 4.0));
    game.advance(0.5);
    // Someone has had the first of the lines for supper as the hero came in.
    assert_eq!(speech(&game), Some("Ada: Hugo has outdone himself tonight."));
    game.assert_frame("tests/frames/supper.png");
}

#[test]
fn every_villager_finds_every_place_of_a_whole_day() {
    let mut game = on_the_field(0);
    game.with_context(|cx| {
        cx.listen_to(cx.root(), 0, |lost: &mut GoalUnreachable, _| -> Propagation {
            panic!("{lost:?}")
        });
        cx.enter_area("village/inn step", cx.named("hero").unwrap()).unwrap();
    });
    game.advance(7.0);
    game.assert_frame("tests/frames/village.png");
    assert!(game.overdraw() < MOST_OVERDRAW, "it is filled {} times", game.overdraw());
    (0..4 * 1_440).for_each(|_| game.frame(0.25));
    assert_eq!(area_and_time(&mut game).1, "17:37");
}

#[test]
fn the_field_is_as_the_hero_left_it() {
    let mut game = on_the_field(0);
    light(&mut game, 1);
    let lizard = game.scene().all_with::<Lizard>().next().unwrap();
    game.with_context(|cx| cx.send(lizard, Kill::new()));
    let census = |scene: &Scene| {
        let lit = scene.all::<Lantern>().filter(|(_, lantern)| lantern.is_lit()).count();
        (scene.all::<Ember>().count(), scene.all_with::<Lizard>().count(), lit)
    };
    let before = census(game.scene());
    assert!(before.0 <= 17 && before.1 <= 4 && before.2 == 1);
    for place in ["inn/entrance", "field/start"] {
        game.with_context(|cx| cx.enter_area(place, cx.named("hero").unwrap()).unwrap());
    }
    assert_eq!(census(game.scene()), before);
}

fn speech(game: &Harness) -> Option<&str> {
    Some(game.scene().find::<TextSprite>("speech")?.text())
}

#[test]
fn the_signpost_and_the_cat_are_scripts_that_greet_the_hero() {
    let mut game = on_the_field(0);
    let beside = |game: &Harness, name| {
        game.scene().world_position(game.scene().named(name).unwrap()).unwrap() + vec2(0.0, 14.0)
    };
    let place = beside(&game, "signpost");
    put_hero(&mut game, place);
    game.advance(1.0);
    assert_eq!(speech(&game), Some("Signpost: South to the village. Supper is at six."));

    game.with_context(|cx| cx.enter_area("inn/seat 1", cx.named("hero").unwrap())).unwrap();
    game.advance(4.0);
    let place = beside(&game, "cat");
    put_hero(&mut game, place);
    game.advance(1.0);
    assert_eq!(speech(&game), Some("The cat: Prrr."));
}
