//! Scaling policies, insets and the camera.

use std::f32::consts::FRAC_PI_2;

use footlight::prelude::*;
use footlight::{Backend, Insets};

use crate::support::*;

on_both_backends!(bars_are_black_and_cut_the_picture);

fn scaled(scaling: Scaling, width: u32, height: u32) -> Harness {
    Harness::new(empty_app().with_scaling(scaling).with_window_size(width, height))
}

#[test]
fn each_policy_gives_its_scale_and_visible_area() {
    let design = Rect::new(0.0, 0.0, 100.0, 100.0);
    for (scaling, (width, height), scale, visible) in [
        (Scaling::Fit, (400, 250), 2.5, design),
        (Scaling::Fill, (400, 200), 4.0, Rect::new(0.0, 25.0, 100.0, 50.0)),
        (Scaling::Expand, (400, 250), 2.5, Rect::new(-30.0, 0.0, 160.0, 100.0)),
        (Scaling::Integer, (400, 250), 2.0, design),
        (Scaling::Integer, (50, 80), 0.5, design),
    ] {
        let viewport = *scaled(scaling, width, height).scene().viewport();
        assert_eq!((viewport.scale(), viewport.visible()), (scale, visible), "{scaling:?}");
    }
}

fn bars_are_black_and_cut_the_picture(backend: Backend) {
    let mut game = scaled(Scaling::Integer, 240, 221);
    game.set_backend(backend).unwrap();
    game.with_context(|cx| {
        cx.set_background(BLUE);
        cx.add(Painter::square(100.0, RED));
    });
    let expected = Image::from_fn(240, 221, |x, y| match (x, y) {
        (20..120, 11..111) => RED,
        (20..220, 11..211) => BLUE,
        _ => Color::BLACK,
    });
    footlight::Tolerance::EXACT.compare(&expected, &game.screenshot()).unwrap();
}

#[test]
fn the_safe_area_stays_inside_the_insets_through_rotation() {
    let mut game = scaled(Scaling::Expand, 200, 400);
    game.set_insets(Insets::new(0, 30, 0, 10));
    assert_eq!(game.scene().viewport().safe_area(), Rect::new(0.0, -35.0, 100.0, 180.0));

    game.resize(400, 200);
    game.set_insets(Insets::new(30, 0, 10, 0));
    assert_eq!(game.scene().viewport().safe_area(), Rect::new(-35.0, 0.0, 180.0, 100.0));
}

#[test]
fn a_minimised_window_keeps_the_last_size() {
    let mut game = empty_game();
    game.resize(0, 0);
    game.set_density(f32::NAN);
    assert_eq!((game.screenshot().width(), game.scene().viewport().density()), (100, 1.0));
}

#[test]
fn the_camera_moves_zooms_and_turns_the_world() {
    let mut game = empty_game();
    game.with_context(|cx| {
        cx.add(Painter::square(2.0, RED).at(vec2(510.0, 500.0)));
        let camera = cx.camera_mut();
        (camera.position, camera.zoom, camera.rotation) = (vec2(500.0, 500.0), 3.0, FRAC_PI_2);
    });
    // With the camera turned clockwise, what lay to its right is above.
    assert_near(game.scene().world_to_screen(vec2(510.0, 500.0)), vec2(50.0, 20.0));
    assert_near(game.scene().screen_to_world(vec2(50.0, 20.0)), vec2(510.0, 500.0));
    assert_eq!(color_at(&mut game, 50, 20), RED);
}
