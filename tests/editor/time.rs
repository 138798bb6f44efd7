//! Pausing, playing and resetting, and what the editor costs.

use footlight::prelude::*;
use footlight::{Assets, Role};
use footlight_editor::Editor;

use crate::designer::{Designer, MAP};
use crate::game;

#[test]
fn the_game_is_held_stepped_and_played() {
    let mut designer = Designer::new();
    let elapsed = |designer: &mut Designer| designer.game.with_context(|cx| cx.elapsed());
    let start = elapsed(&mut designer);
    designer.game.advance(1.0);
    assert_eq!(elapsed(&mut designer), start);
    designer.keys(&[Key::F6]);
    assert!((elapsed(&mut designer) - start - 1.0 / 60.0).abs() < 1e-6);
    designer.keys(&[Key::F5]);
    let start = elapsed(&mut designer);
    designer.game.advance(1.0);
    assert!((elapsed(&mut designer) - start - 1.0).abs() < 1e-3);
}

#[test]
fn what_play_has_changed_is_not_saved_and_a_reset_undoes_it() {
    let mut designer = Designer::new();
    designer.select("first coin");
    designer.set("position/1", "104");
    designer.keys(&[Key::F5]);
    designer.keys(&[Key::Tab]);
    designer.holding(Key::Right, |designer| designer.game.advance(1.5));
    designer.keys(&[Key::Tab]);
    assert!(
        designer.position("hero").x > 120.0 && designer.game.scene().named("first coin").is_none()
    );

    // It is tuned while it walks, and goes on from where it is.
    designer.select("lizard");
    let (lizard, place) = (designer.entity("lizard"), designer.position("lizard"));
    assert_ne!(place, vec2(232.0, 104.0));
    designer.keys(&[Key::F5]);
    let place = designer.position("lizard");
    designer.set("Wander.speed", "30");
    assert_eq!((designer.entity("lizard"), designer.position("lizard")), (lizard, place));
    assert_eq!(designer.game.scene().named("first coin"), None);
    let expected = designer
        .on_disk(MAP)
        .replace("value=\"24\"", "value=\"30\"")
        .replace(r#"x="104" y="56""#, r#"x="104" y="104""#);
    designer.control(Key::S);
    assert_eq!(designer.on_disk(MAP), expected);

    designer.keys(&[Key::F7]);
    let places = ["hero", "lizard", "first coin"].map(|name| designer.position(name));
    assert_eq!(places, [vec2(56.0, 104.0), vec2(232.0, 104.0), vec2(104.0, 104.0)]);
}

#[test]
fn closed_it_does_no_work_and_changes_no_pixel() {
    let play = |has_editor: bool| {
        let factory = game::factory(Assets::from_folder("framework/editor/assets"));
        let app = game::app(factory.clone());
        let mut game =
            Harness::new(if has_editor { app.with_tool(Editor::new(factory)) } else { app });
        game.advance(1.0);
        let (picture, stats) = (game.screenshot(), game.stats());
        (
            picture.pixels().to_vec(),
            [stats.entities_updated, stats.entities_considered, stats.quads],
        )
    };
    assert!(play(true) == play(false));
}

#[test]
fn open_on_a_still_scene_it_rests() {
    let mut designer = Designer::new();
    designer.click(designer.position("lizard"));
    for _ in 0..2 {
        designer.game.advance(2.0);
        designer.game.screenshot();
    }
    let stats = designer.game.stats();
    assert_eq!((stats.entities_updated, stats.entities_rendered), (0, 0));
    designer.area(Role::NumberField, "Wander.speed");
}
