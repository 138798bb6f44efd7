//! `ImageSprite` and `ImageAnimation`.

use footlight::prelude::*;

use crate::support::*;

fn strip() -> ImageSprite {
    ImageSprite::new(plain_image(8, 1, RED)).with_grid(8, 1)
}

/// The frame that is shown in the middle of each tenth of a second, played through a subclass.
fn frames_shown(animation: ImageAnimation) -> Vec<usize> {
    let mut scene = Scene::new();
    let sprite = scene.add(Plain(strip()).with_animation(animation));
    let shown = [0.05, 0.1, 0.1, 0.1, 0.1, 0.1].map(|dt| {
        scene.advance(dt);
        scene[sprite].frame()
    });
    shown.into()
}

#[test]
fn each_trend_gives_its_sequence() {
    let cases: [(&[usize], Trend, [usize; 6]); 9] = [
        (&[0, 1, 2], Trend::Loop, [0, 1, 2, 0, 1, 2]),
        (&[0, 1, 2], Trend::PingPong, [0, 1, 2, 1, 0, 1]),
        (&[0, 1, 2], Trend::Once, [0, 1, 2, 2, 2, 2]),
        (&[7, 3], Trend::Loop, [7, 3, 7, 3, 7, 3]),
        (&[7, 3], Trend::PingPong, [7, 3, 7, 3, 7, 3]),
        (&[7, 3], Trend::Once, [7, 3, 3, 3, 3, 3]),
        (&[5], Trend::Loop, [5; 6]),
        (&[5], Trend::PingPong, [5; 6]),
        (&[5], Trend::Once, [5; 6]),
    ];
    for (frames, trend, expected) in cases {
        assert_eq!(
            frames_shown(ImageAnimation::new(frames.to_vec()).with_trend(trend)),
            expected,
            "{trend:?}"
        );
    }
}

#[test]
fn start_frame_and_delay_shift_the_sequence() {
    let animation = ImageAnimation::new(4..7)
        .with_trend(Trend::PingPong)
        .with_start_frame(2)
        .with_frame_delay(0.2);
    assert_eq!(frames_shown(animation), [6, 6, 5, 5, 4, 4]);
}

#[test]
fn one_long_step_equals_many_short_ones() {
    for steps in [1, 7, 30, 60, 144] {
        let mut scene = Scene::new();
        let sprite = scene.add(strip().with_animation(ImageAnimation::new(0..7)));
        (0..steps).for_each(|_| scene.advance(1.0 / steps as f32));
        assert_eq!(scene[sprite].frame(), 10 % 7, "in {steps} steps");
    }
}

#[test]
fn a_finished_animation_reports_its_unused_time() {
    let mut once = ImageAnimation::new(0..3).with_trend(Trend::Once);
    let mut scene = Scene::new();
    let sprite =
        scene.add(strip().with_animation(animate(move |target: &mut dyn Animatable, tick| {
            let progress = once.advance(target, &mut tick.with_dt(0.5));
            if let Progress::Finished { unused } = progress {
                target.expect::<dyn Transformable>().set_position(vec2(unused, 0.0));
            }
            progress
        })));
    scene.advance(FRAME);
    assert_near(scene[sprite].position(), vec2(0.5 - 0.3, 0.0));
    assert!(scene[sprite].animations().is_empty());
}

#[test]
fn mistakes_are_refused() {
    assert_panics("at least one frame", || ImageAnimation::new([]));
    assert_panics("place 2 of a list of 2", || ImageAnimation::new(0..2).with_start_frame(2));
    for delay in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_panics("frame delay", || ImageAnimation::new([0]).with_frame_delay(delay));
    }
    assert_panics("there is no frame 8", || strip().goto_frame(8));
    assert_panics("8×1 pixels do not divide into 3 columns", || strip().with_grid(3, 1));
    assert_panics("do not divide into 0 columns", || strip().with_grid(0, 1));
}

fn quadrants() -> ImageSprite {
    let colors = [[RED, GREEN], [BLUE, Color::WHITE]];
    ImageSprite::new(Image::from_fn(2, 2, |x, y| colors[y as usize][x as usize]))
}

#[test]
fn frames_are_numbered_along_each_row() {
    let mut game = empty_game();
    let sprite =
        game.with_context(|cx| cx.add(quadrants().with_grid(2, 2).with_anchor(Anchor::TOP_LEFT)));
    for (frame, color) in [RED, GREEN, BLUE, Color::WHITE].into_iter().enumerate() {
        game.with_context(|cx| cx[sprite].goto_frame(frame));
        assert_eq!([color_at(&mut game, 0, 0), color_at(&mut game, 1, 0)], [color, Color::BLACK]);
    }
}

#[test]
fn flips_mirror_within_the_anchored_bounds() {
    let mut game = empty_game();
    let sprite = game.with_context(|cx| {
        cx.add(quadrants().with_anchor(Anchor::BOTTOM_RIGHT).at(vec2(10.0, 10.0)))
    });
    for (flip_x, flip_y, top_left) in
        [(false, false, RED), (true, false, GREEN), (false, true, BLUE), (true, true, Color::WHITE)]
    {
        game.with_context(|cx| {
            cx[sprite].set_flip_x(flip_x);
            cx[sprite].set_flip_y(flip_y);
        });
        assert_eq!(
            [color_at(&mut game, 8, 8), color_at(&mut game, 10, 10)],
            [top_left, Color::BLACK]
        );
    }
}

#[test]
fn the_first_frame_shows_as_soon_as_the_animation_is_set() {
    assert_eq!(
        Plain(strip()).with_animation(ImageAnimation::new(4..7).with_start_frame(1)).frame(),
        5
    );
}

#[test]
fn play_restarts_only_for_other_frames_and_leaves_other_handlers() {
    let mut scene = Scene::new();
    let sprite = scene.add(Plain(strip()).with_animation(Tween::move_by(vec2(8.0, 0.0), 1.0)));
    let shown = [0..3, 0..3, 0..3, 5..7, 5..7, 0..3].map(|frames| {
        scene[sprite].play(ImageAnimation::new(frames).with_frame_delay(0.125));
        let frame = scene[sprite].frame();
        scene.advance(0.125);
        frame
    });
    assert_eq!((shown, scene[sprite].position().x), ([0, 1, 2, 5, 6, 0], 6.0));
}

#[test]
fn play_keeps_its_place_at_a_new_pace_and_holds_a_last_frame() {
    let mut scene = Scene::new();
    let sprite = scene.add(strip());
    let shown = [0.25, 0.25, 0.25, 0.25, 0.0625, 0.0625, 0.0625, 0.0625, 0.0625].map(|delay| {
        scene[sprite]
            .play(ImageAnimation::new(0..8).with_frame_delay(delay).with_trend(Trend::Once));
        scene.advance(0.125);
        scene[sprite].frame()
    });
    assert_eq!(shown, [0, 1, 1, 2, 4, 6, 7, 7, 7]);
}
