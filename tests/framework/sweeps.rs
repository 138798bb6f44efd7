//! What is fast passes through nothing unheard, and a teleport hits nothing on the way.

use footlight::prelude::*;
use footlight::{Body, Crushed, Physics};

use crate::support::*;

/// Forty units in a step.
const SPEED: f32 = 2_400.0;
const FAST: Vec2 = vec2(SPEED, 0.0);

/// Twenty starting points, spread over one step's way.
fn starts() -> impl Iterator<Item = Vec2> {
    (0..20).map(|index| vec2(-10.0 - 2.0 * index as f32, 0.0))
}

fn dot() -> Shape {
    Shape::circle(Vec2::ZERO, 2.0)
}

fn sheet() -> Shape {
    Shape::rect(Rect::new(-0.5, -50.0, 1.0, 100.0))
}

fn add(scene: &mut Scene, entity: impl Entity, part: impl Component) -> EntityId {
    let id = scene.add(entity).id();
    scene.attach(id, part);
    id
}

fn moving(place: Vec2, velocity: Vec2) -> MovingEntity<Sprite> {
    MovingEntity::new(Sprite::new().at(place), Motion::new().with_velocity(velocity))
}

fn slider(scene: &mut Scene, place: Vec2, motion: Motion) -> EntityId {
    add(scene, MovingEntity::new(Sprite::new().at(place), motion), Collider::new(dot()))
}

/// Logs each `Enter` and `Exit`.
fn log_of(scene: &mut Scene, entity: EntityId) -> Log {
    let log = Log::default();
    let noter = log.clone();
    scene.listen_to(entity, 0, move |collision: &mut Collision, _| {
        if collision.phase != CollisionPhase::Stay {
            noter.note(format!("{:?}", collision.phase));
        }
    });
    log
}

fn x_of(scene: &Scene, entity: EntityId) -> f32 {
    scene.world_position(entity).unwrap().x
}

fn weightless() -> Scene {
    let mut scene = Scene::new();
    scene.add_service(Physics::new(Vec2::ZERO));
    scene
}

struct ByHand;

impl Component for ByHand {
    fn fixed_update(&mut self, owner: &mut dyn Entity, cx: &mut Context) -> Activity {
        owner.expect::<dyn Transformable>().move_by(FAST * cx.dt());
        Activity::Awake
    }
}

/// Every way to send an entity to the right at `SPEED`.
const DRIVES: [fn(&mut Scene, Vec2) -> EntityId; 5] = [
    |scene, start| scene.add(moving(start, FAST)).id(),
    |scene, start| add(scene, Sprite::new().at(start), ByHand),
    |scene, start| {
        scene.add(Sprite::new().at(start).with_animation(Tween::move_by(FAST, 1.0))).id()
    },
    |scene, start| {
        let parent = scene.add(moving(start, FAST));
        scene.add_to(parent, Sprite::new()).id()
    },
    |scene, start| {
        let step = move |hook, sprite: &mut Sprite, cx: &mut Context| {
            sprite.set_position(if hook == Hook::Update {
                sprite.position() + FAST * cx.dt()
            } else {
                start
            });
        };
        scene.add(Scripted::new(step)).id()
    },
];

#[test]
fn a_fast_collider_is_heard_once_however_it_is_moved_and_at_any_frame_rate() {
    for (number, drive) in DRIVES.into_iter().enumerate() {
        for (start, frame) in starts().zip([FRAME, 1.0 / 144.0, 1.0 / 20.0].into_iter().cycle()) {
            let mut scene = Scene::new();
            let gate = add(&mut scene, Sprite::new(), Collider::new(sheet()));
            let arrow = drive(&mut scene, start);
            scene.attach(arrow, Collider::new(dot()));
            let logs = [gate, arrow].map(|id| log_of(&mut scene, id));
            (0..(0.3 / frame) as u32).for_each(|_| scene.advance(frame));
            assert_eq!(
                logs.map(|log| log.take()),
                ["Enter, Exit"; 2],
                "{number} from {start}, {frame}"
            );
        }
    }
}

