//! Calling components.

use std::any::TypeId;

use super::store::Attached;
use super::{Component, Hooks};
use crate::scene::subscriptions::Scope;
use crate::scene::{Activity, Context, Entity, EntityId, Scene};

pub(in crate::scene) type Turn = fn(&mut dyn Component, &mut dyn Entity, &mut Context) -> Activity;
type SiblingHook = fn(&mut dyn Component, &dyn Component, &mut dyn Entity, &mut Context);

impl Scene {
    pub(in crate::scene) fn part_mut(&mut self, scope: Scope) -> Option<&mut Attached> {
        self.graph.get(scope.entity)?;
        self.components.get_mut(scope.entity.slot(), scope.component)
    }

    pub(in crate::scene) fn is_active(&self, Scope { entity, component }: Scope) -> bool {
        self.graph.is_live(entity)
            && self.components.get(entity.slot(), component).is_some_and(Attached::is_active)
    }

    /// Lends a component and its owner out to a callback.
    pub(in crate::scene) fn call_component<R>(
        &mut self,
        scope: Scope,
        callback: impl FnOnce(&mut dyn Component, &mut dyn Entity, &mut Context) -> R,
    ) -> R {
        self.call_for(scope, |owner, cx| {
            let taken =
                cx.part_mut(scope).and_then(|part| Some((part.component.take()?, part.kind)));
            let (mut component, kind) = taken.expect("a component is lent only with its owner");
            cx.profile_as((kind.name)());
            let result = callback(&mut *component, owner, cx);
            cx.part_mut(scope).expect("parts go only between callbacks").component =
                Some(component);
            result
        })
    }

    /// Gives each component its turn, and returns whether any asks for another.
    #[inline(never)]
    pub(in crate::scene) fn run_components(
        &mut self,
        entity: EntityId,
        hook: Hooks,
        turn: Turn,
    ) -> bool {
        let mut is_awake = false;
        let serials = self.components.serials(entity.slot(), |part| part.hooks.contains(hook));
        if serials.is_empty() {
            self.components.review_hooks(entity.slot());
        }
        for component in serials {
            let scope = Scope { entity, component };
            if self.is_active(scope) {
                // One that has been paused meanwhile gets its turn when it is unpaused.
                is_awake |=
                    self.is_paused(entity) || self.call_component(scope, turn) == Activity::Awake;
            }
        }
        is_awake
    }

    pub(in crate::scene) fn start_component(&mut self, scope: Scope) {
        let may_start = self.graph.is_live(scope.entity) && !self.callbacks.has_ended();
        if let Some(part) = self.part_mut(scope).filter(|part| may_start && !part.is_leaving) {
            part.has_started = true;
            let origin = part.origin;
            self.wake(scope.entity);
            self.as_maker(scope, origin, |scene| scene.call_component(scope, Component::on_attach));
            self.tell_siblings(scope, Component::on_sibling_attached);
        }
    }

    pub(in crate::scene) fn end_component(&mut self, scope: Scope) {
        if self.stop_component(scope) {
            self.tell_siblings(scope, Component::on_sibling_detached);
        }
        if self.graph.get(scope.entity).is_some() {
            self.components
                .of_mut(scope.entity.slot())
                .retain(|part| part.serial != scope.component);
            self.unsubscribe(scope, false);
            self.origins.forget(scope.component);
            self.mark_changed(scope.entity.slot());
            self.wake(scope.entity);
        }
    }

    /// Runs each `on_detach`. The components stay to be read until their owner is dropped.
    pub(in crate::scene) fn stop_components(&mut self, entity: EntityId) {
        for component in self.components.serials(entity.slot(), |_| true).into_iter().rev() {
            self.stop_component(Scope { entity, component });
        }
    }

    /// Returns whether it had started.
    pub(in crate::scene) fn stop_component(&mut self, scope: Scope) -> bool {
        let had_started =
            self.part_mut(scope).is_some_and(|part| std::mem::take(&mut part.has_started));
        if had_started {
            self.call_component(scope, Component::on_detach);
        }
        had_started
    }

    fn tell_siblings(&mut self, about: Scope, hook: SiblingHook) {
        let entity = about.entity;
        for component in
            self.components.serials(entity.slot(), |part| part.serial != about.component)
        {
            let sibling = Scope { entity, component };
            if self.is_active(sibling) {
                self.call_component(sibling, |sibling, owner, cx| {
                    let subject = cx.part_mut(about).and_then(|part| part.component.take());
                    hook(sibling, subject.as_deref().expect("hooks do not nest"), owner, cx);
                    cx.part_mut(about).expect("parts go only between callbacks").component =
                        subject;
                });
            }
        }
    }
}

impl Context<'_> {
    /// The component whose timer or listener is running.
    pub(crate) fn own_component<C: Component>(&mut self) -> Option<&mut C> {
        let scope = self.callbacks.scope();
        self.part_mut(scope)?.component.as_deref_mut()?.downcast_mut()
    }

    /// Spares the running component further calls of a hook that it has not written. `C` can also be
    /// a component that it wraps.
    pub(super) fn forgo<C: ?Sized + 'static>(&mut self, hook: Hooks) {
        let scope = self.callbacks.scope();
        if let Some(part) =
            self.part_mut(scope).filter(|part| part.kind.type_id == TypeId::of::<C>())
        {
            part.hooks.remove(hook);
            self.components.review_hooks(scope.entity.slot());
        }
    }
}
