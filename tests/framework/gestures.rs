//! Taps, drags and pinches, and what a touch can hit.

use std::f32::consts::FRAC_PI_2;

use footlight::Gesture;
use footlight::prelude::*;

use crate::support::*;

const MIDDLE: Vec2 = vec2(200.0, 200.0);

fn note(log: &Log, name: &'static str) -> impl FnMut(&mut Painter, &Gesture, &mut Context) + use<> {
    let log = log.clone();
    move |_, gesture, _| {
        if gesture.phase != TouchPhase::Move {
            log.note(format!("{name} {:?}", gesture.phase));
        }
    }
}

fn square(side: f32) -> GestureDetector<Painter> {
    GestureDetector::new(Painter::square(side, RED))
}

fn with(entity: GestureDetector<Painter>) -> (Harness, Handle<GestureDetector<Painter>>) {
    let mut game = roomy_game();
    let handle = game.with_context(|cx| cx.add(entity.at(MIDDLE)));
    (game, handle)
}

#[test]
fn a_tap_waits_only_if_it_could_be_doubled() {
    let log = Log::default();
    with(square(300.0).on_tap(note(&log, "tap"))).0.tap(MIDDLE);
    assert_eq!(log.take(), "tap Up");

    let (mut game, _) =
        with(square(300.0).on_tap(note(&log, "tap")).on_double_tap(note(&log, "double")));
    for (pause, second, expected) in [
        (0.2, MIDDLE + 20.0, "double Up"),
        (0.35, MIDDLE, "tap Up, tap Up"),
        (0.1, MIDDLE + 80.0, "tap Up, tap Up"),
    ] {
        game.tap(MIDDLE);
        game.advance(pause);
        game.tap(second);
        game.advance(0.5);
        assert_eq!((log.take().as_str(), game.stats().entities_updated), (expected, 0));
    }
}

#[test]
fn a_long_press_is_no_tap_and_a_cancel_is_neither() {
    let log = Log::default();
    let (mut game, _) =
        with(square(100.0).on_tap(note(&log, "tap")).on_long_press(note(&log, "long")));
    for (seconds, end, expected) in [
        (0.35, TouchPhase::Up, "tap Up"),
        (0.45, TouchPhase::Up, "long Down"),
        (0.1, TouchPhase::Cancel, ""),
    ] {
        game.touch(0, TouchPhase::Down, MIDDLE);
        game.advance(seconds);
        game.touch(0, end, MIDDLE);
        game.advance(1.0);
        assert_eq!(log.take(), expected);
    }
}

#[test]
fn slop_is_physical_and_a_drag_makes_it_up() {
    for (density, distance, moves) in
        [(1.0, 7.0, false), (1.0, 9.0, true), (3.0, 23.0, false), (3.0, 25.0, true)]
    {
        let (mut game, card) =
            with(square(100.0).on_drag(|card, drag, _| card.move_by(drag.delta)));
        game.set_density(density);
        game.drag(MIDDLE, MIDDLE + vec2(distance, 0.0), 0.2);
        assert_near(game.scene()[card].position(), MIDDLE + vec2(distance * f32::from(moves), 0.0));
    }
}

#[test]
fn a_fling_has_the_fingers_speed_and_a_finger_that_rests_first_has_none() {
    let (mut game, card) =
        with(square(300.0).on_fling(|card, fling, _| card.set_position(fling.velocity)));
    game.touch(0, TouchPhase::Down, MIDDLE);
    game.touch(0, TouchPhase::Move, MIDDLE + 50.0);
    game.advance(0.3);
    game.touch(0, TouchPhase::Up, MIDDLE + 50.0);
    assert_eq!(game.scene()[card].position(), MIDDLE);
    game.drag(MIDDLE, MIDDLE + vec2(120.0, 0.0), 0.2);
    assert!(
        game.scene()[card].position().abs_diff_eq(vec2(600.0, 0.0), 1.0),
        "{:?}",
        game.scene()[card].position()
    );
}

