//! Emitters.

use std::f32::consts::{FRAC_PI_2, PI};

use footlight::prelude::*;
use footlight::{Backend, Factory, Tolerance};

use crate::support::*;

on_both_backends!(
    a_particle_is_drawn_as_a_sprite_with_its_curves_would_be,
    a_crowd_looks_like_its_parts
);

fn dots() -> ParticleEmitter {
    ParticleEmitter::new(plain_image(2, 2, Color::WHITE)).with_seed(1).with_lifetime(9.0..9.0)
}

fn after(emitter: ParticleEmitter, steps: u32, seconds: f32) -> Vec<Vec2> {
    let mut scene = Scene::new();
    let emitter = scene.add(emitter);
    (0..steps).for_each(|_| scene.advance(seconds / steps as f32));
    scene[emitter].positions().collect()
}

#[test]
fn a_rate_and_bursts_give_so_many_and_each_lives_its_time() {
    let mut game = empty_game();
    let emitter = game
        .with_context(|cx| cx.add(dots().with_rate(30.0).with_burst(100).with_lifetime(2.0..2.0)));
    let count_after = |game: &mut Harness, seconds| {
        game.advance(seconds);
        game.scene()[emitter].count()
    };
    assert_eq!([1.0, 0.99, 1.0].map(|seconds| count_after(&mut game, seconds)), [130, 159, 60]);
    game.with_context(|cx| {
        cx[emitter].set_rate(0.0);
        cx[emitter].burst(5);
    });
    assert_eq!([1.0, 1.1].map(|seconds| count_after(&mut game, seconds)), [35, 0]);
    assert_eq!((game.stats().entities_updated, game.stats().entities_drawn), (0, 0));
}

#[test]
fn gravity_and_drag_follow_their_closed_forms() {
    let shot = || {
        dots()
            .with_burst(1)
            .with_speed(30.0..30.0)
            .with_direction(0.0..0.0)
            .with_gravity(vec2(0.0, 10.0))
    };
    for steps in [1, 120] {
        assert_near(after(shot(), steps, 2.0)[0], vec2(60.0, 20.0));
        let glide = (1.0 - (-3.0_f32).exp()) / 1.5;
        assert_near(
            after(shot().with_drag(1.5), steps, 2.0)[0],
            vec2(30.0 * glide, 10.0 * (2.0 - glide) / 1.5),
        );
    }
    let swing = shot().with_gravity(Vec2::ZERO).with_force(|place, _| -place);
    assert!(after(swing, 500, FRAC_PI_2)[0].distance(vec2(30.0, 0.0)) < 0.1);
}

#[test]
fn a_seed_gives_the_same_particles_at_any_frame_rate() {
    let spray = |seed| {
        let emitter = dots()
            .with_seed(seed)
            .with_rate(333.0)
            .with_burst(20)
            .within(Shape::circle(Vec2::ZERO, 9.0));
        emitter
            .with_speed(10.0..50.0)
            .with_lifetime(0.2..1.5)
            .with_drag(0.7)
            .with_gravity(vec2(0.0, 40.0))
    };
    let one = after(spray(3), 1, 1.0);
    for steps in [7, 60, 240] {
        let many = after(spray(3), steps, 1.0);
        assert!(one.len() > 200 && one.len() == many.len());
        one.iter().zip(many).for_each(|(a, b)| assert_near(*a, b));
    }
    assert_ne!(one, after(spray(4), 1, 1.0));
}

#[test]
fn particles_are_born_evenly_within_a_shape_or_along_an_outline() {
    let share = |emitter: ParticleEmitter, holds: fn(Vec2) -> bool| {
        after(emitter.with_burst(10_000), 1, 0.1).into_iter().filter(|point| holds(*point)).count()
            as f32
            / 1e4
    };
    let disc = || dots().within(Shape::circle(Vec2::ZERO, 10.0));
    let ring = || dots().along(Outline::circle(Vec2::ZERO, 10.0));
    assert_eq!(
        [
            share(disc(), |point| point.length() <= 10.0),
            share(ring(), |point| (point.length() - 10.0).abs() < 0.01)
        ],
        [1.0; 2]
    );
    let quarters = [
        share(disc(), |point| point.length() < 5.0),
        share(ring(), |point| point.min_element() > 0.0),
        share(dots().within(Shape::polygon([Vec2::ZERO, Vec2::X, Vec2::Y])), |point| point.x > 0.5),
        share(dots().with_speed(1.0..1.0).with_direction(0.0..PI), |point| point.x > point.y.abs()),
    ];
    assert!(quarters.iter().all(|quarter| (quarter - 0.25).abs() < 0.015), "{quarters:?}");
}

#[test]
fn particles_move_with_their_emitter_or_stay_in_the_world() {
    for (emitter, expected) in [(dots(), (71, 51)), (dots().in_world_space(), (11, 11))] {
        let mut game = empty_game();
        let parent = game.with_context(|cx| {
            let parent = cx.add(Group::new().at(vec2(20.0, 10.0)).with_rotation(FRAC_PI_2));
            cx.add_to(parent, emitter.with_burst(1).at(vec2(1.0, 1.0)));
            parent
        });
        game.frame(FRAME);
        game.with_context(|cx| {
            cx[parent].move_by(vec2(60.0, 40.0));
            cx.camera_mut().position.x += 8.0;
        });
        assert_eq!(color_at(&mut game, expected.0, expected.1), Color::WHITE);
        game.with_context(|cx| cx.camera_mut().position.x += 500.0);
        game.frame(FRAME);
        assert_eq!(game.stats().quads, 0);
    }
}

