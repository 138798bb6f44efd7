//! Movers that rebound from each other. The baseline's release compiles this same file.

use footlight::prelude::*;

use crate::timing::milliseconds;
use crate::workload::median;

/// As many as are timed against the release.
pub const COUNT: u32 = 10_000;
pub const STEPS: usize = 20;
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

pub fn new(count: u32) -> Scene {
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

pub fn milliseconds_per_frame(scene: &mut Scene) -> f64 {
    median(&mut [(); STEPS].map(|()| milliseconds(|| scene.advance(1.0 / 60.0)).1))
}

pub fn events(scene: &mut Scene) -> u64 {
    scene.with_context(|cx| *cx.shared::<u64>())
}

/// Prints the milliseconds and the collision events of a frame.
pub fn play() {
    const ROUNDS: usize = 5;
    let mut scene = new(COUNT);
    let time = median(&mut [(); ROUNDS].map(|()| milliseconds_per_frame(&mut scene)));
    println!("{time} {}", events(&mut scene) / (ROUNDS * STEPS) as u64);
}
