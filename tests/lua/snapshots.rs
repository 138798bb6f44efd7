//! What a snapshot keeps of scripts.

use footlight::prelude::*;
use footlight::{Factory, Saves};

use crate::support::*;

const LEVEL: &str = r#"
    local Chest = class("Chest", "TextSprite")
    Chest.params = { text = "chest", z = 2, coins = 5 }
    Chest.state = { home = vec2(0, 0), bag = {}, owner_of = field { type = "entity" }, anything = field {} }
    function Chest:on_attach()
      self._lock = scene.spawn("Lock", nil, self)
      self:attach("Glow")
      note("attach", self.coins, scene.is_restoring())
    end
    function Chest:on_signal(name)
      if name ~= "show" then return end
      local bag = self.bag
      note(self.name, self.z, self.coins, self.home, self.anything, self.owner_of and self.owner_of.name, #self:children())
      note(bag[1], bag.pair and bag.pair[2], bag.place, bag["a b"], bag.by and bag.by[self], self._lock.turns, self.Glow.level)
      note(self.Sway and self.Sway.time, self.Guard and self.Guard.alert)
    end
    class("Lock", "Sprite").state = { turns = 0 }
    class("Glow", "Component").state = { level = 0 }
    class("Guard", "Drone").state = { alert = false }
    local Sway = class("Sway", "AnimationHandler")
    Sway.state = { time = 0 }
    function Sway:advance() self.time = self.time + 1 end

    Main.state = { visits = 0 }
    function Main:on_enter() scene.spawn("Chest", { name = "first" }) scene.resume("level") end
    function go(self)
      self.visits = self.visits + 1
      note("visits", self.visits)
      if self.visits > 1 then return end
      local first, second = scene.find("first"), scene.spawn("Chest", { name = "second", coins = 7 })
      first.coins, first.home, first.owner_of, first.anything = 0.5, vec2(1, 2), second, vec2(3, 4)
      first.bag = { "rope", pair = { 1, 2 }, place = vec2(5, 6), ["a b"] = 1.0, by = { [first] = "me" } }
      first._lock.turns, first.Glow.level = 3, 4
      second:attach("Sway")
      second:attach("Guard").alert = true
    end
"#;

fn start(source: &str, saves: &Saves) -> Harness {
    Harness::new(app(&load(Factory::new(assets(&[("a.lua", source)])))).with_service(saves.clone()))
}

/// A game that has been played, and what it shows.
fn played(saves: &Saves) -> (Harness, Vec<String>) {
    let mut game = start(LEVEL, saves);
    go(&mut game);
    game.advance(0.5);
    let shown = signal(&mut game, "show");
    let first =
        ["first 2 0.5 vec2(1, 2) vec2(3, 4) second 1", "rope 2 vec2(5, 6) 1.0 me 3 4", "nil nil"];
    assert_eq!((&shown[..3], &*shown[5]), (&first.map(String::from)[..], "30 true"));
    (game, shown)
}

#[test]
fn a_game_that_is_killed_goes_on_with_all_declared_state() {
    let saves = Saves::in_memory();
    let (mut game, shown) = played(&saves);
    game.pause();
    assert_eq!(game.with_context(|cx| cx.take_error()), None);

    let mut second = start(LEVEL, &saves);
    assert_eq!(second.with_context(|cx| cx.take_error()), None);
    assert_eq!(notes(&mut second), ["attach 5 false", "attach 0.5 true", "attach 7 true"]);
    assert_eq!(signal(&mut second, "show"), shown);
    assert_eq!(go(&mut second), ["visits 2"]);
}

#[test]
fn a_restore_in_the_same_game_undoes_play() {
    let (mut game, shown) = played(&Saves::in_memory());
    let factory = scripts_of(&mut game).factory().clone();
    game.with_context(|cx| factory.save(cx, "quick", |saved, _| saved.unwrap()));
    game.advance(0.5);
    game.with_context(|cx| {
        let first = cx.named("first").unwrap();
        factory
            .patch(
                cx,
                first,
                &footlight::Patch::new().set("coins", 99).set("bag", [1]).set("Glow.level", 0),
            )
            .unwrap();
        cx.remove(cx.named("second").unwrap());
    });
    game.with_context(|cx| factory.restore(cx, "quick", |restored, _| _ = restored.unwrap()));
    notes(&mut game);
    assert_eq!(signal(&mut game, "show"), shown);
    assert_eq!(game.with_context(|cx| cx.take_error()), None);
}

#[test]
fn an_update_gives_a_new_field_its_default() {
    let saves = Saves::in_memory();
    played(&saves).0.pause();
    let updated = LEVEL
        .replace("coins = 5", "coins = 5, gems = 2")
        .replace(r#""attach", self.coins"#, "self.gems, self.coins");
    assert_eq!(notes(&mut start(&updated, &saves))[1], "2 0.5 true");
}

#[test]
fn a_field_that_is_renamed_keeps_its_value_and_one_that_is_deleted_loses_no_other() {
    let saves = Saves::in_memory();
    played(&saves).0.pause();
    let updated = LEVEL
        .replace("coins", "gold")
        .replace("gold = 5", "gold = field { default = 5, was = 'coins' }")
        .replace(", anything = field {}", "");
    assert_eq!(notes(&mut start(&updated, &saves))[1..], ["attach 0.5 true", "attach 7 true"]);
}

#[test]
fn what_no_file_can_hold_is_an_error_that_leaves_the_last_snapshot() {
    for (owner, held) in
        [("pot", "print"), ("self", "print"), ("self", "setmetatable({}, {})"), ("pot", "self")]
    {
        let source = format!(
            "class('Pot', 'Sprite').state = {{ bag = {{}} }} Main.state = {{ bag = {{}} }}
            function Main:on_enter() pot = scene.spawn('Pot') scene.resume('level') end
            function Main:on_ready() note({owner}.bag[1], {owner}.bag[2]) end
            function go(self) table.insert({owner}.bag, #{owner}.bag == 0 and 'key' or {held}) end"
        );
        let saves = Saves::in_memory();
        let mut game = start(&source, &saves);
        let errors = [(); 2].map(|()| {
            go(&mut game);
            game.pause();
            game.resume();
            game.with_context(|cx| cx.take_error())
                .map(|error| error.to_string().contains("its field `bag` holds"))
        });
        assert_eq!(
            (errors, notes(&mut start(&source, &saves))),
            ([None, Some(true)], vec!["key nil".into()]),
            "{owner} {held}"
        );
    }
}

#[test]
fn a_restored_screen_drops_the_coroutines_of_a_new_game_and_is_told() {
    let source = "Main.state = { gold = 0 }
        function Main:on_enter() self:start(function() wait(1) self.gold = self.gold + 100 end) scene.resume('level') end
        function Main:on_ready(is_restored) note(is_restored, self.gold) end
        function go(self) note(self.gold) end";
    let saves = Saves::in_memory();
    for ready in ["false 0", "true 100"] {
        let mut game = start(source, &saves);
        game.advance(2.0);
        assert_eq!(go(&mut game), [ready, "100"]);
        game.pause();
    }
}

#[test]
fn a_place_that_is_not_a_number_does_not_damage_the_snapshot() {
    let source = "Main.state = { gold = 0 }
        class('Lost', 'MovingGroup').fixed_update = function(self) self.x = 0 / 0 end
        function Main:on_enter() scene.resume('level') end
        function go(self) self.gold = self.gold + 1 note(self.gold) scene.spawn('Lost') end";
    let saves = Saves::in_memory();
    for gold in ["1", "2"] {
        let mut game = start(source, &saves);
        assert_eq!(go(&mut game), [gold]);
        game.advance(0.1);
        game.pause();
    }
}

#[test]
fn a_game_that_is_over_is_not_resumed() {
    for (ending, is_restored) in [("", "true"), ("scene.stop_resuming()", "false")] {
        let source = format!(
            "class('GameOver', 'Screen')
            function Main:on_enter() scene.resume('game') end
            function Main:on_ready(is_restored) note(is_restored) end
            function go() {ending} screens.dialog('GameOver') end"
        );
        let saves = Saves::in_memory();
        let mut game = start(&source, &saves);
        game.pause();
        game.resume();
        go(&mut game);
        game.advance(0.1);
        drop(game);
        assert_eq!(notes(&mut start(&source, &saves)), [is_restored]);
    }
}
