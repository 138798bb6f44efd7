//! Changing the tree.

use std::fmt;

use super::{Flags, Life, Node};
use crate::scene::callbacks::Deferred;
use crate::scene::origin::{Made, Origin};
use crate::scene::subscriptions::Scope;
use crate::scene::view::ViewFlags;
use crate::scene::{Entity, EntityId, Handle, Scene};

/// Why [`Scene::reparent`] left the tree as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReparentError {
    /// The entity or the new parent has been removed.
    Stale,
    /// The new parent is the entity itself or lies below it.
    Cycle,
    /// The entity is one of the scene's roots.
    Root,
}

impl fmt::Display for ReparentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stale => "the entity or its new parent has been removed",
            Self::Cycle => "an entity cannot be put under itself or its own descendant",
            Self::Root => "a scene's roots cannot be moved",
        })
    }
}

impl std::error::Error for ReparentError {}

/// # Editing
/// Setters do nothing to an entity that has been removed.
impl Scene {
    /// Adds an entity to the world.
    ///
    /// # Panics
    /// If the scene holds 16,777,216 entities already.
    pub fn add<T: Entity>(&mut self, entity: T) -> Handle<T> {
        self.add_to(self.root(), entity)
    }

    /// Adds an entity as the last child of `parent`, which can be the [`hud`](Self::hud).
    ///
    /// The child of a removed parent shares its fate, and gets no hooks.
    ///
    /// # Panics
    /// If the scene holds 16,777,216 entities already.
    #[doc(alias("add_child", "addActor", "addView"))]
    pub fn add_to<T: Entity>(&mut self, parent: impl Into<EntityId>, entity: T) -> Handle<T> {
        self.add_boxed(parent, Box::new(entity)).cast()
    }

    /// Like [`add_to`](Self::add_to), for a helper that is not among the parent's contents, as a drone is not.
    /// It ends with the parent, but [`children`](Self::children) and [`clear_children`](Self::clear_children) leave it out.
    ///
    /// # Panics
    /// If the scene holds 16,777,216 entities already.
    pub fn add_internal<T: Entity>(&mut self, parent: impl Into<EntityId>, entity: T) -> Handle<T> {
        let parent = parent.into();
        let mut flags = Flags::INTERNAL;
        flags.set(Flags::MADE_BY_PARENT, self.callbacks.scope() == Scope::entity(parent));
        self.with_context(|cx| {
            let added = cx.add_to(parent, entity);
            if let Some(node) = cx.graph.live_mut(added.id()) {
                node.flags.insert(flags);
            }
            added
        })
    }

    /// Like [`add_to`](Self::add_to), for an entity whose type is not known, as from a factory.
    ///
    /// # Panics
    /// If the scene holds 16,777,216 entities already.
    pub fn add_boxed(&mut self, parent: impl Into<EntityId>, entity: Box<dyn Entity>) -> EntityId {
        let (parent, origin) = (parent.into(), self.origins.next(Made::Entity));
        if !self.contains(parent) {
            return EntityId::nobody(self.host.next_serial());
        }
        #[cfg(feature = "prefab")]
        if self.is_restoring() {
            let id = self.claim(&*entity, origin);
            self.put(id, parent, entity, origin);
            self.queue_attach(id);
            return id;
        }
        let id = EntityId::new(self.host.next_serial(), self.graph.next_slot());
        self.graph.insert(id, entity);
        self.view.add_slot(id.slot());
        self.join(id, parent, origin);
        self.queue(Deferred::Attach(id));
        id
    }

    /// Links a new node.
    #[inline]
    pub(in crate::scene) fn join(&mut self, id: EntityId, parent: EntityId, origin: Origin) {
        let Node { life, flags, .. } = self.graph[parent.slot()];
        let node = &mut self.graph[id.slot()];
        (node.life, node.flags) = (life, node.flags | (flags & Flags::TIME_SCALED));
        self.graph.tree.link(id.slot(), parent.slot());
        self.origins.set(id.slot(), origin);
        self.pass_flags_down(id.slot());
        self.mark_changed(id.slot());
        self.wake(id);
    }

    /// Removes an entity and all below it. Returns false if it was gone already, or is a root.
    #[doc(alias("queue_free", "destroy", "removeFromParent"))]
    pub fn remove(&mut self, entity: impl Into<EntityId>) -> bool {
        let id = entity.into();
        if !self.graph.is_live(id) || Self::ROOT_IDS.contains(&id) {
            return false;
        }
        if let Some(is_first) = self.callbacks.hold_removal(id, &self.graph) {
            return is_first;
        }
        for slot in self.graph.tree.subtree(id.slot()) {
            // A descendant may be detaching already, if one of its hooks is the caller.
            if self.graph[slot].life == Life::Live {
                self.graph.nodes[slot].life = Life::Leaving;
            }
        }
        self.queue(Deferred::Detach(id));
        true
    }

    /// Removes the [`children`](Self::children) of `parent`, which can be a root. Its drones stay.
    pub fn clear_children(&mut self, parent: impl Into<EntityId>) {
        let children: Vec<_> = self.children(parent).collect();
        self.with_context(|cx| {
            for child in children {
                cx.remove(child);
            }
        });
    }

