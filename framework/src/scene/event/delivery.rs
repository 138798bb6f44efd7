//! Taking one event to all its listeners.

use std::any::{Any, TypeId, type_name};
use std::cmp::Reverse;

use smallvec::SmallVec;

use super::listeners::Rank;
use super::{Collision, ListenerId, Outcome, Signal};
use crate::scene::callbacks::Change;
use crate::scene::component::Hooks;
use crate::scene::entity::short_name;
use crate::scene::subscriptions::Holder;
use crate::scene::{Collidable, Context, EntityExt, EntityId, Propagation, Scene};

/// An event that waits its turn.
pub(in crate::scene) trait Letter {
    fn deliver(self: Box<Self>, scene: &mut Scene);
    /// For a message.
    fn name(&self) -> String;
}

struct Typed<E, F> {
    target: Option<EntityId>,
    event: E,
    then: F,
}

impl<E: 'static, F: FnOnce(Outcome<E>, &mut Scene)> Letter for Typed<E, F> {
    fn deliver(self: Box<Self>, scene: &mut Scene) {
        let Self { target, mut event, then } = *self;
        let was_stopped = scene.tell_all(&scene.audience(TypeId::of::<E>(), target), &mut event);
        then(Outcome { event, was_stopped }, scene);
    }

    fn name(&self) -> String {
        match Signal::name_of(&self.event) {
            Some(name) => format!("the signal {name:?}"),
            None => format!("`{}`", short_name(type_name::<E>())),
        }
    }
}

impl Change {
    /// With no target it is a broadcast.
    pub(in crate::scene) fn event<E: 'static>(target: Option<EntityId>, event: E) -> Self {
        Self::Event(Box::new(Typed { target, event, then: |_: Outcome<E>, _: &mut Scene| {} }))
    }

    pub(super) fn event_then<E: 'static>(
        target: Option<EntityId>,
        event: E,
        sender: &Context,
        then: impl FnOnce(Outcome<E>, &mut Context) + 'static,
    ) -> Self {
        let (holder, me) = (sender.callbacks.holder(), sender.me());
        let then = move |outcome: Outcome<E>, scene: &mut Scene| {
            scene.call_as(holder, me, |cx| then(outcome, cx))
        };
        Self::Event(Box::new(Typed { target, event, then }))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Hearer {
    Listener(ListenerId),
    CollisionHook(Holder),
}

/// It is fixed when the event sets out, so a listener that is added on the way does not hear it.
pub(super) type Audience = SmallVec<[(Rank, Hearer); 4]>;

impl Scene {
    pub(super) fn audience(&self, event: TypeId, target: Option<EntityId>) -> Audience {
        let mut audience = Audience::from_iter(self.hearers(event, target));
        audience.sort_unstable_by_key(|(rank, _)| *rank);
        audience
    }

    /// In no set order.
    #[inline]
    pub(super) fn hearers(
        &self,
        event: TypeId,
        target: Option<EntityId>,
    ) -> impl Iterator<Item = (Rank, Hearer)> {
        let listeners = self.subscriptions.listeners.of(event, target);
        let collider =
            target.filter(|&it| event == TypeId::of::<Collision>() && self.graph.is_live(it));
        let hooks = collider.into_iter().flat_map(|entity| {
            let parts = self.components.of(entity.slot()).iter();
            let parts = parts.filter(|part| part.hooks.contains(Hooks::COLLISION));
            let own = self.graph.type_at(entity.slot()).is::<dyn Collidable>().then_some(0);
            own.into_iter().chain(parts.map(|part| part.serial)).map(move |component| {
                ((Reverse(0), component), Hearer::CollisionHook(Holder { entity, component }))
            })
        });
        listeners.map(|it| (it.rank(), Hearer::Listener(it.id))).chain(hooks)
    }

    /// Returns whether a listener stopped the event.
    pub(super) fn tell_all(&mut self, audience: &Audience, event: &mut dyn Any) -> bool {
        audience.iter().any(|(_, hearer)| match *hearer {
            Hearer::Listener(id) => self.tell_listener(id, event) == Some(Propagation::Stop),
            Hearer::CollisionHook(holder) => {
                if let Some(collision) = event.downcast_ref().filter(|_| self.is_holding(holder)) {
                    self.call_collision_hook(holder, collision);
                }
                false
            }
        })
    }

    fn call_collision_hook(&mut self, holder: Holder, collision: &Collision) {
        self.wake(holder.entity);
        if holder.is_component() {
            self.call_component(holder, |part, owner, cx| part.on_collision(collision, owner, cx));
        } else {
            self.call(holder.entity, |entity, cx| {
                entity.expect::<dyn Collidable>().on_collision(collision, cx)
            });
        }
    }

    fn tell_listener(&mut self, id: ListenerId, event: &mut dyn Any) -> Option<Propagation> {
        let holder = self.subscriptions.listeners.get_mut(id)?.holder;
        if !self.graph.is_live(id.target) || !self.is_holding(holder) {
            return None;
        }
        let mut callback = self.subscriptions.listeners.get_mut(id)?.callback.take()?;
        let propagation = self.call_as(holder, id.target, |cx| callback(event, cx));
        if let Some(listener) = self.subscriptions.listeners.get_mut(id) {
            listener.callback = Some(callback);
        }
        Some(propagation)
    }

    /// Whether it, its owner or the entity that it listens to is in the middle of a callback.
    pub(super) fn is_busy(&mut self, hearer: Hearer) -> bool {
        let (entities, is_running) = match hearer {
            Hearer::Listener(id) => {
                let Some(listener) = self.subscriptions.listeners.get_mut(id) else { return false };
                let lacks_screen = listener.needs_screen && self.screen.is_none();
                ([id.target, listener.holder.entity], listener.callback.is_none() || lacks_screen)
            }
            Hearer::CollisionHook(holder) => ([holder.entity; 2], false),
        };
        let is_lent = |id: &EntityId| self.graph[id.slot()].entity.is_none();
        entities.iter().all(|&id| self.graph.is_live(id))
            && (is_running || entities.iter().any(is_lent))
    }
}
