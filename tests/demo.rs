//! Emberfield, played from its title to its ending.

use std::collections::BTreeMap;

use emberfield::autopilot::{light, next_errand, play_through, start, tap};
use emberfield::lizards::Lizard;
use emberfield::screens::{Field, Pause, Settings, Title, Victory};
use emberfield::world::{Crate, Ember, Hero, Lantern, Tally, Villager};
use footlight::prelude::*;
use footlight::{Backend, Bus, GoalUnreachable, Insets, Saves, Tolerance, World};

fn on_the_field(seed: u64) -> Harness {
    let mut game = start(emberfield::app().with_seed(seed));
    tap(&mut game, "play");
    game
}

fn hero(game: &Harness) -> Vec2 {
    game.scene().find::<Hero>("hero").unwrap().position()
}

fn put_hero(game: &mut Harness, position: Vec2) {
    game.with_context(|cx| cx.find_mut::<Hero>("hero").unwrap().set_position(position));
    game.advance(0.1);
}

fn counts(game: &Harness) -> [&str; 3] {
    ["embers", "lanterns", "score"]
        .map(|name| game.scene().find::<TextSprite>(name).unwrap().text())
}

#[test]
fn each_screen_matches_its_golden_frame() {
    play_through(|game, screen| game.assert_frame(format!("tests/frames/{screen}.png")));
}

#[test]
#[ignore = "needs surfaceless EGL"]
fn gl_draws_each_screen_as_the_cpu_does() {
    play_through(|game, screen| {
        for (width, height) in [(960, 540), (1_170, 531), (540, 1_170)] {
            let size = game.scene().viewport().pixel_size();
            game.resize(width, height);
            let [gl, cpu] = [Backend::Gl, Backend::Cpu].map(|backend| {
                game.set_backend(backend).unwrap();
                game.screenshot()
            });
            assert_eq!(
                Tolerance::BACKENDS.compare(&cpu, &gl).map_err(|it| it.to_string()),
                Ok(()),
                "{screen} at {width}"
            );
            game.resize(size.x, size.y);
        }
    });
}

#[test]
fn the_hero_walks_by_keys_and_stops_at_the_forest() {
    let mut game = on_the_field(0);
    let first_place = hero(&game);
    game.key_down(Key::Right);
    game.advance(59.0 / 60.0);
    assert!(hero(&game).abs_diff_eq(first_place + vec2(96.0, 0.0), 0.01));

    game.advance(10.0);
    let at_the_edge = hero(&game);
    game.advance(1.0);
    assert_eq!(hero(&game), at_the_edge);
}

#[test]
fn the_hero_walks_to_a_tap() {
    let mut game = on_the_field(0);
    let destination = hero(&game) + vec2(-60.0, 30.0);
    game.tap(game.scene().world_to_screen(destination));
    game.advance(1.0);
    assert!(hero(&game).abs_diff_eq(destination, 0.5));
}

#[test]
fn a_lantern_takes_three_embers() {
    let mut game = on_the_field(0);
    let lantern = game.scene().all::<Lantern>().next().unwrap().1.position();
    for expected in [["1", "0/5", "10"], ["2", "0/5", "20"], ["0", "1/5", "130"]] {
        let ember = game.scene().all::<Ember>().next().unwrap().1.position();
        put_hero(&mut game, ember);
        put_hero(&mut game, lantern);
        assert_eq!(counts(&game), expected);
    }
}

#[test]
fn back_and_the_background_open_the_pause_dialog() {
    let mut game = on_the_field(0);
    game.back();
    assert!(game.screen::<Pause>().is_some());
    game.press(Key::Enter);
    assert!(game.screen::<Field>().is_some());

    game.pause();
    game.resume();
    tap(&mut game, "give-up");
    assert!(game.screen::<Title>().is_some());
    game.back();
    assert!(!game.is_running());
}

#[test]
fn the_hud_keeps_out_of_the_insets() {
    let mut game = on_the_field(0);
    for (width, height, insets) in
        [(1_080, 2_340, Insets::new(0, 140, 0, 60)), (2_340, 1_080, Insets::new(140, 0, 140, 0))]
    {
        game.resize(width, height);
        game.set_insets(insets);
        let scene = game.scene();
        for (handle, widget) in scene.children_of::<dyn Renderable>(scene.hud()) {
            let area = widget.bounds().transformed(scene.world_transform(handle).unwrap());
            assert_eq!(area.intersection(scene.viewport().safe_area()), area);
        }
    }
}

