//! Actions over keys, pads, tilt and on-screen controls.

use footlight::prelude::*;
use footlight::{Bindings, PadStick, StageEvent};

use crate::support::*;

struct Listener(Log);

impl Screen for Listener {
    fn on_enter(&mut self, _: &mut Context) {}

    fn update(&mut self, cx: &mut Context) {
        let controls = cx.controls();
        for (happened, word) in
            [(controls.was_pressed("jump"), "press"), (controls.was_released("jump"), "release")]
        {
            if happened {
                self.0.note(word);
            }
        }
    }
}

fn game(log: &Log) -> Harness {
    let controls = Controls::new()
        .with_direction("walk", [Input::WASD, Input::LEFT_STICK, Input::TILT])
        .with_action("jump", [Key::J.into(), PadButton::South.into()]);
    Harness::new(
        App::new("Test", Listener(log.clone()))
            .with_size(vec2(400.0, 400.0))
            .with_controls(controls),
    )
}

fn walk(game: &mut Harness) -> Vec2 {
    game.advance(FRAME);
    game.with_context(|cx| cx.controls().direction("walk"))
}

fn south(pad: u32, is_down: bool) -> StageEvent {
    StageEvent::PadButton { pad, button: PadButton::South, is_down }
}

#[test]
fn an_action_is_down_while_anything_holds_it_and_a_quick_press_is_seen_once() {
    let log = Log::default();
    let mut game = game(&log);
    game.key_down(Key::J);
    game.send(south(0, true));
    game.key_up(Key::J);
    assert_eq!(log.take(), "press");
    for event in [south(0, false), south(1, true), south(1, false)] {
        game.send(event);
    }
    game.advance(0.1);
    let seen = log.take();
    assert_eq!((seen.matches("press").count(), seen.matches("release").count()), (1, 2), "{seen}");
}

#[test]
fn a_stick_has_a_round_dead_zone_and_diagonals_are_no_faster() {
    let mut game = game(&Log::default());
    for (position, expected) in [
        (vec2(0.1, -0.1), Vec2::ZERO),
        (vec2(0.36, -0.48), vec2(0.3, -0.4)),
        (Vec2::ONE, Vec2::ONE.normalize()),
        (Vec2::ZERO, Vec2::ZERO),
        (Vec2::NAN, Vec2::ZERO),
    ] {
        game.send(StageEvent::PadStick { pad: 0, stick: PadStick::Left, position });
        assert_near(walk(&mut game), expected);
    }
    [Key::W, Key::D].into_iter().for_each(|key| game.key_down(key));
    assert_near(walk(&mut game), vec2(1.0, -1.0).normalize());
}

#[test]
fn tilt_counts_from_where_it_was_centred() {
    let mut game = game(&Log::default());
    game.send(StageEvent::Tilt(vec2(0.0, 0.6)));
    assert_near(walk(&mut game), Vec2::Y);
    game.with_context(|cx| cx.controls_mut().center_tilt());
    game.send(StageEvent::Tilt(vec2(-0.225, 0.6)));
    assert_near(walk(&mut game), vec2(-0.5, 0.0));
}

#[test]
fn losing_a_pad_or_the_foreground_releases_what_was_held() {
    let log = Log::default();
    let mut game = game(&log);
    game.send(south(3, true));
    game.send(StageEvent::PadStick { pad: 3, stick: PadStick::Left, position: Vec2::X });
    game.key_down(Key::S);
    game.send(StageEvent::PadLost(3));
    assert_eq!((walk(&mut game), log.take()), (Vec2::Y, "press, release".into()));
    game.pause();
    game.resume();
    assert_eq!(walk(&mut game), Vec2::ZERO);
}

