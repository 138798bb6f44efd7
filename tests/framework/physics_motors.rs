//! Motors, limits, and bodies on moving platforms.

use std::f32::consts::FRAC_PI_2;

use footlight::prelude::*;
use footlight::{Body, Joint};

use crate::physics::*;
use crate::support::*;

/// A disc of radius 10 and mass 2, whose moment of inertia is 100, tied to a fixed post.
fn rig(joint: impl FnOnce(EntityId) -> Joint) -> (Scene, Handle<Sprite>) {
    let mut scene = weightless();
    let post = add(&mut scene, 0.0, 500.0, Body::fixed(ball(1.0)));
    let disc = add(&mut scene, 0.0, 0.0, Body::dynamic(ball(10.0)).with_mass(2.0));
    scene.attach(disc, joint(post.id()));
    (scene, disc)
}

#[test]
fn a_hinges_motor_gains_speed_by_its_torque_and_can_be_changed() {
    let (mut scene, wheel) = rig(|post| Joint::revolute(post, Vec2::ZERO).with_motor(3.0, 200.0));
    for expected in [1.0, 2.0, 3.0, 3.0] {
        run_for(&mut scene, 0.5);
        assert_within(body(&mut scene, wheel).spin(), expected, 0.05);
    }
    for (speed, strength, expected) in [(0.0, 0.0, 3.0), (0.0, 1e6, 0.0), (-2.0, 1e6, -2.0)] {
        scene.component_mut::<Joint>(wheel).unwrap().set_motor(speed, strength);
        // Long enough for one that stands to fall asleep.
        run_for(&mut scene, 4.0);
        assert_within(body(&mut scene, wheel).spin(), expected, 0.05);
    }
}

#[test]
fn a_rails_motor_gains_speed_by_its_force_and_stops_at_its_limits() {
    let axis = vec2(0.6, -0.8);
    let rail = |post| Joint::prismatic(post, axis).with_motor(50.0, 40.0).with_limits(-5.0..=30.0);
    let (mut scene, piston) = rig(rail);
    run_for(&mut scene, 1.0);
    assert!(scene[piston].position().distance(axis * 20.0 / 2.0) < 0.5);
    run_for(&mut scene, 3.0);
    assert!(scene[piston].position().distance(axis * 30.0) < 0.2);
    scene.component_mut::<Joint>(piston).unwrap().set_motor(-50.0, 40.0);
    run_for(&mut scene, 4.0);
    assert!(scene[piston].position().distance(axis * -5.0) < 0.2);
}

#[test]
fn a_hinge_stops_at_its_limits() {
    for (speed, expected) in [(2.0, FRAC_PI_2), (-2.0, -0.5)] {
        let hinge = |post| Joint::revolute(post, Vec2::ZERO).with_limits(-0.5..=FRAC_PI_2);
        let (mut scene, door) = rig(|post| hinge(post).with_motor(speed, 1_000.0));
        run_for(&mut scene, 3.0);
        assert_within(scene[door].rotation(), expected, 0.02);
    }
}

#[test]
fn a_stack_rides_a_platform_in_any_direction() {
    for way in [vec2(90.0, 0.0), vec2(-60.0, -60.0), vec2(0.0, 90.0), vec2(0.0, -90.0)] {
        for is_body in [false, true] {
            let mut scene = Scene::new();
            let platform = scene.add(Sprite::new().at(vec2(0.0, 5.0)));
            match is_body {
                true => scene.attach(platform, Body::kinematic(slab(80.0, 10.0))),
                false => scene.attach(platform, Collider::new(slab(80.0, 10.0)).solid()),
            }
            let heights = [-10.0, -30.0];
            let crates = heights.map(|y| add(&mut scene, 0.0, y, Body::dynamic(slab(20.0, 20.0))));
            // They fall asleep first.
            run_for(&mut scene, 4.0);
            let ride = Tween::move_by(way, 2.0).eased(Easing::SineInOut);
            scene[platform].set_animation(ride);
            for _ in 0..150 {
                scene.advance(FRAME);
                for (block, y) in crates.into_iter().zip(heights) {
                    let place = scene[block].position() - scene[platform].position();
                    assert!(place.distance(vec2(0.0, y - 5.0)) < 3.0, "{way} {is_body}: {place}");
                }
            }
        }
    }
}
