//! The live particles, in one array, oldest first.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};

use crate::geometry::Rect;

#[derive(Clone, Copy)]
pub(super) struct Particle {
    pub position: Vec2,
    pub velocity: Vec2,
    /// From 0 to 1.
    pub age: f32,
    /// What a second adds to its age.
    pub ageing: f32,
    pub size: f32,
    pub rotation: f32,
    pub spin: f32,
}

#[derive(Default)]
pub(super) struct ParticlePool {
    pub particles: Vec<Particle>,
    pub gravity: Vec2,
    pub drag: f32,
    pub force: Option<Box<dyn Fn(Vec2, Vec2) -> Vec2>>,
    /// Around their centres.
    bounds: Option<Rect>,
    largest_size: f32,
}

/// A stretch of time under a steady pull and drag, solved exactly.
#[derive(Clone, Copy)]
struct Step {
    seconds: f32,
    /// What is left of a velocity.
    kept: f32,
    /// How far a velocity of 1 carries, and how much an acceleration of 1 adds to it.
    glide: f32,
    /// How far an acceleration of 1 carries.
    fall: f32,
}

impl Step {
    fn new(seconds: f32, drag: f32) -> Self {
        let (time, drag) = (f64::from(seconds), f64::from(drag));
        let glide = if drag * time < 1e-6 { time } else { -(-drag * time).exp_m1() / drag };
        let fall = if drag * time < 1e-6 { time * time / 2.0 } else { (time - glide) / drag };
        Self { seconds, kept: (1.0 - drag * glide) as f32, glide: glide as f32, fall: fall as f32 }
    }

    #[inline(always)]
    fn carry(self, old: Particle, pull: Vec2) -> Particle {
        Particle {
            position: old.position + old.velocity * self.glide + pull * self.fall,
            velocity: old.velocity * self.kept + pull * self.glide,
            age: old.age + old.ageing * self.seconds,
            rotation: old.rotation + old.spin * self.seconds,
            ..old
        }
    }
}

#[cfg(feature = "prefab")]
impl Particle {
    pub fn numbers(&self) -> [f32; 9] {
        let Self { position, velocity, age, ageing, size, rotation, spin } = *self;
        [position.x, position.y, velocity.x, velocity.y, age, ageing, size, rotation, spin]
    }

    pub fn of_numbers([x, y, across, down, age, ageing, size, rotation, spin]: [f32; 9]) -> Self {
        Self {
            position: vec2(x, y),
            velocity: vec2(across, down),
            age,
            ageing,
            size,
            rotation,
            spin,
        }
    }
}

impl ParticlePool {
    #[cfg(feature = "prefab")]
    pub fn refill(&mut self, particles: impl Iterator<Item = Particle>) {
        self.particles = particles.collect();
        self.bounds = carry_all(&mut self.particles, |particle| particle);
        self.largest_size =
            self.particles.iter().fold(0.0, |most, particle| particle.size.abs().max(most));
    }

    /// `radius` is that of a particle whose size is 1.
    pub fn bounds(&self, radius: f32) -> Rect {
        self.bounds.map_or(Rect::EMPTY, |bounds| bounds.grown(radius * self.largest_size))
    }

    pub fn advance(&mut self, seconds: f32) {
        let (step, gravity) = (Step::new(seconds, self.drag), self.gravity);
        self.bounds = match &self.force {
            Some(force) => carry_all(&mut self.particles, |particle| {
                step.carry(particle, gravity + force(particle.position, particle.velocity))
            }),
            None => carry_all(&mut self.particles, |particle| step.carry(particle, gravity)),
        };
    }

    /// Adds one that was born so many seconds ago, unless it has died since.
    pub fn add(&mut self, newborn: Particle, seconds: f32) {
        let force = self
            .force
            .as_ref()
            .map_or(Vec2::ZERO, |force| force(newborn.position, newborn.velocity));
        let new = Step::new(seconds, self.drag).carry(newborn, self.gravity + force);
        if new.age < 1.0 && new.position.is_finite() {
            let Rect { min, max } =
                self.bounds.unwrap_or(Rect { min: new.position, max: new.position });
            self.bounds = Some(Rect { min: min.min(new.position), max: max.max(new.position) });
            self.largest_size =
                new.size.abs().max(if self.particles.is_empty() { 0.0 } else { self.largest_size });
            self.particles.push(new);
        }
    }
}

/// Drops the dead on the way, and returns the bounds of the rest.
#[inline(always)]
fn carry_all(particles: &mut Vec<Particle>, carry: impl Fn(Particle) -> Particle) -> Option<Rect> {
    let (mut min, mut max, mut alive) = (Vec2::INFINITY, Vec2::NEG_INFINITY, 0);
    let all = particles.as_mut_slice();
    for index in 0..all.len() {
        let new = carry(all[index]);
        (min, max) = (new.position.min(min), new.position.max(max));
        all[alive] = new;
        alive += usize::from(new.age < 1.0);
    }
    particles.truncate(alive);
    (alive > 0).then_some(Rect { min, max })
}

/// A unit vector to within a thousandth, at a fraction of the cost of a sine and a cosine.
#[inline(always)]
pub(super) fn heading(angle: f32) -> Vec2 {
    // Adding this leaves no bits for a fraction, so it rounds without a call.
    const ROUNDER: f32 = 12_582_912.0;
    let turns = angle * (1.0 / TAU);
    let half = (turns - ((turns + ROUNDER) - ROUNDER)) * PI;
    let square = half * half;
    let sine = half * (1.0 + square * (-0.166_05 + square * 0.007_61));
    let cosine = 1.0 + square * (-0.499_94 + square * (0.041_51 - square * 0.001_276));
    vec2(cosine * cosine - sine * sine, 2.0 * sine * cosine)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_is_within_a_thousandth_of_the_true_one() {
        assert_eq!(heading(0.0), Vec2::X);
        for angle in (-20_000..20_000).map(|step| step as f32 / 200.0) {
            assert!(heading(angle).distance(Vec2::from_angle(angle)) < 1e-3, "{angle}");
        }
    }
}
