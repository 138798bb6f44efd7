//! The table of who listens for what.

use std::any::{Any, TypeId};
use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::scene::origin::Made;
use crate::scene::subscriptions::{Scope, Subscription};
use crate::scene::{Context, EntityId, Propagation, Scene};

/// Names a listener, for [`Scene::unlisten`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListenerId {
    pub(super) serial: u64,
    pub(super) target: EntityId,
    pub(super) event: TypeId,
}

/// It is called with nothing lent, and borrows what it needs.
pub(super) type Callback = Box<dyn FnMut(&mut dyn Any, &mut Context) -> Propagation>;

pub(super) struct Listener {
    pub id: ListenerId,
    pub priority: i32,
    #[cfg(feature = "prefab")]
    event_name: fn() -> &'static str,
    pub scope: Scope,
    /// Whether it is handed the screen, and so is busy while that is.
    pub needs_screen: bool,
    /// `None` while it runs.
    pub callback: Option<Callback>,
}

/// By the event's type, then by target. Neither order is ever seen: listeners are sorted by `rank`.
#[derive(Default)]
pub(in crate::scene) struct Listeners(FxHashMap<TypeId, FxHashMap<EntityId, Vec<Listener>>>);

/// The lowest is heard first.
pub(super) type Rank = (Reverse<i32>, u64);

impl Listener {
    pub fn rank(&self) -> Rank {
        (Reverse(self.priority), self.id.serial)
    }
}

impl Listeners {
    /// With no target, those of every entity.
    #[inline]
    pub(super) fn lists(
        &self,
        event: TypeId,
        target: Option<EntityId>,
    ) -> impl Iterator<Item = &Vec<Listener>> {
        let by_target = self.0.get(&event);
        let mut one = by_target.zip(target).and_then(|(all, target)| all.get(&target));
        let mut all = by_target.filter(|_| target.is_none()).map(FxHashMap::values);
        std::iter::from_fn(move || one.take().or_else(|| all.as_mut()?.next()))
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: ListenerId) -> Option<&mut Listener> {
        let list = self.0.get_mut(&id.event)?.get_mut(&id.target)?;
        let position = list.binary_search_by_key(&id.serial, |known| known.id.serial).ok()?;
        list.get_mut(position)
    }

    #[cfg(feature = "prefab")]
    pub(in crate::scene) fn event_name(&self, id: ListenerId) -> String {
        let listener = self.lists(id.event, Some(id.target)).flatten().next();
        listener
            .map(|listener| crate::scene::short_name((listener.event_name)()))
            .unwrap_or_default()
    }

    fn remove(&mut self, id: ListenerId) -> Option<Listener> {
        let by_target = self.0.get_mut(&id.event)?;
        let list = by_target.get_mut(&id.target)?;
        let removed =
            list.remove(list.binary_search_by_key(&id.serial, |known| known.id.serial).ok()?);
        if list.is_empty() {
            by_target.remove(&id.target);
        }
        Some(removed)
    }
}

impl Scene {
    /// Ends a listener, even in the middle of an event. Returns false if it had ended already.
    pub fn unlisten(&mut self, listener: ListenerId) -> bool {
        let Some(Listener { scope, .. }) = self.subscriptions.listeners.remove(listener) else {
            return false;
        };
        self.subscriptions.untie(scope, listener.serial);
        self.subscriptions.untie(Scope::entity(listener.target), listener.serial);
        true
    }

    /// It ends with its target, or with whoever's callback this is.
    pub(super) fn add_listener<E: 'static>(
        &mut self,
        target: EntityId,
        priority: i32,
        mut callback: impl FnMut(&mut E, &mut Context) -> Propagation + 'static,
    ) -> ListenerId {
        let id = ListenerId { serial: self.host.next_serial(), target, event: TypeId::of::<E>() };
        let scope = self.callbacks.scope();
        if self.graph.is_live(target) && self.is_in_scope(scope) {
            let callback: Callback = Box::new(move |event, cx| {
                callback(event.downcast_mut().expect("it is filed by type"), cx)
            });
            let list = self
                .subscriptions
                .listeners
                .0
                .entry(id.event)
                .or_default()
                .entry(target)
                .or_default();
            list.push(Listener {
                id,
                priority,
                scope,
                needs_screen: false,
                #[cfg(feature = "prefab")]
                event_name: std::any::type_name::<E>,
                callback: Some(callback),
            });
            self.note_change(target.slot());
            let origin = Some(self.origins.next_in(scope, Made::Listener));
            self.subscriptions.tie(scope, id.serial, Subscription::Listener(id), origin);
            if scope.entity != target {
                self.subscriptions.tie(
                    Scope::entity(target),
                    id.serial,
                    Subscription::Listener(id),
                    None,
                );
            }
        }
        id
    }
}
