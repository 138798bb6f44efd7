//! What each screen looks like, and the ways between them.

use emberfield::autopilot::{play_through, tap};
use emberfield::screens::{Field, Pause, Title};
use footlight::prelude::*;
use footlight::{Backend, Insets, Tolerance};

use crate::support::*;

#[test]
fn each_screen_matches_its_golden_frame_within_the_budget_for_pixels() {
    play_through(|game, screen| {
        game.assert_frame(format!("tests/frames/{screen}.png"));
        // A dialog blurs and dims what is behind it, but is not drawn again while it stands still.
        let is_dialog = ["settings", "pause"].contains(&screen);
        let most = MOST_OVERDRAW + if is_dialog { 3.0 } else { 0.0 };
        assert!(game.overdraw() < most, "{screen} is filled {} times", game.overdraw());
    });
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
                Tolerance::BACKENDS.compare(&cpu, &gl).map_err(|error| error.to_string()),
                Ok(()),
                "{screen} at {width}"
            );
            game.resize(size.x, size.y);
        }
    });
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
fn the_field_fills_an_upright_phone() {
    let mut game = on_the_field(0);
    game.resize(1_080, 2_400);
    game.advance(0.1);
    let (scene, seen) = (game.scene(), game.scene().viewport().visible());
    let [top, bottom] = [seen.min, seen.max].map(|corner| scene.screen_to_world(corner).y);
    assert!(top.abs() < 0.01 && (bottom - 512.0).abs() < 0.01, "{top} to {bottom}");
}

#[test]
fn the_title_fills_an_upright_screen_and_goes_back_when_that_is_turned() {
    let mut game = Harness::new(emberfield::app());
    game.advance(2.0);
    let play = |game: &Harness| game.place_of(game.scene().named("play").unwrap());
    let before = play(&game);
    game.resize(360, 780);
    game.advance(3.0);
    game.assert_frame("tests/frames/upright_title.png");
    game.resize(960, 540);
    assert_eq!(play(&game), before);
}
