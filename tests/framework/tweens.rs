//! Easings, tweens and their combinators.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use footlight::prelude::*;

use crate::support::*;

fn running(handler: impl AnimationHandler) -> (Scene, Handle<Sprite>) {
    let mut scene = Scene::new();
    let sprite = scene.add(Sprite::new().with_animation(handler));
    (scene, sprite)
}

fn noting(log: &Log, entry: impl Into<String>) -> Tween {
    let (log, entry) = (log.clone(), entry.into());
    Tween::call(move |_: &mut Sprite, _| log.note(&*entry))
}

fn bounce_out(t: f32) -> f32 {
    let arc = |top: f32, height: f32| 7.5625 * (t - top / 2.75).powi(2) + height;
    match t * 2.75 {
        ..1.0 => arc(0.0, 0.0),
        ..2.0 => arc(1.5, 0.75),
        ..2.5 => arc(2.25, 0.9375),
        _ => arc(2.625, 0.984_375),
    }
}

#[test]
fn easings_follow_penners_formulas() {
    use Easing::*;
    const BACK: f32 = 1.70158;
    fn elastic(t: f32, period: f32) -> f32 {
        -(10.0 * (t - 1.0)).exp2() * ((t - 1.0 - period / 4.0) * TAU / period).sin()
    }
    type Curve = fn(f32) -> f32;
    let families: [([Easing; 3], Curve, Option<Curve>); 10] = [
        ([SineIn, SineOut, SineInOut], |t| 1.0 - (t * PI / 2.0).cos(), None),
        ([QuadIn, QuadOut, QuadInOut], |t| t * t, None),
        ([CubicIn, CubicOut, CubicInOut], |t| t * t * t, None),
        ([QuartIn, QuartOut, QuartInOut], |t| t.powf(4.0), None),
        ([QuintIn, QuintOut, QuintInOut], |t| t.powf(5.0), None),
        ([ExpoIn, ExpoOut, ExpoInOut], |t| 1_024_f32.powf(t) / 1_024.0, None),
        ([CircIn, CircOut, CircInOut], |t| 1.0 - t.asin().cos(), None),
        (
            [BackIn, BackOut, BackInOut],
            |t| t * t * ((BACK + 1.0) * t - BACK),
            Some(|t| t * t * ((1.525 * BACK + 1.0) * t - 1.525 * BACK)),
        ),
        ([ElasticIn, ElasticOut, ElasticInOut], |t| elastic(t, 0.3), Some(|t| elastic(t, 0.45))),
        ([BounceIn, BounceOut, BounceInOut], |t| 1.0 - bounce_out(1.0 - t), None),
    ];
    for (easings, curve, half) in families {
        let half = half.unwrap_or(curve);
        for t in (1..200).map(|step| step as f32 / 200.0) {
            let both = if t < 0.5 { half(2.0 * t) / 2.0 } else { 1.0 - half(2.0 - 2.0 * t) / 2.0 };
            for (easing, expected) in
                easings.into_iter().zip([curve(t), 1.0 - curve(1.0 - t), both])
            {
                assert!((easing.apply(t) - expected).abs() < 1e-4, "{easing:?} at {t}");
            }
        }
        assert!(
            easings.iter().all(|easing| [-1.0, 0.0, f32::NAN, 1.0, 2.0].map(|t| easing.apply(t))
                == [0.0, 0.0, 0.0, 1.0, 1.0])
        );
    }
}

#[test]
fn a_cubic_bezier_passes_through_its_own_points() {
    for [x1, y1, x2, y2] in [[0.25, 0.1, 0.25, 1.0], [0.68, -0.6, 0.32, 1.6], [0.0, 1.0, 0.0, 1.0]]
    {
        for t in (1..50).map(|step| step as f32 / 50.0) {
            let point = 3.0 * (1.0 - t).powi(2) * t * vec2(x1, y1)
                + 3.0 * (1.0 - t) * t * t * vec2(x2, y2)
                + t.powi(3);
            assert!((Easing::CubicBezier(x1, y1, x2, y2).apply(point.x) - point.y).abs() < 1e-4);
        }
    }
}

