//! Nothing that a script can see depends on addresses or on anything but the seed.

use footlight::Factory;
use footlight::prelude::*;

use crate::support::*;

#[test]
fn pairs_and_next_give_numbers_strings_and_then_things_as_they_were_made() {
    let body = "
        local all, names = {}, {}
        local function add(key, name) all[key] = name names[#names + 1] = name end
        add(-1, 'minus') add(0.5, 'half') add(2, 'two') add(10, 'ten') add('B', 'B') add('a', 'a') add(false, 'no') add(true, 'yes')
        for number = 1, 20 do add(scene.spawn('Sprite'), 'entity' .. number) end
        for number = 1, 20 do
          local function named() return number end
          add(named, 'named' .. number) add({}, 'table' .. number) add(function() end, 'function' .. number)
          add(table.pack(), 'pack' .. number) add(coroutine.wrap(print), 'wrap' .. number) add(scene.all('Group'), 'list' .. number)
        end
        for number = 1, 20 do add(coroutine.create(print), 'coroutine' .. number) end
        local by_pairs, by_next = {}, {}
        for _, name in pairs(all) do by_pairs[#by_pairs + 1] = name end
        for _, name in next, all do by_next[#by_next + 1] = name for _ in next, { 1, 2 } do end end
        note(table.concat(names, ' ')) note(table.concat(by_pairs, ' ')) note(table.concat(by_next, ' '))";
    let notes = notes_of(body);
    assert_eq!([&notes[1], &notes[2]], [&notes[0]; 2]);
}

#[test]
fn no_text_has_an_address() {
    let body = "note({}, print, function() end, coroutine.running(), ('%s'):format({}), scene.spawn('Sprite'), self, scene.root().remove)";
    // Both live at once, so their addresses differ.
    let [mut first, mut second] = [(); 2].map(|()| game_of(body));
    let shown = go(&mut first);
    assert!(shown == go(&mut second) && !shown[0].contains("0x"), "{shown:?}");
    for body in [
        "('%p'):format({})",
        "setmetatable({}, { __gc = print })",
        "setmetatable({}, { __mode = 'k' })",
    ] {
        assert!(error_of(body).contains("not allowed"), "{body}");
    }
}

#[test]
fn random_numbers_come_from_the_scenes_source() {
    let mut game =
        game_of("note(math.random(0), math.random(), math.random(6), math.random(-3, 3))");
    let mut source = game.with_context(|cx| cx.random().clone());
    let [whole, part, die, span] = [(); 4].map(|()| source.bits());
    let scaled = |bits: u64, count: u128| ((u128::from(bits) * count) >> 64) as i64;
    let notes = go(&mut game);
    let words = Vec::from_iter(notes[0].split(' '));
    assert_eq!(
        [words[0], words[2], words[3]],
        [i64::MIN.wrapping_add_unsigned(whole), 1 + scaled(die, 6), scaled(span, 7) - 3]
            .map(|number| number.to_string())
    );
    assert!((words[1].parse::<f64>().unwrap() - part as f64 / 2_f64.powi(64)).abs() < 1e-12);
    assert_eq!(game.with_context(|cx| cx.random().bits()), source.bits());
}

#[test]
fn a_scripted_game_replays_exactly() {
    let source = "
        local Fly = class('Fly', 'TextSprite')
        Fly.params = { text = 'fly' }
        function Fly:update(dt) self.position = self.position + vec2(math.random(), 0):rotated(math.random() * 7) end
        function Fly:on_touch(touch) if touch.is_tap then for key in pairs(swarm) do key.fly:tween({ x = math.random(500) }, 0.2) end end end
        function Main:on_enter()
          swarm = {}
          for _ = 1, 30 do swarm[{ fly = scene.spawn('Fly', { x = 100, y = 100 }) }] = true end
        end";
    let app = || app(&load(Factory::new(assets(&[("a.lua", source)]))));
    let places = |game: &Harness| {
        Vec::from_iter(game.scene().all::<TextSprite>().map(|(_, fly)| fly.position()))
    };
    let folder = tempfile::tempdir().unwrap();
    let (file, mut game) = (folder.path().join("flies.replay"), None);
    let played = {
        let game = game.insert(Harness::recording(app().with_seed(7), &file).unwrap());
        game.tap(vec2(100.0, 100.0));
        game.advance(2.0);
        places(game)
    };
    drop(game);
    assert!(played.iter().any(|place| place.x > 300.0));
    assert_eq!(places(&Harness::replay(app(), &file).unwrap()), played);
}