#[test]
fn a_player_rebinds_an_action_and_the_change_is_kept() {
    let log = Log::default();
    let mut first = game(&log);
    first.with_context(|cx| {
        let button = cx.add(Button::new("Jump", |_, cx| cx.controls_mut().capture()));
        cx.add(logging_button(&log, "below").at(vec2(0.0, 100.0)));
        cx.focus(button);
    });
    first.press(Key::Enter);
    first.press_pad(PadButton::Select);
    assert_eq!(
        first.with_context(|cx| cx.controls_mut().take_captured()),
        Some(PadButton::Select.into())
    );
    for key in [Key::Down, Key::Tab, Key::Space, Key::K] {
        first.press(Key::Enter);
        first.key_down(key);
        first.with_context(|cx| {
            assert_eq!(cx.controls_mut().take_captured(), Some(key.into()));
            cx.controls_mut().rebind("jump", key.into());
        });
        first.advance(0.6);
        first.key_up(key);
    }
    assert_eq!(log.take(), "", "choosing a key neither jumps nor works the menu");
    let stored = serde_json::to_string(&first.with_context(|cx| cx.controls().bindings())).unwrap();
    assert_eq!(stored, r#"{"jump":[{"Pad":"South"},{"Key":"K"}]}"#);

    let mut second = game(&log);
    for (bindings, key) in
        [(serde_json::from_str(&stored).unwrap(), Key::K), (Bindings::default(), Key::J)]
    {
        second.with_context(|cx| cx.controls_mut().set_bindings(&bindings));
        second.press(key);
        assert_eq!(log.take(), "press, release");
        second.press(if key == Key::K { Key::J } else { Key::K });
        assert_eq!(log.take(), "");
    }
}

#[test]
fn a_misspelt_action_is_named_with_a_suggestion() {
    assert_panics("`jump`", || {
        game(&Log::default()).with_context(|cx| cx.controls().is_down("jmup"))
    });
    assert_panics("no direction `wlak`", || {
        game(&Log::default()).with_context(|cx| cx.add(VirtualStick::fixed("wlak")))
    });
}

#[test]
fn two_thumbs_work_a_stick_and_a_button_until_a_dialog_opens() {
    let log = Log::default();
    let mut game = game(&log);
    let (stick, button) = (vec2(100.0, 300.0), vec2(300.0, 300.0));
    game.with_context(|cx| {
        cx.add(VirtualStick::fixed("walk").with_radius(40.0).at(stick));
        cx.add(ActionButton::new("jump", Painter::square(60.0, RED).at(button)));
    });
    game.touch(0, TouchPhase::Down, stick + vec2(5.0, 0.0));
    game.touch(1, TouchPhase::Down, button);
    assert_eq!(walk(&mut game), Vec2::ZERO);
    game.touch(0, TouchPhase::Move, stick + vec2(0.0, -23.0));
    game.touch(1, TouchPhase::Move, Vec2::ONE);
    game.touch(2, TouchPhase::Down, stick + vec2(30.0, 0.0));
    assert_near(walk(&mut game), vec2(0.0, -0.5));
    assert_eq!(log.take(), "press");
    game.with_context(|cx| cx.push_dialog(|_: &mut Context| {}));
    game.back();
    assert_eq!(walk(&mut game), Vec2::ZERO);
    assert!(!game.with_context(|cx| cx.controls().is_down("jump")));
}

#[test]
fn a_floating_stick_starts_under_the_thumb_and_trails_it() {
    let mut game = game(&Log::default());
    game.with_context(|cx| {
        let stick = cx.add(VirtualStick::floating("walk").with_radius(40.0));
        cx.attach(stick, Anchored::to(Anchor::LEFT).with_relative_size(vec2(0.5, 1.0)));
    });
    game.advance(FRAME);
    for (phase, x, expected) in [
        (TouchPhase::Down, 20.0, 0.0),
        (TouchPhase::Move, 300.0, 1.0),
        (TouchPhase::Move, 220.0, -1.0),
        (TouchPhase::Up, 220.0, 0.0),
        (TouchPhase::Down, 210.0, 0.0),
        (TouchPhase::Move, 300.0, 0.0),
    ] {
        game.touch(0, phase, vec2(x, 30.0));
        assert_near(walk(&mut game), vec2(expected, 0.0));
    }
}

#[test]
fn select_on_a_pad_goes_back() {
    let mut game = game(&Log::default());
    game.press_pad(PadButton::Select);
    assert!(!game.is_running());
}
