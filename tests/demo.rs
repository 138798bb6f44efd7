//! Emberfield, played from its title to its ending.

use emberfield::autopilot::{light, play_through, tap};
use emberfield::screens::{Field, Pause, Title, Victory};
use emberfield::world::{Ember, Hero, Lantern, Tally};
use footlight::prelude::*;
use footlight::{Backend, Insets, Tolerance};

fn on_the_field(seed: u64) -> Harness {
    let mut game = Harness::new(emberfield::app().with_seed(seed));
    tap(&mut game, "Play");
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
    let start = hero(&game);
    game.key_down(Key::Right);
    game.advance(59.0 / 60.0);
    assert!(hero(&game).abs_diff_eq(start + vec2(96.0, 0.0), 0.01));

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
    tap(&mut game, "Give up");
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
        game.advance(2.0);
        assert!(game.screen::<Victory>().is_some(), "seed {seed}");
        tap(&mut game, "Play again");
        assert_eq!(game.with_context(|cx| *cx.shared::<Tally>()), Tally::default());
        (place, tree)
    };
    let [a, b, c, d] = [1, 1, 2, 3]
        .map(|seed| std::thread::spawn(move || play(seed)))
        .map(|run| run.join().unwrap());
    assert!(a == b && a != c && c != d);
}
