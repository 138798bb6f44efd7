//! How colliders, health and timed signals are written in a prefab.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{maybe, when};
use crate::gameplay::{ArmorTable, Collider, Delay, Health, Reaction, Repeater};
use crate::geometry::Shape;
use crate::prefab::Factory;
use crate::prefab::values::Positive;
use crate::scene::Signal;

pub(super) fn register(factory: Factory) -> Factory {
    factory
        .with_component("Collider", ColliderParams::collider)
        .with_component("Health", HealthParams::health)
        .with_component("Delay", |TimerParams { signal, seconds }| {
            Delay::new(Signal::new(signal), seconds.0)
        })
        .with_component("Repeater", |TimerParams { signal, seconds }| {
            Repeater::new(Signal::new(signal), seconds.0)
        })
        .with_component("Reaction", |ReactionParams { on, signal }| {
            Reaction::to_signal(Signal::new(on), Signal::new(signal))
        })
}

#[derive(Clone, Deserialize)]
struct ColliderParams {
    shape: Shape,
    layers: Option<u32>,
    mask: Option<u32>,
    #[serde(default)]
    solid: bool,
    #[serde(default)]
    one_way: bool,
}

impl ColliderParams {
    fn collider(self) -> Collider {
        let collider = maybe(Collider::new(self.shape), self.layers, Collider::with_layers);
        let collider = maybe(collider, self.mask, Collider::with_mask);
        when(when(collider, self.solid, Collider::solid), self.one_way, Collider::one_way)
    }
}

#[derive(Clone, Deserialize)]
struct HealthParams {
    max: Positive,
    /// This entity's row of an armour table.
    #[serde(default)]
    multipliers: BTreeMap<String, f32>,
}

impl HealthParams {
    fn health(self) -> Health {
        let mut table = ArmorTable::new();
        for (kind, multiplier) in &self.multipliers {
            table = table.with_multiplier("", kind, *multiplier);
        }
        Health::new(self.max.0).with_armor("", &table)
    }
}

#[derive(Clone, Deserialize)]
struct TimerParams {
    signal: String,
    seconds: Positive,
}

#[derive(Clone, Deserialize)]
struct ReactionParams {
    on: String,
    signal: String,
}
