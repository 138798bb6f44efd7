use std::f32::consts::FRAC_PI_2;

use footlight::prelude::*;
use footlight::{Arrive, Flee, FollowPath, Seek, Separate, Wander};

use crate::support::*;

type Body = MovingEntity<Sprite>;

fn alone(motion: Motion) -> (Scene, Handle<Body>) {
    let mut scene = Scene::new();
    let body = scene.add(MovingEntity::new(Sprite::new(), motion));
    (scene, body)
}

#[test]
fn constant_forces_add_up_by_key_and_a_one_off_force_lasts_a_step() {
    let (mut scene, body) = alone(Motion::new());
    let motion = scene[body].motion_mut();
    motion.set_constant_force("wind", vec2(99.0, 0.0));
    motion.set_constant_force("wind", vec2(6.0, 0.0));
    motion.set_constant_force("weight", vec2(0.0, 12.0));
    scene.advance(1.0);
    // After n steps of the semi-implicit Euler method, x = a·dt²·n(n + 1)/2.
    assert_near(scene[body].position(), vec2(6.0, 12.0) * 61.0 / 120.0);

    assert_eq!(scene[body].motion_mut().remove_constant_force("wind"), Some(vec2(6.0, 0.0)));
    scene[body].motion_mut().apply_force(vec2(60.0, 0.0));
    scene.advance(1.0);
    assert_near(scene[body].motion().velocity, vec2(7.0, 24.0));
}

#[test]
fn friction_decays_speed_exponentially_until_the_entity_sleeps_and_a_push_wakes_it() {
    let mut game = empty_game();
    let motion = Motion::new().with_velocity(vec2(100.0, 0.0)).with_friction(2.0);
    let body = game.with_context(|cx| cx.add(MovingEntity::new(Sprite::new(), motion)));
    game.advance(1.0);
    assert_near(game.scene()[body].motion().velocity, vec2(100.0 * (-2.0_f32).exp(), 0.0));
    game.advance(6.0);
    assert_eq!(game.stats().entities_updated, 0);
    game.with_context(|cx| cx[body].motion_mut().velocity.y = 60.0);
    game.frame(FRAME);
    assert!(game.scene()[body].position().y > 0.9);
}

#[test]
fn speed_is_capped_and_a_bad_force_loses_nothing() {
    let (mut scene, body) =
        alone(Motion::new().with_velocity(vec2(30.0, 40.0)).with_max_speed(5.0));
    scene.advance(1.0);
    assert_near(scene[body].position(), vec2(3.0, 4.0));
    scene[body].motion_mut().apply_force(Vec2::NAN);
    scene.advance(1.0);
    assert_near(scene[body].position(), vec2(3.0, 4.0));

    let (mut scene, body) =
        alone(Motion::new().with_mover(Gravity::new(100.0).with_terminal_speed(55.0)));
    scene.advance(1.0);
    assert_near(scene[body].motion().velocity, vec2(0.0, 55.0));
}

#[test]
fn the_heading_follows_the_velocity_and_can_be_turned_to_a_point() {
    let (mut scene, body) =
        alone(Motion::new().with_velocity(vec2(0.0, 60.0)).rotating_with_heading());
    scene.advance(1.0);
    // Heading down the screen, one's right hand is to the screen's left.
    assert_eq!(
        (scene[body].motion().heading(), scene[body].motion().side()),
        (Vec2::Y, Vec2::NEG_X)
    );
    assert!((scene[body].rotation() - FRAC_PI_2).abs() < 1e-4);

    scene[body].motion_mut().velocity = Vec2::ZERO;
    scene[body].face(vec2(10.0, 50.0));
    scene.advance(1.0);
    assert!((scene[body].rotation() + FRAC_PI_2 / 2.0).abs() < 1e-3);
}