#[test]
fn an_arrow_hits_the_nearer_of_two_where_it_met_it_even_as_it_leaves_its_bounds() {
    let mut scene = Scene::new();
    let [far, near] = [30.0, 15.0]
        .map(|x| add(&mut scene, Sprite::new().at(vec2(x, 0.0)), Collider::new(sheet())));
    let mut arrow = moving(Vec2::ZERO, FAST);
    arrow.motion_mut().bounds = Bounds::Remove(Rect::new(-5.0, -5.0, 40.0, 10.0));
    let arrow = add(&mut scene, arrow, Collider::new(dot()));
    scene.listen_to(arrow, 0, move |hit: &mut Collision, cx| {
        assert_eq!((hit.other, hit.normal), (near, Vec2::NEG_X));
        assert!(hit.point.abs_diff_eq(vec2(14.5, 0.0), 0.05), "{}", hit.point);
        cx.remove(cx.me());
    });
    let logs = [near, far].map(|id| log_of(&mut scene, id));
    run_for(&mut scene, 0.1);
    assert_eq!(logs.map(|log| log.take()), ["Enter, Exit", ""]);
}

#[test]
fn two_that_are_fast_meet_only_if_they_are_at_the_crossing_together() {
    for (other_start, other_velocity, expected) in [
        (vec2(25.0, 0.0), -FAST, "Enter, Exit"),
        (vec2(0.0, -20.0), FAST.perp(), "Enter, Exit"),
        (vec2(0.0, -35.0), FAST.perp(), ""),
        (vec2(-10.0, 0.0), FAST, ""),
    ] {
        let mut scene = Scene::new();
        let arrow = add(&mut scene, moving(vec2(-20.0, 0.0), FAST), Collider::new(dot()));
        add(&mut scene, moving(other_start, other_velocity), Collider::new(dot()));
        let log = log_of(&mut scene, arrow);
        run_for(&mut scene, 0.1);
        assert_eq!(log.take(), expected, "{other_start}");
    }
}

#[test]
fn a_swung_blade_hits_what_lies_between_two_of_its_places() {
    let mut scene = Scene::new();
    let swing = Sprite::new().with_animation(Tween::rotate_by(3.0, 0.1));
    add(&mut scene, swing, Collider::new(Shape::rect(Rect::new(0.0, -0.5, 60.0, 1.0))));
    let logs = [0.25, 1.25, 2.75, 4.0].map(|angle| {
        let fly =
            add(&mut scene, Sprite::new().at(50.0 * Vec2::from_angle(angle)), Collider::new(dot()));
        log_of(&mut scene, fly)
    });
    run_for(&mut scene, 0.3);
    assert_eq!(logs.map(|log| log.take()), ["Enter, Exit", "Enter, Exit", "Enter, Exit", ""]);
}

#[test]
fn a_bounce_is_followed_round_its_corner() {
    let mut scene = Scene::new();
    add(&mut scene, Sprite::new().at(vec2(22.5, 0.0)), Collider::new(sheet()).solid());
    // The ball goes from (0, 0) by (20, 20) to (0, 40).
    let logs = [vec2(15.0, 25.0), vec2(0.0, 20.0)].map(|place| {
        let coin = add(&mut scene, Sprite::new().at(place), Collider::new(dot()));
        log_of(&mut scene, coin)
    });
    let bouncing = Slide::new().with_restitution(1.0);
    slider(
        &mut scene,
        Vec2::ZERO,
        Motion::new().with_velocity(Vec2::splat(SPEED)).with_mover(bouncing),
    );
    run_for(&mut scene, 0.1);
    assert_eq!(logs.map(|log| log.take()), ["Enter, Exit", ""]);
}

