//! Plays the scripts that the manual shows.

use footlight::prelude::*;
use footlight::{Assets, Factory};
use footlight_lua::Scripts;

/// Each block begins with a comment that names its file. Those of one name are joined.
fn manual_game() -> Harness {
    let manual = include_str!("../../docs/lua.md").replace("\r\n", "\n");
    let mut files = std::collections::BTreeMap::from([(
        "star.png".into(),
        include_bytes!("../../assets/star.png").to_vec(),
    )]);
    for block in manual.split("```lua\n").skip(1).map(|rest| rest.split_once("```").unwrap().0) {
        let path = block.lines().next().unwrap().strip_prefix("-- assets/").unwrap();
        files.entry(path.split(',').next().unwrap().to_owned()).or_default().extend(block.bytes());
    }
    let scripts = Scripts::load(Factory::new(Assets::from_files(files))).unwrap();
    Harness::new(App::new("Manual", scripts.screen("Sky").unwrap()).with_service(scripts))
}

#[test]
fn the_manuals_game_does_what_it_says() {
    let mut game = manual_game();
    game.tap(vec2(120.0, 300.0));
    game.tap(vec2(120.0, 300.0));
    game.tap(vec2(240.0, 300.0));
    game.advance(3.0);
    assert_eq!(game.scene().find::<TextSprite>("score").unwrap().text(), "Coins: 85");
    assert_eq!(game.scene().count::<ImageSprite>(), 1);
}
