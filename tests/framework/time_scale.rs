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
        clocks.iter().zip(times).for_each(|(clock, time)| {
            assert_near(scene.world_position(*clock).unwrap(), Vec2::splat(time))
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

/// Drops arrows past a target under gravity, and gives where and in which of its steps each hit.
fn volley(scale: f32, is_root: bool, frame: f32) -> Vec<(u32, Vec2)> {
    struct Arrow(u32);

    impl Component for Arrow {
        fn fixed_update(&mut self, _: &mut dyn Entity, cx: &mut Context) -> Activity {
            assert_eq!(cx.dt(), FRAME);
            self.0 += 1;
            Activity::Awake
        }

        fn on_collision(&mut self, _: &Collision, owner: &mut dyn Entity, cx: &mut Context) {
            let place = owner.expect::<dyn Transformable>().position();
            cx.shared_mut::<Vec<(u32, Vec2)>>().push((self.0, place));
            cx.remove(cx.me());
        }
    }

    let mut scene = Scene::new();
    scene.with_context(|cx| cx.set_shared(Vec::<(u32, Vec2)>::new()));
    let level = scene.add(Group::new()).id();
    scene.set_time_scale(if is_root { scene.root() } else { level }, scale);
    let mut lanes = 0..100;
    let tower = Scripted::on(Hook::Attach, move |cx| {
        let mut lanes = std::mem::take(&mut lanes);
        cx.every(0.1, move |cx| {
            let Some(lane) = lanes.next().map(|lane| lane as f32) else { return };
            let target =
                cx.add_to(level, Sprite::new().at(vec2(100.0 + 0.37 * lane, 100.0 * lane)));
            cx.attach(target, Collider::new(Shape::circle(Vec2::ZERO, 7.0)));
            let motion =
                Motion::new().with_velocity(vec2(600.0, 0.0)).with_mover(Gravity::new(20.0));
            let arrow = MovingEntity::new(Sprite::new().at(vec2(0.0, 100.0 * lane)), motion);
            let arrow = cx.add_to(level, arrow);
            cx.attach(arrow, Collider::new(Shape::circle(Vec2::ZERO, 2.0)));
            cx.attach(arrow, Arrow(0));
        });
    });
    scene.add_to(level, tower);
    (0..(11.0 / scale / frame) as u32).for_each(|_| scene.advance(frame));
    scene.with_context(|cx| cx.shared::<Vec<(u32, Vec2)>>().clone())
}

#[test]
fn fast_forward_plays_the_same_game_to_the_last_bit() {
    let usual = volley(1.0, true, FRAME);
    assert_eq!(usual.len(), 100);
    for (scale, is_root) in
        [(2.0, true), (3.0, true), (1.5, true), (7.3, true), (2.0, false), (3.0, false)]
    {
        for frame in [FRAME, 1.0 / 144.0] {
            assert_eq!(volley(scale, is_root, frame), usual, "at {scale}, {is_root}, {frame}");
        }
    }
}

#[test]
fn bodies_tumble_the_same_way_in_fast_forward() {
    let end_at = |scale: f32| {
        let mut scene = Scene::new();
        scene.set_time_scale(scene.root(), scale);
        let floor = scene.add(Sprite::new().at(vec2(0.0, 100.0)));
        scene.attach(floor, Body::fixed(Shape::rect(Rect::new(-500.0, 0.0, 1000.0, 20.0))));
        let crates = [0.0, 1.0, 2.0].map(|index| {
            let piece = scene.add(Sprite::new().at(vec2(7.0, -40.0) * index));
            scene.attach(piece, Body::dynamic(Shape::rect(Rect::new(0.0, 0.0, 12.0, 20.0))));
            piece
        });
        run_for(&mut scene, 1.5 / scale);
        crates.map(|id| scene[id].transform())
    };
    assert_eq!(end_at(3.0), end_at(1.0));
}

#[test]
fn a_scale_of_zero_is_a_true_stop() {
    for is_root in [true, false] {
        let (mut scene, log) = (Scene::new(), Log::default());
        let level = scene.add(Group::new()).id();
        let clock = add_clock(&mut scene, level);
        let motion = Motion::new().with_velocity(Vec2::splat(1e6));
        let runner = scene.add_to(level, MovingEntity::new(Sprite::new(), motion)).id();
        let stone = scene.add_to(level, Sprite::new()).id();
        scene.attach(
            stone,
            Body::dynamic(Shape::circle(Vec2::ZERO, 1.0)).with_velocity(Vec2::X * 60.0),
        );
        for _ in 0..2 {
            let (touching, log) = (scene.add_to(level, Sprite::new()), log.clone());
            scene.attach(touching, Collider::new(Shape::circle(Vec2::splat(-50.0), 1.0)));
            scene.listen_to(touching, 0, move |collision: &mut Collision, _| {
                log.note(format!("{:?}", collision.phase))
            });
        }
        let timer_log = log.clone();
        scene.lend(clock, |_, cx| cx.after(0.001, move |_| timer_log.note("timer")));

        let top = if is_root { scene.root() } else { level };
        scene.set_time_scale(top, 0.0);
        (0..20).for_each(|_| scene.advance(100.0));
        assert_eq!(
            [clock, runner, stone].map(|id| scene.world_position(id).unwrap()),
            [Vec2::ZERO; 3]
        );
        assert_eq!((scene.time_scale(runner), log.take().as_str()), (0.0, "Enter, Enter"));

        scene.set_time_scale(top, 1.0);
        scene.advance(FRAME);
        assert_near(scene.world_position(clock).unwrap(), Vec2::splat(FRAME));
        assert!((scene.world_position(stone).unwrap().x - 1.0).abs() < 1e-3);
        assert_eq!(log.take(), "timer, Stay, Stay");
    }
}

#[test]
fn one_that_is_hastened_sees_each_press_once_and_leaves_the_steps_of_others_alone() {
    #[derive(Default)]
    struct Counter {
        steps: u32,
        presses: u32,
        longest: f32,
    }

    #[entity]
    impl Entity for Counter {
        fn fixed_update(&mut self, cx: &mut Context) -> Activity {
            self.steps += 1;
            self.presses += u32::from(cx.keyboard().was_pressed(Key::A));
            self.longest = self.longest.max(cx.dt());
            Activity::Awake
        }
    }

    let mut game = empty_game();
    let counters = [1.0, 3.0, 1.5, 0.5].map(|scale| {
        game.with_context(|cx| {
            let counter = cx.add(Counter::default());
            cx.set_time_scale(counter, scale);
            counter
        })
    });
    game.send(footlight::StageEvent::KeyDown(Key::A));
    game.advance(1.0);
    let seen = counters
        .map(|id| &game.scene()[id])
        .map(|counter| (counter.steps, counter.presses, counter.longest));
    assert_eq!(
        seen,
        [(60, 1, FRAME), (180, 1, FRAME), (120, 1, 0.75 * FRAME), (60, 1, 0.5 * FRAME)]
    );
}

#[test]
fn in_fast_forward_updates_are_as_long_as_usual_and_the_screen_has_one_a_frame() {
    struct Level(Log);

    impl Screen for Level {
        fn on_enter(&mut self, cx: &mut Context) {
            let log = self.0.clone();
            cx.add(Scripted::on(Hook::Update, move |cx| {
                log.note(format!("{:.4} {}", cx.dt(), cx.keyboard().was_pressed(Key::A)));
            }));
            cx.set_time_scale(cx.root(), 3.0);
        }

        fn update(&mut self, cx: &mut Context) {
            self.0.note(format!("screen {:.4} {}", cx.dt(), cx.keyboard().was_pressed(Key::A)));
        }
    }

    let log = Log::default();
    let mut game = Harness::new(App::new("Haste", Level(log.clone())));
    game.send(footlight::StageEvent::KeyDown(Key::A));
    game.frame(0.02);
    assert_eq!(log.take(), "0.0200 false, 0.0200 false, 0.0200 true, screen 0.0200 true");
}
