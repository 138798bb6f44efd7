//! ink and rich text from Lua.

use crate::support::*;

const TOLL: &str = "EXTERNAL gold()\nEXTERNAL pay(n)\nVAR name = \"\"\n== toll\n<b>Halt</b>, {name}! # loud\n+ [Pay from {gold()}]\n  {pay(2)} left.\n  -> END";

#[test]
fn a_script_plays_a_story_that_calls_it_back() {
    let source = "function go()
          local gold = 5
          story.open('toll.ink')
          story.bind_query('gold', function() return gold end)
          story.bind('pay', function(price) gold = gold - price scene.spawn('Group') return gold end)
          story.set('name', '<b>')
          story.go_to('toll')
          local line = story.next_line()
          note(line.text, line.tags[1], story.next_line(), story.choices()[1].text, story.get('name'))
          saves.save('talk', story.save())
          story.choose(1)
          note(story.next_line().text)
          story.restore(saves.load('talk'))
          note(#story.choices(), (pcall(story.choose, 2)), escape('<b>'))
        end";
    let mut game = game(&[("a.lua", source), ("toll.ink", TOLL)]);
    assert_eq!(go(&mut game), ["Halt, <b>! loud nil Pay from 5 <b>", "3 left.", "1 false <<b>"]);
}

#[test]
fn a_box_calls_a_scripts_function_and_its_error_fails_the_test() {
    let source = "function go()
          story.open('toll.ink')
          story.bind_query('gold', function() error('no purse') end)
          story.bind('pay', print)
          scene.spawn('DialogueBox', { start = 'toll' })
        end";
    let mut game = game(&[("a.lua", source), ("toll.ink", TOLL)]);
    let error = game.expect_failure(|game| _ = (go(game), after(game, 0.1))).to_string();
    assert!(error.contains("toll.ink") && error.contains("a.lua:3: no purse"), "{error}");
}