#[test]
fn bounds_wrap_bounce_or_remove() {
    let area = Rect::new(-10.0, -10.0, 40.0, 40.0);
    let after_a_second = |bounds| {
        let (mut scene, body) =
            alone(Motion::new().with_velocity(vec2(45.0, -15.0)).with_bounds(bounds));
        scene.advance(1.0);
        scene.get(body).map(|body| (body.position().round(), body.motion().velocity))
    };
    assert_eq!(after_a_second(Bounds::None), Some((vec2(45.0, -15.0), vec2(45.0, -15.0))));
    assert_eq!(after_a_second(Bounds::Wrap(area)), Some((vec2(5.0, 25.0), vec2(45.0, -15.0))));
    assert_eq!(after_a_second(Bounds::Bounce(area)), Some((vec2(15.0, -5.0), vec2(-45.0, 15.0))));
    assert_eq!(after_a_second(Bounds::Remove(area)), None);
}

#[test]
fn every_step_can_be_overridden_at_any_depth_and_set_transform_governs() {
    struct Unit(Body, Log);

    #[entity(extends(0: Body), implements(Moving))]
    impl Entity for Unit {
        fn on_attach(&mut self, _: &mut Context) {}
    }

    macro_rules! noted {
        ($($step:ident)*) => {$(
            fn $step(&mut self, cx: &mut Context) {
                self.1.note(stringify!($step));
                self.0.$step(cx);
            }
        )*};
    }
    impl Moving for Unit {
        noted!(gather_forces update_velocity update_position update_heading keep_in_bounds);
    }

    struct Tethered(Unit);

    #[entity(extends(0: Unit), implements(Transformable))]
    impl Entity for Tethered {}

    #[inherit]
    impl Transformable for Tethered {
        fn set_transform(&mut self, transform: Transform) {
            self.0.set_transform(transform.with_position(transform.position.clamp_length_max(5.0)));
        }
    }

    let (mut scene, log) = (Scene::new(), Log::default());
    let body = MovingEntity::new(Sprite::new(), Motion::new().with_velocity(vec2(600.0, 0.0)));
    let unit = scene.add(Tethered(Unit(body, log.clone())));
    scene.advance(FRAME);
    assert_eq!(
        log.take(),
        "gather_forces, update_velocity, update_position, update_heading, keep_in_bounds"
    );
    assert_eq!(scene[unit].position(), vec2(5.0, 0.0));
}

#[test]
fn seek_and_flee_follow_an_entity_under_another_parent() {
    let (mut scene, body) = alone(Motion::new());
    let raft = scene.add(Group::new().at(vec2(0.0, 300.0)));
    let prey = scene.add_to(raft, Sprite::new().at(vec2(400.0, 0.0)));
    scene[body].motion_mut().add_mover(Seek::new(prey, 50.0));
    scene.advance(1.0);
    assert_near(scene[body].motion().velocity, vec2(40.0, 30.0));

    let motion = scene[body].motion_mut();
    let target = motion.remove_mover::<Seek>().unwrap().target;
    motion.add_mover(Flee::new(target, 50.0, 600.0));
    scene.advance(10.0);
    // It brakes over v²/2a, which is 2.1, and is up to a step late.
    assert!((600.0..603.0).contains(&scene[body].position().distance(vec2(400.0, 300.0))));
    assert_eq!(scene[body].motion().velocity, Vec2::ZERO);
}

#[test]
fn arrive_stops_on_its_target_without_passing_it() {
    for agility in [40.0, 600.0, 1e5] {
        let (mut scene, body) = alone(
            Motion::new().with_agility(agility).with_mover(Arrive::new(vec2(200.0, 0.0), 150.0)),
        );
        for _ in 0..600 {
            scene.advance(FRAME);
            assert!(scene[body].position().x < 200.01 && scene[body].motion().velocity.x < 150.01);
        }
        assert_near(scene[body].position(), vec2(200.0, 0.0));
    }
}

