//! What a script's mistake says, and what it stops.

use footlight::prelude::*;
use footlight::{ErrorKind, Factory};
use footlight_lua::Scripts;

use crate::support::*;

const TICKER: &str = r#"local Ticker = class("Ticker", "Sprite")
Ticker.params = { is_faulty = false }
function Ticker:on_attach() self:start(function() wait(0.5) note(self.name) end) end
function Ticker:update()
  self.x = self.x + 1
  if self.is_faulty then self:stumble() end
end
function Ticker:stumble()
  local _ = require("lib.maths").half(nil)
end
function go() scene.spawn("Ticker", { name = "good" }) scene.spawn("Ticker", { name = "bad", is_faulty = true }) end"#;
const MATHS: &str = "return { half = function(number)\n  return number / 2\nend }";

fn ticking() -> Harness {
    let mut game = game(&[("scripts/ticker.lua", TICKER), ("lib/maths.lua", MATHS)]);
    go(&mut game);
    game
}

#[test]
fn an_error_has_a_traceback_and_stops_one_object() {
    let mut game = ticking();
    let error = game.expect_failure(|game| game.advance(1.0 / 60.0));
    let expected = "lib/maths.lua:2: attempt to perform arithmetic on a nil value (local 'number')
stack traceback:
\tlib/maths.lua:2: in 'half'
\tscripts/ticker.lua:9: in 'stumble'
\tscripts/ticker.lua:6: in the function from line 4";
    assert_eq!((error.kind(), &*error.to_string()), (ErrorKind::Script, expected));
    assert_eq!(after(&mut game, 59.0 / 60.0), ["good"]);
    assert_eq!([position(&game, "good").x, position(&game, "bad").x], [60.0, 1.0]);
}

#[test]
#[should_panic = "lib/maths.lua:2: attempt to perform arithmetic"]
fn an_error_fails_a_test() {
    ticking().advance(0.1);
}

#[test]
fn an_error_fails_a_headless_run() {
    let scripts =
        load(Factory::new(assets(&[("a.lua", "function Main:update() error('oh') end")])));
    let error = app(&scripts).run_with(Flags::parse(["--headless"]).unwrap()).unwrap_err();
    assert!(error.to_string().starts_with("a.lua:1: oh\n"), "{error}");
}

#[test]
fn an_error_in_a_coroutine_or_a_handler_has_its_own_lines() {
    let mut game = game_of("self:start(function()\n wait(0.1)\n error('late')\n end)");
    go(&mut game);
    let error = game.expect_failure(|game| game.advance(0.2)).to_string();
    assert_eq!(error, "a.lua:3: late\nstack traceback:\n\ta.lua:3: in the function from line 1");

    let source = "class('Bad', 'AnimationHandler').advance = function()\n scene.find('a')\n end function go() scene.spawn('Sprite'):attach('Bad') end";
    let mut game = crate::support::game(&[("a.lua", source)]);
    go(&mut game);
    let error = game.expect_failure(|game| game.advance(0.1)).to_string();
    assert!(error.starts_with("a.lua:2: an animation handler can reach only its owner"), "{error}");
}

