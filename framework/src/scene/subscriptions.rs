//! A scene's listeners and timers, and whose each is, so that it ends with them.

use std::collections::BTreeMap;

use super::event::Listeners;
use super::timer::Timers;
use super::{EntityId, ListenerId, Scene, TimerId};

/// An entity, or one of its components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Scope {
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
    by_scope: BTreeMap<(Scope, u64), Subscription>,
}

impl Scope {
    #[inline]
    pub const fn entity(entity: EntityId) -> Self {
        Self { entity, component: 0 }
    }

    pub fn is_component(self) -> bool {
        self.component != 0
    }
}

impl Subscriptions {
    pub fn tie(&mut self, scope: Scope, serial: u64, subscription: Subscription) {
        self.by_scope.insert((scope, serial), subscription);
    }

    pub fn untie(&mut self, scope: Scope, serial: u64) {
        self.by_scope.remove(&(scope, serial));
    }

    /// `with_components` adds those of an entity's components.
    pub fn of(&self, first: Scope, with_components: bool) -> Vec<Subscription> {
        let last = if with_components { Scope { component: u64::MAX, ..first } } else { first };
        self.by_scope.range((first, 0)..=(last, u64::MAX)).map(|(_, found)| *found).collect()
    }
}

impl Scene {
    /// Whether it is still there to own listeners and timers.
    pub(super) fn is_in_scope(&self, scope: Scope) -> bool {
        if scope.is_component() { self.is_active(scope) } else { self.graph.is_live(scope.entity) }
    }

    pub(super) fn unsubscribe(&mut self, scope: Scope, with_components: bool) {
        for subscription in self.subscriptions.of(scope, with_components) {
            match subscription {
                Subscription::Listener(listener) => self.unlisten(listener),
                Subscription::Timer(timer) => self.cancel_timer(timer),
            };
        }
    }
}
