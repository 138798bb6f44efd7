//! Saving a script while the game runs.

use std::fs;

use footlight::prelude::*;
use footlight::{Assets, Factory};
use tempfile::TempDir;

use crate::support::*;

const COUNTER: &str = r#"
    local words = require "words"
    local Counter = class("Counter", "TextSprite")
    Counter.params = { text = "count", step = 1 }
    Counter.state = { total = 0 }
    function Counter:on_signal(name)
      if name ~= "count" then return end
      self.total, self._calls = self.total + self.step, (self._calls or 0) + 1
      note(words.greet(), self.total, self._calls)
    end
    function go() scene.spawn("Counter", { name = "a", x = 50, y = 50 }) scene.spawn("Counter", { step = 5 }) end
"#;
const WORDS: &str =
    "local words = { name = 'one' } function words.greet() return words.name end return words";

struct Studio {
    folder: TempDir,
    assets: Assets,
    game: Harness,
    saves: u64,
}

impl Studio {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .chain([&PREAMBLE])
            .for_each(|(path, text)| fs::write(folder.path().join(path), text).unwrap());
        let assets = Assets::from_folder(folder.path());
        let mut game = Harness::new(app(&load(Factory::new(assets.clone()))));
        go(&mut game);
        Self { folder, assets, game, saves: 0 }
    }

    fn counting() -> Self {
        let mut studio = Self::new(&[("counter.lua", COUNTER), ("words.lua", WORDS)]);
        assert_eq!(studio.count(), ["one 1 1", "one 5 1"]);
        studio
    }

    fn write(&mut self, path: &str, text: &str) {
        crate::resave::resave(&self.folder.path().join(path), text, &mut self.saves);
    }

    fn save(&mut self, path: &str, text: &str) {
        self.write(path, text);
        assert!(self.game.with_context(|cx| cx.reload_assets(&self.assets)));
    }

    fn save_broken(&mut self, path: &str, text: &str) -> String {
        self.write(path, text);
        self.game
            .expect_failure(|game| _ = game.with_context(|cx| cx.reload_assets(&self.assets)))
            .to_string()
    }

    fn count(&mut self) -> Vec<String> {
        signal(&mut self.game, "count")
    }

    fn shows_an_error(&mut self) -> bool {
        let corner = self.game.screenshot().pixel(2, 537).unwrap();
        corner.r > 2.0 * corner.g + 0.1
    }
}

#[test]
fn new_code_runs_on_the_old_state_and_untouched_parameters_follow_their_defaults() {
    let mut studio = Studio::counting();
    let edited = COUNTER
        .replace("step = 1", "step = 10")
        .replace("total = 0", "total = 100, extra = 'new'")
        .replace("self._calls)", "self._calls, self.extra)");
    studio.save("counter.lua", &edited);
    assert_eq!(studio.count(), ["one 11 2 new", "one 10 2 new"]);
}

#[test]
fn those_who_have_required_a_file_or_extend_its_class_see_the_new_one() {
    let mut studio = Studio::counting();
    studio.save("words.lua", &WORDS.replace("one", "two"));
    assert_eq!(studio.count(), ["two 2 2", "two 10 2"]);

    let child = "local words = require 'words' local Loud = class('Loud', 'Counter')
        function Loud:on_signal(name) words.name = 'loud' Loud.super.on_signal(self, name) end
        function go() for _, old in ipairs(scene.all('Counter')) do old:remove() end scene.spawn('Loud') end";
    studio.save("loud.lua", child);
    go(&mut studio.game);
    studio.save("counter.lua", &COUNTER.replace("+ self.step", "- self.step"));
    assert_eq!(studio.count(), ["loud -1 1"]);
}

#[test]
fn a_broken_edit_leaves_the_old_code_running_and_is_shown_until_it_is_mended() {
    let mut studio = Studio::counting();
    assert!(!studio.shows_an_error());
    let broken = [
        (COUNTER.replace("then return", "return"), "counter.lua:7: 'then' expected near 'return'"),
        (
            COUNTER.replace("+ self.step", "- self.step") + "note = nil error('late')",
            "counter.lua:12: late",
        ),
        (
            COUNTER.replace("+ self.step", "- self.step").replace("step = 1", "font_size = 'big'"),
            "counter.lua: `Counter`: expected",
        ),
    ];
    for (count, (source, message)) in (2..).zip(broken) {
        let error = studio.save_broken("counter.lua", &source);
        assert!(error.starts_with(message), "{error}");
        assert_eq!(studio.count()[0], format!("one {count} {count}"));
        assert_eq!(studio.shows_an_error(), cfg!(debug_assertions));
    }
    studio.save("counter.lua", COUNTER);
    assert!(!studio.shows_an_error());
}

