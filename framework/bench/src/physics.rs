//! A heap of bodies in a scene, beside the same heap in rapier alone. Nothing is drawn.

use cpu_time::ProcessTime;
use footlight::prelude::*;
use footlight::{Body, Physics};
use rapier2d::prelude as rapier;
use serde_json::{Value, json};

use crate::Outcome;
use crate::workload::median;

const BODIES: u16 = 2_000;
const COLUMNS: u16 = 50;
const ROUNDS: usize = 5;
const STEPS: usize = 600;
const HALF_SIZE: f32 = 10.0;
const METER: f32 = 50.0;
const GRAVITY: Vec2 = vec2(0.0, 490.0);
const BIN: [Rect; 3] = [
    Rect::new(-100.0, 0.0, 1_500.0, 100.0),
    Rect::new(-100.0, -3_000.0, 80.0, 3_000.0),
    Rect::new(1_270.0, -3_000.0, 80.0, 3_000.0),
];
/// It turns at the bottom of the bin, so that the heap never sleeps.
const PADDLE: (Vec2, Vec2, f32) = (vec2(625.0, -200.0), vec2(160.0, 10.0), 1.0);

/// Where each starts, and whether it is round.
fn heap() -> impl Iterator<Item = (Vec2, bool)> {
    let mut random = Random::new(1);
    (0..BODIES).map(move |index| {
        let cell = vec2(f32::from(index % COLUMNS), -f32::from(index / COLUMNS));
        (cell * 25.0 + vec2(10.0, -240.0) + random.direction() * 2.0, random.chance(0.5))
    })
}

fn bare() -> rapier::PhysicsWorld {
    use rapier::{ColliderBuilder as Collider, RigidBodyBuilder as Rigid};
    let mut world = rapier::PhysicsWorld { gravity: GRAVITY, ..Default::default() };
    world.integration_parameters.length_unit = METER;
    let cuboid = |half: Vec2| Collider::cuboid(half.x, half.y);
    for wall in BIN {
        world.insert(Rigid::fixed().translation(wall.center()), cuboid(wall.size() / 2.0));
    }
    let (place, half, spin) = PADDLE;
    world.insert(Rigid::kinematic_velocity_based().translation(place).angvel(spin), cuboid(half));
    for (place, is_round) in heap() {
        let shape =
            if is_round { Collider::ball(HALF_SIZE) } else { cuboid(Vec2::splat(HALF_SIZE)) };
        world.insert(Rigid::dynamic().translation(place), shape.mass(1.0));
    }
    world
}

/// One body in every `heard_one_in` has a listener for its collisions.
fn scene((heard_one_in, has_trigger): (Option<usize>, bool)) -> Scene {
    let mut scene = Scene::new();
    scene.add_service(Physics::new(GRAVITY).with_meter(METER));
    let mut add = |place: Vec2, body: Body| {
        let entity = scene.add(Sprite::new().at(place));
        scene.attach(entity, body);
        entity
    };
    let cuboid = |half: Vec2| Shape::rect(Rect::centered(Vec2::ZERO, 2.0 * half));
    BIN.iter().for_each(|wall| _ = add(wall.center(), Body::fixed(cuboid(wall.size() / 2.0))));
    let (place, half, spin) = PADDLE;
    let mut paddle = Body::kinematic(cuboid(half));
    paddle.set_spin(spin);
    add(place, paddle);
    let bodies = Vec::from_iter(heap().map(|(place, is_round)| {
        let ball = Shape::circle(Vec2::ZERO, HALF_SIZE);
        add(place, Body::dynamic(if is_round { ball } else { cuboid(Vec2::splat(HALF_SIZE)) }))
    }));
    for body in heard_one_in.into_iter().flat_map(|step| bodies.iter().step_by(step)) {
        scene.listen_to(*body, 0, |_: &mut Collision, _| Propagation::Continue);
    }
    if has_trigger {
        let trigger = scene.add(Sprite::new().at(vec2(100.0, -100.0)));
        scene.attach(trigger, Collider::new(cuboid(Vec2::splat(30.0))));
        scene.listen_to(trigger, 0, |_: &mut Collision, _| Propagation::Continue);
    }
    scene
}

fn timed(total: &mut f64, step: impl FnOnce()) {
    let start = ProcessTime::now();
    step();
    *total += start.elapsed().as_secs_f64() * 1e3 / STEPS as f64;
}

/// The mean milliseconds of a step, for rapier and then each scene.
fn round() -> Outcome<[f64; 5]> {
    const STEPS_IN_A_TURN: usize = 20;
    let (mut world, mut scenes, mut times) = (
        bare(),
        [(None, false), (Some(100), false), (Some(1), false), (None, true)].map(scene),
        [0.0; 5],
    );
    for _ in 0..STEPS / STEPS_IN_A_TURN {
        timed(&mut times[0], || (0..STEPS_IN_A_TURN).for_each(|_| world.step()));
        for (scene, time) in scenes.iter_mut().zip(&mut times[1..]) {
            timed(time, || (0..STEPS_IN_A_TURN).for_each(|_| scene.advance(1.0 / 60.0)));
        }
    }
    let bare: f32 = world.rigid_bodies().map(|(_, body)| body.translation().y).sum();
    let ours: f32 = scenes[0].all::<Sprite>().map(|(_, sprite)| sprite.position().y).sum();
    if (ours / bare - 1.0).abs() > 0.02 || world.active_bodies().count() < usize::from(BODIES) {
        return Err("the two heaps differ, or have gone to sleep".into());
    }
    Ok(times)
}

fn rounds() -> Outcome<Vec<[f64; 5]>> {
    (0..ROUNDS).map(|_| round()).collect()
}

/// With all listening. Both figures are from the round with the median ratio, as in the table.
pub fn json() -> Outcome<Value> {
    let mut pairs =
        Vec::from_iter(rounds()?.into_iter().map(|[bare, _, _, heard, _]| (heard, bare)));
    pairs.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    let (ours, bare) = pairs[ROUNDS / 2];
    Ok(json!({ "footlight_ms": ours, "rapier_ms": bare }))
}

pub fn report() -> Outcome<()> {
    let rounds = rounds()?;
    let middle = |of: &dyn Fn(&[f64; 5]) -> f64| median(&mut Vec::from_iter(rounds.iter().map(of)));
    println!("| {BODIES} bodies | ms a step | Cost against rapier |\n| --- | --- | --- |");
    let names = [
        "rapier alone",
        "Footlight",
        "With 20 of them listened to",
        "With all listened to",
        "With a trigger in the heap",
    ];
    for (row, name) in names.iter().enumerate() {
        println!(
            "| {name} | {:.2} | {:.2} |",
            middle(&|times| times[row]),
            middle(&|times| times[row] / times[0])
        );
    }
    Ok(())
}
