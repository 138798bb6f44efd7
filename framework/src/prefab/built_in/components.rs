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
        .with_component("Delay", |it: Timed| Delay::new(Signal::new(it.signal), it.seconds.0))
        .with_component("Repeater", |it: Timed| Repeater::new(Signal::new(it.signal), it.seconds.0))
        .with_component("Reaction", |it: Answer| {
            Reaction::to_signal(Signal::new(it.on), Signal::new(it.signal))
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
        let table = self
            .multipliers
            .iter()
            .fold(ArmorTable::new(), |table, (kind, by)| table.with_multiplier("", kind, *by));
        Health::new(self.max.0).with_armor("", &table)
    }
}

#[derive(Clone, Deserialize)]
struct Timed {
    signal: String,
    seconds: Positive,
}

#[derive(Clone, Deserialize)]
struct Answer {
    on: String,
    signal: String,
}
