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

#[test]
fn the_manuals_pad_steers_and_its_arrow_hits() {
    let mut game = manual_game();
    let run = |game: &mut Harness, line: &str| {
        let scripts = crate::support::scripts_of(game);
        game.with_context(|cx| scripts.evaluate(line, None, cx)).unwrap()
    };
    run(&mut game, "scene.spawn('Pad'), scene.spawn('Sprite', { name = 'ship' })");
    game.drag(vec2(20.0, 100.0), vec2(80.0, 120.0), 0.2);
    assert_eq!(crate::support::position(&game, "ship").round(), vec2(60.0, 20.0));

    run(
        &mut game,
        "scene.find('ship'):attach('Collider', { shape = { Circle = { radius = 8 } } })",
    );
    run(&mut game, "scene.find('ship'):attach('Health', { max = 3 })");
    run(&mut game, "scene.spawn('Arrow', { x = 60, y = 120 })");
    game.advance(1.0);
    assert_eq!(run(&mut game, "scene.find('ship').Health.current, #scene.all('Arrow')"), "2.0  0");
}
