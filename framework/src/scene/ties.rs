//! Who each listener and timer belongs to, so that it ends with them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{EntityId, ListenerId, Scene, TimerId};

/// An entity, or one of its components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Holder {
    pub entity: EntityId,
    /// A serial, or 0 for the entity itself.
    pub component: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Tie {
    Listener(ListenerId),
    Timer(TimerId),
}

/// By holder, and then by the serial of what is held.
#[derive(Default)]
pub(super) struct Ties(BTreeMap<(Holder, u64), Tie>);

impl Holder {
    #[inline]
    pub const fn entity(entity: EntityId) -> Self {
        Self { entity, component: 0 }
    }

    pub fn is_component(self) -> bool {
        self.component != 0
    }
}

impl Ties {
    pub fn add(&mut self, holder: Holder, serial: u64, tie: Tie) {
        self.0.insert((holder, serial), tie);
    }

    pub fn remove(&mut self, holder: Holder, serial: u64) {
        self.0.remove(&(holder, serial));
    }

    /// An entity's include those of its components.
    pub fn of(&self, holder: Holder) -> Vec<Tie> {
        self.0.range(Self::keys(holder)).map(|(_, tie)| *tie).collect()
    }

    fn keys(first: Holder) -> RangeInclusive<(Holder, u64)> {
        let last =
            if first.is_component() { first } else { Holder { component: u64::MAX, ..first } };
        (first, 0)..=(last, u64::MAX)
    }
}

impl Scene {
    pub(super) fn cut_ties(&mut self, holder: Holder) {
        self.cut(self.ties.of(holder));
    }

    /// Leaves those of its components.
    #[cfg(feature = "prefab")]
    pub(super) fn cut_own_ties(&mut self, entity: EntityId) {
        let holder = Holder::entity(entity);
        self.cut(
            self.ties.0.range((holder, 0)..=(holder, u64::MAX)).map(|(_, tie)| *tie).collect(),
        );
    }

    fn cut(&mut self, ties: Vec<Tie>) {
        for tie in ties {
            match tie {
                Tie::Listener(listener) => self.unlisten(listener),
                Tie::Timer(timer) => self.cancel_timer(timer),
            };
        }
    }
}