#[test]
fn a_fast_emitter_leaves_an_even_trail() {
    let mut scene = Scene::new();
    let emitter = scene.add(dots().in_world_space());
    scene[emitter].set_rate(10.0);
    scene.advance(0.0);
    scene[emitter].set_position(vec2(100.0, 0.0));
    scene.advance(1.0);
    assert_eq!(scene[emitter].count(), 10);
    scene[emitter]
        .positions()
        .zip(1..)
        .for_each(|(place, number)| assert_near(place, vec2(10.0 * number as f32, 0.0)));
}

fn a_particle_is_drawn_as_a_sprite_with_its_curves_would_be(backend: Backend) {
    let image = numbered_image(20, 10);
    let emitter = ParticleEmitter::new(&image)
        .with_burst(1)
        .with_size(2.0..2.0)
        .with_angle(0.25..0.25)
        .with_spin(1.0..1.0)
        .with_size_over_life([(0.0, 9.0), (0.25, 1.5), (0.75, 1.5)])
        .with_color_over_life([(1.0, BLUE), (0.0, RED)]);
    let sprite = ImageSprite::new(&image)
        .with_scale(Vec2::splat(3.0))
        .with_rotation(0.75)
        .with_tint(RED.lerp(BLUE, 0.5));
    let [particle, sprite] =
        [Box::new(emitter) as Box<dyn Entity>, Box::new(sprite)].map(|entity| {
            let mut game = game_on(backend);
            game.with_context(|cx| {
                let parent = cx.add(Group::new().at(vec2(50.0, 50.0)).with_alpha(0.8));
                cx.add_boxed(parent, entity);
            });
            game.advance(0.5);
            game.screenshot()
        });
    Tolerance::new(2, 0.001).compare(&sprite, &particle).unwrap();
}

#[test]
fn a_crowd_is_one_entity_and_one_batch_and_has_a_limit() {
    let mut game = empty_game();
    let emitter = game.with_context(|cx| cx.add(dots().with_burst(100_000)));
    game.frame(FRAME);
    let stats = game.stats();
    assert_eq!((stats.entities_drawn, stats.batches, stats.quads), (1, 1, 100_000));
    game.with_context(|cx| cx[emitter].set_rate(f32::INFINITY));
    game.frame(FRAME);
    assert_eq!(game.scene()[emitter].count(), 1_000_000);
}

#[test]
fn a_prefab_gives_the_emitter_that_code_does() {
    let prefab = r##"ParticleEmitter(
        image: "dot.png", rate: 40, burst: 9, seed: 1, within: Rect(30, 30, 40, 40), lifetime: (0.5, 2), speed: (5, 20),
        direction: (0, 3), size: (1, 3), angle: (0, 1), spin: (-2, 2), gravity: (0, 9), drag: 1, world_space: true,
        size_over_life: [(0, 1), (1, 2)], color_over_life: [(0, "#ff0000"), (1, "#0000ff")], blend_mode: Add,
    )"##;
    let emitter =
        dots().with_rate(40.0).with_burst(9).within(Shape::rect(Rect::new(30.0, 30.0, 40.0, 40.0)));
    let emitter = emitter
        .with_lifetime(0.5..2.0)
        .with_speed(5.0..20.0)
        .with_direction(0.0..3.0)
        .with_size(1.0..3.0)
        .with_angle(0.0..1.0);
    let emitter = emitter
        .with_spin(-2.0..2.0)
        .with_gravity(vec2(0.0, 9.0))
        .with_drag(1.0)
        .in_world_space()
        .with_blend_mode(BlendMode::Add);
    let emitter = emitter
        .with_size_over_life([(0.0, 1.0), (1.0, 2.0)])
        .with_color_over_life([(0.0, RED), (1.0, BLUE)]);
    let factory =
        Factory::new(files(&[("a.ron", prefab)], &[("dot.png", plain_image(2, 2, Color::WHITE))]));

    let mut games = [empty_game(), empty_game()];
    games[0].with_context(|cx| cx.add(emitter));
    games[1].with_context(|cx| cx.spawn(&factory.load("a.ron").unwrap(), cx.root(), Vec2::ZERO));
    let [coded, loaded] = games.map(|mut game| {
        game.advance(1.0);
        assert!(game.stats().quads > 30);
        game.screenshot()
    });
    assert!(coded.pixels() == loaded.pixels());
}

/// A crowd is placed by the GPU, and a few by the CPU.
fn a_crowd_looks_like_its_parts(backend: Backend) {
    let [crowd, parts] = [600, 100].map(|at_a_time| {
        let (image, mut random, mut game) =
            (numbered_image(6, 4), Random::new(1), game_on(backend));
        let stamp = |_| {
            footlight::Stamp::new(RED.lerp(Color::WHITE, random.range(0.0..1.0)))
                .placed(random.direction() * 30.0, random.direction())
        };
        let stamps = Vec::from_iter((0..600).map(stamp));
        let painter = Painter::new(move |canvas| {
            stamps
                .chunks(at_a_time)
                .for_each(|chunk| canvas.stamps(&image, Filter::Linear, chunk.iter().copied()))
        });
        game.with_context(|cx| {
            let layer = cx.add(Group::new().with_effect(Effect::flatten()));
            cx.add_to(
                layer,
                painter
                    .at(vec2(50.0, 45.0))
                    .with_scale(vec2(1.4, 0.9))
                    .with_rotation(0.5)
                    .with_alpha(0.7),
            );
        });
        game.screenshot()
    });
    Tolerance::BACKENDS.compare(&parts, &crowd).unwrap();
}
