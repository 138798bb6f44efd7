//! Particles. An `emitter` decides when they are born, its `source` how, and its `swarm` keeps them.

mod emitter;
mod source;
mod swarm;

pub use emitter::ParticleEmitter;
