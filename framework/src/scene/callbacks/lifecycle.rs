//! How entities come and go, and how a scene ends.

use std::mem;

use smallvec::SmallVec;

use super::Callbacks;
use crate::scene::entity::Hook;
use crate::scene::graph::{Flags, Graph, Life, Node};
use crate::scene::origin::Origin;
use crate::scene::subscriptions::Scope;
use crate::scene::{Context, EntityId, Scene};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ending {
    No,
    /// Its screen is having its last hooks.
    Announced,
    /// Its entities are having, or have had, their `on_detach`.
    Done,
}

impl Callbacks {
    pub fn has_ended(&self) -> bool {
        self.ending == Ending::Done
    }

    /// Puts a removal off if it would take one that is held, and then returns whether it is the first for that entity.
    pub fn hold_removal(&mut self, id: EntityId, graph: &Graph) -> Option<bool> {
        let mut above_held = self.held.iter().flat_map(|held| graph.tree.lineage(held.slot()));
        above_held.any(|slot| slot == id.slot()).then(|| {
            let is_first = !self.held_removals.contains(&id);
            self.held_removals.push(id);
            is_first
        })
    }
}

impl Context<'_> {
    /// Runs `run`, and puts off until its end any removal that would take one of `entities`. That is
    /// how both sides of a collision hear of it, whatever the first does.
    pub fn with_removal_held<R>(
        &mut self,
        entities: impl IntoIterator<Item = EntityId>,
        run: impl FnOnce(&mut Context) -> R,
    ) -> R {
        let already_held = self.callbacks.held.len();
        for entity in entities {
            if self.graph.is_live(entity) {
                self.callbacks.held.push(entity);
            }
        }
        let result = run(self);
        self.callbacks.held.truncate(already_held);
        for entity in mem::take(&mut self.callbacks.held_removals) {
            self.remove(entity);
        }
        result
    }
}

impl Scene {
    pub(super) fn run_attach_hook(&mut self, id: EntityId) {
        if !self.callbacks.has_ended()
            && let Some(node) = self.graph.live_mut(id)
        {
            node.flags.insert(Flags::ATTACHED);
            self.as_maker(Scope::entity(id), Origin::default(), |scene| {
                scene.call(id, |entity, cx| Hook::Attach.run(entity, cx));
            });
        }
    }

    pub(super) fn detach_subtree(&mut self, top: EntityId) {
        let subtree = self.children_first(top);
        for id in &subtree {
            self.graph[id.slot()].life = Life::Detaching;
        }
        self.cancel_touches_of_detaching();
        for id in subtree {
            self.run_detach_hooks(id);
        }
        self.graph.tree.unlink(top.slot());
        // Listed again, since the hooks may have added to it.
        for id in self.children_first(top) {
            self.free(id.slot());
        }
    }

    fn children_first(&self, top: EntityId) -> SmallVec<[EntityId; 8]> {
        let mut subtree: SmallVec<_> =
            self.graph.tree.subtree(top.slot()).map(|slot| self.graph[slot].id).collect();
        subtree.reverse();
        subtree
    }

    fn run_detach_hooks(&mut self, id: EntityId) {
        if self.graph.has_flag(id, Flags::ATTACHED) {
            self.graph[id.slot()].flags.remove(Flags::ATTACHED);
            self.stop_components(id);
            self.call(id, |entity, cx| Hook::Detach.run(entity, cx));
            self.call_all_services(|service, cx| service.on_entity_removed(id, cx));
        }
    }

    fn free(&mut self, slot: usize) {
        let Node { id, flags, .. } = self.graph[slot];
        self.unsubscribe(Scope::entity(id), true);
        if flags.contains(Flags::WATCHED) {
            self.watches.forget(id);
        }
        if flags.contains(Flags::HAS_COMPONENTS) {
            for part in self.components.of_mut(slot).drain(..) {
                self.origins.forget(part.serial);
            }
        }
        if flags.contains(Flags::TIME_SCALED) {
            self.schedule.forget_time_scale(slot);
        }
        self.origins.forget(id.serial());
        #[cfg(feature = "prefab")]
        self.restoring.forget(id);
        self.view.forget(&self.graph[slot]);
        self.graph.free(slot);
    }

    /// Whether the scene's screen is closing. An `on_pause` can tell that from being covered, and an
    /// `on_detach` from a removal in play.
    pub fn is_ending(&self) -> bool {
        self.callbacks.ending != Ending::No
    }

    pub(crate) fn announce_end(&mut self) {
        self.callbacks.ending = self.callbacks.ending.max(Ending::Announced);
    }

    /// Runs every `on_detach`. Nothing is removed, so the hooks find all that they would in play.
    pub(crate) fn end(&mut self) {
        if mem::replace(&mut self.callbacks.ending, Ending::Done) != Ending::Done {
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
