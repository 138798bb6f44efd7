//! Slow motion for a subtree.

use footlight::prelude::*;
use footlight::{Body, Physics};

use crate::support::*;

/// Its x is the time that its handler has had, and its y that of its fixed steps.
fn add_clock(scene: &mut Scene, parent: EntityId) -> EntityId {
    struct Stepper;

    impl Component for Stepper {
        fn fixed_update(&mut self, owner: &mut dyn Entity, cx: &mut Context) -> Activity {
            owner.expect::<dyn Transformable>().move_by(Vec2::Y * cx.dt());
            Activity::Awake
        }
    }

    let clock =
        scene.add_to(parent, Sprite::new().with_animation(Tween::move_by(Vec2::X, 1.0).forever()));
    scene.attach(clock, Stepper);
    clock.id()
}

#[test]
fn scales_multiply_down_the_tree_and_follow_a_move() {
    let mut scene = Scene::new();
    let (root, slow) = (scene.root(), scene.add(Group::new()).id());
    scene.set_time_scale(slow, 0.5);
    let clocks = [root, slow, slow, slow].map(|parent| add_clock(&mut scene, parent));
    scene.set_time_scale(clocks[2], 6.0);
    scene.set_time_scale(clocks[3], 0.0);
    let assert_times = |scene: &Scene, times: [f32; 4]| {
        clocks.iter().zip(times).for_each(|(it, time)| {
            assert_near(scene.world_position(*it).unwrap(), Vec2::splat(time))
        });
    };
    run_for(&mut scene, 1.0);
    assert_times(&scene, [1.0, 0.5, 3.0, 0.0]);
    scene.reparent(clocks[0], slow).unwrap();
    scene.reparent(clocks[2], root).unwrap();
    run_for(&mut scene, 1.0);
    assert_times(&scene, [1.5, 1.0, 9.0, 0.0]);

    scene.remove(clocks[3]);
    let heir = scene.add_to(slow, Sprite::new());
    assert_eq!(scene.time_scale(heir), 0.5);
}

#[test]
fn timers_follow_each_change_of_scale_and_the_scenes_own_keep_their_pace() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let noter = |name: &'static str| {
        let log = log.clone();
        move |cx: &mut Context| log.note(format!("{name} {:.2}", cx.now()))
    };
    let mut tick = Some(noter("entity"));
    let entity =
        scene.add(Scripted::on(Hook::Attach, move |cx| _ = cx.every(1.0, tick.take().unwrap())));
    scene.with_context(|cx| cx.every(2.0, noter("scene")));
    for (scale, is_paused, seconds) in [
        (1.0, false, 0.5),
        (0.0, false, 1.0),
        (2.0, true, 1.0),
        (2.0, false, 0.5),
        (0.5, false, 1.5),
    ] {
        scene.set_time_scale(scene.root(), scale);
        scene.set_paused(entity, is_paused);
        run_for(&mut scene, seconds);
    }
    assert_eq!(
        log.take().replace("scene 4.00, entity 4.00", "entity 4.00, scene 4.00"),
        "scene 2.00, entity 2.75, entity 4.00, scene 4.00"
    );
}

#[test]
fn physics_follows_the_scale_of_the_root() {
    let mut scene = Scene::new();
    scene.add_service(Physics::new(vec2(0.0, 100.0)));
    let stone = scene.add(Sprite::new());
    scene.attach(stone, Body::dynamic(Shape::circle(Vec2::ZERO, 1.0)));
    for (scale, seconds) in [(0.25, 2.0), (0.0, 1.0), (1.0, 0.5)] {
        scene.set_time_scale(scene.root(), scale);
        run_for(&mut scene, seconds);
    }
    assert!((scene[stone].position().y - 50.0).abs() < 0.5, "{}", scene[stone].position());
}
