//! Springs, against the equation of a damped oscillator.

use std::f64::consts::TAU;

use footlight::prelude::*;

use crate::support::*;

/// Runge and Kutta's method on x'' = -w²(x - goal) - 2ζwx'. The state is x and x'.
fn integrated(mut state: [f64; 2], goal: f64, hertz: f64, damping: f64, seconds: f64) -> [f64; 2] {
    let (w, h) = (TAU * hertz, seconds / 10_000.0);
    let slope = |[x, v]: [f64; 2]| [v, -w * w * (x - goal) - 2.0 * damping * w * v];
    let step = |from: [f64; 2], by: [f64; 2], h: f64| [from[0] + h * by[0], from[1] + h * by[1]];
    for _ in 0..10_000 {
        let a = slope(state);
        let b = slope(step(state, a, h / 2.0));
        let c = slope(step(state, b, h / 2.0));
        let d = slope(step(state, c, h));
        state = [(a, 6.0), (b, 3.0), (c, 3.0), (d, 6.0)]
            .into_iter()
            .fold(state, |sum, (by, part)| step(sum, by, h / part));
    }
    state
}

#[test]
fn a_spring_follows_its_equation_at_any_step_and_keeps_its_velocity_when_retargeted() {
    for damping in [0.0, 0.3, 0.999, 1.0, 1.001, 4.0] {
        for steps in [1, 7, 120] {
            let mut scene = Scene::new();
            let sprite = scene.add(Sprite::new());
            let mut expected = [0.0; 2];
            for goal in [100.0, -40.0] {
                scene[sprite].add_animation(
                    Spring::move_to(vec2(goal, 0.0)).with_frequency(2.0).with_damping(damping),
                );
                (0..steps).for_each(|_| scene.advance(0.3 / steps as f32));
                expected = integrated(expected, goal.into(), 2.0, damping.into(), 0.3);
                assert_near(scene[sprite].position(), vec2(expected[0] as f32, 0.0));
                assert_eq!(scene[sprite].animations().len(), 1);
            }
        }
    }
}

#[test]
fn a_spring_comes_to_rest_exactly_on_its_goal_however_stiff_or_far_away() {
    for (hertz, damping, dt, start) in [
        (1e9, 0.1, 10.0, 0.0),
        (3.0, 0.7, FRAME, 1e6),
        (50.0, 30.0, 0.25, 0.0),
        (3.0, 1.0, FRAME, 0.0),
    ] {
        let (mut scene, goal) = (Scene::new(), Vec2::splat(start + 3.0));
        let spring = Spring::move_to(goal).with_frequency(hertz).with_damping(damping);
        let sprite = scene.add(Sprite::new().at(Vec2::splat(start)).with_animation(spring));
        for _ in 0..120 {
            scene.advance(dt);
            assert!(scene[sprite].position().distance(goal) < 4.5);
        }
        assert_eq!((scene[sprite].position(), scene[sprite].animations().len()), (goal, 0));
    }
}

#[test]
fn springs_on_different_things_leave_each_other_alone() {
    let mut scene = Scene::new();
    let swell = |size| Spring::new(size, TextSprite::font_size, TextSprite::set_font_size);
    let label = scene.add(TextSprite::new("a").with_animation(swell(10.0)));
    for spring in [Spring::scale_to(Vec2::splat(2.0)), Spring::rotate_to(1.0), swell(48.0)] {
        scene[label].add_animation(spring);
    }
    scene.advance(FRAME);
    assert_eq!(scene[label].animations().len(), 3);
    scene[label].rotate(50.0);
    run_for(&mut scene, 2.0);
    assert_eq!(
        (scene[label].scale().x, scene[label].rotation(), scene[label].font_size()),
        (2.0, 1.0, 48.0)
    );
}

#[test]
fn a_spring_inside_a_tween_is_retargeted_too() {
    let mut scene = Scene::new();
    let sprite = scene.add(
        Sprite::new().with_animation(Tween::of(Spring::move_to(vec2(100.0, 0.0))).delayed(0.05)),
    );
    run_for(&mut scene, 0.15);
    scene[sprite].add_animation(Spring::move_to(vec2(0.0, 50.0)));
    run_for(&mut scene, 2.0);
    assert_eq!((scene[sprite].position(), scene[sprite].animations().len()), (vec2(0.0, 50.0), 0));
}
