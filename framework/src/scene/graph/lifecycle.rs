//! Running callbacks, and the hooks that wait for them to return.

use std::mem;

use smallvec::SmallVec;

use super::{Flags, Life, Scene};
use crate::scene::{Activity, Context, Entity, EntityId};

/// How long a chain of hooks that each add or remove something may grow.
const MAX_ROUNDS: usize = 100_000;

#[derive(Clone, Copy)]
pub(super) enum Change {
    Attach(EntityId),
    Detach(EntityId),
}

impl Scene {
    /// Runs `edit` as a callback: it gets a [`Context`], and hooks wait until it has returned.
    pub fn with_context<R>(&mut self, edit: impl FnOnce(&mut Context) -> R) -> R {
        self.callback_depth += 1;
        let result = edit(&mut Context::new(self, Self::ROOT_IDS[0]));
        self.end_callback();
        result
    }

    /// Lends an entity out to a callback.
    #[inline]
    pub(in crate::scene) fn call<R>(
        &mut self,
        id: EntityId,
        callback: impl FnOnce(&mut dyn Entity, &mut Context) -> R,
    ) -> R {
        let result = self.lend(id, callback);
        self.mark_changed(id.slot());
        self.end_callback();
        result
    }

    /// Like `call`, for an entity's turn in a frame. That seldom changes again before it is drawn,
    /// so it is placed at once, while it is in the processor's cache.
    #[inline]
    pub(in crate::scene) fn run_entity_frame(&mut self, id: EntityId) -> Activity {
        let activity = self.lend(id, |entity, cx| entity.__run_frame(cx));
        self.place_changed(id.slot());
        self.end_callback();
        activity
    }

    /// Begins a callback, which the caller must end.
    #[inline]
    fn lend<R>(
        &mut self,
        id: EntityId,
        callback: impl FnOnce(&mut dyn Entity, &mut Context) -> R,
    ) -> R {
        let slot = id.slot();
        if self.nodes[slot].flags.contains(Flags::MISPLACED) {
            self.lent_transform = Some(self.local_transform(slot));
        }
        let mut entity = self.nodes[slot].entity.take().expect("callbacks do not nest");
        self.callback_depth += 1;
        let result = callback(&mut *entity, &mut Context::new(self, id));
        self.nodes[slot].entity = Some(entity);
        self.lent_transform = None;
        result
    }

    pub(crate) fn is_in_callback(&self) -> bool {
        self.callback_depth > 0
    }

    pub(super) fn queue(&mut self, change: Change) {
        self.with_context(|cx| cx.changes.push(change));
    }

    #[inline]
    fn end_callback(&mut self) {
        // The depth stays up meanwhile, so that the hooks' own edits queue instead of recursing.
        if self.callback_depth == 1 && !(self.changes.is_empty() && self.queued_removals.is_empty())
        {
            self.apply_changes();
        }
        self.callback_depth -= 1;
    }

    fn apply_changes(&mut self) {
        for position in 0..self.queued_removals.len() {
            self.remove(self.queued_removals[position]);
        }
        self.queued_removals.clear();

        for _ in 0..MAX_ROUNDS {
            let round = self.changes.len();
            if round == 0 {
                return;
            }
            for position in 0..round {
                match self.changes[position] {
                    Change::Attach(id) => self.attach(id),
                    Change::Detach(id) => self.detach(id),
                }
            }
            self.changes.drain(..round);
        }
        if let Some(&(Change::Attach(id) | Change::Detach(id))) = self.changes.first() {
            let culprit = self.nodes[id.slot()].type_name();
            panic!(
                "`on_attach` and `on_detach` keep adding or removing entities without end, lately a `{culprit}`"
            );
        }
    }

    fn attach(&mut self, id: EntityId) {
        if !self.is_ending
            && let Some(node) = self.live_node_mut(id)
        {
            node.flags.insert(Flags::ATTACHED);
            self.call(id, |entity, cx| entity.on_attach(cx));
        }
    }

    fn detach(&mut self, top: EntityId) {
        let subtree = self.children_first(top);
        for id in &subtree {
            self.nodes[id.slot()].life = Life::Detaching;
        }
        self.cancel_touches_of_detaching();
        for id in subtree {
            self.run_detach_hooks(id);
        }
        self.tree.unlink(top.slot());
        // Listed again, since the hooks may have added to it.
        for id in self.children_first(top) {
            self.free(id.slot());
        }
    }

    fn children_first(&self, top: EntityId) -> SmallVec<[EntityId; 8]> {
        let mut subtree: SmallVec<_> =
            self.tree.subtree(top.slot()).map(|slot| self.nodes[slot].id).collect();
        subtree.reverse();
        subtree
    }

    fn run_detach_hooks(&mut self, id: EntityId) {
        if self.node(id).is_some_and(|node| node.flags.contains(Flags::ATTACHED)) {
            self.nodes[id.slot()].flags.remove(Flags::ATTACHED);
            self.call(id, |entity, cx| entity.on_detach(cx));
            self.call_all_services(|service, cx| service.on_entity_removed(id, cx));
        }
    }

    fn free(&mut self, slot: usize) {
        self.forget_placement(slot);
        self.tree.reset(slot);
        self.free_slots.push(slot);
        let node = &mut self.nodes[slot];
        self.names.remove(node.id);
        node.life = Life::Free;
        node.flags = Flags::empty();
        node.entity = None;
    }

    /// Whether the scene's screen is closing. An `on_detach` can tell that from a removal in play.
    pub fn is_ending(&self) -> bool {
        self.is_ending
    }

    /// Runs every `on_detach`. Nothing is removed, so the hooks find all that they would in play.
    pub(crate) fn end(&mut self) {
        if !mem::replace(&mut self.is_ending, true) {
            let everything = Self::ROOT_IDS.map(|root| self.children_first(root));
            for id in everything.into_iter().flatten() {
                self.with_context(|cx| cx.run_detach_hooks(id));
            }
        }
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        // After a panic in a callback an entity is missing, and a second panic would abort.
        if !std::thread::panicking() && !self.is_in_callback() {
            self.end();
        }
    }
}
