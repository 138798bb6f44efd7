//! Attaching, finding and detaching components.

use std::fmt;

use super::Component;
use super::store::Attached;
use crate::scene::callbacks::Deferred;
use crate::scene::graph::Flags;
use crate::scene::origin::Made;
use crate::scene::subscriptions::Scope;
use crate::scene::{Context, EntityId, Scene};

/// Why [`Scene::try_attach`] dropped a component.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AttachError {
    /// The entity has been removed.
    Stale,
    /// The entity has a component of this type already, whose name this is.
    Duplicate(String),
    /// The entity is one of the scene's roots.
    Root,
}

impl fmt::Display for AttachError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stale => f.write_str("the entity has been removed"),
            Self::Duplicate(name) => write!(f, "the entity has a `{name}` already"),
            Self::Root => f.write_str("a scene's roots take no components; use a drone"),
        }
    }
}

impl std::error::Error for AttachError {}

/// # Components
/// A type parameter here is a component's type, or `dyn Trait` for one that it
/// [lists](Component::custom_behaviors). Components can be reached while their owner is lent out.
impl Scene {
    /// Attaches a component. A second one of a type is dropped with a warning in the log, so use
    /// [`try_attach`](Self::try_attach) where that is to be expected.
    pub fn attach(&mut self, entity: impl Into<EntityId>, component: impl Component) {
        let id = entity.into();
        match self.try_attach(id, component) {
            Ok(()) | Err(AttachError::Stale) => {}
            #[cfg(feature = "prefab")]
            Err(AttachError::Duplicate(_)) if self.is_restoring() => {}
            Err(error) => log::warn!("a component was not attached to {id:?}: {error}"),
        }
    }

    /// Attaches a component.
    ///
    /// # Errors
    /// If the entity has one of this type and [variant](Component::variant), is a root or is gone.
    pub fn try_attach(
        &mut self,
        entity: impl Into<EntityId>,
        component: impl Component,
    ) -> Result<(), AttachError> {
        let id = entity.into();
        if !self.graph.is_live(id) {
            return Err(AttachError::Stale);
        }
        if Self::ROOT_IDS.contains(&id) {
            return Err(AttachError::Root);
        }
        let origin = self.origins.next(Made::Component);
        let new = Attached::new(self.host.next_serial(), origin, component);
        let parts = self.components.of_mut(id.slot());
        let is_same =
            |old: &Attached| old.kind.type_id == new.kind.type_id && old.variant == new.variant;
        if parts.iter().any(|old| !old.is_leaving && is_same(old)) {
            return Err(AttachError::Duplicate(new.type_name()));
        }
        let scope = Scope { entity: id, component: new.serial };
        parts.push(new);
        self.graph[id.slot()].flags.insert(Flags::HAS_COMPONENTS | Flags::HAS_FIXED_UPDATE);
        self.queue(Deferred::StartComponent(scope));
        Ok(())
    }

    /// Detaches each `T` that the entity has, and returns whether there was one.
    pub fn detach<T: ?Sized + 'static>(&mut self, entity: impl Into<EntityId>) -> bool {
        self.detach_where(entity.into(), |part| part.caster::<T>().is_some())
    }

    /// Like [`detach`](Self::detach), for one [variant](Component::variant), such as the
    /// `Delay<Signal>` of one name.
    pub fn detach_variant<T: ?Sized + 'static>(
        &mut self,
        entity: impl Into<EntityId>,
        variant: &str,
    ) -> bool {
        self.detach_where(entity.into(), |part| {
            part.caster::<T>().is_some() && *part.variant == *variant
        })
    }

    fn detach_where(&mut self, entity: EntityId, choose: impl Fn(&Attached) -> bool) -> bool {
        let found = self.parts(entity).iter().filter(|part| choose(part));
        let found: Vec<_> = found.map(|part| Scope { entity, component: part.serial }).collect();
        self.with_context(|cx| found.iter().for_each(|scope| cx.dismiss(*scope)));
        !found.is_empty()
    }

    /// Detaches each `Old`, if there is any, and attaches `new`.
    pub fn swap_component<Old: ?Sized + 'static>(
        &mut self,
        entity: impl Into<EntityId>,
        new: impl Component,
    ) {
        let entity = entity.into();
        self.with_context(|cx| {
            cx.detach::<Old>(entity);
            cx.attach(entity, new);
        });
    }

    /// Whether the entity has a `T`.
    pub fn has_component<T: ?Sized + 'static>(&self, entity: impl Into<EntityId>) -> bool {
        self.part::<T>(entity.into()).is_some()
    }

    /// The entity's first `T`.
    ///
    /// # Panics
    /// If that is lent out: it is the callback's `self` or `sibling`.
    #[track_caller]
    pub fn component<T: ?Sized + 'static>(&self, entity: impl Into<EntityId>) -> Option<&T> {
        let part = self.part::<T>(entity.into())?;
        let Some(component) = part.component.as_deref() else {
            panic!(
                "the component `{}` is lent out to this callback; use `self`, or the hook's `sibling`",
                part.type_name()
            )
        };
        (part.caster()?.get)(component)
    }

    /// Like [`component`](Self::component), to change. It wakes the owner.
    ///
    /// # Panics
    /// If that is lent out.
    #[track_caller]
    pub fn component_mut<T: ?Sized + 'static>(
        &mut self,
        entity: impl Into<EntityId>,
    ) -> Option<&mut T> {
        let id = entity.into();
        self.component::<T>(id)?;
        self.wake(id);
        self.mark_changed(id.slot());
        let mut parts = self.components.of_mut(id.slot()).iter_mut();
        parts.find_map(|part| (part.caster()?.get_mut)(part.component.as_deref_mut()?))
    }

    /// Every entity that has a `T`, in the order of [`all`](Self::all). It looks at every entity.
    pub fn all_with<T: ?Sized + 'static>(&self) -> impl Iterator<Item = EntityId> {
        let ids = self.graph.live_slots().map(|slot| self.graph[slot].id);
        ids.filter(|&id| self.has_component::<T>(id))
    }

    pub(in crate::scene) fn parts(&self, id: EntityId) -> &[Attached] {
        if self.contains(id) { self.components.of(id.slot()) } else { &[] }
    }

    fn part<T: ?Sized + 'static>(&self, id: EntityId) -> Option<&Attached> {
        self.parts(id).iter().find(|part| part.caster::<T>().is_some())
    }

    pub(in crate::scene) fn dismiss(&mut self, scope: Scope) {
        if let Some(part) = self.part_mut(scope).filter(|part| !part.is_leaving) {
            part.is_leaving = true;
            self.unsubscribe(scope, false);
            self.queue(Deferred::EndComponent(scope));
        }
    }
}

impl Context<'_> {
    /// Detaches the component whose hook, listener or timer this is.
    ///
    /// # Panics
    /// If it is not a component's.
    #[track_caller]
    pub fn detach_self(&mut self) {
        let scope = self.callbacks.scope();
        assert!(scope.is_component(), "`detach_self` is for a component's own callbacks");
        self.dismiss(scope);
    }
}