#[test]
fn each_property_goes_to_a_value_or_by_an_amount() {
    let state = |sprite: &Sprite| {
        [sprite.position().x, sprite.scale().y, sprite.rotation(), sprite.alpha(), sprite.tint().g]
    };
    let (pair, grey) = (Vec2::splat(4.0), Color::rgb(0.25, 0.25, 0.25));
    let to = [
        Tween::move_to(pair, 2.0),
        Tween::scale_to(pair, 2.0),
        Tween::rotate_to(4.0, 2.0),
        Tween::fade_to(0.25, 2.0),
        Tween::tint_to(grey, 2.0),
    ];
    let by = [
        Tween::move_by(pair, 2.0),
        Tween::scale_by(pair, 2.0),
        Tween::rotate_by(4.0, 2.0),
        Tween::fade_by(0.25, 2.0),
        Tween::tint_by(grey, 2.0),
    ];
    let start = [2.0, 2.0, 2.0, 0.5, 0.5];
    for (tweens, end) in [(to, [4.0, 4.0, 4.0, 0.25, 0.25]), (by, [6.0, 8.0, 6.0, 0.75, 0.125])] {
        // The start is what it finds when it first runs, and not when it is added.
        let sprite = Sprite::new().with_animation(Tween::parallel(tweens).eased(Easing::QuadIn));
        let sprite = sprite
            .at(Vec2::splat(2.0))
            .with_scale(Vec2::splat(2.0))
            .with_rotation(2.0)
            .with_alpha(0.5)
            .with_tint(Color::rgb(0.5, 0.5, 0.5));
        let mut scene = Scene::new();
        let sprite = scene.add(sprite);
        scene.advance(1.0);
        assert_eq!(
            state(&scene[sprite]),
            std::array::from_fn(|index| start[index] + (end[index] - start[index]) / 4.0)
        );
        scene.advance(1.0);
        assert_eq!((state(&scene[sprite]), scene[sprite].animations().len()), (end, 0));
    }
}

#[test]
fn a_fade_in_is_clear_before_it_is_first_drawn_also_after_a_delay() {
    assert_eq!(Sprite::new().with_animation(Tween::fade_in(1.0).repeat(2)).alpha(), 0.0);
    let (mut scene, sprite) = running(Tween::fade_in(1.0).delayed(1.0));
    let alphas = [0.5, 0.75].map(|dt| {
        scene.advance(dt);
        scene[sprite].alpha()
    });
    assert_eq!(alphas, [0.0, 0.25]);
    assert_eq!(
        Sprite::new().with_animation(Tween::rotate_by(1.0, 1.0).then(Tween::fade_in(1.0))).alpha(),
        1.0
    );
}

#[test]
fn tweens_reach_a_games_overrides_add_up_and_stop_alone() {
    struct Paddle(Sprite);

    #[entity(extends(0: Sprite), implements(Transformable))]
    impl Entity for Paddle {}

    #[inherit]
    impl Transformable for Paddle {
        fn set_transform(&mut self, transform: Transform) {
            self.0
                .set_transform(transform.with_position(transform.position.min(Vec2::splat(25.0))));
        }
    }

    let mut scene = Scene::new();
    let paddle = scene.add(Paddle(Sprite::new()));
    let [first, _] = [vec2(40.0, 8.0), vec2(40.0, 4.0)]
        .map(|offset| scene[paddle].add_animation(Tween::move_by(offset, 4.0)));
    scene.advance(1.0);
    assert_eq!(scene[paddle].position(), vec2(20.0, 3.0));
    scene[paddle].stop_animation(first);
    scene.advance(9.0);
    assert_eq!(scene[paddle].position(), vec2(25.0, 6.0));
}

