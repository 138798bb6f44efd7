//! A scene's listeners, timers and tasks, and whose each is, so that it ends with them.

use std::collections::BTreeMap;

use super::event::Listeners;
use super::origin::Origin;
use super::tasks::Waiting;
use super::timer::Timers;
use super::{EntityId, ListenerId, Scene, TimerId};
use crate::task::TaskId;

/// An entity, or one of its components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Scope {
    pub entity: EntityId,
    /// A serial, or 0 for the entity itself.
    pub component: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Subscription {
    Listener(ListenerId),
    Timer(TimerId),
    Task(TaskId),
}

#[derive(Default)]
pub(super) struct Subscriptions {
    pub listeners: Listeners,
    pub timers: Timers,
    pub tasks: Waiting,
    /// And then by the serial of each. A listener is also under its target, where it has no origin. Nor has a task.
    by_scope: BTreeMap<(Scope, u64), (Subscription, Option<Origin>)>,
}

impl Scope {
    #[inline]
    pub const fn entity(entity: EntityId) -> Self {
        Self { entity, component: 0 }
    }

    pub fn serial(self) -> u64 {
        if self.is_component() { self.component } else { self.entity.serial() }
    }

    pub fn is_component(self) -> bool {
        self.component != 0
    }
}

impl Subscriptions {
    pub fn tie(
        &mut self,
        scope: Scope,
        serial: u64,
        subscription: Subscription,
        origin: Option<Origin>,
    ) {
        self.by_scope.insert((scope, serial), (subscription, origin));
    }

    pub fn untie(&mut self, scope: Scope, serial: u64) {
        self.by_scope.remove(&(scope, serial));
    }

    /// `with_components` adds those of an entity's components.
    pub fn of(&self, first: Scope, with_components: bool) -> Vec<Subscription> {
        self.range(first, with_components).map(|(_, (found, _))| *found).collect()
    }

    fn range(
        &self,
        first: Scope,
        with_components: bool,
    ) -> impl Iterator<Item = (&(Scope, u64), &(Subscription, Option<Origin>))> {
        let last = if with_components { Scope { component: u64::MAX, ..first } } else { first };
        self.by_scope.range((first, 0)..=(last, u64::MAX))
    }
}

impl Scene {
    /// Whether it is still there to own listeners and timers.
    pub(super) fn is_in_scope(&self, scope: Scope) -> bool {
        if scope.is_component() { self.is_active(scope) } else { self.graph.is_live(scope.entity) }
    }

    pub(super) fn unsubscribe(&mut self, scope: Scope, with_components: bool) {
        for subscription in self.subscriptions.of(scope, with_components) {
            self.end_subscription(subscription);
        }
    }

    pub(crate) fn end_subscription(&mut self, subscription: Subscription) {
        match subscription {
            Subscription::Listener(listener) => self.unlisten(listener),
            Subscription::Timer(timer) => self.cancel_timer(timer),
            Subscription::Task(task) => self.end_task(task).is_some(),
        };
    }
}

/// A listener or a timer that the callbacks of an entity or its components have made.
#[cfg(feature = "prefab")]
#[derive(Clone, Copy)]
pub(crate) struct Subscribed {
    /// A serial, or 0 for the entity itself.
    pub component: u64,
    pub origin: Origin,
    pub subscription: Subscription,
}

#[cfg(feature = "prefab")]
impl Subscribed {
    pub fn timer(self) -> Option<TimerId> {
        if let Subscription::Timer(timer) = self.subscription { Some(timer) } else { None }
    }
}

#[cfg(feature = "prefab")]
impl Scene {
    pub(crate) fn subscribed(&self, entity: EntityId) -> impl Iterator<Item = Subscribed> {
        let all = self.subscriptions.range(Scope::entity(entity), true);
        all.filter_map(|((scope, _), &(subscription, origin))| {
            Some(Subscribed { component: scope.component, origin: origin?, subscription })
        })
    }

    /// Ends those of an entity and its components, and leaves what others have listen to it.
    pub(super) fn unsubscribe_own(&mut self, entity: EntityId) {
        for own in Vec::from_iter(self.subscribed(entity)) {
            self.end_subscription(own.subscription);
        }
    }

    /// What messages call it.
    pub(crate) fn name_of_subscription(&self, subscribed: Subscribed) -> String {
        match subscribed.subscription {
            Subscription::Timer(_) => "a closure's timer".into(),
            Subscription::Task(_) => "a task".into(),
            Subscription::Listener(id) => {
                format!("a listener for `{}`", self.subscriptions.listeners.event_name(id))
            }
        }
    }
}
