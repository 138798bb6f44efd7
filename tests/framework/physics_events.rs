//! What bodies hear of each other, and what rays find.

use std::cell::RefCell;
use std::rc::Rc;

use footlight::prelude::*;
use footlight::{Body, Physics};

use crate::physics::*;
use crate::support::*;

pub fn hear(scene: &mut Scene, entity: impl Into<EntityId>) -> Rc<RefCell<Vec<Collision>>> {
    let heard = Rc::<RefCell<Vec<_>>>::default();
    let list = Rc::clone(&heard);
    scene.listen_to(entity, 0, move |collision: &mut Collision, _| {
        list.borrow_mut().push(*collision);
        Propagation::Continue
    });
    heard
}

/// With each run of the same phase as one.
pub fn phases(collisions: &[Collision]) -> String {
    let mut phases =
        Vec::from_iter(collisions.iter().map(|collision| format!("{:?}", collision.phase)));
    phases.dedup_by(|a, b| a == b && a == "Stay");
    phases.join(" ")
}

#[test]
fn both_sides_of_a_blow_hear_its_point_normal_and_impulse() {
    for start in [-100.0, -101.0, -102.5, -104.0] {
        let mut scene = weightless();
        let moving = Body::dynamic(ball(10.0)).with_mass(3.0).with_restitution(0.5);
        let puck = add(&mut scene, 70.0, start, moving.with_velocity(vec2(0.0, 300.0)));
        let floor = add_floor(&mut scene);
        let heard = [puck, floor].map(|id| hear(&mut scene, id));
        run_for(&mut scene, 1.0);
        for (heard, (other, normal)) in heard.iter().zip([(floor, Vec2::NEG_Y), (puck, Vec2::Y)]) {
            let heard = heard.take();
            assert_eq!(phases(&heard).replace(" Stay", ""), "Enter Exit");
            assert_eq!(heard[0].other, other.id());
            assert_near(heard[0].normal, normal);
            assert_near(heard[0].point, vec2(70.0, 0.0));
            assert_within(heard[0].impulse, 3.0 * 300.0 * 1.5, 15.0);
        }
    }
}

#[test]
fn a_resting_body_bears_its_weight_and_then_sleeps_and_wakes_no_entity() {
    let mut game = empty_game();
    let (block, heard) = game.with_context(|cx| {
        add_floor(cx);
        let halves = [-10.0, 0.0].map(|x| Shape::rect(Rect::new(x, -10.0, 10.0, 10.0)));
        let block = add(cx, 0.0, 0.0, Body::dynamic(halves).with_mass(2.0));
        (block, hear(cx, block))
    });
    game.advance(0.4);
    assert_eq!(phases(&heard.borrow()), "Enter Stay");
    assert_within(heard.borrow().last().unwrap().impulse, 2.0 * G * FRAME, 0.2);

    game.advance(3.0);
    heard.take();
    game.advance(1.0);
    assert_eq!((game.stats().entities_updated, heard.take().len()), (0, 0));
    assert!(game.scene().component::<Body>(block).unwrap().is_asleep());

    game.with_context(|cx| cx.service_mut::<Physics>().unwrap().set_gravity(vec2(0.0, -G)));
    game.advance(1.0);
    assert!(phases(&heard.take()).ends_with("Exit") && game.scene()[block].position().y < -200.0);
}

#[test]
fn a_sensor_hears_what_passes_and_stops_nothing() {
    let mut scene = weightless();
    let gate = add(&mut scene, 100.0, 0.0, Body::fixed(slab(40.0, 400.0)).sensor());
    let runners = [
        Body::dynamic(ball(5.0)),
        Body::kinematic(ball(5.0)),
        Body::dynamic(ball(5.0)).with_mask(2),
    ];
    let mut lane = -100.0;
    let runners = runners.map(|runner| {
        lane += 50.0;
        add(&mut scene, 0.0, lane, runner.with_velocity(vec2(200.0, 0.0)))
    });
    scene.advance(FRAME);
    let heard = hear(&mut scene, gate);
    run_for(&mut scene, 1.0 - FRAME);
    for runner in runners {
        let own = Vec::from_iter(
            heard.borrow().iter().copied().filter(|collision| collision.other == runner.id()),
        );
        assert_eq!(phases(&own), "Enter Stay Exit");
        assert_within(scene[runner].position().x, 200.0, 0.01);
        for first in own.iter().take(1) {
            assert_near(first.normal, Vec2::X);
            assert!(
                first.impulse == 0.0
                    && first.point.distance(vec2(80.0, scene[runner].position().y)) < 4.0
            );
        }
    }
}