    /// Makes an entity, with all below it, the last child of `parent`. It keeps its local
    /// transform, and no hook runs.
    ///
    /// # Errors
    /// If either has been removed, the entity is a root, or the move would make a cycle.
    pub fn reparent(
        &mut self,
        entity: impl Into<EntityId>,
        parent: impl Into<EntityId>,
    ) -> Result<(), ReparentError> {
        let (id, parent) = (entity.into(), parent.into());
        if !self.graph.is_live(id) || !self.graph.is_live(parent) {
            return Err(ReparentError::Stale);
        }
        if Self::ROOT_IDS.contains(&id) {
            return Err(ReparentError::Root);
        }
        if self.graph.tree.lineage(parent.slot()).any(|slot| slot == id.slot()) {
            return Err(ReparentError::Cycle);
        }
        self.graph.tree.unlink(id.slot());
        self.graph.tree.link(id.slot(), parent.slot());
        self.pass_flags_down(id.slot());
        self.skip_interpolation(id);
        if [id, parent]
            .iter()
            .any(|moved| self.graph[moved.slot()].flags.contains(Flags::TIME_SCALED))
        {
            self.follow_time_scale(id.slot());
        }
        if self.graph[id.slot()].flags.contains(Flags::WATCHED) {
            self.flag_as_watched(id.slot());
            self.note_change(id.slot());
        }
        Ok(())
    }

    /// Sets the entity's place among its siblings: a larger z is drawn later, and touched first.
    /// It starts at 0.
    pub fn set_z(&mut self, entity: impl Into<EntityId>, z: i32) {
        if let Some(node) = self.graph.get(entity.into()) {
            self.graph.tree.set_z(node.id.slot(), z);
        }
    }

    /// Has the entity, with all below it, be drawn before its parent and so behind that, as a character's far arm is. It
    /// is touched after the parent too. Those behind a parent keep their order of z among themselves.
    #[doc(alias("show_behind_parent"))]
    pub fn set_behind_parent(&mut self, entity: impl Into<EntityId>, is_behind: bool) {
        let id = entity.into();
        if self.graph.get(id).is_some() && self.is_behind_parent(id) != is_behind {
            self.graph[id.slot()].view.toggle(ViewFlags::BEHIND_PARENT);
            self.graph.tree.reorder(id.slot());
        }
    }

    /// Whether the entity has been [set](Self::set_behind_parent) behind its parent.
    pub fn is_behind_parent(&self, entity: impl Into<EntityId>) -> bool {
        self.graph
            .get(entity.into())
            .is_some_and(|node| node.view.contains(ViewFlags::BEHIND_PARENT))
    }

    /// Raises the entity's z above that of each of its siblings, unless it is there.
    pub fn bring_to_front(&mut self, entity: impl Into<EntityId>) {
        let id = entity.into();
        let siblings = self.parent(id).into_iter().flat_map(|parent| self.children(parent));
        let highest = siblings.filter(|other| *other != id).filter_map(|other| self.z(other)).max();
        if let Some(z) = highest.filter(|_| highest >= self.z(id)) {
            self.set_z(id, z.saturating_add(1));
        }
    }

    /// The entity's z, or `None` if it is gone.
    pub fn z(&self, entity: impl Into<EntityId>) -> Option<i32> {
        self.graph.get(entity.into()).map(|node| self.graph.tree.z(node.id.slot()))
    }

    /// Pauses or unpauses a subtree. A paused one is drawn, but not updated, animated or touched,
    /// and its timers stand still.
    pub fn set_paused(&mut self, entity: impl Into<EntityId>, paused: bool) {
        self.set_own_flag(entity.into(), Flags::PAUSED_ITSELF, paused);
    }

    /// Whether the entity or an ancestor is paused.
    pub fn is_paused(&self, entity: impl Into<EntityId>) -> bool {
        self.graph.has_flag(entity.into(), Flags::PAUSED)
    }

    /// Lets touches reach a subtree, or makes them pass through it.
    pub fn set_touch_enabled(&mut self, entity: impl Into<EntityId>, enabled: bool) {
        self.set_own_flag(entity.into(), Flags::TOUCH_DISABLED_ITSELF, !enabled);
    }

    /// Whether touch is enabled on the entity and all its ancestors.
    pub fn is_touch_enabled(&self, entity: impl Into<EntityId>) -> bool {
        self.graph
            .get(entity.into())
            .is_some_and(|node| !node.flags.contains(Flags::TOUCH_DISABLED))
    }

    fn set_own_flag(&mut self, id: EntityId, flag: Flags, value: bool) {
        if let Some(node) = self.graph.live_mut(id) {
            node.flags.set(flag, value);
            self.pass_flags_down(id.slot());
        }
    }

    /// Works out the inherited flags of a subtree, going only as deep as they change.
    fn pass_flags_down(&mut self, top: usize) {
        const INHERITED: Flags = Flags::PAUSED.union(Flags::TOUCH_DISABLED).union(Flags::IN_HUD);
        let mut next = Some(top);
        while let Some(slot) = next {
            let Node { id, flags: old, .. } = self.graph[slot];
            let mut inherited = match self.graph.tree.parent(slot) {
                Some(parent) => self.graph[parent].flags & INHERITED,
                None => old & Flags::IN_HUD,
            };
            if old.contains(Flags::PAUSED_ITSELF) {
                inherited |= Flags::PAUSED;
            }
            if old.contains(Flags::TOUCH_DISABLED_ITSELF) {
                inherited |= Flags::TOUCH_DISABLED;
            }

            let changed = (old & INHERITED) ^ inherited;
            if changed.contains(Flags::IN_HUD) {
                self.view.leave_layer(&mut self.graph[slot]);
            }
            self.graph[slot].flags.toggle(changed);
            if changed.contains(Flags::PAUSED) {
                self.reschedule_timers_of(id);
                self.note_change(slot);
            }
            if (changed & old).contains(Flags::PAUSED)
                && old.intersects(Flags::WANTS_FRAME | Flags::WANTS_STEP)
            {
                self.wake(id);
            }
            next = self.graph.tree.next_within(top, slot, !changed.is_empty());
        }
    }
}