#[test]
fn a_path_is_followed_point_by_point_once_or_for_ever() {
    let points = [vec2(80.0, 0.0), vec2(80.0, 60.0), vec2(-20.0, 10.0)];
    for (path, visits) in
        [(FollowPath::new(points, 100.0), 3), (FollowPath::new(points, 100.0).looping(), 9)]
    {
        let ((mut scene, body), mut seen) = (alone(Motion::new().with_mover(path)), 0);
        for _ in 0..900 {
            scene.advance(FRAME);
            seen += usize::from(scene[body].position().distance(points[seen % 3]) < 2.0);
        }
        let is_finished = scene[body].motion().mover::<FollowPath>().unwrap().is_finished();
        assert!(
            if visits == 3 { seen == 3 && is_finished } else { seen >= visits && !is_finished },
            "{seen}"
        );
    }
}

/// Where it is and how fast it goes on each step of a path, until it stands on the last point.
fn follow(points: &[Vec2], speed: f32, motion: Motion) -> Vec<(Vec2, f32)> {
    let (mut scene, body) = alone(motion.with_mover(FollowPath::new(points.to_vec(), speed)));
    let steps = Vec::from_iter((0..1_800).map(|_| {
        scene.advance(FRAME);
        (scene[body].position(), scene[body].motion().velocity.length())
    }));
    assert_near(scene[body].position(), points[points.len() - 1]);
    assert!(scene[body].motion().mover::<FollowPath>().unwrap().is_finished());
    steps
}

#[test]
fn a_path_keeps_its_speed_along_a_line_however_many_points_that_has() {
    for (spacing, copies) in [(32.0, 1), (32.0, 2), (0.25, 1), (320.0, 1)] {
        let points =
            (1..=(320.0 / spacing) as u16).map(|index| vec2(f32::from(index) * spacing, 0.0));
        let points = Vec::from_iter(points.flat_map(|point| vec![point; copies]));
        for (place, speed) in follow(&points, 64.0, Motion::new()) {
            // It speeds up over v²/2a, which is 3.4, and brakes over twice that.
            let is_under_way = (5.0..312.0).contains(&place.x);
            assert!(!is_under_way || (speed - 64.0).abs() < 1e-3, "{speed} at {place}");
            assert!(place.x < 320.01, "{place} with a point every {spacing}");
        }
    }
}

#[test]
fn a_path_keeps_its_speed_round_a_wide_curve_and_slows_for_a_tight_one() {
    // A circle takes a force of v²/r: 41 and 1,500, of the 600 that it has.
    for (radius, speed, least) in [(100.0, 64.0, 63.0), (60.0, 300.0, 100.0)] {
        let center = vec2(0.0, radius);
        let around = |step: u8| center - Vec2::from_angle(f32::from(step) * 0.1).perp() * radius;
        let steps = follow(&Vec::from_iter((1..=60).map(around)), speed, Motion::new());
        for (place, speed) in steps {
            assert!((place.distance(center) - radius).abs() < 3.0, "{place}");
            assert!(place.y < radius || speed > least, "{speed} at {place}");
        }
    }
}

#[test]
fn a_path_slows_for_a_corner_only_as_far_as_it_must() {
    let slowest = |degrees: f32, agility| {
        let (corner, onward) = (vec2(100.0, 0.0), Vec2::from_angle(degrees.to_radians()));
        let steps =
            follow(&[corner, corner + onward * 100.0], 64.0, Motion::new().with_agility(agility));
        for (place, _) in &steps {
            let off = place.y.abs().min((*place - corner).perp_dot(onward).abs());
            assert!(off < 2.0 && (degrees < 90.0 || place.x < 102.0), "{place} at {degrees}°");
        }
        let near = steps.iter().filter(|(place, _)| place.distance(corner) < 50.0);
        near.map(|(_, speed)| *speed).fold(f32::MAX, f32::min)
    };
    // A turn at full speed cuts across to v·cos(θ/2).
    assert!(slowest(20.0, 600.0) > 64.0 * 10_f32.to_radians().cos() - 0.1);
    assert!(slowest(90.0, 1e5) > 63.9);
    assert!((15.0..45.0).contains(&slowest(90.0, 600.0)));
    assert!(slowest(180.0, 600.0) < 10.0);
}

