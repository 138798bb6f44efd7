//! What a scene does when files have been saved again.

use super::graph::{Flags, Life};
use super::{Context, Scene};

/// The event that every scene gets once files have been [reloaded](Context::reload_assets), for a game
/// that keeps what it has read from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssetsReloaded;

impl Context<'_> {
    /// Any entity may draw an asset that has changed.
    pub(crate) fn follow_reload(&mut self) {
        for slot in Scene::ROOT_IDS.len()..self.nodes.len() {
            if self.nodes[slot].life == Life::Live {
                self.nodes[slot].flags.insert(Flags::RECORDING_STALE);
                self.mark_changed(slot);
            }
        }
        self.broadcast(AssetsReloaded);
    }

    /// Puts another object in an entity's place, as if the old were removed and the new added, but
    /// with the same id, name and components. Its children go.
    #[cfg(feature = "prefab")]
    pub(crate) fn replace_entity(&mut self, id: super::EntityId, entity: Box<dyn super::Entity>) {
        self.clear_children(id);
        self.call(id, |old, cx| old.on_detach(cx));
        self.cut_own_ties(id);
        self.nodes[id.slot()].entity = Some(entity);
        self.wake(id);
        self.queue(super::graph::Change::Attach(id));
    }
}
