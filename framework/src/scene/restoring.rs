//! What it takes to read a scene back into data, and to put stored entities into one.

use std::any::{Any, TypeId};
use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::callbacks::Deferred;
use super::entity::Hook;
use super::graph::{Flags, Life};
use super::origin::{Counts, Origin};
use super::subscriptions::Scope;
use super::{Entity, EntityId, Scene};

/// An entity, or its component of a type and variant.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Maker(pub EntityId, pub Option<(TypeId, Box<str>)>);

/// The ids that are kept for what a maker's hook is about to add.
#[derive(Default)]
pub(crate) struct Claims {
    /// How many it added before.
    pub count: u32,
    /// Those that are still there, by ordinal.
    pub open: VecDeque<(u32, TypeId, EntityId)>,
    pub ordinals: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Restoring {
    /// How many restores are under way.
    depth: u32,
    claims: FxHashMap<Maker, Claims>,
    /// Added meanwhile, and not claimed.
    strays: Vec<EntityId>,
    /// The path of each entity's prefab.
    prefabs: FxHashMap<EntityId, Arc<str>>,
}

/// A component, a resource or a service, seen from outside.
#[derive(Clone, Copy)]
pub(crate) struct Listed<'a> {
    /// Only a component has one.
    pub serial: u64,
    pub origin: Origin,
    pub type_id: TypeId,
    pub type_name: &'static str,
    pub variant: &'a str,
    /// `None` while it is lent out.
    pub object: Option<&'a dyn Any>,
}

impl Restoring {
    pub fn forget(&mut self, id: EntityId) {
        if !self.prefabs.is_empty() {
            self.prefabs.remove(&id);
        }
    }
}

impl Scene {
    /// Whether a snapshot is being restored. An `on_attach` can tell from this that its entity is not new, and
    /// needs no fanfare. What it adds only the first time should be [transient](crate::Context::transient). It needs the feature `prefab`.
    pub fn is_restoring(&self) -> bool {
        self.restoring.depth > 0
    }

    /// Has hooks wait for `edit`, which stays part of any callback that is running.
    pub(crate) fn as_callback<R>(&mut self, edit: impl FnOnce(&mut Self) -> R) -> R {
        if self.callbacks.depth() > 0 { edit(self) } else { self.with_context(|cx| edit(cx)) }
    }

    pub(crate) fn begin_restoring(&mut self) {
        self.restoring.depth += 1;
    }

    /// Returns the entities that have been added meanwhile, and have no claim.
    pub(crate) fn end_restoring(&mut self) -> Vec<EntityId> {
        self.restoring.depth -= 1;
        if self.is_restoring() {
            return self.restoring.strays.clone();
        }
        self.restoring.claims.clear();
        std::mem::take(&mut self.restoring.strays)
    }

    pub(crate) fn claims_of(&mut self, maker: Maker) -> &mut Claims {
        self.restoring.claims.entry(maker).or_default()
    }

    /// The id for an entity that is added during a restore.
    pub(super) fn claim(&mut self, entity: &dyn Entity, origin: Origin) -> EntityId {
        self.kept_id(entity.as_any().type_id(), origin).unwrap_or_else(|| {
            let id = self.reserve_id();
            self.restoring.strays.push(id);
            id
        })
    }

    fn kept_id(&mut self, type_id: TypeId, origin: Origin) -> Option<EntityId> {
        let Scope { entity, component } =
            self.origins.maker().filter(|_| !origin.is_transient())?;
        let part = self.components.get(entity.slot(), component);
        let maker = Maker(entity, part.map(|part| (part.kind.type_id, part.variant.clone())));
        let Claims { count, open, ordinals } = self.restoring.claims.get_mut(&maker)?;
        if origin.ordinal() < *count && ordinals.binary_search(&origin.ordinal()).is_err() {
            return None;
        }
        // Usually the first. After an update, the hook may add other things between them.
        let place = open.iter().position(|claim| claim.1 == type_id)?;
        open.remove(place).map(|claim| claim.2)
    }

    /// Has `claimed` stand for a stored entity, in place of `old`.
    pub(crate) fn unclaim(&mut self, old: EntityId, claimed: EntityId) {
        self.restoring
            .strays
            .iter_mut()
            .filter(|stray| **stray == claimed)
            .for_each(|stray| *stray = old);
        self.release_id(old);
    }

    /// An id that finds nothing until it is filled.
    pub(crate) fn reserve_id(&mut self) -> EntityId {
        let id = self.graph.reserve(self.host.next_serial());
        self.view.add_slot(id.slot());
        id
    }

    /// Gives back one that has never been filled, if it has not.
    pub(crate) fn release_id(&mut self, id: EntityId) {
        self.graph.release(id);
    }

    pub(crate) fn is_reserved(&self, id: EntityId) -> bool {
        self.graph.is_reserved(id)
    }

    /// A new one that will never find anything.
    pub(crate) fn dead_id(&mut self) -> EntityId {
        EntityId::nobody(self.host.next_serial())
    }

    /// As `add_boxed`, under a reserved id.
    pub(crate) fn add_as(&mut self, id: EntityId, parent: EntityId, entity: Box<dyn Entity>) {
        if !self.contains(parent) {
            return self.release_id(id);
        }
        let origin = self.origins.next(super::origin::Made::Entity);
        if self.is_restoring() {
            self.restoring.strays.push(id);
        }
        self.put(id, parent, entity, origin);
        self.queue_attach(id);
    }

    /// Fills a reserved id under a live parent. It has no hook until `queue_attach`.
    pub(crate) fn put(
        &mut self,
        id: EntityId,
        parent: EntityId,
        entity: Box<dyn Entity>,
        origin: Origin,
    ) {
        self.graph.fill(id, entity);
        self.join(id, parent, origin);
    }

