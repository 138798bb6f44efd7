//! Hit points, and the events that take them away.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::scene::{Component, ComponentExt, Context, Entity, EntityId, Propagation, Signal};

/// The event that hurts an entity. [`Health`] hears it at priority 0, so shields listen above that.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let knight = scene.add(Sprite::new());
/// scene.attach(knight, Health::new(100.0));
/// // A shield that stops half of every blow.
/// scene.listen_to(knight, 1, |damage: &mut Damage, _| damage.amount /= 2.0);
///
/// scene.send(knight, Damage::new(40.0).with_kind("fire"));
/// assert_eq!(scene.component::<Health>(knight).unwrap().current(), 80.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Damage {
    /// How many points it takes, before the armour's multiplier. Zero or less does nothing.
    pub amount: f32,
    /// Its type in an [`ArmorTable`], such as `"fire"`. It is empty by default.
    #[cfg_attr(feature = "prefab", serde(default))]
    pub kind: Cow<'static, str>,
    /// Who dealt it.
    pub source: Option<EntityId>,
}

impl Damage {
    /// Damage of no type, from no one.
    pub fn new(amount: f32) -> Self {
        Self { amount, kind: Cow::Borrowed(""), source: None }
    }

    /// Sets the type.
    #[must_use]
    pub fn with_kind(self, kind: impl Into<Cow<'static, str>>) -> Self {
        Self { kind: kind.into(), ..self }
    }

    /// Sets who dealt it.
    #[must_use]
    pub fn with_source(self, source: impl Into<EntityId>) -> Self {
        Self { source: Some(source.into()), ..self }
    }
}

/// The event that takes all of an entity's [`Health`], whatever its armour.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let (lava, knight) = (scene.add(Sprite::new()), scene.add(Sprite::new()));
/// scene.attach(knight, Health::new(100.0));
/// scene.send(knight, Kill::new().with_source(lava));
/// assert!(scene.component::<Health>(knight).unwrap().is_dead());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Kill {
    /// Who sent it.
    pub source: Option<EntityId>,
}

impl Kill {
    /// One from no one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets who sent it.
    #[must_use]
    pub fn with_source(self, source: impl Into<EntityId>) -> Self {
        Self { source: Some(source.into()) }
    }
}

/// The event that an entity gets, once, when its [`Health`] runs out. Nothing removes it unless the
/// game does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Died {
    /// The source of the last blow.
    pub source: Option<EntityId>,
}

/// Multipliers of damage, by type of armour and type of damage. Clones share one table.
///
/// ```
/// # use footlight::{ArmorTable, prelude::*};
/// let table = ArmorTable::new().with_multiplier("fur", "fire", 2.0).with_multiplier("fur", "frost", 0.5);
/// let wolf_health = Health::new(30.0).with_armor("fur", &table);
/// assert_eq!(table.multiplier("fur", "fire"), 2.0);
/// assert_eq!(table.multiplier("fur", "arrow"), 1.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArmorTable(Arc<BTreeMap<String, BTreeMap<String, f32>>>);

impl ArmorTable {
    /// A table in which every multiplier is 1.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets one multiplier.
    #[must_use]
    pub fn with_multiplier(mut self, armor: &str, damage_kind: &str, multiplier: f32) -> Self {
        Arc::make_mut(&mut self.0)
            .entry(armor.into())
            .or_default()
            .insert(damage_kind.into(), multiplier);
        self
    }

    /// The multiplier, which is 1 unless it was set.
    pub fn multiplier(&self, armor: &str, damage_kind: &str) -> f32 {
        self.0.get(armor).and_then(|row| row.get(damage_kind)).map_or(1.0, |multiplier| *multiplier)
    }
}

/// A component with hit points, which hears [`Damage`] and [`Kill`] and sends [`Died`].
///
/// It can be kept in [`Saves`](crate::Saves). For data files, it also sends the [`Signal`] `damage` when it loses points, and `death`.
///
/// ```
/// # use footlight::{ArmorTable, prelude::*};
/// let table = ArmorTable::new().with_multiplier("plate", "arrow", 0.25).with_multiplier("plate", "lightning", 2.0);
/// let mut scene = Scene::new();
/// let knight = scene.add(Sprite::new());
/// scene.attach(knight, Health::new(100.0).with_armor("plate", &table));
/// scene.send(knight, Damage::new(40.0).with_kind("arrow"));
/// assert_eq!(scene.component::<Health>(knight).unwrap().current(), 90.0);
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "StoredHealth", into = "StoredHealth")]
pub struct Health {
    current: f32,
    max: f32,
    armor: Option<(String, ArmorTable)>,
}

/// Of an armour table, only the owner's row is kept.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Health")]
struct StoredHealth {
    current: f32,
    max: f32,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    multipliers: BTreeMap<String, f32>,
}