#[test]
fn a_path_does_not_circle_a_point_that_it_is_thrown_past() {
    let thrown = Motion::new().with_velocity(vec2(0.0, 300.0));
    let steps = follow(&[vec2(20.0, 0.0), vec2(400.0, 0.0)], 300.0, thrown);
    assert!(steps.iter().any(|(place, _)| place.distance(vec2(20.0, 0.0)) <= 300.0 * FRAME));
}

#[test]
fn a_crowd_on_one_spot_separates() {
    let mut scene = Scene::new();
    let crowd = [(); 4].map(|()| {
        let body = scene.add(MovingEntity::new(
            Sprite::new(),
            Motion::new().with_mover(Separate::new(20.0, 100.0)),
        ));
        scene.attach(body, Collider::new(Shape::point(Vec2::ZERO)));
        body
    });
    scene.advance(5.0);
    for (place, a) in crowd.iter().enumerate() {
        assert!(
            crowd[..place]
                .iter()
                .all(|b| scene[*a].position().distance(scene[*b].position()) > 19.0)
        );
    }
}

#[test]
fn movers_give_the_same_path_at_30_60_and_144_frames_a_second() {
    let play = |rate: u32| {
        let area = Rect::new(-200.0, -200.0, 400.0, 400.0);
        let (mut scene, wanderer) =
            alone(Motion::new().with_mover(Wander::new(80.0)).with_bounds(Bounds::Bounce(area)));
        let motion = Motion::new()
            .with_mover(Seek::new(wanderer, 60.0))
            .with_mover(Gravity::new(900.0))
            .with_mover(Slide::platformer());
        let hopper = scene.add(MovingEntity::new(Sprite::new(), motion));
        scene.attach(hopper, Collider::new(Shape::circle(Vec2::ZERO, 5.0)));
        scene.attach(hopper, Repeater::new(Signal::new("jump"), 0.37));
        scene.listen_to(hopper, 0, move |_: &mut Signal, cx| {
            cx[hopper].motion_mut().velocity.y = -100.0;
            Propagation::Continue
        });
        let floor = scene.add(Sprite::new().with_rotation(0.2));
        scene.attach(
            floor,
            Collider::new(Shape::rect(Rect::new(-900.0, 30.0, 1800.0, 5.0))).solid(),
        );
        [(); 8].map(|()| {
            (0..rate).for_each(|_| scene.advance(1.0 / rate as f32));
            assert!(scene[wanderer].motion().velocity.length() > 20.0);
            [wanderer, hopper].map(|id| scene[id].position())
        })
    };
    let path = play(60);
    assert!(path[0][1].distance(path[7][1]) > 5.0);
    assert_eq!([play(30), play(144)], [path; 2]);
}

#[test]
fn a_push_from_a_components_last_update_is_not_slept_through() {
    struct Kick;
    impl Component for Kick {
        fn update(&mut self, owner: &mut dyn Entity, _: &mut Context) -> Activity {
            owner.expect::<dyn Moving>().motion_mut().velocity.x = 60.0;
            Activity::Asleep
        }
    }
    for rate in [30, 60, 144] {
        let (mut scene, body) = alone(Motion::new());
        scene.attach(body, Kick);
        (0..rate).for_each(|_| scene.advance(1.0 / rate as f32));
        assert!(scene[body].position().x > 57.9, "at {rate}");
    }
}

#[test]
fn steering_leaves_gravity_alone_and_separation_leaves_a_loner_alone() {
    let (mut scene, body) = alone(
        Motion::new().with_mover(Seek::new(vec2(1e9, 0.0), 20.0)).with_mover(Gravity::new(500.0)),
    );
    scene.advance(1.0);
    assert_near(scene[body].motion().velocity, vec2(20.0, 500.0));
    let (mut scene, body) =
        alone(Motion::new().with_velocity(Vec2::ONE).with_mover(Separate::new(9.0, 9.0)));
    scene.advance(1.0);
    assert_eq!(scene[body].motion().velocity, Vec2::ONE);
}
