//! `TouchButton`.

use footlight::TouchPhase::{Cancel, Down, Move, Up};
use footlight::prelude::*;

use crate::support::*;

const ON: Vec2 = vec2(50.0, 50.0);
const OFF: Vec2 = vec2(90.0, 50.0);

fn game_with_button(log: &Log) -> (Harness, Handle<TouchButton<Painter>>) {
    let (log, mut game) = (log.clone(), empty_game());
    let button = TouchButton::new(Painter::square(40.0, RED), move |_, _| log.note("click"));
    let button = game.with_context(|cx| cx.add(button.at(ON)));
    (game, button)
}

#[test]
fn it_clicks_only_when_its_own_pointer_is_lifted_on_it() {
    type Phases<'a> = &'a [(u64, TouchPhase, Vec2)];
    let cases: [(Phases, &str); 7] = [
        (&[(0, Down, ON), (0, Up, ON)], "click"),
        (&[(0, Down, ON), (0, Move, OFF), (0, Up, ON)], "click"),
        (&[(0, Down, ON), (0, Up, OFF)], ""),
        (&[(0, Down, OFF), (0, Up, ON)], ""),
        (&[(0, Down, ON), (0, Cancel, ON)], ""),
        (&[(0, Down, ON), (1, Down, ON), (1, Up, ON)], ""),
        (&[(0, Down, ON), (1, Down, ON), (0, Up, ON), (1, Up, ON)], "click"),
    ];
    for (phases, expected) in cases {
        let log = Log::default();
        let (mut game, _) = game_with_button(&log);
        phases.iter().for_each(|&(finger, phase, place)| game.touch(finger, phase, place));
        assert_eq!(log.take(), expected, "{phases:?}");
    }
}

#[test]
fn it_works_again_after_the_game_was_left_mid_press() {
    let log = Log::default();
    let (mut game, button) = game_with_button(&log);
    game.touch(0, Down, ON);
    game.pause();
    game.resume();
    assert_eq!((log.take().as_str(), game.scene()[button].is_pressed()), ("", false));
    game.tap(ON);
    assert_eq!(log.take(), "click");
}

#[test]
fn it_dims_while_pressed_and_keeps_a_tint_set_meanwhile() {
    let (mut game, button) = game_with_button(&Log::default());
    game.touch(0, Down, ON);
    assert_eq!(color_at(&mut game, 50, 50).to_bytes(), Color::rgb(0.7, 0.0, 0.0).to_bytes());
    game.touch(0, Move, OFF);
    assert_eq!(color_at(&mut game, 50, 50), RED);

    game.touch(0, Move, ON);
    game.with_context(|cx| cx[button].set_tint(BLUE));
    game.touch(0, Up, ON);
    assert_eq!(game.scene()[button].tint(), BLUE);
}

#[test]
fn touchable_content_keeps_its_shape_and_hears_its_touches() {
    let (log, mut game) = (Log::default(), empty_game());
    let (inner_log, outer_log) = (log.clone(), log.clone());
    let inner = TouchButton::new(Bare, move |_, _| inner_log.note("inner"))
        .with_hit_shape(HitShape::Everywhere);
    game.with_context(|cx| cx.add(TouchButton::new(inner, move |_, _| outer_log.note("outer"))));
    game.tap(OFF);
    assert_eq!(log.take(), "inner, outer");
}

#[test]
fn a_group_is_hit_through_its_visible_children() {
    let (log, mut game) = (Log::default(), empty_game());
    let inner_log = log.clone();
    game.with_context(|cx| {
        let button = cx.add(TouchButton::new(Group::new(), move |_, _| inner_log.note("click")));
        cx.add_to(button, Painter::square(10.0, RED).at(ON));
        let hidden = cx.add_to(button, Painter::square(10.0, RED).at(OFF));
        cx[hidden].set_visible(false);
    });
    [ON, OFF, Vec2::ZERO].into_iter().for_each(|place| game.tap(place));
    assert_eq!(log.take(), "click");
}