#[test]
fn games_run_side_by_side_can_be_won_and_depend_only_on_their_seeds() {
    let play = |seed| {
        let mut game = on_the_field(seed);
        light(&mut game, Lantern::COUNT);
        let (place, tree) = (hero(&game), format!("{game:?}"));
        game.advance(3.0);
        assert!(game.screen::<Victory>().is_some(), "seed {seed}");
        tap(&mut game, "play-again");
        assert_eq!(game.with_context(|cx| *cx.shared::<Tally>()), Tally::default());
        (place, tree)
    };
    let [a, b, c, d] = [1, 1, 2, 3]
        .map(|seed| std::thread::spawn(move || play(seed)))
        .map(|run| run.join().unwrap());
    assert!(a == b && a != c && c != d);
}

fn area_and_time(game: &mut Harness) -> (String, String) {
    game.with_context(|cx| {
        let world = cx.shared::<World>();
        (world.area().unwrap().into(), world.time().to_string())
    })
}

#[test]
fn the_hero_follows_a_villager_from_the_field_to_supper() {
    let mut game = on_the_field(0);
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
    assert!(game.scene().find::<TextSprite>("speech").unwrap().text().starts_with("Ada: Supper"));
    game.assert_frame("tests/frames/supper.png");
}

#[test]
fn every_villager_finds_every_place_of_a_whole_day() {
    let mut game = on_the_field(0);
    game.with_context(|cx| {
        cx.listen_to(cx.root(), 0, |lost: &mut GoalUnreachable, _| panic!("{lost:?}"));
        cx.enter_area("village/inn step", cx.named("hero").unwrap()).unwrap();
    });
    game.advance(7.0);
    game.assert_frame("tests/frames/village.png");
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
        let lit = scene.all::<Lantern>().filter(|(_, it)| it.is_lit()).count();
        (scene.all::<Ember>().count(), scene.all_with::<Lizard>().count(), lit)
    };
    let before = census(game.scene());
    assert!(before.0 <= 17 && before.1 <= 4 && before.2 == 1);
    for place in ["inn/entrance", "field/start"] {
        game.with_context(|cx| cx.enter_area(place, cx.named("hero").unwrap()).unwrap());
    }
    assert_eq!(census(game.scene()), before);
}

fn crates(game: &Harness) -> Vec<Vec2> {
    game.scene().all::<Crate>().map(|(_, it)| it.position()).collect()
}

fn push_the_first_crate_east(game: &mut Harness) {
    put_hero(game, crates(game)[0] - vec2(24.0, 4.0));
    game.key_down(Key::Right);
    game.advance(1.5);
    game.key_up(Key::Right);
    game.advance(3.0);
}

#[test]
fn the_hero_pushes_one_crate_into_another() {
    let mut game = on_the_field(0);
    let before = crates(&game);
    push_the_first_crate_east(&mut game);
    let after = crates(&game);
    assert!(hero(&game).x < after[0].x && after[0].x + 13.5 < after[1].x, "{after:?}");
    assert!(after[1].x > before[1].x + 10.0 && after[2] == before[2], "{after:?}");
}

#[test]
fn a_lit_lantern_crackles_louder_as_the_hero_nears_it() {
    let mut game = on_the_field(0);
    light(&mut game, 1);
    game.with_context(|cx| {
        cx.audio().set_bus_volume(Bus::MUSIC, 0.0);
        let others = cx.all_with::<Lizard>().chain(cx.all::<Ember>().map(|(it, _)| it.id()));
        Vec::from_iter(others).into_iter().for_each(|it| _ = cx.remove(it));
    });
    game.advance(4.0);
    let lantern = game.scene().all::<Lantern>().find(|(_, it)| it.is_lit()).unwrap().1.position();
    let [far, middle, near] = [170.0, 90.0, 20.0].map(|distance| {
        put_hero(&mut game, lantern + vec2(distance, 0.0));
        let heard = game.record_sound(|game| game.advance(4.0));
        heard.into_iter().map(|frame| Vec2::from(frame).abs()).sum::<Vec2>()
    });
    assert!(
        far == Vec2::ZERO && middle.x > 1.5 * middle.y && near.x > 2.0 * middle.x,
        "{far} {middle} {near}"
    );
}

