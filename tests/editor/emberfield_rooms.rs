//! The demo's own editor. It has the repository's assets, so nothing here saves.

use footlight::prelude::*;
use footlight::{Role, Saves, World};

use crate::designer::Designer;

fn in_the_inn() -> Designer {
    let factory = emberfield::world::scripts().unwrap().factory().clone();
    let mut designer = Designer::of(
        emberfield::app(),
        factory,
        tempfile::tempdir().unwrap().into(),
        Saves::in_memory(),
    );
    designer.game.advance(1.0);
    designer.keys(&[Key::F4]);
    designer.open("maps/inn.tmx");
    designer
}

#[test]
fn an_area_plays_with_the_hero_and_leaves_no_save() {
    let mut designer = in_the_inn();
    assert_eq!(designer.game.scene().named("hero"), None);
    designer.keys(&[Key::F5]);
    assert_eq!(designer.position("hero"), designer.position("entrance"));
    designer.game.with_context(|cx| {
        assert_eq!(cx.shared::<World>().area(), Some("inn"));
        assert_eq!(cx.saves().slots().unwrap(), [""; 0]);
    });
    designer.keys(&[Key::F7]);
    assert_eq!(designer.game.scene().named("hero"), None);
}

#[test]
fn the_console_has_the_log_and_runs_lua_on_what_is_selected() {
    let mut designer = in_the_inn();
    designer.select("cat");
    designer.assert_says("\nCat\n");
    designer.press("Console");
    designer.set("Prompt", "self.position.x + 1000");
    designer.assert_says("\n1262");
    designer.set("Prompt", "nothing()");
    designer.assert_says("attempt to call a nil value");
    assert!(!designer.game.labelled(Role::Button, "Save").is_enabled);
}
