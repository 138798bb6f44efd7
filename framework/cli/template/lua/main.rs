//! Catch the star. The game itself is in assets/scripts.

// A release opens no console on Windows.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use footlight::Factory;
use footlight::prelude::*;
use footlight_lua::Scripts;

footlight::assets!();

const SIZE: Vec2 = vec2(360.0, 640.0);

fn app() -> footlight::Result<App> {
    let scripts = Scripts::load(Factory::new(res::all()))?;
    // The title is free to change. Saves are filed under the id.
    let app = App::new(env!("CARGO_PKG_NAME"), scripts.screen("Sky")?).with_id(env!("CARGO_PKG_NAME"));
    #[cfg(feature = "editor")]
    let app = app.with_tool(footlight_editor::Editor::new(scripts.factory().clone()));
    Ok(app.with_size(SIZE).with_scaling(Scaling::Expand).with_service(scripts))
}

fn main() -> footlight::Result<()> {
    app()?.run_with(Flags::from_args())
}

#[cfg(test)]
fn tap_the_star(game: &mut Harness) {
    let star = game.scene().named("star").expect("the level has an entity named `star`");
    game.tap(game.scene().world_position(star).unwrap());
}

#[test]
fn tapping_the_star_scores() {
    let mut game = Harness::new(app().unwrap());
    tap_the_star(&mut game);
    assert_eq!(game.scene().find::<TextSprite>("score").unwrap().text(), "1");
}

#[test]
fn a_game_that_is_killed_after_a_pause_keeps_its_score() {
    let saves = footlight::Saves::in_memory();
    let mut first = Harness::new(app().unwrap().with_service(saves.clone()));
    tap_the_star(&mut first);
    first.pause();

    let second = Harness::new(app().unwrap().with_service(saves));
    assert_eq!(second.scene().find::<TextSprite>("score").unwrap().text(), "1");
}
