//! Hit tests and the route of a pointer.

use std::f32::consts::FRAC_PI_2;

use footlight::TouchPhase::{Cancel, Down, Move, Up};
use footlight::prelude::*;
use footlight::{PointerId, StageEvent};

use crate::support::*;

const MIDDLE: Vec2 = vec2(50.0, 50.0);

/// A square of side 20 that notes what it hears.
struct Pad {
    painter: Painter,
    name: &'static str,
    log: Log,
    answer: Propagation,
    shape: HitShape,
    captures: fn(&Touch) -> bool,
    last: Option<Touch>,
}

fn pad(log: &Log, name: &'static str) -> Pad {
    let painter = Painter::square(20.0, RED);
    Pad {
        painter,
        name,
        log: log.clone(),
        answer: Propagation::Stop,
        shape: HitShape::Bounds,
        captures: |_| false,
        last: None,
    }
}

fn passing(log: &Log, name: &'static str) -> Pad {
    Pad { answer: Propagation::Continue, ..pad(log, name) }
}

#[entity(extends(painter: Painter), implements(Touchable))]
impl Entity for Pad {}

impl Touchable for Pad {
    fn on_touch(&mut self, touch: &Touch, _: &mut Context) -> Propagation {
        self.log.note(format!("{:?} {}", touch.phase(), self.name));
        self.last = Some(touch.clone());
        self.answer
    }

    fn hit_shape(&self) -> HitShape {
        self.shape.clone()
    }

    fn captures(&self, touch: &Touch) -> bool {
        (self.captures)(touch)
    }
}

#[test]
fn the_topmost_hears_first_then_its_ancestors_then_those_beneath() {
    let (log, mut game) = (Log::default(), empty_game());
    game.with_context(|cx| {
        cx.add_to(cx.hud(), passing(&log, "hud").at(MIDDLE));
        let parent = cx.add(passing(&log, "parent"));
        cx.set_z(parent, 1);
        cx.add_to(parent, passing(&log, "child").at(MIDDLE));
        cx.add(pad(&log, "unreached").at(MIDDLE));
        cx.add(pad(&log, "beneath").at(MIDDLE));
        cx.add(Painter::square(200.0, BLUE));
    });
    game.touch(0, Down, MIDDLE);
    assert_eq!(log.take(), "Down hud, Down child, Down parent, Down beneath");
    game.touch(0, Up, MIDDLE);
    assert_eq!(log.take(), "Up hud, Up child, Up parent, Up beneath");
}

#[test]
fn stopping_an_up_cancels_the_listeners_after_it() {
    let (log, mut game) = (Log::default(), empty_game());
    let top = game.with_context(|cx| {
        [pad(&log, "beneath"), passing(&log, "top")].map(|pad| cx.add(pad.at(MIDDLE)))
    })[1];
    game.touch(0, Down, MIDDLE);
    game.with_context(|cx| cx[top].answer = Propagation::Stop);
    game.touch(0, Up, MIDDLE);
    assert_eq!(log.take(), "Down top, Down beneath, Up top, Cancel beneath");
}

#[test]
fn coordinates_are_local_through_parents_camera_and_viewport() {
    let (log, mut game) = (Log::default(), Harness::new(empty_app().with_window_size(500, 300)));
    let target = game.with_context(|cx| {
        (cx.camera_mut().position, cx.camera_mut().zoom) = (vec2(1_000.0, 0.0), 2.0);
        let parent = cx.add(Group::new().at(vec2(1_000.0, 0.0)).with_rotation(FRAC_PI_2));
        cx.add_to(parent, pad(&log, "a").with_scale(vec2(2.0, 0.25)))
    });
    // On screen the pad is 10 wide and 80 tall.
    game.tap(MIDDLE + vec2(8.0, 0.0));
    assert_eq!(log.take(), "");

    game.touch(0, Down, MIDDLE);
    game.touch(0, Move, MIDDLE + vec2(2.0, 32.0));
    let touch = game.scene()[target].last.clone().unwrap();
    assert_near(touch.position(), vec2(8.0, -4.0));
    assert_near(touch.delta(), vec2(16.0, -1.0));
    assert_near(touch.world_position(), vec2(1_001.0, 16.0));
    assert_near(touch.screen_position() - touch.screen_start(), vec2(2.0, 32.0));
    assert!(touch.is_inside() && touch.is_drag());
}

#[test]
fn zero_scale_hits_nothing_and_cancels_without_nan() {
    let (log, mut game) = (Log::default(), empty_game());
    let target =
        game.with_context(|cx| cx.add(Pad { shape: HitShape::Everywhere, ..pad(&log, "a") }));
    game.touch(0, Down, MIDDLE);
    game.with_context(|cx| cx[target].set_scale(vec2(0.0, 1.0)));
    game.tap(MIDDLE);
    assert_eq!(log.take(), "Down a, Cancel a");
    assert!(game.scene()[target].last.as_ref().unwrap().position().is_finite());
}

#[test]
fn a_hit_shape_replaces_the_bounds() {
    let (log, mut game) = (Log::default(), empty_game());
    let shape = HitShape::Shape(Shape::circle(Vec2::ZERO, 30.0));
    game.with_context(|cx| cx.add(Pad { shape, ..pad(&log, "a") }.at(MIDDLE)));
    game.advance(0.1);
    game.tap(MIDDLE + 22.0);
    assert_eq!(log.take(), "");
    game.tap(MIDDLE + 21.0);
    assert_eq!(log.take(), "Down a, Up a");
}

