//! Buttons, toggles, sliders and text fields.

use footlight::DeviceRequest::SoftKeyboard;
use footlight::StageEvent;
use footlight::prelude::*;

use crate::support::*;

const MIDDLE: Vec2 = vec2(200.0, 200.0);

fn with<T: Transformable>(widget: T) -> (Harness, Handle<T>) {
    let mut game = roomy_game();
    let handle = game.with_context(|cx| cx.add(widget.at(MIDDLE)));
    (game, handle)
}

#[test]
fn a_button_clicks_only_when_lifted_on_it_and_is_alive_after_home() {
    let log = Log::default();
    let (mut game, button) = with(logging_button(&log, "Go"));
    game.drag(MIDDLE, MIDDLE + 100.0, 0.1);
    game.touch(0, TouchPhase::Down, MIDDLE);
    assert!(game.scene()[button].is_pressed());
    game.pause();
    game.resume();
    assert_eq!((game.scene()[button].is_pressed(), log.take()), (false, String::new()));
    game.tap(MIDDLE);
    game.with_context(|cx| cx[button].set_enabled(false));
    game.tap(MIDDLE);
    assert_eq!(log.take(), "Go");
}

struct Guarded {
    toggle: Toggle,
    is_locked: bool,
}

#[entity(extends(toggle: Toggle))]
impl Entity for Guarded {
    fn on_attach(&mut self, cx: &mut Context) {
        self.toggle.on_attach(cx);
        self.listen(cx, 0, |me, input: &mut WidgetInput, _| {
            let unlocks = *input == WidgetInput::Activate && std::mem::take(&mut me.is_locked);
            if unlocks { Propagation::Stop } else { Propagation::Continue }
        });
    }
}

#[test]
fn a_subclass_hears_input_before_its_base() {
    let log = Log::default();
    let changes = log.clone();
    let toggle =
        Toggle::new("Hard", false, move |toggle, _| changes.note(toggle.is_on().to_string()));
    let (mut game, guarded) = with(Guarded { toggle, is_locked: true });
    game.tap(MIDDLE);
    game.tap(MIDDLE);
    game.with_context(|cx| cx.focus(guarded));
    game.press(Key::Space);
    assert_eq!(log.take(), "true, false");
}

#[test]
fn widgets_take_the_shared_theme() {
    let mut theme = Theme::default().scaled(0.5);
    (theme.surface, theme.accent) = (BLUE, GREEN);
    let mut game = Harness::new(empty_app().with_shared(theme));
    let bar = game.with_context(|cx| cx.add(ProgressBar::new(0.25).at(vec2(50.0, 50.0))));
    assert_eq!(game.scene()[bar].size(), vec2(96.0, 6.0));
    assert_eq!([20, 30].map(|x| color_at(&mut game, x, 50)), [GREEN, BLUE]);
}

#[test]
fn a_label_that_does_not_fit_stays_inside_its_button() {
    let (mut game, _) =
        with(Button::new("A label that is much too long", |_, _| {}).with_size(vec2(100.0, 48.0)));
    let picture = game.screenshot();
    assert!(
        (0..400)
            .all(|y| (0..150).chain(250..400).all(|x| picture.pixel(x, y) == Some(Color::BLACK)))
    );
    assert!((160..240).any(|x| picture.pixel(x, 200).unwrap().r > 0.8));
}

#[test]
fn a_slider_keeps_to_its_steps_and_reaches_both_ends() {
    let log = Log::default();
    let changes = log.clone();
    let (mut game, slider) = with(
        Slider::new(1.0..=10.0, f32::NAN, move |slider, _| {
            changes.note(slider.value().to_string())
        })
        .with_step(4.0),
    );
    game.tap(MIDDLE);
    game.drag(MIDDLE, MIDDLE + vec2(150.0, 0.0), 0.3);
    game.with_context(|cx| cx.focus(slider));
    [Key::Right, Key::Left, Key::Left, Key::Left, Key::Left]
        .into_iter()
        .for_each(|key| game.press(key));
    assert_eq!(log.take(), "5, 9, 10, 9, 5, 1");
    assert_panics("a slider cannot go from 1 to 1", || Slider::new(1.0..=1.0, 1.0, |_, _| {}));
}