#[test]
fn a_path_is_followed_at_an_even_speed_and_heading() {
    let (mut scene, sprite) =
        running(Tween::follow_turning(&Outline::circle(vec2(5.0, 0.0), 100.0), 1.0));
    for eighth in 1..=8 {
        scene.advance(0.125);
        let angle = eighth as f32 * TAU / 8.0;
        assert!(
            scene[sprite].position().distance(vec2(5.0, 0.0) + 100.0 * Vec2::from_angle(angle))
                < 0.01
        );
        assert!(
            Vec2::from_angle(scene[sprite].rotation())
                .distance(Vec2::from_angle(angle + FRAC_PI_2))
                < 0.01
        );
    }
    let (mut scene, sprite) = running(Tween::follow(
        &Outline::polyline([Vec2::ZERO, vec2(10.0, 0.0), vec2(10.0, 30.0)]),
        4.0,
    ));
    scene.advance(2.0);
    assert_eq!(scene[sprite].transform(), Transform::IDENTITY.with_position(vec2(10.0, 10.0)));
}

#[test]
fn a_shake_dies_away_within_its_strength_and_ends_where_it_began() {
    let (mut scene, sprite) = running(Tween::shake(10.0, 1.0));
    let mut furthest = Vec2::ZERO;
    for frame in 1..=60 {
        scene.advance(FRAME);
        furthest = furthest.max(scene[sprite].position().abs());
        assert!(scene[sprite].position().abs().max_element() <= 10.001 - frame as f32 / 6.0);
    }
    assert!(furthest.min_element() > 8.0 && scene[sprite].animations().is_empty());
}

#[test]
fn a_yoyo_retraces_every_step() {
    let stride = Tween::move_by(vec2(10.0, 0.0), 0.25)
        .eased(Easing::QuadIn)
        .then(Tween::scale_by(Vec2::splat(2.0), 0.125));
    let routine = stride
        .repeat(3)
        .alongside(Tween::rotate_to(2.0, 0.25).yoyo())
        .then(Tween::move_to(vec2(0.0, 7.0), 0.375));
    let (mut scene, sprite) = running(routine.yoyo());
    let mut trail = vec![scene[sprite].transform().matrix()];
    for _ in 0..96 {
        scene.advance(1.0 / 32.0);
        trail.push(scene[sprite].transform().matrix());
    }
    assert!(scene[sprite].animations().is_empty());
    assert_eq!((trail[48].translation, trail[48].x_axis), (vec2(0.0, 7.0), vec2(8.0, 0.0)));
    assert!(trail.iter().zip(trail.iter().rev()).all(|(a, b)| a.abs_diff_eq(*b, 1e-4)));
}

#[test]
fn a_repeat_fires_so_many_times_and_an_endless_one_of_no_length_once_a_frame() {
    for (seconds, times) in [(0.0, 50), (0.1, 50), (FRAME, 50), (0.001, 1), (0.3, 0)] {
        let log = Log::default();
        let (mut scene, _) = running(Tween::wait(seconds).then(noting(&log, "x")).repeat(times));
        run_for(&mut scene, 6.0);
        assert_eq!(log.take().matches('x').count(), times as usize);
    }
    let log = Log::default();
    let (mut scene, _) = running(noting(&log, "x").forever().forever());
    run_for(&mut scene, 3.0 * FRAME);
    assert_eq!(log.take(), "x, x, x");
    for endless in
        [Tween::wait(1e-12).forever(), Tween::wait(f32::NAN).repeat(u32::MAX).repeat(u32::MAX)]
    {
        let (mut scene, sprite) = running(endless);
        scene.advance(1.0);
        assert_eq!(scene[sprite].animations().len(), 1);
    }
}

#[test]
fn the_end_sends_an_event_and_a_callback_can_cancel_everything() {
    let log = Log::default();
    let stop = Tween::call(|sprite: &mut Sprite, _| sprite.clear_animations());
    let (mut scene, sprite) = running(
        Tween::wait(0.5).then(Tween::send("landed")).then(stop).then(noting(&log, "too late")),
    );
    scene[sprite].add_animation(Tween::wait(0.5).then(noting(&log, "neighbour")));
    let heard = log.clone();
    scene.listen_to(sprite, 0, move |event: &mut &str, _| {
        heard.note(*event);
        Propagation::Continue
    });
    scene.advance(1.0);
    assert_eq!((log.take(), scene[sprite].animations().len()), ("landed".into(), 0));

    scene[sprite].add_animation(noting(&log, "after its removal").delayed(0.5));
    scene.advance(0.25);
    scene.remove(sprite);
    scene.advance(1.0);
    assert_eq!(log.take(), "");
}