#[test]
fn each_mistake_is_named_at_its_line() {
    for (body, cause) in [
        ("scene.spawn('Sprit')", "there is no kind `Sprit`; did you mean `Sprite`?"),
        ("scene.spawn('TextSprite')", "`TextSprite`: it needs the field `text`"),
        ("scene.spawn('Health')", "`scene.spawn`: `Health` is not an entity; use `attach`"),
        ("scene.spawn('no.ron')", "no.ron: there is no such asset"),
        (
            "scene.spawn('Sprite').postion = 1",
            "`Sprite` has no field `postion`; did you mean `position`?",
        ),
        ("scene.spawn('Sprite').x = 'a'", "`x` must be a number, not a string"),
        (
            "scene.spawn('Sprite').remove()",
            "`entity:remove`: it is called on nil; is there a `.` where a `:` belongs?",
        ),
        (
            "scene.spawn('Sprite'):attach('Wander', { speed = 1 })",
            "`Wander`: it needs an entity that moves",
        ),
        (
            "scene.spawn('Sprite'):attach('Health', { max = 1 }).max = -1",
            "it must be above 0, not -1 (in `max`)",
        ),
        ("scene.spawn('Sprite'):tween({ alpah = 1 }, 1)", "did you mean `alpha`?"),
        ("scene.spawn('Sprite'):tween({ alpha = 1 }, 1, 'QuadOt')", "did you mean `QuadOut`?"),
        ("scene.root():send('Damage', { amuont = 1 })", "did you mean `amount`?"),
        ("scene.root():detach('Helth')", "did you mean `Health`?"),
        ("saves.save('a', setmetatable({}, {}))", "a table with a metatable cannot leave Lua"),
        ("scene.spawn('MovingGroup'):attach('Motion')", "has one already; set its fields"),
        ("scene.spawn('Sprite'):attach('Motion')", "it needs an entity that moves"),
        ("scene.spawn('TextSprite', { text = '', anchor = 'TopLft' })", "did you mean `TopLeft`?"),
        ("scene.find(1)", "`scene.find`: argument 1 must be a string, not a number"),
        (
            "self.score = 1",
            "`Main` has no field `score`; declare it in `Main.state`, or begin its name with `_`",
        ),
        ("screens.push('Mian')", "there is no screen `Mian`; did you mean `Main`?"),
        ("input.is_down('ui.confrim')", "did you mean `ui.confirm`?"),
        ("input.add_action('a', { 'Spcae' })", "did you mean `Space`?"),
        ("wait(1)", "`wait` works only inside a function that `self:start` runs"),
        ("require 'b'", "`require`: there is no script `b`"),
        ("('a'):rep({})", "bad argument #2 to 'rep' (number expected, got table)"),
        ("error({})", "the error is a table"),
        ("tr('a')", "`tr`: the game has no `Translations`"),
    ] {
        let error = error_of(body);
        assert!(error.starts_with("a.lua:1: ") && error.contains(cause), "{body}: {error}");
    }
}

#[test]
fn a_control_with_a_misspelt_action_fails_and_the_game_goes_on() {
    let mut game = game_of("scene.spawn('VirtualStick', { direction = 'iu', x = 100, y = 100 })");
    assert_eq!(
        failure(&mut game),
        "`VirtualStick`: there is no direction `iu`; did you mean `ui`?"
    );
    game.expect_failure(|game| game.drag(vec2(100.0, 100.0), vec2(150.0, 100.0), 0.1));
}

#[test]
fn a_screen_that_has_had_an_error_still_saves_and_still_takes_back() {
    let mut game = game(&[(
        "a.lua",
        "function Main:on_pause() note('saved') end function Main:on_back() note('back') end function go() error('x') end",
    )]);
    failure(&mut game);
    game.back();
    game.pause();
    assert_eq!(notes(&mut game), ["back", "saved"]);
}

fn load_error(source: &str) -> String {
    Scripts::load(Factory::new(assets(&[("a.lua", source)]))).unwrap_err().to_string()
}

#[test]
fn every_syntax_error_has_its_line() {
    for (mistake, cause) in [
        ("function Main:x(a,) end", "<name> or '...' expected"),
        ("for i 1,2 do end", "'=' or 'in' expected"),
        ("local a = Main:x + 1", "function arguments expected"),
    ] {
        let error = load_error(&format!("local a\r\n\n{mistake}\n\nlocal b\n"));
        assert_eq!(error, format!("a.lua:3: {cause}"));
    }
}

fn first_frames(source: &str) -> footlight::Result<()> {
    let scripts = load(Factory::new(assets(&[("a.lua", source)]))).with_event::<Kill>("Exited");
    app(&scripts).run_with(Flags::parse(["--headless", "--frames", "2"]).unwrap())
}

#[test]
fn a_misspelt_hook_is_reported() {
    for (name, hook) in [
        ("on_colision", "on_collision"),
        ("onCollision", "on_collision"),
        ("on_tuoch", "on_touch"),
        ("on_damge", "on_damage"),
        ("Update", "update"),
        ("on_drag", "on_touch"),
    ] {
        let source = format!(
            "local Foe = class('Foe', 'Sprite') -- {name}()
            function Foe:{name}() Foe.super.{name}(self) end"
        );
        assert_eq!(
            first_frames(&source).unwrap_err().to_string(),
            format!(
                "a.lua: `Foe:{name}` is not a hook, and nothing calls it; did you mean `{hook}`?"
            )
        );
    }
}

#[test]
fn a_games_own_method_is_no_misspelt_hook() {
    for source in [
        "function Main:on_attack() end function Main:on_jump() end function Main:on_hit() end",
        "function Main:on_skill() end function go(self) self:on_skill() end",
        "function Main:on_paused() end function go(self, state) self['on_' .. state](self) end",
        "function Main:updated() end function Main:update() end",
        "function Main:on_exited() end",
    ] {
        assert_eq!(first_frames(source), Ok(()), "{source}");
    }
}