#[test]
fn a_field_is_edited_by_grapheme_in_either_direction() {
    use Key::*;
    for (start, keys, typed, expected) in [
        ("ae\u{301}👨‍👩‍👧", &[Backspace, Left][..], "x", "axe\u{301}"),
        ("🇫🇷b", &[Home, Delete, End], "\n\t<i>", "b<i>"),
        ("אב", &[Right], "ג", "אגב"),
        ("two\r\nlines", &[], "!", "twoli"),
        ("", &[Backspace, Delete, Left, Right], "abcde\u{301}f", "abcde\u{301}"),
    ] {
        let (mut game, field) = with(TextField::new(start).with_max_length(5));
        game.with_context(|cx| cx.focus(field));
        keys.iter().for_each(|key| game.press(*key));
        game.type_text(typed);
        assert_eq!(game.scene()[field].text(), expected);
    }
}

#[test]
fn typing_does_not_work_the_menu_around_the_field() {
    let log = Log::default();
    let submitted = log.clone();
    let (mut game, field) =
        with(TextField::new("b").on_submit(move |field, _| submitted.note(field.text())));
    game.with_context(|cx| {
        cx.add(logging_button(&log, "left").at(vec2(50.0, 200.0)));
        cx.add(logging_button(&log, "below").at(vec2(200.0, 300.0)));
    });
    game.tap(MIDDLE - vec2(90.0, 0.0));
    game.key_down(Key::Left);
    game.advance(1.0);
    game.key_up(Key::Left);
    game.send(StageEvent::Char(' '));
    [Key::Space, Key::Enter].into_iter().for_each(|key| game.press(key));
    assert!(game.scene()[field].has_focus());
    [Key::Down, Key::Enter].into_iter().for_each(|key| game.press(key));
    assert_eq!(
        (log.take().as_str(), game.take_device_requests()),
        (" b, below", vec![SoftKeyboard(true), SoftKeyboard(false)])
    );
}

#[test]
fn the_keyboard_goes_whenever_its_field_does_and_stays_for_the_next_field() {
    let endings: [fn(&mut Context, Handle<TextField>); 4] = [
        |cx, field| _ = cx.remove(field),
        |cx, field| cx[field].set_visible(false),
        |cx, _| cx.push_dialog(|_: &mut Context| {}),
        |cx, _| cx.clear_focus(),
    ];
    for end in endings {
        let (mut game, field) = with(TextField::new(""));
        game.tap(MIDDLE);
        game.with_context(|cx| end(cx, field));
        game.advance(FRAME);
        assert_eq!(game.take_device_requests(), [SoftKeyboard(true), SoftKeyboard(false)]);
    }
    let (mut game, _) = with(TextField::new(""));
    game.with_context(|cx| cx.add(TextField::new("").at(vec2(200.0, 300.0))));
    game.tap(MIDDLE);
    game.tap(vec2(200.0, 300.0));
    assert_eq!(game.take_device_requests().last(), Some(&SoftKeyboard(true)));
}

#[test]
fn the_keyboard_stays_away_after_enter_and_goes_at_a_tap_on_another_widget() {
    let (mut game, _) = with(TextField::new(""));
    game.with_context(|cx| cx.add(Toggle::new("", false, |_, _| {}).at(vec2(200.0, 300.0))));
    game.tap(MIDDLE);
    game.press(Key::Enter);
    game.pause();
    game.resume();
    game.tap(MIDDLE);
    game.tap(vec2(200.0, 300.0));
    assert_eq!(game.take_device_requests(), [true, false, true, false].map(SoftKeyboard));
}
