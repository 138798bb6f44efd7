//! The camera that follows, and parallax.

use footlight::prelude::*;
use footlight::{FollowCamera, Parallax};

use crate::support::*;

fn following(adjust: impl FnOnce(FollowCamera) -> FollowCamera) -> (Harness, Handle<Sprite>) {
    let mut game = empty_game();
    let hero = game.with_context(|cx| cx.add(Sprite::new()));
    game.with_context(|cx| cx.add_service(adjust(FollowCamera::new(hero))));
    game.advance(FRAME);
    (game, hero)
}

fn camera_after(game: &mut Harness, hero: Handle<Sprite>, position: Vec2) -> Vec2 {
    game.with_context(|cx| cx[hero].set_position(position));
    game.advance(FRAME);
    game.scene().camera().position
}

#[test]
fn smoothing_halves_the_distance_at_any_frame_rate() {
    for frames in [4, 60, 240] {
        let (mut game, hero) = following(|camera| camera.with_smoothing(0.5));
        game.with_context(|cx| cx[hero].set_position(vec2(80.0, 0.0)));
        (0..frames).for_each(|_| game.frame(1.0 / frames as f32));
        assert_near(game.scene().camera().position, vec2(60.0, 0.0));
        game.with_context(|cx| cx.service_mut::<FollowCamera>().unwrap().jump());
        assert_eq!(camera_after(&mut game, hero, vec2(500.0, 0.0)), vec2(500.0, 0.0));
    }
}

#[test]
fn the_target_pushes_the_dead_zone_and_a_lost_one_leaves_the_camera_be() {
    let (mut game, hero) = following(|camera| camera.with_dead_zone(vec2(20.0, 10.0)));
    for (place, expected) in
        [((9.0, -4.0), (0.0, 0.0)), ((30.0, 0.0), (20.0, 0.0)), ((11.0, -20.0), (20.0, -15.0))]
    {
        assert_eq!(camera_after(&mut game, hero, place.into()), expected.into());
    }
    assert_eq!(camera_after(&mut game, hero, Vec2::NAN), vec2(20.0, -15.0));
    game.with_context(|cx| cx.remove(hero));
    game.advance(1.0);
    assert_eq!(game.scene().camera().position, vec2(20.0, -15.0));
}

#[test]
fn nothing_past_the_bounds_is_shown_at_any_zoom_or_turn() {
    let (mut game, hero) =
        following(|camera| camera.with_bounds(Rect::new(0.0, 0.0, 400.0, 160.0)));
    let diagonal = 50.0 * 2_f32.sqrt();
    for (zoom, rotation, expected) in [
        (1.0, 0.0, (350.0, 50.0)),
        (2.0, 0.0, (375.0, 25.0)),
        (0.5, 0.0, (300.0, 80.0)),
        (1.0, 45_f32, (400.0 - diagonal, diagonal)),
    ] {
        game.with_context(|cx| {
            (cx.camera_mut().zoom, cx.camera_mut().rotation) = (zoom, rotation.to_radians())
        });
        assert_near(camera_after(&mut game, hero, vec2(900.0, -900.0)), expected.into());
    }
}

#[test]
fn a_shake_stays_within_its_distance_and_dies_away() {
    let (mut game, hero) = following(|camera| camera);
    game.with_context(|cx| {
        [10.0, 1.0].map(|distance| cx.service_mut::<FollowCamera>().unwrap().shake(distance, 1.0))
    });
    let offsets = Vec::from_iter(
        (0..61).map(|_| camera_after(&mut game, hero, Vec2::ZERO).abs().max_element()),
    );
    assert!(
        offsets
            .iter()
            .enumerate()
            .all(|(frame, offset)| *offset <= 10.0 * (1.0 - frame as f32 / 60.0))
    );
    assert!(offsets.iter().any(|offset| *offset > 5.0) && offsets[60] == 0.0);
}

#[test]
fn a_zoom_grows_by_a_steady_factor_at_any_frame_rate_and_then_is_the_games_again() {
    for frames in [2, 30, 120] {
        let (mut game, _) = following(|camera| camera);
        game.with_context(|cx| {
            let camera = cx.service_mut::<FollowCamera>().unwrap();
            camera.zoom_to(4.0, 1.0);
            [0.0, -1.0, f32::NAN, f32::INFINITY].into_iter().for_each(|x| camera.zoom_to(x, 1.0));
        });
        (0..frames).for_each(|_| game.frame(0.5 / frames as f32));
        assert!((game.scene().camera().zoom - 2.0).abs() < 1e-3);
        game.advance(0.6);
        assert_eq!(game.scene().camera().zoom, 4.0);

        game.with_context(|cx| cx.camera_mut().zoom = 0.0);
        game.advance(0.1);
        assert_eq!(game.scene().camera().zoom, 0.0);
        game.with_context(|cx| cx.service_mut::<FollowCamera>().unwrap().zoom_to(3.0, 1.0));
        game.advance(FRAME);
        assert_eq!(game.scene().camera().zoom, 3.0, "no factor leads away from 0");
    }
}

#[test]
fn a_camera_that_follows_the_root_stands_at_its_offset() {
    let mut game = empty_game();
    game.with_context(|cx| {
        cx.add_service(FollowCamera::new(cx.root()).with_offset(vec2(7.0, 9.0)))
    });
    game.advance(FRAME);
    assert_eq!(game.scene().camera().position, vec2(7.0, 9.0));
}

#[test]
fn a_far_layer_scrolls_in_the_frame_in_which_the_camera_moves() {
    let mut game = empty_game();
    let hills = game.with_context(|cx| {
        let hills = cx.add(Sprite::new().at(vec2(5.0, 7.0)));
        cx.attach(hills, Parallax::new(vec2(0.25, 1.0)).with_origin(vec2(100.0, 0.0)));
        hills
    });
    let hero = game.with_context(|cx| cx.add(Sprite::new()));
    game.with_context(|cx| cx.add_service(FollowCamera::new(hero)));
    for (camera, expected) in [(100.0, 5.0), (500.0, 305.0), (0.0, -70.0)] {
        camera_after(&mut game, hero, Vec2::splat(camera));
        assert_eq!(game.scene()[hills].position(), vec2(expected, 7.0));
    }
}
