//! An emitter's fields.

use std::f32::consts::TAU;
use std::mem;
use std::ops::Range;

use glam::{Affine2, Vec2};

use super::ParticleEmitter;
use crate::assets::Image;
use crate::color::Color;
use crate::draw::Filter;
use crate::geometry::{Outline, Shape};
use crate::inspect::{Inspect, KindBuilder, fields};
use crate::particles::pool::Particle;
use crate::particles::spawner::{Area, Spawner};
use crate::random::Random;

type Pair = (f32, f32);

fn pair(range: &Range<f32>) -> Pair {
    (range.start, range.end)
}

impl Inspect for ParticleEmitter {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::new(|arguments| arguments.take::<Image>("image").map(Self::new)), |emitter| {
            /// What a particle shows.
            param image: Image => emitter.image;
            /// How the image is sampled.
            param filter: Filter = Filter::Linear => emitter.filter;
            /// How many it gives off in a second.
            param rate: f32 = 0.0 => emitter.rate, emitter.set_rate(rate);
            /// How many it gives off at once, as it begins.
            param burst: u32 = 0 => emitter.design.burst, (emitter.design.burst, emitter.burst) = (burst, burst);
            /// The shape in which they are born.
            param within: Option<Shape> => emitter.shape(), emitter.put_area(within.map(Area::Within), Self::shape);
            /// The points of a line along which they are born.
            param along: Option<Vec<Vec2>> => emitter.line(),
                emitter.put_area(along.map(Outline::polyline).map(Area::Along), Self::line);
            /// Any other outline along which they are born.
            param along_outline: Option<Outline> => emitter.curve(), emitter.put_area(along_outline.map(Area::Along), Self::curve);
            /// The least and most seconds that one lives.
            param lifetime: Pair = (1.0, 1.0) => pair(&emitter.spawner.lifetime), emitter.spawner.lifetime = lifetime.0..lifetime.1;
            /// How fast one sets out, at least and at most.
            param speed: Pair = (0.0, 0.0) => pair(&emitter.spawner.speed), emitter.spawner.speed = speed.0..speed.1;
            /// The angles between which one sets out.
            param direction: Pair = (0.0, TAU) => pair(&emitter.spawner.direction),
                emitter.spawner.direction = direction.0..direction.1;
            /// What the image's size is multiplied by, at least and at most.
            param size: Pair = (1.0, 1.0) => pair(&emitter.spawner.size), emitter.spawner.size = size.0..size.1;
            /// The angles between which one is turned at first.
            param angle: Pair = (0.0, 0.0) => pair(&emitter.spawner.rotation), emitter.spawner.rotation = angle.0..angle.1;
            /// The least and most radians that one turns in a second.
            param spin: Pair = (0.0, 0.0) => pair(&emitter.spawner.spin), emitter.spawner.spin = spin.0..spin.1;
            /// Their acceleration.
            param gravity: Vec2 = Vec2::ZERO => emitter.pool.gravity,
                emitter.pool.gravity = if gravity.is_finite() { gravity } else { Vec2::ZERO };
            /// How quickly they slow down.
            param drag: f32 = 0.0 => emitter.pool.drag, emitter.pool.drag = if drag.is_nan() { 0.0 } else { drag.clamp(0.0, 1e6) };
            /// Pairs of an age from 0 to 1 and what the size is multiplied by.
            param size_over_life: Vec<Pair> = Vec::new() => emitter.design.sizes.clone(),
                emitter.rebuild(|old| old.with_size_over_life(size_over_life));
            /// Pairs of an age from 0 to 1 and a tint.
            param color_over_life: Vec<(f32, Color)> = Vec::new() => emitter.design.colors.clone(),
                emitter.rebuild(|old| old.with_color_over_life(color_over_life));
            /// What gives it the same particles in every run.
            param seed: Option<u64> => emitter.design.seed, (emitter.design.seed, emitter.random) = (seed, seed.map(Random::new));
            /// Whether particles stay behind as it moves.
            param world_space: bool = false => emitter.is_in_world;
            /// Whether it removes itself once its last particle has died.
            param removed_when_done: bool = false => emitter.is_removed_when_done;
            /// How many it will give off in its next update.
            state burst_due: u32 => emitter.burst;
            /// The part of a particle that the rate has given since the last.
            state owed: f64 = 0.0 => emitter.owed;
            /// Its own source of random numbers.
            state random: Option<Random> => emitter.random;
            /// Where its particles were placed from in the last frame.
            state last_placement: Option<Affine2> => emitter.last_placement;
            /// Those that are alive.
            state particles: Vec<[f32; 9]> = Vec::new() => emitter.pool.particles.iter().map(Particle::numbers).collect(),
                emitter.pool.refill(particles.into_iter().map(Particle::of_numbers));
        })
        .closure("force", |emitter| emitter.pool.force.is_some())
        .entity()
    }
}

impl ParticleEmitter {
    fn shape(&self) -> Option<Shape> {
        let Area::Within(shape) = &self.spawner.area else { return None };
        (*shape != Shape::point(Vec2::ZERO)).then(|| shape.clone())
    }

    fn line(&self) -> Option<Vec<Vec2>> {
        let Area::Along(outline) = &self.spawner.area else { return None };
        outline.as_lines().filter(|(_, is_closed)| !is_closed).map(|(points, _)| points)
    }

    fn curve(&self) -> Option<Outline> {
        let Area::Along(outline) = &self.spawner.area else { return None };
        self.line().is_none().then(|| outline.clone())
    }

    /// Having no area of one sort leaves one of another sort alone.
    fn put_area<T>(&mut self, area: Option<Area>, of_its_sort: fn(&Self) -> Option<T>) {
        if area.is_some() || of_its_sort(self).is_some() {
            self.spawner.area = area.unwrap_or(Spawner::default().area);
        }
    }

    fn rebuild(&mut self, build: impl FnOnce(Self) -> Self) {
        let stand_in = Self::new(&self.image);
        *self = build(mem::replace(self, stand_in));
    }
}
