//! Sound, on kira's mixer.
//!
//! The `service` keeps the voices in game time, so that nothing a game can see depends on a device. It
//! steers a `player` in the `mix` for each, which reads a `sound` from memory or from a `stream`. Whatever
//! runs the stage takes the mix to a speaker. The `soundscape` places a `soundable`'s voices in a scene.

mod bus_effects;
mod decoder;
mod mix;
mod playback;
mod player;
mod service;
mod sound;
mod soundable;
mod soundscape;
mod stream;
mod truncation;
mod voices;
mod wav;

pub use bus_effects::BusEffects;
pub(crate) use mix::Mix;
pub use playback::{Bus, Playback};
pub use service::Audio;
pub use sound::Sound;
pub use soundable::{Ears, Soundable};
pub use voices::Voice;
