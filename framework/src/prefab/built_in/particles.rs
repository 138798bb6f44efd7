//! How an emitter is written in a prefab.

use glam::Vec2;
use serde::Deserialize;

use super::{maybe, when};
use crate::assets::Image;
use crate::color::Color;
use crate::draw::Filter;
use crate::geometry::{Outline, Shape};
use crate::particles::ParticleEmitter;

/// Each pair is a range.
#[derive(Clone, Deserialize)]
pub(super) struct EmitterParams {
    image: Image,
    filter: Option<Filter>,
    rate: Option<f32>,
    burst: Option<u32>,
    within: Option<Shape>,
    along: Option<Vec<Vec2>>,
    lifetime: Option<(f32, f32)>,
    speed: Option<(f32, f32)>,
    direction: Option<(f32, f32)>,
    size: Option<(f32, f32)>,
    angle: Option<(f32, f32)>,
    spin: Option<(f32, f32)>,
    gravity: Option<Vec2>,
    drag: Option<f32>,
    size_over_life: Option<Vec<(f32, f32)>>,
    color_over_life: Option<Vec<(f32, Color)>>,
    seed: Option<u64>,
    #[serde(default)]
    world_space: bool,
    #[serde(default)]
    removed_when_done: bool,
}

impl EmitterParams {
    pub fn emitter(self) -> ParticleEmitter {
        type Emitter = ParticleEmitter;
        let range = |pair: Option<(f32, f32)>| pair.map(|(least, most)| least..most);
        let it = maybe(Emitter::new(self.image), self.filter, Emitter::with_filter);
        let it = maybe(it, self.rate, Emitter::with_rate);
        let it = maybe(it, self.burst, Emitter::with_burst);
        let it = maybe(it, self.within, Emitter::within);
        let it = maybe(it, self.along.map(Outline::polyline), Emitter::along);
        let it = maybe(it, range(self.lifetime), Emitter::with_lifetime);
        let it = maybe(it, range(self.speed), Emitter::with_speed);
        let it = maybe(it, range(self.direction), Emitter::with_direction);
        let it = maybe(it, range(self.size), Emitter::with_size);
        let it = maybe(it, range(self.angle), Emitter::with_angle);
        let it = maybe(it, range(self.spin), Emitter::with_spin);
        let it = maybe(it, self.gravity, Emitter::with_gravity);
        let it = maybe(it, self.drag, Emitter::with_drag);
        let it = maybe(it, self.size_over_life, Emitter::with_size_over_life);
        let it = maybe(it, self.color_over_life, Emitter::with_color_over_life);
        let it = maybe(it, self.seed, Emitter::with_seed);
        let it = when(it, self.world_space, Emitter::in_world_space);
        when(it, self.removed_when_done, Emitter::removed_when_done)
    }
}
