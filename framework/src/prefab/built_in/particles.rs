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
        let emitter = maybe(Emitter::new(self.image), self.filter, Emitter::with_filter);
        let emitter = maybe(emitter, self.rate, Emitter::with_rate);
        let emitter = maybe(emitter, self.burst, Emitter::with_burst);
        let emitter = maybe(emitter, self.within, Emitter::within);
        let emitter = maybe(emitter, self.along.map(Outline::polyline), Emitter::along);
        let emitter = maybe(emitter, range(self.lifetime), Emitter::with_lifetime);
        let emitter = maybe(emitter, range(self.speed), Emitter::with_speed);
        let emitter = maybe(emitter, range(self.direction), Emitter::with_direction);
        let emitter = maybe(emitter, range(self.size), Emitter::with_size);
        let emitter = maybe(emitter, range(self.angle), Emitter::with_angle);
        let emitter = maybe(emitter, range(self.spin), Emitter::with_spin);
        let emitter = maybe(emitter, self.gravity, Emitter::with_gravity);
        let emitter = maybe(emitter, self.drag, Emitter::with_drag);
        let emitter = maybe(emitter, self.size_over_life, Emitter::with_size_over_life);
        let emitter = maybe(emitter, self.color_over_life, Emitter::with_color_over_life);
        let emitter = maybe(emitter, self.seed, Emitter::with_seed);
        let emitter = when(emitter, self.world_space, Emitter::in_world_space);
        when(emitter, self.removed_when_done, Emitter::removed_when_done)
    }
}
