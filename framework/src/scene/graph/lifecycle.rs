//! Running callbacks, and the hooks that wait for them to return.

use std::cmp::Reverse;
use std::mem;

use glam::Vec2;
use smallvec::SmallVec;

use super::{Flags, Life, Node, Scene};
use crate::scene::entity::Hook;
use crate::scene::event::{Chain, Letter};
use crate::scene::ties::Holder;
use crate::scene::{Activity, Context, Entity, EntityId};

/// How long a chain of hooks that each add or remove something may grow.
const MAX_ROUNDS: usize = 100_000;

/// What waits for the outermost callback to return.
pub(in crate::scene) enum Change {
    Attach(EntityId),
    Detach(EntityId),
    /// An animation handler has asked for it.
    Remove(EntityId),
    /// An animation handler has moved it smoothly, by so much of its parent's space.
    Travel(EntityId, Vec2),
    StartComponent(Holder),
    EndComponent(Holder),
    Event(Box<dyn Letter>),
}

impl Scene {
    /// Runs `edit` as a callback: it gets a [`Context`], and hooks wait until it has returned.
    /// The timers and listeners that it makes belong to the scene, also from inside another callback.
    pub fn with_context<R>(&mut self, edit: impl FnOnce(&mut Context) -> R) -> R {
        self.call_as(Holder::entity(Self::ROOT_IDS[0]), Self::ROOT_IDS[0], edit)
    }

    /// Runs a callback on behalf of an entity or component that is not lent out to it.
    pub(in crate::scene) fn call_as<R>(
        &mut self,
        holder: Holder,
        me: EntityId,
        callback: impl FnOnce(&mut Context) -> R,
    ) -> R {
        self.callback_depth += 1;
        let outer = mem::replace(&mut self.holder, holder);
        let result = callback(&mut Context::new(self, me));
        self.holder = outer;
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
        let (result, _) = self.take_out_for(id, Flags::empty(), callback);
        self.mark_changed(id.slot());
        self.end_callback();
        result
    }

    /// Like `call`, for an entity's turn in a frame. It is not listed as misplaced, so `place_after_turns` must follow.
    #[inline]
    pub(in crate::scene) fn run_entity_frame(&mut self, id: EntityId) -> Activity {
        let marks = Flags::MISPLACED | Flags::MAY_HAVE_CHANGED;
        let (activity, flags) = self.take_out_for(id, marks, |entity, cx| entity.__run_frame(cx));
        if flags.contains(Flags::WATCHED) {
            self.note_change(id.slot());
        }
        self.end_callback();
        activity
    }

    /// Begins a callback, which the caller must end. Then it adds `marks` to the flags, and returns them too.
    #[inline]
    fn take_out_for<R>(
        &mut self,
        id: EntityId,
        marks: Flags,
        callback: impl FnOnce(&mut dyn Entity, &mut Context) -> R,
    ) -> (R, Flags) {
        let slot = id.slot();
        let is_misplaced = self.nodes[slot].flags.contains(Flags::MISPLACED);
        if is_misplaced {
            self.keep_transform_readable(slot);
        }
        let mut entity = self.nodes[slot].entity.take().expect("an entity's callbacks do not nest");
        let outer = mem::replace(&mut self.holder, Holder::entity(id));
        self.callback_depth += 1;
        let result = callback(&mut *entity, &mut Context::new(self, id));
        if !self.virtual_calls.is_empty() {
            self.holder = Holder::entity(id);
            self.make_virtual_calls(id, &mut *entity);
        }
        let node = &mut self.nodes[slot];
        // The slot is empty, which spares the test for something to drop.
        mem::forget(node.entity.replace(entity));
        node.flags.insert(marks);
        let flags = node.flags;
        self.holder = outer;
        if is_misplaced {
            self.lent_transforms.pop();
        }
        (result, flags)
    }

    #[inline(never)]
    fn keep_transform_readable(&mut self, slot: usize) {
        self.lent_transforms.push((slot, self.local_transform(slot)));
    }

    pub(crate) fn is_in_callback(&self) -> bool {
        self.callback_depth > 0
    }

