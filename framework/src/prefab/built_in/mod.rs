//! The kinds that every factory knows. docs/prefabs.md lists their fields.

#[cfg(feature = "physics")]
mod body;
mod components;
mod movers;
mod particles;
#[cfg(feature = "audio")]
mod soundable;
mod sprites;

use super::Factory;

pub(super) fn register(factory: Factory) -> Factory {
    #[cfg(feature = "audio")]
    let factory = factory.with_component("Soundable", soundable::SoundableParams::soundable);
    #[cfg(feature = "physics")]
    let factory = factory.with_component("Body", body::CheckedBody::body);
    let factory = factory.with_entity("ParticleEmitter", particles::EmitterParams::emitter);
    movers::register(components::register(sprites::register(factory)))
}

pub(super) fn maybe<T, V>(built: T, value: Option<V>, with: impl Fn(T, V) -> T) -> T {
    value.into_iter().fold(built, with)
}

fn when<T>(built: T, is_wanted: bool, with: fn(T) -> T) -> T {
    if is_wanted { with(built) } else { built }
}
