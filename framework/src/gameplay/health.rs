//! Hit points, and the events that take them away.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::scene::{Component, ComponentExt, Context, Entity, EntityId, Propagation, Signal};

/// The event that hurts an entity. [`Health`] hears it at priority 0, so shields listen above that.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Damage {
    /// How many points it takes, before the armour's multiplier. Zero or less does nothing.
    pub amount: f32,
    /// Its type in an [`ArmorTable`], such as `"fire"`. It is empty by default.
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
#[non_exhaustive]
pub struct Died {
    /// The source of the last blow.
    pub source: Option<EntityId>,
}

/// Multipliers of damage, by type of armour and type of damage. Clones share one table.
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
/// For data files, it also sends the [`Signal`] `damage` when it loses points, and `death`.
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
#[derive(Clone, Debug)]
pub struct Health {
    current: f32,
    max: f32,
    armor: Option<(String, ArmorTable)>,
}

impl Health {
    /// Full health, and no armour.
    ///
    /// # Panics
    /// Unless `max` is a finite number above 0.
    #[track_caller]
    pub fn new(max: f32) -> Self {
        assert!(max > 0.0 && max.is_finite(), "health must be above 0, not {max}");
        Self { current: max, max, armor: None }
    }

    /// Sets the type of armour, and the table to look it up in.
    #[must_use]
    pub fn with_armor(self, armor: impl Into<String>, table: &ArmorTable) -> Self {
        Self { armor: Some((armor.into(), table.clone())), ..self }
    }

    /// Sets the points that are left, up to the maximum, as when a game is loaded.
    #[must_use]
    pub fn with_current(self, points: f32) -> Self {
        Self { current: points.min(self.max).max(0.0), ..self }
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
