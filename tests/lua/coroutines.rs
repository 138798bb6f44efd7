//! `start` and `wait`.

use footlight::Factory;
use footlight::prelude::*;

use crate::support::*;

const ACTOR: &str = r#"
    local Actor = class("Actor", "Sprite")
    function Actor:act()
      return self:start(function(first)
        note(first)
        wait(1)
        note("waited")
        wait(self:tween({ x = 10 }, 0.5))
        note("moved", ("%.3f"):format(self.x))
        note("heard", wait("cue"))
        wait()
        note("next")
      end, "began")
    end
    -- Another object starts it, and is then removed.
    local Prompter = class("Prompter", "Sprite")
    function Prompter:on_attach() task = scene.spawn("Actor", { name = "actor" }):act() self:remove() end
    function go() if task then task:stop() else scene.spawn("Prompter") end end
"#;

fn acting() -> (Harness, EntityId) {
    let mut game = game(&[("a.lua", ACTOR)]);
    assert_eq!(go(&mut game), ["began"]);
    let actor = game.scene().named("actor").unwrap();
    (game, actor)
}

#[test]
fn a_cut_scene_waits_for_seconds_a_tween_a_signal_and_a_frame() {
    let (mut game, actor) = acting();
    assert_eq!(after(&mut game, 0.95), [""; 0]);
    assert_eq!(after(&mut game, 0.1), ["waited"]);
    assert_eq!(after(&mut game, 0.4), [""; 0]);
    assert_eq!(after(&mut game, 0.1), ["moved 10.000"]);
    assert_eq!(signal(&mut game, "other"), [""; 0]);
    game.with_context(|cx| cx.send(actor, Signal::new("cue").with_payload(vec2(1.0, 2.0))));
    assert_eq!(notes(&mut game), ["heard vec2(1, 2)"]);
    assert_eq!(after(&mut game, 1.0 / 60.0), ["next"]);
}

#[test]
fn it_obeys_pause_and_time_scale() {
    let (mut game, actor) = acting();
    game.with_context(|cx| cx.set_paused(actor, true));
    assert_eq!(after(&mut game, 3.0), [""; 0]);
    game.with_context(|cx| (cx.set_paused(actor, false), cx.set_time_scale(actor, 0.5)));
    assert_eq!(after(&mut game, 1.95), [""; 0]);
    assert_eq!(after(&mut game, 0.1), ["waited"]);
    assert_eq!(after(&mut game, 0.9), [""; 0]);
    assert_eq!(after(&mut game, 0.1), ["moved 10.000"]);

    // A signal is kept for when it goes on.
    game.with_context(|cx| {
        (cx.set_paused(actor, true), cx.send(actor, Signal::new("cue").with_payload(3)))
    });
    assert_eq!(after(&mut game, 1.0), [""; 0]);
    game.with_context(|cx| cx.set_paused(actor, false));
    assert_eq!(after(&mut game, 0.1), ["heard 3", "next"]);
}

#[test]
fn it_ends_with_its_owner_or_when_it_is_stopped() {
    for seconds in [0.5, 1.2, 2.0] {
        for is_removed in [true, false] {
            let (mut game, actor) = acting();
            after(&mut game, seconds);
            if is_removed {
                game.with_context(|cx| _ = cx.remove(actor))
            } else {
                _ = go(&mut game)
            }
            assert_eq!([after(&mut game, 3.0), signal(&mut game, "cue")].concat(), [""; 0]);
        }
    }
}

#[test]
fn a_components_coroutine_ends_with_it_but_not_one_that_it_starts_on_its_owner() {
    let source = r#"
        class("Hero", "Sprite")
        local Potion = class("Potion", "Component")
        function Potion:on_attach()
          self:start(function() wait(1) note("potion") end)
          self.owner:start(function() wait(1) note("hero") end)
          self.owner:detach("Potion")
        end
        function go(self) scene.spawn("Hero"):attach("Potion") self:start(function() wait(self:start(wait, 1.5)) note("screen") end) end
    "#;
    let mut game = game(&[("a.lua", source)]);
    go(&mut game);
    assert_eq!(after(&mut game, 2.0), ["hero", "screen"]);
}

#[test]
fn waits_do_not_drift() {
    let mut game = game_of(
        "self:start(function() for _ = 1, 100 do wait(0.025) end note(('%.4f'):format(scene.time())) end)",
    );
    go(&mut game);
    assert_eq!(after(&mut game, 3.0), ["2.5000"]);
}

#[test]
fn a_native_can_return_strings_and_tables_inside_a_coroutine() {
    let source = "function go(self) self:start(function()
        local bytes = 0
        for round = 1, 3000 do
          local word, list = game.word(round), game.list(round)
          assert(word == ('word '):rep(200) .. round and list[2][1] == tostring(round))
          bytes = bytes + #word
          if round % 1000 == 0 then wait() end
        end
        note(bytes)
    end) end";
    let scripts = load(Factory::new(assets(&[("a.lua", source)])))
        .with_function("word", |round: u32, _| "word ".repeat(200) + &round.to_string())
        .with_function("list", |round: u32, _| [[String::new()], [round.to_string()]]);
    let mut game = Harness::new(app(&scripts));
    go(&mut game);
    assert_eq!(
        after(&mut game, 0.1),
        [(3_000 * 1_000 + 9 + 2 * 90 + 3 * 900 + 4 * 2_001).to_string()]
    );
}

#[test]
fn a_write_to_an_upvalue_holds_when_rust_calls_lua_from_inside_a_coroutine() {
    let source = "
        class('Echo', 'Sprite').on_signal = function() count() end
        function go(self)
          local outer = 0
          self:start(function()
            local inner, echo = 0, scene.spawn('Echo')
            function count() outer, inner = outer + 1, inner + 1 end
            wait()
            coroutine.wrap(function() game.send_now(echo) game.send_now(echo) end)()
            game.send_now(echo)
            note(outer, inner)
          end)
        end";
    let scripts = load(Factory::new(assets(&[("a.lua", source)]))).with_function(
        "send_now",
        |target: EntityId, cx| {
            cx.send_now(target, Signal::new("now")).map(drop).map_err(|cause| cause.to_string())
        },
    );
    let mut game = Harness::new(app(&scripts));
    go(&mut game);
    assert_eq!(after(&mut game, 0.1), ["3 3"]);
}

#[test]
fn a_wait_can_be_for_an_event_and_one_of_no_time_is_for_a_frame() {
    let mut game = game_of(
        "self:start(function() note(wait('Damage').amount) for frame = 1, 9 do wait(0) note(frame) end end)",
    );
    go(&mut game);
    game.with_context(|cx| cx.broadcast(Damage::new(4.0)));
    assert_eq!(after(&mut game, 2.0 / 60.0), ["4.0", "1", "2"]);
}
