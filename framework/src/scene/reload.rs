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
    /// with the same id, name and components. Its children go, and the internal ones that it added itself.
    #[cfg(feature = "prefab")]
    pub(crate) fn replace_entity(&mut self, id: super::EntityId, entity: Box<dyn super::Entity>) {
        self.clear_children(id);
        let own = self.child_nodes(id).filter(|child| child.flags.contains(Flags::MADE_BY_PARENT));
        for child in Vec::from_iter(own.map(|child| child.id)) {
            self.remove(child);
        }
        self.call(id, |old, cx| super::entity::Hook::Detach.run(old, cx));
        self.cut_own_ties(id);
        let kind = self.kinds.of(&*entity);
        let node = &mut self.nodes[id.slot()];
        let has_steps = entity.__has_fixed_update() || node.flags.contains(Flags::HAS_COMPONENTS);
        node.flags.set(Flags::HAS_FIXED_UPDATE, has_steps);
        node.flags.insert(Flags::RECORDING_STALE);
        (node.entity, node.kind) = (Some(entity), kind);
        self.wake(id);
        self.queue(super::graph::Change::Attach(id));
    }
}
