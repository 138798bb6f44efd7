//! Rigid bodies against the closed forms of mechanics.

use std::f32::consts::{FRAC_PI_2, TAU};

use footlight::prelude::*;
use footlight::{Body, BodyKind, Factory, Joint, Physics, PhysicsOverlay};

use crate::support::*;

pub const G: f32 = 490.0;

pub fn ball(radius: f32) -> Shape {
    Shape::circle(Vec2::ZERO, radius)
}

pub fn slab(width: f32, height: f32) -> Shape {
    Shape::rect(Rect::centered(Vec2::ZERO, vec2(width, height)))
}

pub fn add(scene: &mut Scene, x: f32, y: f32, body: Body) -> Handle<Sprite> {
    let entity = scene.add(Sprite::new().at(vec2(x, y)));
    scene.attach(entity, body);
    entity
}

/// Its top is at y = 0.
pub fn add_floor(scene: &mut Scene) -> Handle<Sprite> {
    add(scene, 0.0, 50.0, Body::fixed(slab(4_000.0, 100.0)))
}

pub fn weightless() -> Scene {
    let mut scene = Scene::new();
    scene.add_service(Physics::new(Vec2::ZERO));
    scene
}

pub fn body(scene: &mut Scene, entity: impl Into<EntityId>) -> &mut Body {
    scene.component_mut(entity).unwrap()
}

#[track_caller]
pub fn assert_within(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} should be {expected} ± {tolerance}");
}

#[test]
fn a_throw_follows_its_parabola_under_any_parent_and_at_any_frame_rate() {
    let parents = [
        Transform::IDENTITY,
        Transform::IDENTITY
            .with_position(vec2(70.0, -20.0))
            .with_scale(vec2(2.0, 0.5))
            .with_rotation(0.7),
        Transform::IDENTITY
            .with_position(Vec2::ZERO)
            .with_scale(vec2(-1.0, 1.0))
            .with_rotation(0.0),
    ];
    for (transform, frames) in parents.into_iter().zip([144_u8, 7, 60]) {
        let mut scene = Scene::new();
        let parent = scene.add(Group::new());
        scene[parent].set_transform(transform);
        let stone = scene.add_to(parent, Sprite::new().at(vec2(10.0, 10.0)));
        scene.attach(stone, Body::dynamic(ball(5.0)).with_velocity(vec2(100.0, -200.0)));
        let start = scene.world_position(stone).unwrap();
        for frame in 0..frames {
            // Once it has joined, a dynamic body does not go along.
            if frame > 2 && transform != Transform::IDENTITY {
                scene[parent].move_by(vec2(3.0, 1.0));
            }
            scene.advance(1.0 / f32::from(frames));
        }
        // Four substeps of Euler's method fall g·t·h/2 further, where h is 1/240 s.
        let expected = start + vec2(100.0, -200.0 + G / 2.0 + G / 480.0);
        assert!(scene.world_position(stone).unwrap().abs_diff_eq(expected, 0.02));
        assert!(body(&mut scene, stone).velocity().abs_diff_eq(vec2(100.0, G - 200.0), 0.01));
    }
}

#[test]
fn a_body_is_drawn_between_its_steps_but_not_along_a_teleport() {
    let mut scene = weightless();
    let puck = add(&mut scene, 0.0, 0.0, Body::dynamic(ball(5.0)).with_velocity(vec2(600.0, 0.0)));
    run_for(&mut scene, 2.0 * FRAME);
    scene.advance(FRAME / 4.0);
    assert_near(scene.drawn_transform(puck).unwrap().translation, vec2(12.5, 0.0));

    body(&mut scene, puck).teleport(vec2(0.0, 500.0));
    scene.advance(FRAME);
    assert!(scene.drawn_transform(puck).unwrap().translation.distance(vec2(5.0, 500.0)) <= 5.01);
    scene[puck].set_position(vec2(-100.0, 0.0));
    scene.advance(FRAME);
    assert_near(scene[puck].position(), vec2(-90.0, 0.0));
}

#[test]
fn a_ball_rebounds_to_the_square_of_its_restitution() {
    for restitution in [0.5, 0.8, 1.0] {
        let mut scene = Scene::new();
        add_floor(&mut scene);
        let ball =
            add(&mut scene, 0.0, -410.0, Body::dynamic(ball(10.0)).with_restitution(restitution));
        run_for(&mut scene, 1.4);
        let mut height = 0.0_f32;
        for _ in 0..80 {
            scene.advance(FRAME);
            height = height.max(-10.0 - scene[ball].position().y);
        }
        assert_within(height / 400.0, restitution * restitution, 0.03);
    }
}

