//! What a scene does when files have been saved again.

use super::Context;
use super::view::ViewFlags;

/// The event that every scene gets once files have been [reloaded](Context::reload_assets), for a game
/// that keeps what it has read from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssetsReloaded;

impl Context<'_> {
    /// Any entity may draw an asset that has changed.
    pub(crate) fn follow_reload(&mut self) {
        for slot in Vec::from_iter(self.graph.live_slots()) {
            self.graph[slot].view.insert(ViewFlags::RECORDING_STALE);
            // A script may have been given that hook.
            self.graph[slot].flags.insert(super::graph::Flags::HAS_FIXED_UPDATE);
            self.mark_changed(slot);
        }
        self.broadcast(AssetsReloaded);
    }

    /// Puts another object in an entity's place, as if the old were removed and the new added, but
    /// with the same id, name and components. Its children go, and the internal ones that it added itself.
    #[cfg(feature = "prefab")]
    pub(crate) fn replace_entity(&mut self, id: super::EntityId, entity: Box<dyn super::Entity>) {
        self.clear_children(id);
        let own = self
            .child_nodes(id)
            .filter(|child| child.flags.contains(super::graph::Flags::MADE_BY_PARENT));
        for child in Vec::from_iter(own.map(|child| child.id)) {
            self.remove(child);
        }
        self.call(id, |old, cx| super::entity::Hook::Detach.run(old, cx));
        self.unsubscribe(super::subscriptions::Scope::entity(id), false);
        self.origins.forget(id.serial());
        self.graph.replace(id.slot(), entity);
        self.graph[id.slot()].view.insert(ViewFlags::RECORDING_STALE);
        self.wake(id);
        self.queue(super::callbacks::Deferred::Attach(id));
    }
}
