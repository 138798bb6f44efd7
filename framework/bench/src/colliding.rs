//! How the cost of colliding movers grows with their number. It has no peer, and draws nothing.

use footlight::prelude::*;

use crate::timing::milliseconds;
use crate::workload::median;

const COUNTS: [u32; 3] = [10_000, 30_000, 100_000];
const ROUNDS: usize = 5;
const STEPS: usize = 20;
const RADIUS: f32 = 4.0;
/// The square units that each has to itself, so that all sizes are equally crowded.
const ROOM: f32 = 900.0;

/// Rebounds from whatever it meets.
struct Rebound;

impl Component for Rebound {
    fn on_collision(&mut self, collision: &Collision, owner: &mut dyn Entity, cx: &mut Context) {
        *cx.shared_mut::<u64>() += 1;
        let motion = owner.expect::<dyn Moving>().motion_mut();
        if motion.velocity.dot(collision.normal) < 0.0 {
            motion.velocity = motion.velocity.reflect(collision.normal);
        }
    }
}

fn crowd(count: u32) -> Scene {
    let area = Anchor::CENTER.place(Vec2::splat((count as f32 * ROOM).sqrt()));
    let (mut scene, mut random) = (Scene::new(), Random::new(1));
    scene.with_context(|cx| cx.set_shared(0_u64));
    for _ in 0..count {
        let motion = Motion::new()
            .with_velocity(random.direction() * 60.0)
            .with_bounds(Bounds::Bounce(area));
        let ball = scene.add(MovingEntity::new(Sprite::new().at(random.point_in(area)), motion));
        scene.attach(ball, Collider::new(Shape::circle(Vec2::ZERO, RADIUS)));
        scene.attach(ball, Rebound);
    }
    scene
}

fn milliseconds_per_frame(scene: &mut Scene) -> f64 {
    median(&mut [(); STEPS].map(|()| milliseconds(|| scene.advance(1.0 / 60.0)).1))
}

pub fn report() {
    let mut scenes = COUNTS.map(crowd);
    let rounds = [(); ROUNDS].map(|()| scenes.each_mut().map(milliseconds_per_frame));
    let time = |size: usize| median(&mut rounds.map(|round| round[size]));
    println!(
        "| Movers | Collision events a frame | ms | Cost of each, against the first |\n| --- | --- | --- | --- |"
    );
    for (size, (count, scene)) in COUNTS.into_iter().zip(&mut scenes).enumerate() {
        let events = scene.with_context(|cx| *cx.shared::<u64>()) / (ROUNDS * STEPS) as u64;
        let ratio = time(size) / f64::from(count) / (time(0) / f64::from(COUNTS[0]));
        println!("| {count} | {events} | {:.2} | {ratio:.2} |", time(size));
    }
}