#[test]
fn a_pendulum_keeps_its_period_on_a_rod_and_on_a_hinge() {
    const LENGTH: f32 = 200.0;
    const SWING: f32 = 0.2;
    for is_rod in [true, false] {
        let mut scene = Scene::new();
        let start = vec2(SWING.sin(), SWING.cos()) * LENGTH;
        let (bob, root) =
            (add(&mut scene, start.x, start.y, Body::dynamic(ball(4.0))), scene.root());
        let rod = Joint::distance(root, Vec2::ZERO, Vec2::ZERO);
        scene.attach(bob, if is_rod { rod } else { Joint::revolute(root, -start) });
        let (mut crossings, mut last) = (Vec::new(), start.x);
        for step in 0..900_u16 {
            scene.advance(FRAME);
            let position = scene[bob].position();
            assert_within(position.length(), LENGTH, 0.1);
            if last > 0.0 && position.x <= 0.0 {
                crossings.push((f32::from(step) + last / (last - position.x)) * FRAME);
            }
            last = position.x;
        }
        let period = TAU * (LENGTH / G).sqrt() * (1.0 + SWING * SWING / 16.0);
        assert_within((crossings[3] - crossings[0]) / 3.0, period, 0.002 * period);
    }
}

#[test]
fn a_rod_pushes_too_and_a_weld_holds_until_either_end_goes() {
    let mut scene = weightless();
    let [a, b] = [0.0, 100.0].map(|x| add(&mut scene, x, 0.0, Body::dynamic(ball(5.0))));
    scene.attach(a, Joint::distance(b, Vec2::ZERO, Vec2::ZERO));
    body(&mut scene, a).apply_impulse(vec2(80.0, 0.0));
    run_for(&mut scene, 1.0);
    assert_within(scene[a].position().x, 40.0, 0.1);
    assert_within(scene[b].position().x, 140.0, 0.1);

    for ending in 0..2 {
        let mut scene = Scene::new();
        let wall = add(&mut scene, 0.0, 0.0, Body::fixed(slab(10.0, 10.0)));
        let shelf = add(&mut scene, 50.0, 0.0, Body::dynamic(slab(100.0, 4.0)));
        scene[shelf].set_rotation(0.3);
        scene.attach(shelf, Joint::fixed(wall).with_name("bracket"));
        run_for(&mut scene, 3.0);
        assert_within(scene[shelf].position().y, 0.0, 0.1);
        assert_within(scene[shelf].rotation(), 0.3, 0.01);
        assert!(if ending == 0 {
            scene.remove(wall)
        } else {
            scene.detach_variant::<Joint>(shelf, "bracket")
        });
        run_for(&mut scene, 1.0);
        assert!(scene[shelf].position().y > 50.0 && !scene.has_component::<Joint>(shelf));
    }
}

#[test]
fn forces_and_impulses_follow_newton_and_euler() {
    let mut scene = weightless();
    let disc = add(&mut scene, 300.0, 100.0, Body::dynamic(ball(10.0)).with_mass(4.0));
    let inertia = 4.0 * 100.0 / 2.0;
    body(&mut scene, disc).apply_impulse_at(vec2(0.0, 40.0), vec2(310.0, 100.0));
    assert_eq!(body(&mut scene, disc).velocity(), vec2(0.0, 10.0));
    scene.advance(FRAME);
    assert_within(body(&mut scene, disc).spin(), 400.0 / inertia, 1e-3);

    for _ in 0..60 {
        body(&mut scene, disc).apply_force(vec2(200.0, 0.0));
        body(&mut scene, disc).apply_torque(1_000.0);
        scene.advance(FRAME);
    }
    run_for(&mut scene, 1.0);
    assert!(body(&mut scene, disc).velocity().abs_diff_eq(vec2(50.0, 10.0), 0.01));
    assert_within(body(&mut scene, disc).spin(), 7.0, 1e-2);
    // It counts whole turns.
    assert_within(scene[disc].rotation(), 2.0 * FRAME + 4.5 + 7.0, 0.05);
}