    pub(crate) fn queue_attach(&mut self, id: EntityId) {
        self.wake(id);
        self.queue(Deferred::Attach(id));
    }

    /// Runs the `on_detach` of an entity that stays, and ends what its own callbacks have subscribed to.
    pub(crate) fn halt(&mut self, id: EntityId) {
        if self.graph.has_flag(id, Flags::ATTACHED) {
            self.graph[id.slot()].flags.remove(Flags::ATTACHED);
            self.stop_components(id);
            self.call(id, |entity, cx| Hook::Detach.run(entity, cx));
        }
        self.unsubscribe_own(id);
        self.origins.forget(id.serial());
    }

    /// Has a component's hooks run as if it were detached and attached again.
    pub(crate) fn restart_component(&mut self, entity: EntityId, component: u64) {
        self.queue(Deferred::RestartComponent(Scope { entity, component }));
    }

    pub(super) fn run_restart(&mut self, scope: Scope) {
        self.stop_component(scope);
        self.unsubscribe(scope, false);
        self.origins.forget(scope.component);
        if let Some(part) = self.part_mut(scope) {
            part.variant = part.component.as_ref().map_or("", |own| own.variant()).into();
        }
        self.start_component(scope);
    }

    pub(crate) fn detach_serial(&mut self, entity: EntityId, component: u64) {
        self.dismiss(Scope { entity, component });
    }

    pub(crate) fn listed_components(&self, id: EntityId) -> impl Iterator<Item = Listed<'_>> {
        self.parts(id).iter().filter(|part| !part.is_leaving).map(|part| Listed {
            serial: part.serial,
            origin: part.origin,
            type_id: part.kind.type_id,
            type_name: (part.kind.name)(),
            variant: &part.variant,
            object: part.component.as_deref().map(|component| component.as_any()),
        })
    }

    /// It wakes the owner, as `component_mut` does.
    pub(crate) fn component_by_serial(
        &mut self,
        entity: EntityId,
        component: u64,
    ) -> Option<&mut dyn Any> {
        self.wake(entity);
        self.mark_changed(entity.slot());
        Some(self.part_mut(Scope { entity, component })?.component.as_deref_mut()?.as_any_mut())
    }

    /// Puts these components in this order, in the places that they have among the others.
    pub(crate) fn order_components(&mut self, entity: EntityId, serials: &[u64]) {
        let parts = self.components.of_mut(entity.slot());
        let mut wanted = serials.iter();
        for place in 0..parts.len() {
            if serials.contains(&parts[place].serial)
                && let Some(serial) = wanted.next()
                && let Some(from) = parts.iter().position(|part| part.serial == *serial)
            {
                parts.swap(place, from);
            }
        }
    }

    /// With the internal ones.
    pub(crate) fn all_children(&self, parent: EntityId) -> impl Iterator<Item = EntityId> {
        self.child_nodes(parent).map(|child| child.id)
    }

    /// Makes these children the last of their parent's, in this order.
    pub(crate) fn order_children(&mut self, parent: EntityId, children: &[EntityId]) {
        for child in children {
            self.graph.tree.unlink(child.slot());
            self.graph.tree.link(child.slot(), parent.slot());
        }
    }

    pub(crate) fn live_ids(&self) -> impl Iterator<Item = EntityId> {
        self.graph.live_slots().map(|slot| self.graph[slot].id)
    }

    pub(crate) fn origin_of(&self, id: EntityId) -> Origin {
        self.origins.of_slot(id.slot())
    }

    pub(crate) fn set_component_origin(
        &mut self,
        entity: EntityId,
        component: u64,
        origin: Origin,
    ) {
        if let Some(part) = self.part_mut(Scope { entity, component }) {
            part.origin = origin;
        }
    }

    /// What the hook of the entity or component with this serial has made.
    pub(crate) fn counts_of(&self, maker: u64) -> Counts {
        self.origins.counts(maker)
    }

    pub(crate) fn prefab_of(&self, id: EntityId) -> Option<&Arc<str>> {
        self.restoring.prefabs.get(&id)
    }

    pub(crate) fn set_prefab(&mut self, id: EntityId, path: Option<&Arc<str>>) {
        match path.filter(|_| self.contains(id)) {
            Some(path) => _ = self.restoring.prefabs.insert(id, Arc::clone(path)),
            None => self.restoring.forget(id),
        }
    }

    /// Whether it is internal, and whether its parent's own callback made it so.
    pub(crate) fn internal_flags(&self, id: EntityId) -> [bool; 2] {
        [Flags::INTERNAL, Flags::MADE_BY_PARENT].map(|flag| self.graph.has_flag(id, flag))
    }

    pub(crate) fn set_internal_flags(
        &mut self,
        id: EntityId,
        [is_internal, is_parents]: [bool; 2],
    ) {
        if let Some(node) = self.graph.live_mut(id) {
            node.flags.set(Flags::INTERNAL, is_internal);
            node.flags.set(Flags::MADE_BY_PARENT, is_parents);
        }
    }

    /// Whether it is itself paused, and whether it itself takes touches.
    pub(crate) fn own_flags(&self, id: EntityId) -> (bool, bool) {
        let has = |flag| self.graph.has_flag(id, flag);
        (has(Flags::PAUSED_ITSELF), !has(Flags::TOUCH_DISABLED_ITSELF))
    }

    /// Has it drawn afresh, also if its render key stays.
    pub(crate) fn redraw(&mut self, id: EntityId) {
        if let Some(node) = self.graph.live_mut(id) {
            self.view.mark_recording_stale(node);
        }
    }

    pub(crate) fn is_live(&self, id: EntityId) -> bool {
        self.graph.get(id).is_some_and(|node| node.life == Life::Live)
    }
}
