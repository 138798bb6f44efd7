//! What a script can ask of its scene.

use std::collections::BTreeSet;

use footlight::prelude::*;
use footlight::{Assets, Factory, Save, Saves, Translations, Value};
use serde::{Deserialize, Serialize};

use crate::support::*;

#[test]
fn any_field_is_read_and_set_by_name() {
    let body = r##"
        local sign = scene.spawn("MovingText", { text = 7, tint = "#ff0000", align = "Center" })
        sign:attach("Health", { max = 5 })
        sign:attach("Wander", { speed = 3 })
        sign:attach("Delay", { signal = "a", seconds = 1 })
        assert(sign:attach("Delay", { signal = "b", seconds = 2 }).signal == "b")
        sign.name, sign.z, sign.scale, sign.font_size, sign.visible = "sign", 3, 2, 20, false
        sign.Health.max, sign.Motion.velocity = 4, vec2(1, 2)
        sign:set("Wander.speed", 9)
        note(sign.text, sign.tint, sign.align, sign.name, sign.z, sign.scale, sign.font_size, sign.visible)
        note(sign.Health.current, sign.Motion.velocity, sign.Wander.speed, sign:get("Delay[1].signal"), sign.Collider, sign.nothing)
        note(sign:attach("Health", { max = 50 }).max, sign:detach("Wander"), sign:detach("Wander"), sign:detach("Motion"))
    "##;
    assert_eq!(
        notes_of(body),
        [
            "7 #ff0000 Center sign 3 vec2(2, 2) 20.0 false",
            "4.0 vec2(1, 2) 9.0 b nil nil",
            "4.0 true false false"
        ]
    );
}

