//! Selection, the clipboard, undo, lines and composition.

use footlight::prelude::*;
use footlight::{MouseButton, Role, StageEvent};

use crate::support::*;

const CONTROL: &[Key] = &[Key::LeftControl];
const SHIFT: &[Key] = &[Key::RightShift];

fn typing_in(field: TextField) -> (Harness, Handle<TextField>) {
    let mut game = game();
    let field = show(&mut game, field);
    focus(&mut game, field);
    (game, field)
}

/// With the selection in brackets.
fn marked(game: &Harness, field: Handle<TextField>) -> String {
    let (text, selection) = (game.scene()[field].text(), game.scene()[field].selection());
    format!("{}[{}]{}", &text[..selection.start], &text[selection.clone()], &text[selection.end..])
}

#[test]
fn keys_move_and_select_by_grapheme_and_by_word() {
    let (mut game, field) = typing_in(TextField::new("one, two e\u{301}"));
    let steps: [(&[Key], Key, &str); 8] = [
        (SHIFT, Key::Left, "one, two [e\u{301}]"),
        (&[Key::LeftControl, Key::LeftShift], Key::Left, "one, [two e\u{301}]"),
        (&[], Key::Left, "one, []two e\u{301}"),
        (CONTROL, Key::Right, "one, two[] e\u{301}"),
        (CONTROL, Key::Backspace, "one, [] e\u{301}"),
        (SHIFT, Key::Home, "[one, ] e\u{301}"),
        (&[], Key::Delete, "[] e\u{301}"),
        (&[Key::LeftSuper], Key::A, "[ e\u{301}]"),
    ];
    for (held, key, expected) in steps {
        chord(&mut game, held, key);
        assert_eq!(marked(&game, field), expected);
    }
}

#[test]
fn a_shortcut_counts_even_if_its_keys_are_up_again_within_the_frame() {
    let (mut game, field) = typing_in(TextField::new("ab"));
    [
        StageEvent::KeyDown(Key::LeftControl),
        StageEvent::KeyDown(Key::A),
        StageEvent::KeyUp(Key::LeftControl),
    ]
    .into_iter()
    .for_each(|event| game.send(event));
    game.frame(0.0);
    assert_eq!(marked(&game, field), "[ab]");
}

#[test]
fn text_is_cut_copied_and_pasted_within_the_fields_limits() {
    let (mut game, field) = typing_in(TextField::new("left right").with_max_length(12));
    game.with_context(|cx| cx[field].select(4..10));
    chord(&mut game, CONTROL, Key::X);
    assert_eq!((game.clipboard(), &*marked(&game, field)), (" right", "left[]"));
    game.set_clipboard("a\r\nb\0 and far too much\r\n");
    game.press(Key::Home);
    chord(&mut game, CONTROL, Key::V);
    assert_eq!(marked(&game, field), "a b and []left");
}

#[test]
fn undo_takes_back_a_word_at_a_time_and_redo_brings_it_again() {
    let (log, heard) = logs();
    let (mut game, _) = typing_in(
        TextField::new("").on_change(move |field, _| log.note(format!("<{}>", field.text()))),
    );
    game.type_text("to be");
    (0..2).for_each(|_| game.press(Key::Backspace));
    heard.take();
    (0..4).for_each(|_| chord(&mut game, CONTROL, Key::Z));
    chord(&mut game, CONTROL, Key::Y);
    chord(&mut game, &[Key::LeftControl, Key::LeftShift], Key::Z);
    assert_eq!(heard.take(), "<to be> <to> <> <to> <to be>");
}