#[test]
fn a_teleport_hits_nothing_on_the_way() {
    for (number, drive) in DRIVES.into_iter().enumerate() {
        let mut scene = Scene::new();
        let gate = add(&mut scene, Sprite::new().at(vec2(1_000.0, 0.0)), Collider::new(sheet()));
        let (log, runner) = (log_of(&mut scene, gate), drive(&mut scene, Vec2::ZERO));
        scene.attach(runner, Collider::new(dot()));
        let jump = |scene: &mut Scene, x: f32| {
            let way = vec2(x - x_of(scene, runner), 0.0);
            scene[runner].expect::<dyn Transformable>().move_by(way);
        };
        for x in [2_000.0, 0.0, 900.0] {
            run_for(&mut scene, 0.1);
            jump(&mut scene, x);
        }
        // One as short as a step's way has to be declared.
        scene.advance(FRAME);
        jump(&mut scene, 1_010.0);
        scene.skip_interpolation(runner);
        run_for(&mut scene, 0.1);
        assert_eq!(log.take(), "", "{number}");
    }

    let mut scene = Scene::new();
    let logs = [vec2(50.0, 0.0), vec2(97.0, 0.0), vec2(3.0, 0.0)].map(|place| {
        let gate = add(&mut scene, Sprite::new().at(place), Collider::new(sheet()));
        log_of(&mut scene, gate)
    });
    let mut ship = moving(vec2(80.0, 0.0), FAST);
    ship.motion_mut().bounds = Bounds::Wrap(Rect::new(0.0, -10.0, 100.0, 20.0));
    add(&mut scene, ship, Collider::new(dot()));
    scene.advance(FRAME);
    assert_eq!(logs.map(|log| log.take()), ["", "Enter", "Enter"]);
}

#[test]
fn a_fast_solid_keeps_sliders_and_bodies_ahead_of_it() {
    for (number, drive) in DRIVES.into_iter().enumerate() {
        for (start, is_first) in starts().zip([true, false].into_iter().cycle()) {
            let mut scene = weightless();
            let early = is_first.then(|| drive(&mut scene, start));
            let hero = slider(&mut scene, vec2(0.0, -20.0), Motion::new().with_mover(Slide::new()));
            let stone = add(&mut scene, Sprite::new().at(vec2(0.0, 20.0)), Body::dynamic(dot()));
            let wall = early.unwrap_or_else(|| drive(&mut scene, start));
            scene.attach(wall, Collider::new(sheet()).solid());
            let log = Log::default();
            let noter = log.clone();
            scene.listen_to(hero, 0, move |bump: &mut Bump, _| {
                noter.note(bump.normal.round().x.to_string())
            });
            run_for(&mut scene, 0.2);
            // A step with no frame after it, since two of the ways move it in frames.
            let front =
                x_of(&scene, wall) + 2.5 - if [2, 4].contains(&number) { 40.0 } else { 0.0 };
            assert!(
                (x_of(&scene, hero) - front).abs() < 0.1,
                "{number} from {start}: {}",
                x_of(&scene, hero)
            );
            assert!(
                x_of(&scene, stone) > front - 0.5,
                "{number} from {start}: {}",
                x_of(&scene, stone)
            );
            assert_eq!(log.take(), "1", "{number} from {start}");
        }
    }
}

#[test]
fn a_fast_lift_catches_a_falling_hero_and_carries_him() {
    for deck in [Collider::solid, Collider::one_way] {
        let mut scene = Scene::new();
        let falling = Motion::new().with_mover(Gravity::new(900.0)).with_mover(Slide::platformer());
        let hero = slider(&mut scene, Vec2::ZERO, falling);
        let floor = deck(Collider::new(Shape::rect(Rect::new(-50.0, 0.0, 100.0, 1.0))));
        let lift = add(&mut scene, moving(vec2(0.0, 67.0), -FAST.perp()), floor);
        run_for(&mut scene, 0.2);
        let height = scene.world_position(lift).unwrap().y - scene.world_position(hero).unwrap().y;
        // He follows on his own turn, which comes before the lift's.
        assert!((height - (2.0 - 40.0)).abs() < 0.1, "{height}");
        assert!(scene[hero.cast::<dyn Moving>()].motion().mover::<Slide>().unwrap().is_on_ground());
    }
}

