//! What outlasts a run.

use std::fs;

use emberfield::autopilot::{light, start, tap, win_the_night};
use emberfield::lizards::Lizard;
use emberfield::powers::{Poison, StarPower};
use emberfield::screens::{Pause, Settings};
use emberfield::world::{Ember, Lantern, Villager};
use footlight::prelude::*;
use footlight::{Bus, Saves};

use crate::support::*;

fn world_of(game: &mut Harness) -> impl PartialEq + std::fmt::Debug + use<> {
    let scene = game.scene();
    let places = [
        Vec::from_iter(scene.all::<Villager>().map(|(_, villager)| villager.position())),
        Vec::from_iter(scene.all::<Ember>().map(|(_, ember)| ember.position())),
        Vec::from_iter(scene.all_with::<Lizard>().filter_map(|id| scene.world_position(id))),
        vec![hero(game)],
    ];
    let lit = Vec::from_iter(scene.all::<Lantern>().map(|(_, lantern)| lantern.is_lit()));
    let health = scene.component::<Health>(scene.named("hero").unwrap()).map(Health::current);
    let (crates, entities) = (
        Vec::from_iter(crates(game).iter().map(|place| place.round())),
        scene.count::<ImageSprite>(),
    );
    (places, lit, health, crates, entities, counts(game).map(String::from), area_and_time(game))
}

/// Pauses a game, starts another from its saves, and holds the two against each other.
fn assert_resumes(game: &mut Harness, saves: &Saves) -> Harness {
    game.pause();
    let mut again = Harness::new(emberfield::app().with_service(saves.clone()));
    again.advance(2.0);
    game.resume();
    assert!(again.screen::<Pause>().is_some(), "{again:?}");
    for game in [&mut *game, &mut again] {
        tap(game, "resume");
        assert_eq!(game.with_context(|cx| cx.take_error()), None);
        game.advance(3.0);
    }
    assert_eq!(world_of(&mut again), world_of(game));
    again
}

#[test]
fn a_night_that_is_killed_in_the_background_plays_on_as_if_it_were_not() {
    let saves = Saves::in_memory();
    let mut game = start(emberfield::app().with_service(saves.clone()));
    assert!(game.scene().named("continue").is_none());
    tap(&mut game, "play");
    push_the_first_crate_east(&mut game);
    light(&mut game, 1);
    game.with_context(|cx| {
        let hero = cx.named("hero").unwrap();
        cx.send(hero, Damage::new(60.0));
        cx.swap_component::<Poison>(hero, Poison::default());
        cx.swap_component::<StarPower>(hero, StarPower::default());
    });
    game.advance(0.1);
    let mut game = assert_resumes(&mut game, &saves);

    game.with_context(|cx| cx.enter_area("inn/aisle 1", cx.named("hero").unwrap())).unwrap();
    game.advance(2.0);
    let mut game = assert_resumes(&mut game, &saves);

    game.back();
    tap(&mut game, "give-up");
    assert!(game.scene().named("continue").is_none() && saves.slots() == Ok(vec!["best".into()]));
}

#[test]
fn a_night_whose_snapshot_is_damaged_begins_again() {
    let saves = Saves::in_memory();
    let launch = || Harness::new(emberfield::app().with_service(saves.clone()));
    let mut game = start(emberfield::app().with_service(saves.clone()));
    tap(&mut game, "play");
    win_the_night(&mut game);
    tap(&mut game, "next-night");
    drop(game);
    saves.delete("night").unwrap();
    saves.save("night", &"rubbish".to_owned()).unwrap();
    let mut game = launch();
    game.advance(1.0);
    assert_eq!((tally(&mut game).nights_won, counts(&game)[1]), (1, "0/5"));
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
fn a_night_from_before_lights_were_entities_resumes_with_them() {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir("tests/saves/emberfield-night-1").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let radii = |game: &Harness| {
        let lights = game.scene().all::<footlight::Light>();
        let mut radii =
            Vec::from_iter(lights.map(|(_, light)| (light.radius as u32, light.tint().to_bytes())));
        radii.sort_unstable();
        radii.dedup();
        radii
    };
    let mut game = Harness::new(emberfield::app().with_service(Saves::in_folder(folder.path())));
    game.advance(1.0);
    game.back();
    game.advance(1.0);
    assert!(game.with_context(|cx| cx.take_error().is_none() && cx.elapsed() > 2.0));
    assert_eq!(radii(&game), radii(&on_the_field(0)));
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