#[test]
fn a_chain_of_any_length_is_not_a_deep_tree() {
    let (mut scene, sprite) = running(
        (0..100_000).fold(Tween::wait(0.0), |tween, _| tween.then(Tween::move_by(Vec2::X, 0.001))),
    );
    scene.advance(101.0);
    assert_eq!(scene[sprite].position().x, 100_000.0);
}

#[test]
fn a_tween_on_what_lacks_the_behaviour_panics_by_name() {
    let (mut scene, _) = running(Tween::new(1.0, |text: &mut TextSprite, _| text.set_text("")));
    assert_panics("`Sprite` is not `TextSprite`", || scene.advance(FRAME));
}

/// Its branches change different properties, as two that set the same one have no outcome of their own.
fn random_tween(random: &mut Random, properties: &[usize], depth: u32, log: &Log) -> Tween {
    let (seconds, amount) = (random.range(0.0..0.5), random.range(-5.0..5.0));
    let easing = *random.pick(&[Easing::Linear, Easing::BackInOut, Easing::BounceOut]).unwrap();
    let kind = if depth == 0 { 0 } else { random.below(8) };
    let (property, form, times) =
        (*random.pick(properties).unwrap(), random.below(3), random.below(4) as u32);
    let mut part = |properties| random_tween(random, properties, depth - 1, log);
    match (kind, property, form) {
        (1 | 2, ..) => {
            part(properties).then(noting(log, format!("{property}"))).then(part(properties))
        }
        (3, ..) if properties.len() > 1 => part(&properties[..1]).alongside(part(&properties[1..])),
        (4, ..) => part(properties).delayed(seconds),
        (5, ..) => part(properties).repeat(times),
        (6, ..) => part(properties).yoyo(),
        (7, ..) if depth == 4 => part(properties).delayed(0.1).forever(),
        (_, 0, 0) => Tween::move_to(Vec2::splat(amount), seconds).eased(easing),
        (_, 0, 1) => Tween::move_by(Vec2::splat(amount), seconds).eased(easing),
        (_, 0, _) => Tween::shake(amount, seconds),
        (_, 1, 0) => Tween::of(Spring::rotate_to(amount).with_frequency(5.0)),
        (_, 1, _) => Tween::rotate_by(amount, seconds).eased(easing),
        (_, _, 0) => Tween::scale_to(Vec2::splat(amount), seconds).eased(easing),
        (_, _, _) => Tween::scale_by(Vec2::splat(1.0 + amount / 50.0), seconds).eased(easing),
    }
}

#[test]
fn one_long_step_equals_many_short_ones_for_every_combinator() {
    let mut random = Random::new(7);
    for case in 0..1_000 {
        let log = Log::default();
        let tween = random_tween(&mut random, &[0, 1, 2], 4, &log);
        let steps = Vec::from_iter((0..=random.below(120)).map(|_| random.below(9) as f32 / 256.0));
        let [one, many] = [vec![steps.iter().sum()], steps].map(|steps| {
            let (mut scene, sprite) = running(tween.clone());
            steps.into_iter().for_each(|dt| scene.advance(dt));
            let mut calls = log.take().into_bytes();
            calls.sort_unstable();
            (scene[sprite].transform(), (calls, scene[sprite].animations().len()))
        });
        let miss = one.0.position.distance(many.0.position)
            + one.0.scale.distance(many.0.scale)
            + (one.0.rotation - many.0.rotation).abs();
        assert!(miss < 2e-3 && one.1 == many.1, "case {case}: {one:?} and {many:?}");
    }
}