#[test]
fn a_slider_between_two_solids_hears_that_it_is_crushed() {
    for speed in [6.0, 60.0, SPEED] {
        let (mut scene, log) = (Scene::new(), Log::default());
        add(&mut scene, Sprite::new().at(vec2(10.0, 0.0)), Collider::new(sheet()).solid());
        let press = add(
            &mut scene,
            moving(vec2(-5.0, 0.0), vec2(speed, 0.0)),
            Collider::new(sheet()).solid(),
        );
        let (hero, noter) =
            (slider(&mut scene, Vec2::ZERO, Motion::new().with_mover(Slide::new())), log.clone());
        scene.listen_to(hero, 0, move |_: &mut Crushed, cx| {
            // The hero needs four units between the faces.
            noter.note((x_of(cx, press) > 5.0).to_string());
            cx.remove(cx.me());
        });
        run_for(&mut scene, 2.5);
        assert_eq!(log.take(), "true", "{speed}");
    }
}

#[test]
fn a_sensor_hears_every_fast_body_and_a_fast_sensor_everything() {
    let cases: [fn() -> [Body; 2]; 5] = [
        || [Body::dynamic(dot()), Body::fixed(sheet()).sensor()],
        || [Body::dynamic(dot()).bullet(), Body::kinematic(sheet()).sensor().with_velocity(-FAST)],
        || [Body::kinematic(dot()), Body::fixed(sheet()).sensor()],
        || [Body::dynamic(dot()).sensor(), Body::fixed(sheet())],
        || [Body::kinematic(dot()).sensor(), Body::dynamic(sheet())],
    ];
    for (number, case) in cases.into_iter().enumerate() {
        for start in starts() {
            let (mut scene, [fast, gate]) = (weightless(), case());
            let pair = [
                add(&mut scene, Sprite::new().at(start), fast.with_velocity(FAST)),
                add(&mut scene, Sprite::new(), gate),
            ];
            let logs = pair.map(|id| log_of(&mut scene, id));
            run_for(&mut scene, 0.1);
            assert_eq!(logs.map(|log| log.take()), ["Enter, Exit"; 2], "{number} from {start}");
        }
    }
}

#[test]
fn fast_bodies_meet_and_keep_their_momentum() {
    for kind in [|body| body, Body::bullet] {
        for (start, other_speed) in starts().zip([0.0, -SPEED].into_iter().cycle()) {
            let mut scene = weightless();
            let pair = [(start, SPEED), (Vec2::ZERO, other_speed)].map(|(place, speed)| {
                let body =
                    Body::dynamic(dot()).with_restitution(1.0).with_velocity(vec2(speed, 0.0));
                add(&mut scene, Sprite::new().at(place), kind(body))
            });
            let log = log_of(&mut scene, pair[0]);
            run_for(&mut scene, 0.2);
            // Equal masses that bounce perfectly swap their velocities.
            let speeds = pair.map(|id| scene.component::<Body>(id).unwrap().velocity().x);
            assert!(
                Vec2::from(speeds).abs_diff_eq(vec2(other_speed, SPEED), 0.02 * SPEED),
                "{start}: {speeds:?}"
            );
            assert_eq!(log.take(), "Enter, Exit", "{start}");
        }
    }
}

#[test]
fn a_fast_paddle_bats_a_body_away_and_a_sensor_behind_a_wall_hears_nothing() {
    for start in starts() {
        let mut scene = weightless();
        let paddle =
            add(&mut scene, Sprite::new().at(start), Body::kinematic(sheet()).with_velocity(FAST));
        let ball = add(&mut scene, Sprite::new(), Body::dynamic(dot()));
        run_for(&mut scene, 0.2);
        assert!(x_of(&scene, ball) > x_of(&scene, paddle), "{start}");

        for wall in [Body::fixed, Body::kinematic] {
            let mut scene = weightless();
            add(&mut scene, Sprite::new(), wall(sheet()));
            let goal =
                add(&mut scene, Sprite::new().at(vec2(8.0, 0.0)), Body::fixed(sheet()).sensor());
            let ball =
                add(&mut scene, Sprite::new().at(start), Body::dynamic(dot()).with_velocity(FAST));
            let log = log_of(&mut scene, goal);
            run_for(&mut scene, 0.2);
            assert!(x_of(&scene, ball) < 0.0 && log.take().is_empty(), "{start}");
        }
    }
}