#[test]
fn hooks_can_be_added_and_taken_away() {
    let mut studio = Studio::counting();
    let hooks = "
        function Counter:update() if self.name == 'a' then self.y = self.y + 0.01 end end
        function Counter:on_touch(touch) note(touch.phase) end
        function Counter:on_collision(hit) if hit.phase == 'Enter' then note('hit') end end
        function Counter:on_kill() note('killed') end";
    studio.save("counter.lua", &(COUNTER.to_owned() + hooks));
    let first = studio.game.scene().named("a").unwrap();
    let provoke = |game: &mut Harness| {
        game.tap(vec2(50.0, 50.0));
        game.with_context(|cx| {
            (
                cx.send(first, Collision::new(first, CollisionPhase::Enter)),
                cx.send(first, Kill::new()),
            )
        });
        (notes(game), game.stats().entities_updated)
    };
    assert_eq!(
        provoke(&mut studio.game),
        (["Down", "Up", "hit", "killed"].map(String::from).into(), 2)
    );

    studio.save("counter.lua", COUNTER);
    studio.game.advance(0.1);
    assert_eq!(provoke(&mut studio.game).0, [""; 0]);
}

#[test]
fn what_an_error_has_stopped_goes_on_once_it_is_mended() {
    let source = "local Pot = class('Pot', 'Sprite')
        function Pot:on_attach() scene.spawn('Sprite', nil, self) self:attach('Health', { max = 1 }) oops() note(#self:children()) end
        function Pot:update() self.x = self.x + 1 end
        function go() if ready then scene.spawn('Pot', { name = 'pot' }) end ready = true end";
    let mut studio = Studio::new(&[("pot.lua", source)]);
    failure(&mut studio.game);
    studio.game.advance(0.5);
    studio.save("pot.lua", &source.replace("oops()", ""));
    assert_eq!(after(&mut studio.game, 0.5), ["1"]);
    assert_eq!(position(&studio.game, "pot").x, 30.0);
}

#[test]
fn a_new_class_can_be_put_on_a_map_that_is_being_played() {
    let map = |objects| {
        format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"><objectgroup id="1">{objects}</objectgroup></map>"#
        )
    };
    let mut studio = Studio::new(&[
        ("a.lua", "function go() scene.spawn_map('a.tmx') end"),
        ("a.tmx", &map("")),
    ]);
    studio.write("a.tmx", &map(r#"<object id="1" type="Chest" x="8" y="9"/>"#));
    studio.save(
        "chest.lua",
        "class('Chest', 'Sprite').on_attach = function(self) note(self.position) end",
    );
    assert_eq!(notes(&mut studio.game), ["vec2(8, 9)"]);
}

#[test]
fn a_class_can_change_its_base_and_its_defaults_under_a_loaded_prefab() {
    let source = "class('Pot', 'TextSprite').params = { text = 'old' } function go() note(scene.spawn('pot.ron').text) end";
    let mut studio = Studio::new(&[("pot.lua", source), ("pot.ron", "Pot()")]);
    studio.save("pot.lua", &source.replace("old", "new"));
    assert_eq!(go(&mut studio.game), ["new"]);
    studio.save("pot.lua", "class('Pot', 'Group') function go() scene.spawn('pot.ron') for _, pot in ipairs(scene.all('Pot')) do note(pot.y_sorted) end end");
    assert_eq!(go(&mut studio.game), ["nil", "nil", "false"]);
}

#[test]
fn a_default_follows_the_file_that_it_came_from() {
    let source = "local Pot = class('Pot', 'Sprite') Pot.params = { size = require('sizes').pot }
        function go() pot = pot or scene.spawn('Pot') note(pot.size) end";
    let mut studio = Studio::new(&[("pot.lua", source), ("sizes.lua", "return { pot = 1 }")]);
    studio.save("sizes.lua", "return { pot = 2 }");
    assert_eq!(go(&mut studio.game), ["2"]);
}

#[test]
fn coroutines_are_held_while_their_object_is_stopped_and_only_one_that_fails_ends() {
    let source = "function Main:update() if is_armed then oops() end end
        function go(self)
          if self._began then is_armed = true return end
          self._began = true
          self:start(function() for wave = 1, 9 do wait(1) note('wave', wave) end end)
          self:start(function() note(wait('cue')) end)
          self:start(function() note(wait('Damage').amount) end)
          self:start(function() wait('trip') error('tripped') end)
        end";
    let mut studio = Studio::new(&[("a.lua", source)]);
    assert_eq!(after(&mut studio.game, 1.5), ["wave 1"]);
    go(&mut studio.game);
    studio.game.expect_failure(|game| game.advance(0.1));
    studio.game.with_context(|cx| {
        cx.broadcast(Signal::new("cue").with_payload(7));
        cx.broadcast(Damage::new(4.0));
    });
    assert_eq!(after(&mut studio.game, 5.0), [""; 0]);
    studio.save("a.lua", &source.replace("oops()", ""));
    assert_eq!(after(&mut studio.game, 1.5), ["wave 2", "7", "4.0", "wave 3"]);

    studio.game.expect_failure(|game| _ = signal(game, "trip"));
    assert_eq!(after(&mut studio.game, 5.0), [""; 0]);
    studio.save("a.lua", &source.replace("oops()", " "));
    assert_eq!(signal(&mut studio.game, "trip"), [""; 0]);
    assert_eq!(after(&mut studio.game, 1.5), ["wave 4", "wave 5"]);
}

#[test]
fn a_hook_that_begins_again_does_not_double_its_coroutines() {
    let source = "local Pot = class('Pot', 'Sprite')
        function Pot:on_attach() self:start(function() wait(1) note('own') end) oops() end
        function go()
          if ready then scene.spawn('Pot'):start(function() wait(0.5) note('given') end) end
          ready = true
        end";
    let mut studio = Studio::new(&[("pot.lua", source)]);
    failure(&mut studio.game);
    studio.game.advance(2.0);
    studio.save("pot.lua", &source.replace("oops()", ""));
    assert_eq!(after(&mut studio.game, 2.0), ["given", "own"]);
}

#[test]
fn a_broken_edit_is_tried_and_reported_once_under_a_dialog() {
    let source = "tries = { count = 0 }
        class('Pause', 'Screen').on_signal = function() note(tries.count) end
        function go() screens.dialog('Pause') end";
    let mut studio = Studio::new(&[("a.lua", source)]);
    studio.game.advance(0.1);
    for count in ["1", "2"] {
        studio.save_broken("b.lua", "tries.count = tries.count + 1 error('broken')");
        assert_eq!(studio.count(), [count]);
    }
}

#[test]
fn an_error_that_many_objects_have_is_reported_once_until_the_next_save() {
    let source = "class('Foe', 'Sprite').update = function() oops() end
        function go() scene.spawn('Foe') end";
    let mut studio = Studio::counting();
    for source in [source, &format!("{source} ")] {
        studio.save("foe.lua", source);
        go(&mut studio.game);
        studio.game.expect_failure(|game| game.advance(0.1));
        go(&mut studio.game);
        studio.game.advance(0.1);
    }
}

#[test]
fn the_first_screen_enters_with_scripts_that_changed_after_they_were_loaded() {
    const MENU: &str = "local Menu = class('Menu', 'Screen')";
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| fs::write(folder.path().join(path), text).unwrap();
    write("menu.lua", MENU);
    let scripts = load(Factory::new(Assets::from_folder(folder.path())));
    let app = App::new("Late", scripts.screen("Menu").unwrap()).with_service(scripts);

    write("sign.lua", "class('Sign', 'TextSprite')");
    let enter = "Menu.state = { words = 'Open' }
        function Menu:on_enter() scene.spawn('Sign', { name = 'sign', text = self.words }) end";
    write("menu.lua", &format!("{MENU} {enter}"));
    assert_eq!(Harness::new(app).scene().find::<TextSprite>("sign").unwrap().text(), "Open");
}