#[test]
fn several_lines_are_walked_through_and_left_at_the_ends() {
    let (mut game, (log, heard)) = (game(), logs());
    let form = show(&mut game, Layout::column());
    let above = add(&mut game, form, Button::new("Above", |_, _| {}));
    let field = add(
        &mut game,
        form,
        TextField::new("111\r\n222").with_lines(3).on_submit(move |_, _| log.note("sent")),
    );
    focus(&mut game, field);
    game.press(Key::Enter);
    game.type_text("3");
    chord(&mut game, SHIFT, Key::Up);
    assert_eq!(marked(&game, field), "111\n2[22\n3]");
    [Key::Up, Key::End].into_iter().for_each(|key| game.press(key));
    chord(&mut game, CONTROL, Key::Enter);
    assert_eq!((&*marked(&game, field), &*heard.take()), ("111[]\n222\n3", "sent"));
    game.press(Key::Up);
    assert!(game.scene()[above].has_focus());
}

#[test]
fn what_is_being_composed_is_shown_but_is_not_yet_the_text() {
    let (mut game, field) = typing_in(TextField::new("a"));
    let before = game.screenshot();
    game.send(StageEvent::Composing("ni".into()));
    game.press(Key::Backspace);
    assert!(marked(&game, field) == "a[]" && game.screenshot().pixels() != before.pixels());
    game.type_text("ñ");
    game.send(StageEvent::Composing("o".into()));
    game.frame(0.0);
    game.tap(Vec2::splat(5.0));
    assert!(marked(&game, field) == "año[]" && !game.scene()[field].has_focus());
}

#[test]
fn a_finger_and_the_mouse_select_and_reach_the_clipboard_through_a_menu() {
    let (mut game, field) = typing_in(TextField::new("first second").with_size(vec2(300.0, 0.0)));
    let first = vec2(75.0, 200.0);
    game.drag(vec2(55.0, 200.0), vec2(340.0, 200.0), 0.2);
    assert_eq!(marked(&game, field), "[first second]");
    (0..2).for_each(|_| game.tap(first));
    assert_eq!(marked(&game, field), "[first] second");
    hold(&mut game, first);
    game.touch(0, TouchPhase::Up, first);
    game.tap_labelled(Role::Row, "Copy");
    game.press(Key::End);
    game.click(MouseButton::Right, MIDDLE);
    game.tap_labelled(Role::Row, "Paste");
    game.frame(0.0);
    assert_eq!(marked(&game, field), "first secondfirst[]");
}

#[test]
fn no_run_of_edits_breaks_a_field() {
    let mut random = Random::new(1);
    let keys = [
        Key::Left,
        Key::Right,
        Key::Up,
        Key::Down,
        Key::Home,
        Key::End,
        Key::Backspace,
        Key::Delete,
        Key::Enter,
        Key::A,
        Key::X,
        Key::V,
        Key::Z,
        Key::Y,
    ];
    for lines in [1, 3] {
        let (mut game, field) = typing_in(TextField::new("").with_lines(lines).with_max_length(40));
        for _ in 0..400 {
            match random.below(5) {
                0 | 1 => game.type_text(
                    random
                        .pick(&["ab ", "\u{301}", "שלום ", "🇩🇪", "لا", "ffi\u{ad}", "wwwwwww"])
                        .unwrap(),
                ),
                2 => game.drag(
                    random.point_in(Rect::centered(MIDDLE, vec2(180.0, 40.0))),
                    random.point_in(Rect::new(0.0, 0.0, 400.0, 400.0)),
                    0.0,
                ),
                _ => chord(
                    &mut game,
                    random.pick(&[CONTROL, SHIFT, &[]]).unwrap(),
                    *random.pick(&keys).unwrap(),
                ),
            }
            assert_eq!(marked(&game, field).len(), game.scene()[field].text().len() + 2);
        }
    }
}

#[test]
fn a_handler_that_filters_the_text_leaves_the_caret_and_undo_alone() {
    let (mut game, field) = typing_in(
        TextField::new("AD").on_change(|field, _| field.set_text(field.text().to_uppercase())),
    );
    game.press(Key::Left);
    game.type_text("bc");
    assert_eq!(marked(&game, field), "ABC[]D");
    chord(&mut game, CONTROL, Key::Z);
    assert_eq!(marked(&game, field), "A[]D");
}