#[test]
fn two_fingers_scale_turn_and_carry() {
    let photo = square(200.0)
        .on_drag(|target, drag, _| target.move_by(drag.delta))
        .on_pinch(|target, pinch, _| target.set_scale(target.scale() * pinch.scale))
        .on_rotate(|target, turn, _| target.rotate(turn.angle));
    let (mut game, photo) = with(photo);
    game.touch(0, TouchPhase::Down, MIDDLE);
    game.touch(1, TouchPhase::Down, MIDDLE + vec2(40.0, 0.0));
    // Through the other finger, where there is no angle.
    for offset in [vec2(30.0, 30.0), Vec2::ZERO, vec2(0.0, 80.0)] {
        game.touch(1, TouchPhase::Move, MIDDLE + offset);
    }
    let transform = game.scene()[photo].transform();
    assert_near(transform.scale, Vec2::splat(2.0));
    assert_near(transform.position, MIDDLE + vec2(-20.0, 40.0));
    assert!((transform.rotation - FRAC_PI_2).abs() < 1e-4);
}

#[test]
fn a_parent_takes_only_what_its_child_does_not_want() {
    let log = Log::default();
    let (mut game, parent) = with(
        square(400.0)
            .on_tap(note(&log, "parent tap"))
            .on_drag(note(&log, "parent drag"))
            .on_pinch(note(&log, "pinch")),
    );
    game.with_context(|cx| {
        cx.add_to(parent, square(80.0).on_tap(note(&log, "tap")).at(vec2(-100.0, 0.0)));
        cx.add_to(parent, square(80.0).on_drag(note(&log, "drag")).at(vec2(100.0, 0.0)));
    });
    let (tapper, dragger) = (vec2(100.0, 200.0), vec2(300.0, 200.0));
    game.tap(tapper);
    game.drag(tapper, tapper + 30.0, 0.1);
    game.drag(dragger, dragger + 30.0, 0.1);
    assert_eq!(log.take(), "tap Up, parent drag Down, parent drag Up, drag Down, drag Up");

    game.touch(0, TouchPhase::Down, tapper);
    game.touch(1, TouchPhase::Down, MIDDLE);
    game.touch(1, TouchPhase::Move, MIDDLE + 30.0);
    game.pause();
    assert_eq!(log.take(), "parent drag Down, pinch Down, pinch Cancel, parent drag Cancel");
}

#[test]
fn a_touch_can_go_by_an_images_alpha_or_by_a_concave_shape() {
    let log = Log::default();
    let image =
        Image::from_fn(100, 100, |x, y| if x < 50 || y < 50 { RED } else { RED.with_alpha(0.4) });
    let corners = [(-50, -50), (50, -50), (50, 0), (0, 0), (0, 50), (-50, 50)]
        .map(|(x, y)| vec2(x as f32, y as f32));
    for shape in [HitShape::Opaque, HitShape::Shapes(Shape::pieces(&corners).into())] {
        let (mut game, taps) = (roomy_game(), log.clone());
        let corner = GestureDetector::new(ImageSprite::new(&image))
            .with_hit_shape(shape)
            .on_tap(move |_, tap, _| taps.note(tap.position.round().to_string()));
        game.with_context(|cx| cx.add(corner.at(MIDDLE).with_rotation(FRAC_PI_2)));
        game.tap(MIDDLE + vec2(-20.0, 20.0));
        game.tap(MIDDLE + vec2(20.0, 30.0));
        assert_eq!(log.take(), "[30, -20]");
    }
}

#[test]
fn a_small_target_is_as_large_as_a_finger_and_the_nearest_wins() {
    let log = Log::default();
    let (mut game, _) = with(square(4.0).on_tap(note(&log, "left")));
    game.with_context(|cx| {
        cx.add(square(4.0).on_tap(note(&log, "right")).at(MIDDLE + vec2(20.0, 0.0)))
    });
    for (density, x, expected) in [
        (1.0, -23.0, "left Up"),
        (1.0, -25.0, ""),
        (1.0, 9.0, "left Up"),
        (1.0, 11.0, "right Up"),
        (2.0, -47.0, "left Up"),
    ] {
        game.set_density(density);
        game.tap(MIDDLE + vec2(x, 0.0));
        assert_eq!(log.take(), expected, "{x} at {density}");
    }
}