#[test]
fn continue_brings_back_a_game_that_was_killed_in_the_background() {
    let saves = Saves::in_memory();
    let launch = || start(emberfield::app().with_service(saves.clone()));
    let state = |game: &mut Harness| {
        let scene = game.scene();
        let villagers = scene
            .all::<Villager>()
            .map(|(id, it)| (scene.name(id).unwrap().to_owned(), it.position()));
        let villagers = BTreeMap::from_iter(villagers);
        let lit = Vec::from_iter(scene.all::<Lantern>().map(|(_, it)| it.is_lit()));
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
    game.advance(0.3);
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
            && villagers.iter().all(|(name, it)| it.distance(same_villagers[name]) < 2.0)
    );
    game.finish_transition();
    game.back();
    tap(&mut game, "give-up");
    assert!(game.scene().named("continue").is_none() && saves.slots() == Ok(Vec::new()));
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
    [PadButton::Down, PadButton::South].into_iter().for_each(|it| game.press_pad(it));
    assert!(game.screen::<Settings>().is_some());
    tap(&mut game, "music");
    tap(&mut game, "ar");
    game.back();
    assert_eq!(state(&mut game), (0.5, "العب".into()));
    assert_eq!(state(&mut launch()), (0.5, "العب".into()));
}

#[test]
fn every_message_is_in_both_languages_and_in_the_font() {
    let ids = |file: &'static str| {
        let lines = file.lines().filter(|it| !it.starts_with('#'));
        Vec::from_iter(lines.filter_map(|it| Some(it.split_once(" =")?.0)))
    };
    let (english, arabic) =
        (include_str!("../assets/text/en.ftl"), include_str!("../assets/text/ar.ftl"));
    assert_eq!(ids(english), ids(arabic));
    let font = on_the_field(0).with_context(|cx| cx.shared::<Theme>().font.clone());
    assert_eq!(arabic.chars().find(|it| !it.is_control() && !font.has(*it)), None);
    let names = include_str!("../assets/world.ron")
        .split("name: \"")
        .skip(1)
        .map(|it| it.split('"').next().unwrap());
    assert_eq!(
        names.filter(|it| english.contains(&format!("\n{it} = {it}\n    .says = "))).count(),
        34
    );
}

#[test]
fn an_upright_phone_set_to_arabic_shows_each_screen_in_arabic() {
    let mut game = Harness::new(emberfield::app());
    game.set_locale("ar-EG");
    game.resize(270, 585);
    game.advance(2.0);
    game.assert_frame("tests/frames/arabic_title.png");
    tap(&mut game, "settings");
    game.assert_frame("tests/frames/arabic_settings.png");
    game.back();
    tap(&mut game, "play");
    let ada = game.scene().find::<Villager>("Ada").unwrap().position();
    put_hero(&mut game, ada - vec2(14.0, 0.0));
    game.advance(1.0);
    assert!(game.scene().find::<TextSprite>("speech").unwrap().text().starts_with("آدا: العشاء"));
    game.assert_frame("tests/frames/arabic_field.png");
}

/// Holds the run button with one thumb and steers with the other, on an upright phone.
fn record_a_winning_run(path: &str) {
    let mut game = Harness::recording(emberfield::app(), path).unwrap();
    game.resize(540, 1_170);
    game.advance(0.25);
    tap(&mut game, "play");
    let [stick, run] = ["stick", "run"]
        .map(|it| game.scene().world_position(game.scene().named(it).unwrap()).unwrap());
    game.touch(0, TouchPhase::Down, stick);
    game.touch(1, TouchPhase::Down, run);
    for _ in 0..2_000 {
        if game.screen::<Field>().is_none() {
            break;
        }
        if let Some((hero, goal)) = game.with_context(|cx| next_errand(cx, *cx.shared())) {
            game.touch(
                0,
                TouchPhase::Move,
                stick + (40.0 * (goal - hero).normalize_or_zero()).round(),
            );
        }
        game.frame(0.125);
    }
}

/// After a change to the rules, `EMBERFIELD_RECORD=1` records it afresh.
#[test]
fn a_run_recorded_with_two_thumbs_still_wins() {
    let path = "tests/replays/winning_run.replay";
    if std::env::var_os("EMBERFIELD_RECORD").is_some() {
        record_a_winning_run(path);
    }
    let mut game = Harness::replay(emberfield::app(), path).unwrap();
    assert!(game.screen::<Victory>().is_some());
    assert_eq!(game.with_context(|cx| cx.shared::<Tally>().lanterns_lit), Lantern::COUNT);
}