#[test]
fn a_tweened_arrow_hits_with_its_last_move_at_any_scale_and_frame_rate() {
    for (scale, is_root, frame) in
        [(1.0, true, FRAME), (3.0, true, FRAME), (4.0, false, FRAME), (1.0, true, 0.25)]
    {
        for (start, easing) in starts().zip([Easing::Linear, Easing::ExpoOut].into_iter().cycle()) {
            let mut scene = Scene::new();
            let target =
                add(&mut scene, Sprite::new(), Collider::new(Shape::circle(Vec2::ZERO, 7.0)));
            let flight =
                Tween::move_to(Vec2::ZERO, -start.x / 200.0).eased(easing).then(Tween::remove());
            let arrow = add(
                &mut scene,
                Sprite::new().at(3.0 * start).with_animation(flight),
                Collider::new(dot()),
            );
            scene.set_time_scale(if is_root { scene.root() } else { arrow }, scale);
            let logs = [arrow, target].map(|id| log_of(&mut scene, id));
            (0..(1.0 / frame) as u32).for_each(|_| scene.advance(frame));
            assert_eq!(
                logs.map(|log| log.take()),
                ["Enter", "Enter, Exit"],
                "{scale}, {frame} from {start}"
            );
        }
    }
}

#[test]
fn a_jump_within_a_tween_or_beside_one_and_a_mirror_image_hit_nothing() {
    let mut scene = Scene::new();
    let gate = add(&mut scene, Sprite::new(), Collider::new(sheet()));
    let log = log_of(&mut scene, gate);
    let bob = || Tween::move_by(Vec2::Y, 0.05).yoyo().forever();
    let blink = Tween::move_to(vec2(100.0, 0.0), 0.0).delayed(0.11).then(bob());
    let [_, coin] = [blink, bob()].map(|tween| {
        add(
            &mut scene,
            Sprite::new().at(vec2(-100.0, 0.0)).with_animation(tween),
            Collider::new(dot()),
        )
    });
    // It runs down beside the gate, which its long side would reach.
    let runner = add(
        &mut scene,
        Sprite::new().at(vec2(-10.0, -90.0)),
        Collider::new(Shape::rect(Rect::new(-5.0, -15.0, 10.0, 30.0))),
    );
    for frame in 0..12 {
        let runner = scene[runner].expect::<dyn Transformable>();
        runner.move_by(vec2(0.0, 15.0));
        runner.set_scale(vec2(if frame < 5 { 1.0 } else { -1.0 }, 1.0));
        if frame == 6 {
            scene[coin].expect::<dyn Transformable>().move_by(vec2(200.0, 0.0));
        }
        scene.advance(FRAME);
    }
    assert_eq!(log.take(), "");
}

#[test]
fn a_mover_in_a_fast_parent_and_a_body_that_a_wall_stops_hit_what_they_pass() {
    for start in starts() {
        let mut scene = weightless();
        let gate = add(&mut scene, Sprite::new(), Collider::new(sheet()));
        let (log, train) = (log_of(&mut scene, gate), scene.add(moving(2.0 * start, FAST)));
        let rider = scene.add_to(train, moving(Vec2::ZERO, FAST));
        scene.attach(rider, Collider::new(dot()));
        run_for(&mut scene, 0.2);
        assert_eq!(log.take(), "Enter, Exit", "{start}");

        add(&mut scene, Sprite::new().at(vec2(8.0, 0.0)), Body::fixed(sheet()));
        let stone =
            add(&mut scene, Sprite::new().at(start), Body::dynamic(dot()).with_velocity(FAST));
        scene.attach(stone, Collider::new(dot()));
        run_for(&mut scene, 0.2);
        assert_eq!(log.take(), "Enter, Exit", "{start}");
    }
}

#[test]
fn a_kinematic_body_that_skips_interpolation_pushes_nothing_on_the_way() {
    let mut scene = weightless();
    let paddle = add(&mut scene, Sprite::new().at(vec2(-100.0, 0.0)), Body::kinematic(sheet()));
    let ball = add(&mut scene, Sprite::new(), Body::dynamic(dot()));
    scene.advance(FRAME);
    scene[paddle].expect::<dyn Transformable>().set_position(vec2(100.0, 0.0));
    scene.skip_interpolation(paddle);
    run_for(&mut scene, 0.1);
    assert_eq!([paddle, ball].map(|id| x_of(&scene, id)), [100.0, 0.0]);
}
