//! Where a script's entity can be touched.

use footlight::prelude::*;
use footlight::{Factory, Saves};
use footlight_lua::Scripts;

use crate::support::*;

const PAD: &str = r#"
    local Pad = class("Pad", "Sprite")
    Pad.params = { hit_shape = "Everywhere" }
    function Pad:on_touch(touch) if touch.is_tap then note("tap") end end
    function Main:on_enter() scene.spawn("Pad", { name = "pad" }) scene.resume("game") end
    function go()
      note(scene.find("pad").hit_shape)
      scene.find("pad").hit_shape = { Shape = { Circle = { radius = 50 } } }
    end
"#;

fn hears_taps(game: &mut Harness) -> [bool; 2] {
    [vec2(20.0, 20.0), vec2(300.0, 300.0)].map(|point| {
        game.tap(point);
        !notes(game).is_empty()
    })
}

#[test]
fn any_entity_can_have_a_hit_shape_which_a_snapshot_keeps() {
    let saves = Saves::in_memory();
    let start = || {
        let scripts = load(Factory::new(assets(&[("a.lua", PAD)])));
        Harness::new(app(&scripts).with_service(saves.clone()))
    };
    let mut game = start();
    assert_eq!(hears_taps(&mut game), [true, true]);
    assert_eq!(go(&mut game), ["Everywhere"]);
    assert_eq!(hears_taps(&mut game), [true, false]);
    game.pause();
    assert_eq!(hears_taps(&mut start()), [true, false]);
}

#[test]
fn a_misspelt_hit_shape_is_refused_unless_the_class_hears_no_touches() {
    let misspelt = PAD.replace("Everywhere", "Everywere");
    let error = Scripts::load(Factory::new(assets(&[("a.lua", &misspelt)]))).unwrap_err();
    assert!(error.to_string().contains("did you mean `Everywhere`?"), "{error}");

    let own = "class('Orb', 'Sprite').params = { hit_shape = 'round' }
        function go() note(scene.spawn('Orb').hit_shape) end";
    assert_eq!(go(&mut game(&[("a.lua", own)])), ["round"]);
}
