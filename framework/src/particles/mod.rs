//! Particles. An `emitter` decides when they are born, its `spawner` how, and its `pool` keeps them.

mod emitter;
mod pool;
mod spawner;

pub use emitter::ParticleEmitter;
