//! A scene's listeners and timers, and whose each is, so that it ends with them.

use std::collections::BTreeMap;

use super::event::Listeners;
use super::timer::Timers;
use super::{EntityId, ListenerId, Scene, TimerId};

/// An entity, or one of its components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Holder {
    pub entity: EntityId,
    /// A serial, or 0 for the entity itself.
    pub component: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Subscription {
    Listener(ListenerId),
    Timer(TimerId),
}

#[derive(Default)]
pub(super) struct Subscriptions {
    pub listeners: Listeners,
    pub timers: Timers,
    /// And then by the serial of each.
    by_holder: BTreeMap<(Holder, u64), Subscription>,
}

impl Holder {
    #[inline]
    pub const fn entity(entity: EntityId) -> Self {
        Self { entity, component: 0 }
    }

    pub fn is_component(self) -> bool {
        self.component != 0
    }
}

impl Subscriptions {
    pub fn tie(&mut self, holder: Holder, serial: u64, subscription: Subscription) {
        self.by_holder.insert((holder, serial), subscription);
    }

    pub fn untie(&mut self, holder: Holder, serial: u64) {
        self.by_holder.remove(&(holder, serial));
    }

    /// `with_components` adds those of an entity's components.
    pub fn of(&self, first: Holder, with_components: bool) -> Vec<Subscription> {
        let last = if with_components { Holder { component: u64::MAX, ..first } } else { first };
        self.by_holder.range((first, 0)..=(last, u64::MAX)).map(|(_, found)| *found).collect()
    }
}

impl Scene {
    /// Whether it is still there to own listeners and timers.
    pub(super) fn is_holding(&self, holder: Holder) -> bool {
        if holder.is_component() {
            self.is_active(holder)
        } else {
            self.graph.is_live(holder.entity)
        }
    }

    pub(super) fn unsubscribe(&mut self, holder: Holder, with_components: bool) {
        for subscription in self.subscriptions.of(holder, with_components) {
            match subscription {
                Subscription::Listener(listener) => self.unlisten(listener),
                Subscription::Timer(timer) => self.cancel_timer(timer),
            };
        }
    }
}
