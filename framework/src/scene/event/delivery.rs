//! Taking one event to all its listeners.

use std::any::{Any, TypeId, type_name};
use std::cmp::Reverse;

use smallvec::SmallVec;

use super::listeners::Rank;
use super::{Collision, ListenerId, Outcome, Signal};
use crate::scene::callbacks::Deferred;
use crate::scene::component::Hooks;
use crate::scene::entity::short_name;
use crate::scene::subscriptions::Scope;
use crate::scene::{Collidable, Context, EntityExt, EntityId, Propagation, Scene};

/// An event that waits its turn.
pub(in crate::scene) trait QueuedEvent {
    fn deliver(self: Box<Self>, scene: &mut Scene);
    /// For a message.
    fn name(&self) -> String;
}

struct TypedEvent<E, F> {
    target: Option<EntityId>,
    event: E,
    then: F,
}

impl<E: 'static, F: FnOnce(Outcome<E>, &mut Scene)> QueuedEvent for TypedEvent<E, F> {
    fn deliver(self: Box<Self>, scene: &mut Scene) {
        let Self { target, mut event, then } = *self;
        let was_stopped =
            scene.deliver_to_all(&scene.ranked_receivers(TypeId::of::<E>(), target), &mut event);
        then(Outcome { event, was_stopped }, scene);
    }

    fn name(&self) -> String {
        match Signal::name_of(&self.event) {
            Some(name) => format!("the signal {name:?}"),
            None => format!("`{}`", short_name(type_name::<E>())),
        }
    }
}

impl Deferred {
    /// With no target it is a broadcast.
    pub(in crate::scene) fn event<E: 'static>(target: Option<EntityId>, event: E) -> Self {
        Self::Event(Box::new(TypedEvent { target, event, then: |_: Outcome<E>, _: &mut Scene| {} }))
    }

    pub(super) fn event_then<E: 'static>(
        target: Option<EntityId>,
        event: E,
        sender: &Context,
        then: impl FnOnce(Outcome<E>, &mut Context) + 'static,
    ) -> Self {
        let (scope, me) = (sender.callbacks.scope(), sender.me());
        let then = move |outcome: Outcome<E>, scene: &mut Scene| {
            scene.call_as(scope, me, |cx| then(outcome, cx))
        };
        Self::Event(Box::new(TypedEvent { target, event, then }))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Receiver {
    Listener(ListenerId),
    CollisionHook(Scope),
}

/// It is fixed when the event sets out, so a listener that is added on the way does not hear it.
pub(super) type Receivers = SmallVec<[(Rank, Receiver); 4]>;

impl Scene {
    pub(super) fn ranked_receivers(&self, event: TypeId, target: Option<EntityId>) -> Receivers {
        let mut ranked = Receivers::new();
        for listeners in self.subscriptions.listeners.lists(event, target) {
            listeners.iter().for_each(|one| ranked.push((one.rank(), Receiver::Listener(one.id))));
        }
        if let Some(entity) = target.filter(|_| event == TypeId::of::<Collision>()) {
            self.for_each_collision_hook(entity, |component| {
                ranked.push((
                    (Reverse(0), component),
                    Receiver::CollisionHook(Scope { entity, component }),
                ));
            });
        }
        ranked.sort_unstable_by_key(|(rank, _)| *rank);
        ranked
    }

    /// Gives each one's component, which is 0 for the entity's own.
    #[inline]
    pub(super) fn for_each_collision_hook(&self, entity: EntityId, mut visit: impl FnMut(u64)) {
        if !self.graph.is_live(entity) {
            return;
        }
        if self.graph.type_at(entity.slot()).is::<dyn Collidable>() {
            visit(0);
        }
        if self.components.may_have(entity.slot(), Hooks::COLLISION) {
            let parts = self.components.of(entity.slot()).iter();
            parts
                .filter(|part| part.hooks.contains(Hooks::COLLISION))
                .for_each(|part| visit(part.serial));
        }
    }

    /// Returns whether a listener stopped the event.
    pub(super) fn deliver_to_all(&mut self, ranked: &Receivers, event: &mut dyn Any) -> bool {
        ranked.iter().any(|(_, receiver)| match *receiver {
            Receiver::Listener(id) => self.call_listener(id, event) == Some(Propagation::Stop),
            Receiver::CollisionHook(scope) => {
                if let Some(collision) = event.downcast_ref().filter(|_| self.is_in_scope(scope)) {
                    self.call_collision_hook(scope, collision);
                }
                false
            }
        })
    }

    fn call_collision_hook(&mut self, scope: Scope, collision: &Collision) {
        self.wake(scope.entity);
        if scope.is_component() {
            self.call_component(scope, |part, owner, cx| part.on_collision(collision, owner, cx));
        } else {
            self.call(scope.entity, |entity, cx| {
                entity.expect::<dyn Collidable>().on_collision(collision, cx)
            });
        }
    }

    fn call_listener(&mut self, id: ListenerId, event: &mut dyn Any) -> Option<Propagation> {
        let scope = self.subscriptions.listeners.get_mut(id)?.scope;
        if !self.graph.is_live(id.target) || !self.is_in_scope(scope) {
            return None;
        }
        let mut callback = self.subscriptions.listeners.get_mut(id)?.callback.take()?;
        let propagation = self.call_as(scope, id.target, |cx| callback(event, cx));
        if let Some(listener) = self.subscriptions.listeners.get_mut(id) {
            listener.callback = Some(callback);
        }
        Some(propagation)
    }

    /// Whether it, its owner or the entity that it listens to is in the middle of a callback.
    pub(super) fn is_busy(&mut self, receiver: Receiver) -> bool {
        let (entities, is_running) = match receiver {
            Receiver::Listener(id) => {
                let Some(listener) = self.subscriptions.listeners.get_mut(id) else { return false };
                let lacks_screen = listener.needs_screen && self.screen.is_none();
                ([id.target, listener.scope.entity], listener.callback.is_none() || lacks_screen)
            }
            Receiver::CollisionHook(scope) => ([scope.entity; 2], false),
        };
        let is_lent = |id: &EntityId| self.graph[id.slot()].entity.is_none();
        entities.iter().all(|&id| self.graph.is_live(id))
            && (is_running || entities.iter().any(is_lent))
    }
}