#[test]
fn pointers_are_tracked_by_id_through_any_interleaving() {
    let (log, mut game) = (Log::default(), empty_game());
    let (left, right) = (vec2(20.0, 50.0), vec2(80.0, 50.0));
    game.with_context(|cx| {
        [cx.add(pad(&log, "left").at(left)), cx.add(pad(&log, "right").at(right))]
    });
    let (mouse, finger) = (PointerId::Mouse, PointerId::Finger(0));
    for (pointer, phase, pixel) in [
        (finger, Up, left),
        (mouse, Down, left),
        (finger, Down, right),
        (mouse, Move, right),
        (finger, Down, left),
        (mouse, Up, right),
        (mouse, Move, left),
        (finger, Cancel, left),
    ] {
        game.send(StageEvent::Touch { pointer, phase, pixel });
    }
    game.frame(FRAME);
    assert_eq!(
        log.take(),
        "Down left, Down right, Move left, Cancel right, Down left, Up left, Cancel left"
    );
}

#[test]
fn losing_an_ancestor_or_the_screen_cancels_the_pointer_once() {
    type Loss = fn(&mut Harness, Handle<Group>);
    let losses: [Loss; 7] = [
        |game, parent| game.with_context(|cx| cx[parent].set_visible(false)),
        |game, parent| game.with_context(|cx| cx.set_touch_enabled(parent, false)),
        |game, parent| game.with_context(|cx| cx.set_paused(parent, true)),
        |game, parent| game.with_context(|cx| _ = cx.remove(parent)),
        |game, _| game.with_context(|cx| cx.push_dialog(|_: &mut Context| {})),
        |game, _| game.with_context(|cx| cx.quit()),
        |game, _| game.pause(),
    ];
    for lose in losses {
        let (log, mut game) = (Log::default(), empty_game());
        let parent = game.with_context(|cx| cx.add(Group::new()));
        game.with_context(|cx| cx.add_to(parent, pad(&log, "a").at(MIDDLE)));
        game.touch(0, Down, MIDDLE);
        lose(&mut game, parent);
        game.frame(FRAME);
        assert_eq!(log.take(), "Down a, Cancel a");
        game.touch(0, Up, MIDDLE);
        game.tap(MIDDLE);
        assert_eq!(log.take(), "");
    }
}

#[test]
fn past_the_slop_a_scroller_takes_the_pointer_from_its_button() {
    let (log, mut game) = (Log::default(), empty_game());
    game.set_density(2.0);
    let list =
        game.with_context(|cx| cx.add(Pad { captures: Touch::is_drag, ..pad(&log, "list") }));
    game.with_context(|cx| cx.add_to(list, pad(&log, "button").at(MIDDLE)));
    game.touch(0, Down, MIDDLE);
    game.touch(0, Move, MIDDLE + vec2(0.0, 16.0));
    assert_eq!(log.take(), "Down button, Move button");

    game.touch(0, Move, MIDDLE + vec2(0.0, 17.0));
    assert_eq!(log.take(), "Cancel button, Down list, Move list");
    assert_near(game.scene()[list].last.as_ref().unwrap().delta(), vec2(0.0, 17.0));
    game.touch(0, Up, MIDDLE + vec2(0.0, 17.0));
    assert_eq!(log.take(), "Up list");
    assert!(!game.scene()[list].last.as_ref().unwrap().is_tap());
}

#[test]
fn the_outermost_captor_takes_a_down() {
    let (log, mut game) = (Log::default(), empty_game());
    game.with_context(|cx| {
        let outer = cx.add(Pad { captures: |_| true, ..passing(&log, "outer") });
        let inner = cx.add_to(outer, Pad { captures: |_| true, ..pad(&log, "inner") });
        cx.add_to(inner, pad(&log, "button").at(MIDDLE));
    });
    game.tap(MIDDLE);
    assert_eq!(log.take(), "Down outer, Up outer");
}

#[test]
fn a_touch_on_a_black_bar_hits_nothing() {
    let (log, mut game) = (Log::default(), Harness::new(empty_app().with_window_size(300, 100)));
    game.with_context(|cx| cx.add(Pad { shape: HitShape::Everywhere, ..pad(&log, "a") }));
    game.tap(vec2(-5.0, 50.0));
    assert_eq!(log.take(), "");
}

#[test]
fn a_cancel_during_removal_can_remove_an_ancestor() {
    struct Fragile(Pad);

    #[entity(extends(0: Pad), implements(Touchable))]
    impl Entity for Fragile {}

    impl Touchable for Fragile {
        fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
            if touch.phase() == Cancel {
                cx.remove(cx.parent(cx.me()).unwrap());
            }
            self.0.on_touch(touch, cx)
        }
    }

    let (log, mut game) = (Log::default(), empty_game());
    let parent = game.with_context(|cx| cx.add(Group::new()));
    let child = game.with_context(|cx| cx.add_to(parent, Fragile(pad(&log, "a")).at(MIDDLE)));
    game.touch(0, Down, MIDDLE);
    game.touch(1, Down, MIDDLE);
    game.with_context(|cx| cx.remove(child));
    game.frame(FRAME);
    assert_eq!(log.take(), "Down a, Down a, Cancel a, Cancel a");
}