#[test]
fn friction_and_damping_stop_a_body_where_they_should() {
    let mut scene = Scene::new();
    add_floor(&mut scene);
    let sliding =
        Body::dynamic(slab(40.0, 10.0)).with_friction(0.3).with_velocity(vec2(280.0, 0.0));
    let floating = Body::dynamic(ball(5.0)).with_gravity_scale(0.0).with_damping(2.0, 0.0);
    let sliding = add(&mut scene, 0.0, -5.0, sliding);
    let floating = add(&mut scene, 0.0, -200.0, floating.with_velocity(vec2(280.0, 0.0)));
    run_for(&mut scene, 4.0);
    assert_within(scene[sliding].position().x, 280.0 * 280.0 / (2.0 * 0.4 * G), 4.0);
    assert_within(scene[floating].position().x, 280.0 / 2.0, 6.0);
}

#[test]
fn each_shape_rests_at_its_own_height_and_a_concave_one_holds_a_ball() {
    let mut scene = Scene::new();
    add_floor(&mut scene);
    let cup =
        [(-40, -60), (-30, -60), (-30, 0), (30, 0), (30, -60), (40, -60), (40, 10), (-40, 10)];
    let cup = Shape::pieces(&cup.map(|(x, y): (i8, i8)| vec2(x.into(), y.into())));
    let capsule = Shape::capsule(vec2(-20.0, 0.0), vec2(20.0, 0.0), 7.0);
    let wedge = Shape::polygon([vec2(-20.0, 9.0), vec2(20.0, 9.0), vec2(0.0, -10.0)]);
    let resting = [
        (add(&mut scene, 0.0, -20.0, Body::dynamic(cup)), 10.0),
        (add(&mut scene, 0.0, -150.0, Body::dynamic(ball(8.0))), 18.0),
        (add(&mut scene, 200.0, -50.0, Body::dynamic(capsule)), 7.0),
        (add(&mut scene, 300.0, -50.0, Body::dynamic(wedge)), 9.0),
        (add(&mut scene, 400.0, -50.0, Body::dynamic(slab(10.0, 10.0))), 15.0),
    ];
    scene.advance(FRAME);
    scene[resting[4].0].set_scale(vec2(-2.0, 3.0));
    run_for(&mut scene, 3.0);
    resting.iter().for_each(|(id, height)| assert_within(-scene[*id].position().y, *height, 0.5));
}

#[test]
fn a_kinematic_body_carries_and_pushes_by_its_transform_or_its_velocity() {
    for is_moved_by_hand in [true, false] {
        let mut scene = Scene::new();
        let velocity = vec2(60.0, -30.0);
        let own = if is_moved_by_hand { Vec2::ZERO } else { velocity };
        let lift = add(&mut scene, 0.0, 5.0, Body::kinematic(slab(200.0, 10.0)).with_velocity(own));
        let load =
            add(&mut scene, 0.0, -10.0, Body::dynamic(slab(20.0, 20.0)).with_velocity(velocity));
        scene.advance(if is_moved_by_hand { FRAME } else { 0.0 });
        for _ in 0..120 {
            scene[lift].move_by((velocity - own) * FRAME);
            scene.advance(FRAME);
        }
        assert!(scene[lift].position().abs_diff_eq(vec2(120.0, -55.0), 0.01));
        assert!(scene[load].position().abs_diff_eq(vec2(120.0, -70.0), 1.5));

        body(&mut scene, lift).teleport(vec2(900.0, 0.0));
        run_for(&mut scene, 0.5);
        assert_within(scene[lift].position().x, 900.0 + own.x / 2.0, 0.01);
        assert!(scene[load].position().x < 155.0 && scene[load].position().y > -40.0);
    }
}

#[test]
fn a_body_is_stopped_by_the_layers_in_its_mask_and_not_even_a_fast_one_passes_through() {
    let mut scene = Scene::new();
    add(&mut scene, 0.0, 0.0, Body::fixed(slab(900.0, 1.0)).with_layers(0b01).with_mask(0b10));
    let balls =
        [(0.0, 0b10, 0b01), (50.0, 0b01, 0b01), (100.0, 0b10, 0b10)].map(|(x, layers, mask)| {
            let fast = Body::dynamic(ball(5.0)).with_velocity(vec2(0.0, 9_000.0));
            add(&mut scene, x, -400.0, fast.with_layers(layers).with_mask(mask))
        });
    run_for(&mut scene, 2.0);
    assert_eq!(balls.map(|ball| scene[ball].position().y < 0.0), [true, true, false]);
    body(&mut scene, balls[0]).set_mask(0);
    run_for(&mut scene, 1.0);
    assert!(scene[balls[0]].position().y > 100.0);
}

