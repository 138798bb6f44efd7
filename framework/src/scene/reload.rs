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

    /// Puts another object in an entity's place, as if the old were removed and the new added, but with the same id and
    /// name. What the old one may have made goes with it: the components from its hook or from those of components that go, and its children but for those
    /// that are `kept`, or that the screen or others have put there.
    #[cfg(feature = "prefab")]
    pub(crate) fn replace_entity(
        &mut self,
        id: super::EntityId,
        entity: Box<dyn super::Entity>,
        kept: &rustc_hash::FxHashSet<super::EntityId>,
    ) {
        use super::graph::Flags;

        let own =
            self.child_nodes(id).filter(|child| match child.flags.contains(Flags::INTERNAL) {
                true => child.flags.contains(Flags::MADE_BY_PARENT),
                false => {
                    !kept.contains(&child.id)
                        && self.origin_of(child.id).maker() != Some(super::SCREEN)
                }
            });
        for child in Vec::from_iter(own.map(|child| child.id)) {
            self.remove(child);
        }
        let mut parts = Vec::from_iter(self.components.of(id.slot()));
        // A component is younger than its maker.
        parts.sort_by_key(|part| part.serial);
        let mut ending = vec![id.serial()];
        for part in parts {
            if part.is_leaving || part.origin.maker().is_some_and(|maker| ending.contains(&maker)) {
                ending.push(part.serial);
            }
        }
        ending[1..].iter().for_each(|serial| self.detach_serial(id, *serial));
        if self.graph.has_flag(id, Flags::ATTACHED) {
            self.call(id, |old, cx| super::entity::Hook::Detach.run(old, cx));
            self.queue(super::callbacks::Deferred::Attach(id));
        }
        self.unsubscribe(super::subscriptions::Scope::entity(id), false);
        self.origins.forget(id.serial());
        self.graph.replace(id.slot(), entity);
        self.graph[id.slot()].view.insert(ViewFlags::RECORDING_STALE);
        self.wake(id);
        self.skip_interpolation(id);
    }
}
