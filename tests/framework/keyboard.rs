//! Key state and edges.

use footlight::StageEvent;
use footlight::prelude::*;

use crate::support::*;

struct Listener(Log);

impl Listener {
    fn listen(&self, beat: &str, cx: &Context) {
        if cx.keyboard().was_pressed(Key::Space) {
            self.0.note(format!("{beat} press"));
        }
        if cx.keyboard().was_released(Key::Space) {
            self.0.note(format!("{beat} release"));
        }
    }
}

impl Screen for Listener {
    fn on_enter(&mut self, _: &mut Context) {}

    fn update(&mut self, cx: &mut Context) {
        self.listen("frame", cx);
    }

    fn fixed_update(&mut self, cx: &mut Context) {
        self.listen("step", cx);
    }
}

fn listening(log: &Log) -> Harness {
    Harness::new(App::new("Keys", Listener(log.clone())))
}

#[test]
fn each_press_is_seen_once_by_frames_and_once_by_steps() {
    for presses_in_one_frame in [1, 3] {
        for dt in [FRAME / 5.0, FRAME, FRAME * 5.0] {
            let log = Log::default();
            let mut game = listening(&log);
            for _ in 0..presses_in_one_frame {
                game.send(StageEvent::KeyDown(Key::Space));
                game.send(StageEvent::KeyUp(Key::Space));
            }
            (0..30).for_each(|_| game.frame(dt));

            let seen = log.take();
            for edge in ["frame press", "frame release", "step press", "step release"] {
                assert_eq!(seen.matches(edge).count(), presses_in_one_frame, "at {dt}: {seen}");
            }
        }
    }
}

#[test]
fn a_held_key_is_down_and_its_repeats_are_not_presses() {
    let log = Log::default();
    let mut game = listening(&log);
    [Key::Space, Key::Space, Key::Left, Key::Down].into_iter().for_each(|key| game.key_down(key));
    assert_eq!(log.take(), "step press, frame press");
    let held = game
        .with_context(|cx| [Key::Space, Key::Left, Key::Up].map(|key| cx.keyboard().is_down(key)));
    assert_eq!(held, [true, true, false]);
}

#[test]
fn going_to_the_background_releases_every_key() {
    let log = Log::default();
    let mut game = listening(&log);
    game.key_down(Key::Space);
    log.take();
    game.pause();
    game.resume();
    game.frame(FRAME);
    assert_eq!(log.take(), "step release, frame release");
    assert!(!game.with_context(|cx| cx.keyboard().is_down(Key::Space)));
}

#[test]
fn a_press_does_not_leak_into_the_next_screen() {
    let (log, mut game) = (Log::default(), empty_game());
    game.send(StageEvent::KeyDown(Key::Space));
    game.frame(FRAME / 10.0);
    game.with_context(|cx| cx.push_screen(Listener(log.clone())));
    game.advance(0.1);
    assert_eq!(log.take(), "");
}