#[test]
fn a_body_leaves_with_its_component_or_its_entity_and_stands_still_while_paused() {
    let mut scene = Scene::new();
    let group = scene.add(Group::new());
    let [kept, removed, paused, held] =
        [0.0, 50.0, 100.0, 150.0].map(|x| add(&mut scene, x, 0.0, Body::dynamic(ball(5.0))));
    scene.reparent(removed, group).unwrap();
    run_for(&mut scene, 0.5);
    let fallen = scene[kept].position().y;
    scene.detach::<Body>(kept);
    scene.remove(group);
    scene.set_paused(paused, true);
    body(&mut scene, held).set_kind(BodyKind::Fixed);
    run_for(&mut scene, 0.5);
    assert_eq!([kept, paused, held].map(|id| scene[id].position().y), [fallen; 3]);
    assert_eq!(scene.service::<Physics>().unwrap().body_count(), 2);

    scene.set_paused(paused, false);
    run_for(&mut scene, 0.5);
    assert_within(body(&mut scene, paused).velocity().y, G, 0.01);
    let bare = scene.add(Bare);
    assert_panics("Transformable", || scene.attach(bare, Body::fixed(ball(1.0))));
}

#[test]
fn a_body_under_another_body_goes_its_own_way() {
    let mut scene = weightless();
    let child = add(&mut scene, 50.0, 0.0, Body::dynamic(ball(5.0)));
    let parent = add(&mut scene, 0.0, 0.0, Body::dynamic(ball(5.0)).with_velocity(vec2(0.0, 30.0)));
    body(&mut scene, parent).set_spin(FRAC_PI_2);
    scene.reparent(child, parent).unwrap();
    for _ in 0..300 {
        scene.advance(FRAME);
        assert_near(scene.world_position(child).unwrap(), vec2(50.0, 0.0));
    }
}

#[test]
fn numbers_that_are_not_finite_never_reach_the_simulation() {
    let mut scene = Scene::new();
    add_floor(&mut scene);
    let sound = add(&mut scene, 0.0, -50.0, Body::dynamic(ball(5.0)));
    for bad in [f32::NAN, f32::INFINITY, f32::MAX, 0.0, -1.0] {
        let odd = Body::dynamic(ball(bad))
            .with_friction(bad)
            .with_restitution(bad)
            .with_gravity_scale(bad);
        let odd = add(&mut scene, 300.0, -50.0, odd.with_damping(bad, bad));
        let moved = add(&mut scene, 600.0, -50.0, Body::dynamic(slab(9.0, 9.0)));
        add(&mut scene, bad, 900.0, Body::dynamic(ball(5.0)));
        scene.advance(FRAME);
        scene[moved].set_transform(
            Transform::IDENTITY
                .with_position(vec2(bad, 500.0))
                .with_scale(Vec2::splat(bad))
                .with_rotation(bad),
        );
        body(&mut scene, odd).apply_impulse_at(Vec2::splat(bad), Vec2::splat(bad));
        body(&mut scene, odd).apply_force(Vec2::splat(bad));
        run_for(&mut scene, 0.5);
        assert!(scene[odd].position().is_finite(), "{bad}");
        scene.remove(moved);
    }
    assert_within(scene[sound].position().y, -5.0, 0.5);
}

#[test]
fn a_prefab_has_a_body_and_the_overlay_outlines_it() {
    let factory = Factory::new(files(&[], &[]));
    let text = "Group(components: [Body(kind: Fixed, outline: [(0, 0), (40, 0), (40, 40), (0, 40)], mass: 3)])";
    let prefab = factory.read("a.ron", text).unwrap();
    assert_fails(
        factory.read("a.ron", "Group(components: [Body()])"),
        "a.ron:1: `Body` is not right: it needs a `shape`",
    );

    let mut game = empty_game();
    let block = game.with_context(|cx| {
        cx.add(PhysicsOverlay::new());
        cx.spawn(&prefab, cx.root(), vec2(20.5, 20.5))
    });
    game.advance(0.1);
    assert_eq!(game.scene().component::<Body>(block).unwrap().mass(), 3.0);
    assert_eq!(
        [20, 40, 60].map(|x| color_at(&mut game, x, 40) == Color::BLACK),
        [false, true, false]
    );
}