#[test]
fn an_image_animation_sends_an_event_on_each_coming_of_a_frame_at_any_rate() {
    for dt in [FRAME, 0.25, 1.0] {
        let (log, mut scene) = (Log::default(), Scene::new());
        let walk = ImageAnimation::new(2..5)
            .with_trend(Trend::PingPong)
            .on_frame(2, "left")
            .on_frame(4, "right");
        let sprite = scene
            .add(ImageSprite::new(plain_image(5, 1, RED)).with_grid(5, 1).with_animation(walk));
        let heard = log.clone();
        scene.listen_to(sprite, 0, move |event: &mut &str, _| {
            heard.note(*event);
            Propagation::Continue
        });
        (0..(1.0 / dt).round() as u32).for_each(|_| scene.advance(dt));
        assert_eq!(log.take(), "left, right, left, right, left, right", "{dt}");
    }
}

#[test]
fn branches_that_change_one_property_combine_the_same_at_any_frame_rate() {
    let (goal, twice) = (vec2(100.0, 0.0), || Tween::scale_by(Vec2::splat(2.0), 1.0));
    let hop = || Tween::move_by(vec2(0.0, -30.0), 0.25).yoyo().repeat(2);
    let cases = [
        (Tween::move_to(goal, 1.0).alongside(hop()), [vec2(75.0, -30.0), goal]),
        (hop().alongside(Tween::move_to(goal, 1.0)), [vec2(75.0, -30.0), goal]),
        (
            Tween::move_to(-goal, 0.5).alongside(Tween::move_to(goal, 0.5)).yoyo(),
            [goal / 2.0, Vec2::ZERO],
        ),
    ];
    for frames in [1, 15] {
        for (tween, places) in cases.clone() {
            let (mut scene, sprite) = running(tween.alongside(twice()).alongside(twice()));
            for (place, quarters) in places.into_iter().zip([3, 1]) {
                (0..quarters * frames).for_each(|_| scene.advance(0.25 / frames as f32));
                assert_near(scene[sprite].position(), place);
            }
            assert_near(scene[sprite].scale(), Vec2::splat(3.0));
        }
    }
}

#[test]
fn a_span_that_begins_beside_another_starts_from_the_same_values_at_any_frame_rate() {
    let (to, by) = (|x, t| Tween::move_to(vec2(x, 0.0), t), |x, t| Tween::move_by(vec2(x, 0.0), t));
    let double = |seconds| Tween::scale_by(Vec2::splat(2.0), seconds);
    // A `to` takes over where it begins, and carries what a `by` adds from then on.
    let cases = [
        (to(10.0, 0.5).then(to(20.0, 0.5)).alongside(by(100.0, 1.0)), 20.0 + 50.0, 1.0),
        (by(100.0, 1.0).alongside(to(10.0, 0.5).delayed(0.5)), 10.0 + 50.0, 1.0),
        (to(100.0, 1.0).alongside(to(10.0, 0.5)), 100.0, 1.0),
        (double(1.0).alongside(double(0.5).delayed(0.5)), 0.0, 2.0 + 1.5),
    ];
    for (tween, x, scale) in cases {
        for frames in [1, 2, 7, 128] {
            let (mut scene, sprite) = running(tween.clone());
            (0..=frames).for_each(|_| scene.advance(1.0 / frames as f32));
            let found = vec2(scene[sprite].position().x, scene[sprite].scale().x);
            assert!(found.abs_diff_eq(vec2(x, scale), 0.01), "{found} in {frames} frames");
        }
    }
}

#[test]
fn whatever_waits_to_fade_in_is_hidden_meanwhile() {
    let late = Tween::fade_in(0.5).delayed(0.5);
    let cases = [
        (late.clone().repeat(2), 1.25),
        (Tween::rotate_by(1.0, 1.0).then(late.clone()), 1.25),
        (late.delayed(0.5), 0.25),
    ];
    for (tween, waiting) in cases {
        let (mut scene, sprite) = running(tween);
        scene.advance(waiting);
        assert_eq!(scene[sprite].alpha(), 0.0);
    }
}
