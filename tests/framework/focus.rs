//! Menus by keys and pads.

use footlight::prelude::*;

use crate::support::*;

/// Three rows of three, labelled as on a telephone.
fn keypad(log: &Log) -> (Harness, Vec<Handle<Button>>) {
    let mut game = roomy_game();
    let buttons = game.with_context(|cx| {
        let column = cx.add(Layout::column().at(vec2(200.0, 200.0)));
        let rows = [(); 3].map(|()| cx.add_to(column, Layout::row()));
        (0..9)
            .map(|index| cx.add_to(rows[index / 3], logging_button(log, &(index + 1).to_string())))
            .collect()
    });
    game.advance(FRAME);
    (game, buttons)
}

fn visit(game: &mut Harness, keys: &[Key]) {
    keys.iter().flat_map(|key| [*key, Key::Enter]).for_each(|key| game.press(key));
}

#[test]
fn arrows_go_by_place_and_tab_by_order() {
    let log = Log::default();
    let (mut game, _) = keypad(&log);
    game.press(Key::Enter);
    visit(
        &mut game,
        &[Key::Down, Key::Right, Key::Down, Key::Down, Key::Down, Key::Right, Key::Tab, Key::Left],
    );
    game.key_down(Key::LeftShift);
    visit(&mut game, &[Key::Tab]);
    [PadButton::Up, PadButton::South].into_iter().for_each(|button| game.press_pad(button));
    assert_eq!(log.take(), "1, 2, 5, 8, 8, 9, 1, 1, 9, 6");
}

#[test]
fn a_held_direction_repeats() {
    let (mut game, buttons) = keypad(&Log::default());
    game.key_down(Key::Down);
    for (seconds, holder) in [(0.35, 0), (0.1, 3), (0.1, 6)] {
        game.advance(seconds);
        assert_eq!(game.with_context(|cx| cx.focused()), Some(buttons[holder].id()));
    }
}

#[test]
fn what_cannot_be_used_loses_the_focus_and_is_passed_over() {
    let spoilers: [fn(&mut Context, Handle<Button>); 5] = [
        |cx, button| cx[button].set_enabled(false),
        |cx, button| cx[button].set_visible(false),
        |cx, button| cx.set_paused(button, true),
        |cx, button| cx.set_touch_enabled(button, false),
        |cx, button| _ = cx.remove(button),
    ];
    for spoil in spoilers {
        let log = Log::default();
        let (mut game, buttons) = keypad(&log);
        game.with_context(|cx| cx.focus(buttons[1]));
        game.with_context(|cx| spoil(cx, buttons[1]));
        game.press(Key::Enter);
        visit(&mut game, &[Key::Right, Key::Right]);
        assert_eq!(log.take(), "1, 3");
    }
}

#[test]
fn the_ring_is_for_keys_and_the_focus_outlasts_a_dialog() {
    let log = Log::default();
    let (mut game, buttons) = keypad(&log);
    let look = |game: &Harness| {
        (game.scene()[buttons[4]].has_focus(), game.scene()[buttons[4]].shows_focus())
    };
    game.with_context(|cx| cx.focus(buttons[4]));
    assert_eq!(look(&game), (true, false));
    [Key::Left, Key::Right].into_iter().for_each(|key| game.press(key));
    game.with_context(|cx| cx.push_dialog(|_: &mut Context| {}));
    game.press(Key::Enter);
    game.back();
    assert_eq!((look(&game), log.take()), ((true, true), String::new()));
    game.tap(vec2(200.0, 200.0));
    assert_eq!(look(&game), (true, false));
}

#[test]
fn the_keys_work_on_after_the_first_widget_has_gone() {
    let (mut game, log) = (roomy_game(), Log::default());
    game.with_context(|cx| {
        let [first, second] =
            ["a", "b"].map(|label| cx.add(logging_button(&log, label).at(vec2(200.0, 200.0))));
        cx.set_name(first, "first");
        cx.set_name(second, "second");
    });
    game.advance(0.1);
    game.with_context(|cx| {
        cx.remove(cx.named("first").unwrap());
        cx.focus(cx.named("second").unwrap());
    });
    game.advance(0.1);
    game.press(Key::Enter);
    assert_eq!(log.take(), "b");
}
