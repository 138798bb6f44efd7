//! Changes of screen that take time.

use footlight::prelude::*;
use footlight::{Backend, Fade, SlideIn, StageEvent, Transition};

use crate::support::*;

on_both_backends!(each_transition_shows_both_screens_as_it_says);

/// One colour all over, which notes what it hears.
struct Plate(Color, Log);

impl Screen for Plate {
    fn on_enter(&mut self, cx: &mut Context) {
        let log = self.1.clone();
        // An image of its own, which has to outlast the screen.
        let face = ImageSprite::new(plain_image(100, 100, self.0)).at(vec2(50.0, 50.0));
        cx.add(TouchButton::new(face, move |_, _| log.note("tap")));
    }

    fn update(&mut self, cx: &mut Context) {
        let keys = cx.keyboard();
        for (has_happened, entry) in
            [(keys.was_pressed(Key::A), "pressed"), (keys.is_down(Key::A), "down")]
        {
            has_happened.then(|| self.1.note(entry));
        }
    }

    fn on_back(&mut self, _: &mut Context) {
        self.1.note("back");
    }

    fn on_exit(&mut self, _: &mut Context) {
        self.1.note("exit");
    }
}

fn from_red_to_blue(transition: impl Transition, log: &Log) -> Harness {
    let mut game =
        Harness::new(App::new("Test", Plate(RED, log.clone())).with_size(vec2(100.0, 100.0)));
    game.with_context(|cx| cx.with_transition(transition).replace_screen(Plate(BLUE, log.clone())));
    game
}

/// The old picture closes in on the middle.
struct Iris;

impl Transition for Iris {
    fn seconds(&self) -> f32 {
        1.0
    }

    fn arrange(&self, progress: f32, screen: Rect, old: &mut Sprite, _: &mut Sprite) {
        old.set_clip(Some(screen.grown(-50.0 * progress)));
    }

    fn is_old_on_top(&self) -> bool {
        true
    }
}

fn each_transition_shows_both_screens_as_it_says(backend: Backend) {
    let log = Log::default();
    type ByTimeAndX = fn(f32, f32) -> Color;
    // CubicInOut has gone a sixteenth of the way at a quarter of the time.
    let cases: [(Harness, ByTimeAndX); 4] = [
        (from_red_to_blue(Fade::new(1.0), &log), |time, _| RED.lerp(BLUE, time)),
        (from_red_to_blue(Fade::through(GREEN, 1.0), &log), |time, _| {
            if time < 0.5 {
                RED.lerp(GREEN, 2.0 * time)
            } else {
                GREEN.lerp(BLUE, 2.0 * time - 1.0)
            }
        }),
        (from_red_to_blue(SlideIn::from_side(Anchor::RIGHT, 1.0), &log), |time, x| {
            if x < [100.0, 93.75, 50.0, 6.25, 0.0][(4.0 * time) as usize] { RED } else { BLUE }
        }),
        (from_red_to_blue(Iris, &log), |time, x| {
            if (x - 50.0).abs() < 50.0 - 50.0 * time { RED } else { BLUE }
        }),
    ];
    for (case, (mut game, formula)) in cases.into_iter().enumerate() {
        game.set_backend(backend).unwrap();
        for time in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let picture = game.screenshot();
            for x in (0..100).filter(|x| ![12, 37, 62, 87].contains(x)) {
                let [actual, expected] =
                    [picture.pixel(x, 50).unwrap(), formula(time, x as f32 + 0.5)]
                        .map(Color::to_bytes);
                assert!(
                    actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1),
                    "case {case} at {time} s: {actual:?} at {x}"
                );
            }
            game.frame(0.25);
        }
        assert_eq!(game.stats().passes, 0);
    }
}

#[test]
fn the_screens_change_at_once_and_no_input_leaks_through() {
    let log = Log::default();
    let mut game = from_red_to_blue(Fade::new(0.5), &log);
    assert_eq!(log.take(), "exit");
    game.tap(vec2(50.0, 50.0));
    game.back();
    game.press(Key::A);
    game.key_down(Key::A);
    let finger = |phase| StageEvent::Touch {
        pointer: footlight::PointerId::Finger(0),
        phase,
        pixel: vec2(50.0, 50.0),
    };
    game.send(finger(TouchPhase::Down));
    game.frame(FRAME);
    assert_eq!(log.take(), "");

    game.finish_transition();
    game.send(finger(TouchPhase::Up));
    game.key_up(Key::A);
    assert_eq!(log.take(), "down");
    game.tap(vec2(50.0, 50.0));
    game.back();
    assert_eq!(log.take(), "tap, back");
}

#[test]
fn a_transition_waits_in_the_background_and_outlives_a_resize_and_another() {
    let log = Log::default();
    let mut game = from_red_to_blue(Fade::new(1.0), &log);
    game.advance(0.4);
    game.pause();
    game.advance(5.0);
    game.resume();
    game.resize(300, 200);
    assert_eq!(
        [10, 240].map(|x| color_at(&mut game, x, 190).to_bytes()),
        [[0, 0, 0, 255], [153, 0, 102, 255]]
    );

    game.with_context(|cx| {
        cx.with_transition(Fade::new(1.0)).push_screen(Plate(GREEN, log.clone()))
    });
    assert_eq!(color_at(&mut game, 150, 100).to_bytes(), [153, 0, 102, 255]);
    game.advance(0.2);
    // A fifth of green, over red that has come three fifths of the way to blue.
    let expected = [0.8 * 0.4, 0.2, 0.8 * 0.6, 1.0].map(|value: f32| (255.0 * value).round() as u8);
    let seen = color_at(&mut game, 150, 100).to_bytes();
    assert!(seen.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{seen:?}");
    game.with_context(|cx| cx.with_transition(Fade::new(f32::NAN)).pop_screen());
    assert_eq!(color_at(&mut game, 150, 100), BLUE);
    game.with_context(|cx| cx.with_transition(Fade::new(1.0)).pop_screen());
    assert!(!game.is_running());
    assert_eq!(log.take(), "exit, exit, exit");
}

#[test]
fn no_frame_jumps_when_transitions_begin_during_each_other() {
    let log = Log::default();
    let mut game = from_red_to_blue(SlideIn::from_side(Anchor::RIGHT, 1.0), &log);
    for color in [GREEN, RED, BLUE] {
        game.advance(0.25);
        let before = game.screenshot();
        let next = Plate(color, log.clone());
        game.with_context(|cx| cx.with_transition(Fade::new(1.0)).replace_screen(next));
        footlight::Tolerance::GOLDEN.compare(&before, &game.screenshot()).unwrap();
    }
    // One in every frame costs no more than a few do.
    let draws = [(); 20].map(|()| {
        let next = Plate(GREEN, log.clone());
        game.with_context(|cx| cx.with_transition(Fade::new(1.0)).replace_screen(next));
        game.frame(FRAME);
        game.stats().quads
    });
    assert_eq!(draws[19], draws[9]);
    game.finish_transition();
    assert_eq!(color_at(&mut game, 50, 50), GREEN);
}