#[test]
fn entities_can_be_removed_and_added_inside_a_collision_and_each_enter_has_its_exit() {
    let (mut scene, mut random) = (Scene::new(), Random::new(3));
    let floor = add_floor(&mut scene);
    let heard = hear(&mut scene, floor);
    fn add_fragile(scene: &mut Scene, at: Vec2, splits: u8) {
        let pebble = add(scene, at.x, at.y, Body::dynamic(ball(8.0)));
        scene.listen_to(pebble, 0, move |collision: &mut Collision, cx| {
            if cx
                .component::<Body>(collision.other)
                .is_some_and(|body| body.kind() == footlight::BodyKind::Dynamic)
            {
                cx.remove(collision.other);
            }
            cx.cast_ray(at, collision.point, u32::MAX);
            cx.remove(cx.me());
            splits
                .checked_sub(1)
                .into_iter()
                .for_each(|left| add_fragile(cx, at - vec2(0.0, 40.0), left));
            Propagation::Continue
        });
    }
    (0..60).for_each(|_| {
        add_fragile(&mut scene, random.point_in(Rect::new(0.0, -200.0, 400.0, 150.0)), 2)
    });
    run_for(&mut scene, 6.0);
    let count = |phase| heard.borrow().iter().filter(|collision| collision.phase == phase).count();
    assert!(count(CollisionPhase::Enter) > 20);
    assert_eq!(count(CollisionPhase::Enter), count(CollisionPhase::Exit));
    assert_eq!(scene.service::<Physics>().unwrap().body_count(), 1);
}

#[test]
fn a_ray_finds_the_nearest_surface_at_once_and_after_steps() {
    let mut scene = weightless();
    let round = add(&mut scene, 100.0, 6.0, Body::dynamic(ball(10.0)));
    let wall = add(&mut scene, 200.0, 0.0, Body::fixed(slab(20.0, 200.0)).with_layers(2));
    add(&mut scene, 50.0, 0.0, Body::fixed(ball(10.0)).sensor());
    add(&mut scene, 0.0, 0.0, Body::dynamic(ball(10.0)));
    let cast = |scene: &mut Scene, length: f32, mask| {
        scene.with_context(|cx| cx.cast_ray(Vec2::ZERO, Vec2::X * length, mask))
    };
    for _ in 0..2 {
        let hit = cast(&mut scene, 500.0, u32::MAX).unwrap();
        assert_eq!((hit.entity, hit.distance.round()), (round.id(), 92.0));
        assert_near(hit.point, vec2(92.0, 0.0));
        assert_near(hit.normal, vec2(-0.8, -0.6));
        assert_eq!(
            cast(&mut scene, 500.0, 2).map(|hit| (hit.entity, hit.distance)),
            Some((wall.id(), 190.0))
        );
        assert_eq!(
            [91.0, 0.0, f32::NAN].map(|length| cast(&mut scene, length, u32::MAX)),
            [None; 3]
        );
        run_for(&mut scene, 0.1);
    }
    scene[round].set_position(vec2(150.0, 0.0));
    assert_within(cast(&mut scene, 500.0, u32::MAX).unwrap().distance, 140.0, 1e-3);
    scene.remove(round);
    assert_eq!(cast(&mut scene, 500.0, u32::MAX).unwrap().entity, wall.id());
}

#[test]
fn colliders_give_a_point_too_and_a_capsule_is_round_at_its_ends() {
    let capsule = Shape::capsule(vec2(-20.0, 0.0), vec2(20.0, 0.0), 5.0);
    let corner_at = |x, y| Shape::rect(Rect::new(x, y, 30.0, 30.0));
    assert_eq!(
        [corner_at(23.0, 3.9), corner_at(23.0, 4.1)].map(|corner| capsule.overlaps(&corner)),
        [true, false]
    );
    let upright = |x| Shape::capsule(vec2(x, 6.0), vec2(x, 40.0), 5.0);
    assert_eq!([27.9, 28.1].map(|x| upright(x).overlaps(&capsule)), [true, false]);

    for (shape, point) in
        [(capsule, vec2(15.0, 4.0)), (Shape::circle(vec2(18.0, 0.0), 5.0), vec2(18.0, 4.0))]
    {
        let mut scene = Scene::new();
        let [a, b] = [(); 2].map(|()| scene.add(Sprite::new()));
        scene.attach(a, Collider::new(shape));
        scene.attach(b, Collider::new(corner_at(10.0, 3.0)));
        let heard = hear(&mut scene, a);
        scene.advance(FRAME);
        assert_near(heard.borrow()[0].point, point);
    }
}