impl From<Health> for StoredHealth {
    fn from(health: Health) -> Self {
        Self { current: health.current, max: health.max, multipliers: health.multipliers() }
    }
}

impl TryFrom<StoredHealth> for Health {
    type Error = String;

    fn try_from(StoredHealth { current, max, multipliers }: StoredHealth) -> Result<Self, String> {
        let mut health = Self::new(checked_max(max)?).with_current(current);
        health.set_multipliers(multipliers);
        Ok(health)
    }
}

fn checked_max(max: f32) -> Result<f32, String> {
    let is_sound = max > 0.0 && max.is_finite();
    is_sound.then_some(max).ok_or_else(|| format!("health must be above 0, not {max}"))
}

impl Health {
    /// Full health, and no armour.
    ///
    /// # Panics
    /// Unless `max` is a finite number above 0.
    #[track_caller]
    pub fn new(max: f32) -> Self {
        if let Err(cause) = checked_max(max) {
            panic!("{cause}");
        }
        Self { current: max, max, armor: None }
    }

    /// Sets the type of armour, and the table to look it up in.
    #[must_use]
    pub fn with_armor(self, armor: impl Into<String>, table: &ArmorTable) -> Self {
        Self { armor: Some((armor.into(), table.clone())), ..self }
    }

    /// [Sets the points that are left](Self::set_current) while building.
    #[must_use]
    pub fn with_current(mut self, points: f32) -> Self {
        self.set_current(points);
        self
    }

    /// Sets the points that are left, from 0 to the maximum. It sends no event, so at 0 the owner is dead
    /// without having [`Died`].
    pub fn set_current(&mut self, points: f32) {
        self.current = points.min(self.max).max(0.0);
    }

    /// The points that are left.
    pub fn current(&self) -> f32 {
        self.current
    }

    /// The most points that it can have.
    pub fn max(&self) -> f32 {
        self.max
    }

    /// Changes the maximum, and takes away any points above it.
    ///
    /// # Panics
    /// Unless `max` is a finite number above 0.
    #[track_caller]
    pub fn set_max(&mut self, max: f32) {
        self.max = Self::new(max).max;
        self.current = self.current.min(max);
    }

    /// Whether no points are left.
    pub fn is_dead(&self) -> bool {
        self.current == 0.0
    }

    /// Gives points back, up to the maximum. It does nothing for the dead.
    pub fn heal(&mut self, points: f32) {
        if !self.is_dead() && points > 0.0 {
            self.current = (self.current + points).min(self.max);
        }
    }

    /// Gives all points back, also to the dead, who can then die again.
    pub fn revive(&mut self) {
        self.current = self.max;
    }

    fn multipliers(&self) -> BTreeMap<String, f32> {
        self.armor
            .as_ref()
            .and_then(|(armor, table)| table.0.get(armor))
            .cloned()
            .unwrap_or_default()
    }

    fn set_multipliers(&mut self, row: BTreeMap<String, f32>) {
        let table = |row| ArmorTable(Arc::new(BTreeMap::from([(String::new(), row)])));
        self.armor = (!row.is_empty()).then(|| (String::new(), table(row)));
    }

    fn lose(&mut self, points: f32, source: Option<EntityId>, cx: &mut Context) -> Propagation {
        if points > 0.0 && !self.is_dead() {
            self.current = (self.current - points).max(0.0);
            cx.send(cx.me(), Signal::new("damage"));
            if self.is_dead() {
                // Behind any reaction to the signal, since its listeners are likely to remove the entity.
                cx.send_then(cx.me(), Signal::new("death"), move |_, cx| {
                    cx.send(cx.me(), Died { source })
                });
            }
        }
        Propagation::Continue
    }
}

impl Component for Health {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.listen(cx, 0, |health, damage: &mut Damage, _, cx| {
            let multiplier = health
                .armor
                .as_ref()
                .map_or(1.0, |(armor, table)| table.multiplier(armor, &damage.kind));
            health.lose(damage.amount.max(0.0) * multiplier, damage.source, cx)
        });
        self.listen(cx, 0, |health, kill: &mut Kill, _, cx| {
            health.lose(health.current, kill.source, cx)
        });
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Health {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|arguments| checked_max(arguments.take("max")?).map(Self::new)), |health| {
                /// The most points that it can have.
                param[positive()] max: f32 => health.max, checked_max(max).map(|max| health.set_max(max));
                /// What each type of damage is multiplied by.
                param multipliers: BTreeMap<String, f32> = BTreeMap::new() => health.multipliers(), health.set_multipliers(multipliers);
                /// The points that are left.
                state current: f32 => health.current, health.set_current(current);
            })
            .component()
        }
    }
}