#[test]
fn a_script_reaches_its_own_fields_and_parts_in_its_own_hook() {
    let source = r#"
        local Sign = class("Sign", "MovingText")
        function Sign:on_attach()
          self:attach("Health", { max = 5 })
          self.text, self.name, self.Health.max, self.Motion.friction = "b", "own", 3, 2
          note(self.text, scene.find("own") == self, self.Health.max, self.Motion.friction, #scene.all("Sign"), self:is("TextSprite"))
        end
        function go() scene.spawn("Sign", { text = "a" }) end
    "#;
    assert_eq!(go(&mut game(&[("a.lua", source)])), ["b true 3.0 2.0 1 true"]);
}

#[test]
fn entities_are_found_spawned_and_removed() {
    let source = r#"function go()
        local tower = scene.spawn("tower.ron", { x = 5, y = 6, name = "tower" })
        local flag = tower:child("flag")
        note(tower.position, flag:world_position(), flag:parent() == tower, #tower:children(), scene.find("tower") == tower)
        flag:set_parent(scene.hud())
        note(#scene.all("TextSprite"), #tower:children(), flag:is("Sprite"), flag:is("Group"), pcall(tower.set_parent, tower, tower))
        tower:remove()
        tower:remove()
        note(tower:exists(), flag:exists(), scene.find("tower"), tower:is("Group"))
    end"#;
    let prefab = r#"Group(position: (100, 100), children: [TextSprite(name: "flag", text: "F", position: (1, 1))])"#;
    let notes = go(&mut game(&[("a.lua", source), ("tower.ron", prefab)]));
    assert_eq!(
        [&notes[0], &notes[2]],
        ["vec2(5, 6) vec2(6, 7) true 1 true", "false true nil false"]
    );
    assert!(
        notes[1].starts_with("1 0 true false false a.lua:6: `entity:set_parent`: "),
        "{notes:?}"
    );
}

#[test]
fn a_removed_entity_is_an_error_and_never_the_one_in_its_slot() {
    let source = r#"
        local Pot = class("Pot", "Sprite")
        Pot.params = { size = 1 }
        function Pot:fill() end
        class("Lid", "Component").params = { size = 2 }
        function go()
          if not old then
            old = { scene.spawn("Pot"), scene.spawn("Sprite") }
            old[3], old[4] = old[1]:attach("Lid"), old[2]:attach("Health", { max = 1 })
            old[1]:remove() old[2]:remove()
            return
          end
          for _ = 1, 4 do scene.spawn("Pot") end
          for _, use in ipairs {
            function() return old[1].size end, function() old[1].size = 3 end, function() old[1]:fill() end,
            function() return old[2].x end, function() old[2]:send("a") end, function() return old[4].max end,
            function() scene.follow(old[2]) end, function() game.note(old[2]) end, function() return old[3].size end,
          } do note(select(2, pcall(use))) end
        end
    "#;
    let mut game = game(&[("a.lua", source)]);
    go(&mut game);
    let errors = go(&mut game);
    assert_eq!(errors.len(), 9);
    assert!(
        errors[..8]
            .iter()
            .all(|error| error.ends_with("this entity has been removed, or is on another screen")),
        "{errors:#?}"
    );
    assert!(errors[8].contains("this script has ended"), "{errors:?}");
}

#[test]
fn vectors_have_operators_and_cannot_be_changed() {
    let body = "local a = vec2(3, 4)
        note(a + a, a - vec2(1, 1), 2 * a, a * a, a / 2, -a, a == vec2(3, 4), a == vec2(4, 3), a.x, a.y)
        note(a:length(), a:normalized(), a:dot(vec2(1, 2)), a:distance(vec2(3, 0)), a:lerp(vec2(5, 8), 0.5), vec2(0, 0):normalized())
        note(('%.3f %.3f'):format(vec2(0, 1):angle(), vec2(2, 0):rotated(math.pi / 2).y))";
    let expected = [
        "vec2(6, 8) vec2(2, 3) vec2(6, 8) vec2(9, 16) vec2(1.5, 2) vec2(-3, -4) true false 3.0 4.0",
        "5.0 vec2(0.6, 0.8) 11.0 4.0 vec2(4, 6) vec2(0, 0)",
        "1.571 2.000",
    ];
    assert_eq!(notes_of(body), expected);
    assert!(
        error_of("scene.spawn('Sprite').position.x = 1")
            .starts_with("a.lua:1: a vec2 cannot be changed")
    );
    assert_eq!(error_of("local _ = vec2(1, 1) + 1"), "a.lua:1: cannot add a vec2 and a number");
}

#[test]
fn touches_actions_and_signals_are_heard() {
    let source = r#"
        local Bell = class("Bell", "TextSprite")
        Bell.params = { text = "Bell", is_glass = false }
        function Bell:on_touch(touch)
          if touch.phase == "Down" then note(self.name, touch.position, touch.world_position) end
          return not self.is_glass
        end
        function Bell:on_action(action, is_down) if action == "ring" then note(self.name, is_down, input.is_down(action)) end end
        function Bell:on_signal(name, payload) if name == "at" then note(self.name, payload.place, payload.by.name) return true end end
        function go()
          input.add_action("ring", { "R", "PadSouth" })
          for z, name in ipairs { "under", "middle", "glass" } do scene.spawn("Bell", { name = name, x = 50, y = 50, z = z, is_glass = z == 3 }) end
          scene.broadcast("at", { place = vec2(1, 2), by = scene.find("glass") })
          scene.find("middle"):send("at", { place = 5, by = scene.find("under") })
        end
    "#;
    let mut game = game(&[("a.lua", source)]);
    assert_eq!(go(&mut game), ["under vec2(1, 2) glass", "middle 5 under"]);
    game.tap(vec2(51.0, 52.0));
    assert_eq!(
        notes(&mut game),
        ["glass vec2(1, 2) vec2(51, 52)", "middle vec2(1, 2) vec2(51, 52)"]
    );
    game.with_context(|cx| {
        ["glass", "middle"].map(|name| cx.set_paused(cx.named(name).unwrap(), true))
    });
    game.press(Key::R);
    game.press_pad(PadButton::South);
    assert_eq!(notes(&mut game), ["under true true", "under false false"].repeat(2));
}

#[test]
fn collisions_are_heard_and_asked_about() {
    let source = r#"
        local Ball = class("Ball", "Sprite")
        function Ball:on_attach() self:attach("Collider", { shape = { Circle = { radius = 5 } } }) end
        function Ball:on_collision(hit) if hit.phase ~= "Stay" then note(hit.phase, hit.other == wall, hit.normal, hit.depth) end end
        function go()
          if not wall then
            ball, wall = scene.spawn("Ball", { x = 17 }), scene.spawn("Sprite")
            wall:attach("Collider", { shape = { Rect = { 20, -50, 10, 100 } }, solid = true, layers = 2 })
            return
          end
          local hit = scene.cast_ray(vec2(0, 0), vec2(100, 0))
          note(hit.entity == wall, hit.point, hit.normal, hit.distance, scene.cast_ray(vec2(0, 0), vec2(100, 0), 1), ball:overlaps(wall))
          note(#scene.overlapping(vec2(21, 0)), #scene.overlapping(vec2(0, 0), 13), #scene.overlapping_box(vec2(0, 0), vec2(99, 1), 2))
          wall:remove()
        end
    "#;
    let mut game = game(&[("a.lua", source)]);
    go(&mut game);
    assert_eq!(after(&mut game, 0.1)[0].replace("-0", "0"), "Enter true vec2(-1, 0) 2.0");
    assert_eq!(
        go(&mut game).join(", ").replace("-0", "0"),
        "true vec2(20, 0) vec2(-1, 0) 20.0 nil true, 2 1 1"
    );
    assert_eq!(after(&mut game, 0.1), ["Exit true vec2(0, 0) 0.0"]);
}

#[test]
fn a_tween_eases_several_fields_and_can_be_stopped() {
    let mut game = game_of(
        r#"if tween then tween:stop() note(tween:is_running()) return end
        tween = scene.spawn("Sprite", { name = "a", y = 7 }):tween({ x = 100, alpha = 0, scale = 3 }, 1, "QuadIn")
        note(tween:is_running())"#,
    );
    assert_eq!(go(&mut game), ["true"]);
    game.advance(0.5);
    assert_eq!(go(&mut game), ["false"]);
    game.advance(0.5);
    let sprite = game.scene().find::<Sprite>("a").unwrap();
    assert!(
        sprite.position().abs_diff_eq(vec2(25.0, 7.0), 1e-3)
            && (sprite.alpha() - 0.75).abs() < 1e-5
    );
    assert!(sprite.scale().abs_diff_eq(Vec2::splat(1.5), 1e-5));
}

#[derive(Serialize, Deserialize)]
struct DoorOpened {
    door: String,
    by: Option<EntityId>,
}

#[test]
fn the_games_functions_and_events_take_a_line_each() {
    let source = r#"
        local add = game.add
        function Main:on_door_opened(event) event.door = event.door .. "!" return event.by ~= nil end
        function go()
          note(add(2, 3), add(2), game.half(vec2(2, 4)), game.check(true), select(2, pcall(game.check, false)))
          note(select(2, pcall(add, "a")))
          note(select(2, pcall(game.hlaf)))
          scene.broadcast("DoorOpened", { door = "north" })
          scene.broadcast("DoorOpened", { door = "south", by = scene.root() })
        end
    "#;
    let scripts = load(Factory::new(assets(&[("a.lua", source)])))
        .with_function("add", |(a, b): (i32, Option<i32>), _| a + b.unwrap_or(10))
        .with_function("half", |point: Vec2, _| point / 2.0)
        .with_function("check", |is_well: bool, _| is_well.then_some(1).ok_or("it is not well"))
        .with_event::<DoorOpened>("DoorOpened");
    let mut game = Harness::new(app(&scripts).with_shared(Vec::<String>::new()));
    game.with_context(|cx| {
        cx.listen_to(cx.root(), 0, |event: &mut DoorOpened, cx| {
            cx.shared_mut::<Vec<String>>().push(event.door.clone())
        })
    });
    let notes = go(&mut game);
    assert_eq!(notes[0], "5 12 vec2(1, 2) 1 a.lua:5: `game.check`: it is not well");
    assert!(notes[1].starts_with("a.lua:6: `game.add`: expected"), "{notes:?}");
    assert_eq!(notes[2], "a.lua:7: `game`: there is no function `hlaf`; did you mean `half`?");
    assert_eq!(game.with_context(|cx| cx.shared::<Vec<String>>().clone()), ["north!"]);
}

#[test]
fn screens_are_opened_with_fields_and_hand_back_results() {
    struct Shop;
    impl Screen for Shop {
        fn on_enter(&mut self, cx: &mut Context) {
            cx.pop_screen_with(Value::Text("sword".into()));
        }
    }
    let source = r#"
        local Ask = class("Ask", "Screen")
        Ask.params = { question = "?" }
        function Ask:on_enter() note(self.question) end
        function Ask:on_back() screens.pop({ place = vec2(1, 2) }) end
        function Main:on_pause() note("paused") end
        function Main:on_result(result) note(type(result) == "table" and result.place or result) if result ~= "sword" then screens.push("Shop") end end
        function Main:on_back() note("bye") Main.super.on_back(self) end
        function go() screens.dialog("Ask", { question = "Where?" }) end
    "#;
    let mut game = Harness::new(app(
        &load(Factory::new(assets(&[("a.lua", source)]))).with_screen("Shop", || Shop)
    ));
    assert_eq!(go(&mut game), ["paused", "Where?"]);
    game.back();
    assert_eq!(notes(&mut game), ["vec2(1, 2)", "sword"]);
    game.back();
    assert!(!game.is_running());
}

#[test]
fn saves_keep_tables_and_read_what_rust_has_saved() {
    #[derive(Serialize, Deserialize)]
    struct Progress {
        level: u32,
    }
    impl Save for Progress {
        const VERSION: u32 = 2;
    }
    let source = r#"function go()
        note(saves.load("bag"), saves.save("bag", { { 1, 2 }, vec2(1, 2.5), { [5] = true, ["a b"] = 0.5 } }), saves.load("progress").level)
        local bag = saves.load("bag")
        note(bag[1][2], bag[2], bag[3][5], bag[3]["a b"], saves.save("progress", 1), saves.save("bag", nil), saves.load("bag"))
        saves.save("best", 7)
    end"#;
    let saves = Saves::in_memory();
    saves.save("progress", &Progress { level: 3 }).unwrap();
    let mut game = Harness::new(
        app(&load(Factory::new(assets(&[("a.lua", source)])))).with_service(saves.clone()),
    );
    assert_eq!(go(&mut game), ["nil true 3", "2 vec2(1, 2.5) true 0.5 false true nil"]);
    assert_eq!(saves.load::<u32>("best").unwrap(), Some(7));
}

#[test]
fn sounds_are_played_and_messages_translated() {
    let source = r#"function go() sound.play("click.wav", { volume = 0.5 }) note(tr("coins", { count = 1 }), tr("coins", { count = 2 })) end"#;
    let text = "coins = { $count ->\n [one] a coin\n *[other] coins\n}";
    let files =
        [("a.lua", source), ("en.ftl", text), PREAMBLE].map(|(path, text)| (path, text.as_bytes()));
    let assets = Assets::from_files(
        files
            .into_iter()
            .chain([("click.wav", &include_bytes!("../../assets/sounds/click.wav")[..])]),
    );
    let translations = Translations::load(&assets, ["en.ftl"]).unwrap();
    let mut game =
        Harness::new(app(&load(Factory::new(assets.clone()))).with_service(translations));
    let peak = |game: &mut Harness| {
        game.record_sound(|game| game.advance(1.0))
            .iter()
            .fold(0.0, |peak, frame| frame[0].max(peak))
    };

    assert_eq!(go(&mut game), ["a coin coins"]);
    let half = peak(&mut game);
    game.with_context(|cx| cx.audio().play(assets.load::<footlight::Sound>("click.wav").unwrap()));
    assert!(half > 0.01 && (peak(&mut game) / half - 2.0).abs() < 0.01);
}

#[test]
fn the_annotations_declare_every_function_and_no_other() {
    let meta = include_str!("../../framework/lua/src/lua/meta.lua");
    let declared = BTreeSet::from_iter(
        meta.lines().filter_map(|line| Some(line.strip_prefix("function ")?.split_once('(')?.0)),
    );
    let (methods, functions): (BTreeSet<&str>, BTreeSet<_>) =
        declared.iter().partition(|name| name.contains(':'));

    let listed = notes_of(
        "for name, value in pairs(_G) do if type(value) == 'function' then note(name) end end
        for _, module in ipairs { 'input', 'net', 'paths', 'saves', 'scene', 'screens', 'sound', 'story' } do for name in pairs(_G[module]) do note(module .. '.' .. name) end end",
    );
    let others = "assert error getmetatable ipairs next pairs pcall print rawequal rawget rawlen rawset require select setmetatable tonumber tostring type xpcall go note";
    assert_eq!(
        BTreeSet::from_iter(listed.iter().map(|name| &**name)),
        functions.into_iter().chain(others.split(' ')).collect()
    );

    let checks = methods.iter().map(|method| format!("note(type({}))\n", method.replace(':', ".")));
    let body = "local Vec2, Entity, Script = vec2(0, 0), scene.root(), self\n".to_owned()
        + &String::from_iter(checks);
    assert_eq!(notes_of(&body), vec!["function"; methods.len()]);
}

#[test]
fn one_axis_leaves_the_other_alone() {
    let source = "class('Pot', 'Sprite').params = { position = vec2(5, 50) }
        function go()
          note(scene.spawn('Pot', { x = 1 }).position, scene.spawn('a.ron', { y = 1 }).position)
          local both = scene.spawn('Sprite', { name = 'both' })
          both:tween({ x = 100 }, 0.2) both:tween({ y = 80 }, 0.4)
        end";
    let mut game = game(&[("a.lua", source), ("a.ron", "Sprite(position: (7, 70))")]);
    assert_eq!(go(&mut game), ["vec2(1, 50) vec2(7, 1)"]);
    game.advance(0.5);
    assert!(position(&game, "both").abs_diff_eq(vec2(100.0, 80.0), 1e-3));
}

#[test]
fn in_any_hook_an_entity_can_be_read_after_it_has_removed_itself() {
    let source = "local function last(entity) entity:remove() note(entity.name, entity:world_position(), entity:exists(), #scene.all('Bomb')) end
        local Bomb = class('Bomb', 'Sprite')
        function Bomb:on_signal(name) if name == 'now' then last(self) end end
        function Bomb:on_kill() last(self) end
        class('Fuse', 'Drone').update = function(self) last(self.owner) end
        function go()
          local function bomb(name) local new = scene.spawn('Bomb', { name = name, x = 1 }, scene.spawn('Group', { y = 2 })) return new end
          bomb('signal'):send('now') bomb('event'):send('Kill') bomb('drone'):attach('Fuse')
          local waiting = bomb('task') waiting:start(function() wait(0.1) last(waiting) end)
        end";
    let mut game = game(&[("a.lua", source)]);
    let expected = [("signal", 3), ("event", 2), ("drone", 1), ("task", 0)]
        .map(|(name, left)| format!("{name} vec2(1, 2) false {left}"));
    assert_eq!([go(&mut game), after(&mut game, 0.2)].concat(), expected);
}

#[test]
fn a_prompt_has_the_label_of_the_players_key() {
    let mut game =
        game_of("input.add_action('jump', { 'W', 'PadSouth' }) note(input.label('jump'))");
    game.send(footlight::StageEvent::Layout(vec![(Key::W, 'z')]));
    assert_eq!(go(&mut game), ["Z"]);
}

#[test]
fn a_script_asks_for_paths_and_hears_its_agent_arrive() {
    let source = r#"
        local Ant = class("Ant", "MovingText")
        function Ant:on_arrived() note("arrived", self.position.x > 90) end
        function go()
          scene.spawn("NavArea", { area = { 0, 0, 100, 100 }, cell_size = 10 })
          local from, to = vec2(5, 5), vec2(95, 5)
          note(#paths.find(from, to), paths.find(from, vec2(500, 5)))
          for _, bottom in ipairs({ 90, 100 }) do note(paths.would_block(vec2(40, 0), vec2(50, bottom), from, to)) end
          scene.spawn("Ant", { text = "a", position = from }):attach("Navigate", { target = { Point = to }, speed = 100 })
        end
    "#;
    let mut game = game(&[("a.lua", source)]);
    assert_eq!(go(&mut game), ["2 nil", "false", "true"]);
    assert_eq!(after(&mut game, 3.0), ["arrived true"]);
}