    pub(in crate::scene) fn queue(&mut self, change: Change) {
        self.with_context(|cx| cx.changes.push_back(change));
    }

    #[inline]
    fn end_callback(&mut self) {
        // The depth stays up meanwhile, so that the hooks' own edits queue instead of recursing.
        if self.callback_depth == 1 && !self.changes.is_empty() {
            self.apply_changes();
        }
        self.callback_depth -= 1;
    }

    /// A round is all that the last one caused.
    fn apply_changes(&mut self) {
        let mut chain = Chain::default();
        for round in 0.. {
            let Some(first) = self.changes.front() else { break };
            if round == MAX_ROUNDS {
                self.refuse_endless_hooks(first);
            }
            for _ in 0..self.changes.len() {
                match self.changes.pop_front().expect("only this loop takes from the queue") {
                    Change::Attach(id) => self.run_attach_hook(id),
                    Change::Detach(id) => self.detach_subtree(id),
                    Change::Remove(id) => _ = self.remove(id),
                    Change::Travel(id, shift) => self.note_local_travel(id, shift),
                    Change::StartComponent(holder) => self.start_component(holder),
                    Change::EndComponent(holder) => self.end_component(holder),
                    Change::Event(letter) => {
                        if chain.admits(&*letter, round, self.changes.len()) {
                            letter.deliver(self);
                        }
                    }
                }
            }
        }
        if let Some(error) = chain.error() {
            log::error!("{error}");
            self.error = Some(error);
        }
    }

    fn refuse_endless_hooks(&self, latest: &Change) -> ! {
        let culprit = match latest {
            Change::Attach(id)
            | Change::Detach(id)
            | Change::Remove(id)
            | Change::Travel(id, _) => {
                format!("`{}`", self.type_name_at(id.slot()))
            }
            Change::StartComponent(holder) | Change::EndComponent(holder) => {
                let part = self.components.get(holder.entity.slot(), holder.component);
                format!("`{}`", part.map(|part| part.type_name()).unwrap_or_default())
            }
            Change::Event(letter) => letter.name(),
        };
        panic!(
            "`on_attach` and `on_detach` keep adding or removing entities without end, lately a {culprit}"
        );
    }

    fn run_attach_hook(&mut self, id: EntityId) {
        if !self.has_ended
            && let Some(node) = self.live_node_mut(id)
        {
            node.flags.insert(Flags::ATTACHED);
            self.call(id, |entity, cx| Hook::Attach.run(entity, cx));
        }
    }

    fn detach_subtree(&mut self, top: EntityId) {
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
            self.stop_components(id);
            self.call(id, |entity, cx| Hook::Detach.run(entity, cx));
            self.call_all_services(|service, cx| service.on_entity_removed(id, cx));
        }
    }

    fn free(&mut self, slot: usize) {
        let Node { id, flags, .. } = self.nodes[slot];
        self.cut_ties(Holder::entity(id));
        if flags.contains(Flags::WATCHED) {
            self.watches.forget(id);
        }
        if flags.contains(Flags::HAS_COMPONENTS) {
            self.components.of_mut(slot).clear();
        }
        if flags.contains(Flags::TIME_SCALED) {
            self.time_scales.remove(&slot);
        }
        self.forget_placement(slot);
        self.tree.reset(slot);
        self.free_slots.push(Reverse(slot as u32));
        let node = &mut self.nodes[slot];
        self.names.remove(node.id);
        node.life = Life::Free;
        node.flags = Flags::empty();
        node.entity = None;
    }

    /// Whether the scene's screen is closing. An `on_pause` can tell that from being covered, and an
    /// `on_detach` from a removal in play.
    pub fn is_ending(&self) -> bool {
        self.is_closing || self.has_ended
    }

    pub(crate) fn announce_end(&mut self) {
        self.is_closing = true;
    }

    /// Runs every `on_detach`. Nothing is removed, so the hooks find all that they would in play.
    pub(crate) fn end(&mut self) {
        if !mem::replace(&mut self.has_ended, true) {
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
