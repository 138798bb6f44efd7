//! What outlasts a run.

use std::collections::BTreeMap;
use std::fs;

use emberfield::autopilot::{light, start, tap};
use emberfield::screens::Settings;
use emberfield::world::{Ember, Lantern, Villager};
use footlight::prelude::*;
use footlight::{Bus, Saves};

use crate::support::*;

#[test]
fn continue_brings_back_a_game_that_was_killed_in_the_background() {
    let saves = Saves::in_memory();
    let launch = || start(emberfield::app().with_service(saves.clone()));
    let state = |game: &mut Harness| {
        let scene = game.scene();
        let villagers = scene
            .all::<Villager>()
            .map(|(id, villager)| (scene.name(id).unwrap().to_owned(), villager.position()));
        let villagers = BTreeMap::from_iter(villagers);
        let lit = Vec::from_iter(scene.all::<Lantern>().map(|(_, lantern)| lantern.is_lit()));
        let health = scene.component::<Health>(scene.named("hero").unwrap()).unwrap().current();
        let things = (hero(game), health, crates(game), lit, scene.all::<Ember>().count());
        ((things, counts(game).map(String::from), area_and_time(game)), villagers)
    };
    let mut game = launch();
    assert!(game.scene().named("continue").is_none());
    tap(&mut game, "play");
    push_the_first_crate_east(&mut game);
    light(&mut game, 1);
    game.with_context(|cx| cx.send(cx.named("hero").unwrap(), Damage::new(60.0)));
    game.advance(0.5);
    let (left, villagers) = state(&mut game);
    game.pause();
    std::mem::forget(game);

    let mut game = launch();
    game.press(Key::Enter);
    let (found, same_villagers) = state(&mut game);
    assert_eq!((found, same_villagers.len()), (left, villagers.len()));
    // They have had a frame to walk on.
    assert!(
        villagers.len() > 5
            && villagers
                .iter()
                .all(|(name, position)| position.distance(same_villagers[name]) < 2.0)
    );
    game.finish_transition();
    game.back();
    tap(&mut game, "give-up");
    assert!(game.scene().named("continue").is_none() && saves.slots() == Ok(vec!["best".into()]));
}

#[test]
fn settings_take_effect_at_once_and_outlast_the_game() {
    let saves = Saves::in_memory();
    let launch = || start(emberfield::app().with_service(saves.clone()));
    let state = |game: &mut Harness| {
        game.with_context(|cx| {
            (
                cx.audio().bus_volume(Bus::MUSIC),
                cx.find::<Button>("play").unwrap().text().to_owned(),
            )
        })
    };
    let mut game = launch();
    assert_eq!(state(&mut game), (1.0, "Play".into()));
    [PadButton::Down, PadButton::South].into_iter().for_each(|button| game.press_pad(button));
    assert!(game.screen::<Settings>().is_some());
    tap(&mut game, "music");
    tap(&mut game, "ar");
    game.back();
    assert_eq!(state(&mut game), (0.5, "العب".into()));
    assert_eq!(state(&mut launch()), (0.5, "العب".into()));
}

#[test]
fn the_saves_of_the_first_release_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir("tests/saves/emberfield-1").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let mut game = start(emberfield::app().with_service(Saves::in_folder(folder.path())));
    assert!(game.scene().find::<TextSprite>("best").unwrap().text().contains("130"));
    assert_eq!(game.with_context(|cx| cx.audio().bus_volume(Bus::MUSIC)), 0.5);
    tap(&mut game, "continue");
    let lit = game.scene().all::<Lantern>().filter(|(_, lantern)| lantern.is_lit()).count();
    assert_eq!((tally(&mut game).nights_won, counts(&game)[1], lit), (1, "2/5", 2));
}
