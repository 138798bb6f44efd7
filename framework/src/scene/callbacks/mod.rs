//! Running callbacks, and the queue of what waits for the outermost to return.

mod lifecycle;
mod virtual_call;

use std::collections::VecDeque;
use std::mem;

use glam::Vec2;
use lifecycle::Ending;
use virtual_call::VirtualCalls;

use super::entity::HookLog;
use super::event::{Chain, Letter};
use super::graph::Flags;
use super::subscriptions::Holder;
use super::view::ViewFlags;
use super::{Activity, Context, Entity, EntityId, Scene, SweepDue};
use crate::error::Error;
use crate::geometry::Transform;

/// How long a chain of hooks that each add or remove something may grow.
const MAX_ROUNDS: usize = 100_000;

/// What waits for the outermost callback to return.
pub(super) enum Change {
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

pub(super) struct Callbacks {
    depth: u32,
    /// That of the running callback, which the listeners and timers that it makes belong to.
    holder: Holder,
    pub queue: VecDeque<Change>,
    /// What handlers that have moved their entity ask for, which waits until that move has been swept.
    after_travel: Vec<Change>,
    virtual_calls: VirtualCalls,
    pub hook_log: HookLog,
    /// The slots and transforms of the entities that are lent out, if changed since they were placed.
    lent_transforms: Vec<(usize, Transform)>,
    /// Entities that cannot be removed just now, and the removals that wait for them.
    held: Vec<EntityId>,
    held_removals: Vec<EntityId>,
    ending: Ending,
    error: Option<Error>,
}

impl Callbacks {
    pub fn new() -> Self {
        Self {
            depth: 0,
            holder: Holder::entity(Scene::ROOT_IDS[0]),
            queue: VecDeque::new(),
            after_travel: Vec::new(),
            virtual_calls: Vec::new(),
            hook_log: HookLog::default(),
            lent_transforms: Vec::new(),
            held: Vec::new(),
            held_removals: Vec::new(),
            ending: Ending::No,
            error: None,
        }
    }

    /// How many are running inside one another.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    pub fn holder(&self) -> Holder {
        self.holder
    }

    /// That of an entity which is lent out, if it has changed since it was placed.
    pub fn lent_transform(&self, slot: usize) -> Option<Transform> {
        self.lent_transforms.iter().find(|(lent, _)| *lent == slot).map(|(_, transform)| *transform)
    }
}

impl Scene {
    /// Runs `edit` as a callback: it gets a [`Context`], and hooks wait until it has returned.
    /// The timers and listeners that it makes belong to the scene, also from inside another callback.
    pub fn with_context<R>(&mut self, edit: impl FnOnce(&mut Context) -> R) -> R {
        self.call_as(Holder::entity(Self::ROOT_IDS[0]), Self::ROOT_IDS[0], edit)
    }

    /// Runs a callback on behalf of an entity or component that is not lent out to it.
    pub(super) fn call_as<R>(
        &mut self,
        holder: Holder,
        me: EntityId,
        callback: impl FnOnce(&mut Context) -> R,
    ) -> R {
        self.callbacks.depth += 1;
        let outer = mem::replace(&mut self.callbacks.holder, holder);
        let result = callback(&mut Context::new(self, me));
        self.callbacks.holder = outer;
        self.end_callback();
        result
    }

    /// Lends an entity out to a callback.
    #[inline]
    pub(super) fn call<R>(
        &mut self,
        id: EntityId,
        callback: impl FnOnce(&mut dyn Entity, &mut Context) -> R,
    ) -> R {
        self.call_for(Holder::entity(id), callback)
    }

    /// Like `call`, on behalf of the entity or one of its components.
    #[inline]
    pub(super) fn call_for<R>(
        &mut self,
        holder: Holder,
        callback: impl FnOnce(&mut dyn Entity, &mut Context) -> R,
    ) -> R {
        let (result, _) = self.take_out_for(holder, ViewFlags::empty(), callback);
        self.mark_changed(holder.entity.slot());
        self.end_callback();
        result
    }

    /// Like `call`, for an entity's turn in a frame. It is not listed as misplaced, so `place_after_turns` must follow.
    #[inline]
    pub(super) fn run_entity_frame(&mut self, id: EntityId) -> Activity {
        let marks = ViewFlags::MISPLACED | ViewFlags::MAY_HAVE_CHANGED;
        let (activity, flags) =
            self.take_out_for(Holder::entity(id), marks, |entity, cx| entity.__run_frame(cx));
        if flags.contains(Flags::WATCHED) {
            self.note_change(id.slot());
        }
        self.end_callback();
        activity
    }

    /// Begins a callback, which the caller must end. Then it adds `marks` to the node, and returns its flags too.
    #[inline]
    fn take_out_for<R>(
        &mut self,
        holder: Holder,
        marks: ViewFlags,
        callback: impl FnOnce(&mut dyn Entity, &mut Context) -> R,
    ) -> (R, Flags) {
        let (id, slot) = (holder.entity, holder.entity.slot());
        let is_misplaced = self.graph[slot].view.contains(ViewFlags::MISPLACED);
        if is_misplaced {
            self.keep_transform_readable(slot);
        }
        let mut entity = self.graph[slot].entity.take().expect("an entity's callbacks do not nest");
        let outer = mem::replace(&mut self.callbacks.holder, holder);
        self.callbacks.depth += 1;
        let result = callback(&mut *entity, &mut Context::new(self, id));
        if !self.callbacks.virtual_calls.is_empty() {
            self.callbacks.holder = Holder::entity(id);
            self.make_virtual_calls(id, &mut *entity);
        }
        let node = &mut self.graph[slot];
        // The slot is empty, which spares the test for something to drop.
        mem::forget(node.entity.replace(entity));
        node.view.insert(marks);
        let flags = node.flags;
        self.callbacks.holder = outer;
        if is_misplaced {
            self.callbacks.lent_transforms.pop();
        }
        (result, flags)
    }

    #[inline(never)]
    fn keep_transform_readable(&mut self, slot: usize) {
        let transform = self.local_transform(slot);
        self.callbacks.lent_transforms.push((slot, transform));
    }

    pub(crate) fn is_in_callback(&self) -> bool {
        self.callbacks.depth > 0
    }

    pub(super) fn queue(&mut self, change: Change) {
        self.with_context(|cx| cx.callbacks.queue.push_back(change));
    }

    #[inline]
    fn end_callback(&mut self) {
        // The depth stays up meanwhile, so that the hooks' own edits queue instead of recursing.
        if self.callbacks.depth == 1 && !self.callbacks.queue.is_empty() {
            self.apply_changes();
        }
        self.callbacks.depth -= 1;
    }

    /// A round is all that the last one caused.
    fn apply_changes(&mut self) {
        let mut chain = Chain::default();
        for round in 0.. {
            let Some(first) = self.callbacks.queue.front() else { break };
            if round == MAX_ROUNDS {
                self.refuse_endless_hooks(first);
            }
            for _ in 0..self.callbacks.queue.len() {
                match self.callbacks.queue.pop_front().expect("only this loop takes from the queue")
                {
                    Change::Attach(id) => self.run_attach_hook(id),
                    Change::Detach(id) => self.detach_subtree(id),
                    Change::Remove(id) => _ = self.remove(id),
                    Change::Travel(id, shift) => self.note_local_travel(id, shift),
                    Change::StartComponent(holder) => self.start_component(holder),
                    Change::EndComponent(holder) => self.end_component(holder),
                    Change::Event(letter) => {
                        if chain.admits(&*letter, round, self.callbacks.queue.len()) {
                            letter.deliver(self);
                        }
                    }
                }
            }
        }
        if let Some(error) = chain.error() {
            log::error!("{error}");
            self.callbacks.error = Some(error);
        }
    }

    fn refuse_endless_hooks(&self, latest: &Change) -> ! {
        let culprit = match latest {
            Change::Attach(id)
            | Change::Detach(id)
            | Change::Remove(id)
            | Change::Travel(id, _) => {
                format!("`{}`", self.graph.type_at(id.slot()).name())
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

    /// Looks at what an entity's handlers have queued, from this place on.
    #[inline(never)]
    pub(super) fn follow_handlers(&mut self, start: usize) {
        let is_travel = |change: &Change| matches!(change, Change::Travel(..));
        if self.callbacks.queue.range(start..).any(is_travel)
            && self.is_heard::<SweepDue>(self.root())
        {
            while let Some(change) = self.callbacks.queue.remove(start) {
                match change {
                    Change::Travel(id, shift) => self.note_local_travel(id, shift),
                    other => self.callbacks.after_travel.push(other),
                }
            }
        }
    }

    /// Called once all entities have had their turns.
    pub(super) fn finish_travel(&mut self) {
        if !self.callbacks.after_travel.is_empty() {
            self.send(self.root(), SweepDue);
            let mut waiting = mem::take(&mut self.callbacks.after_travel);
            self.with_context(|cx| cx.callbacks.queue.extend(waiting.drain(..)));
            self.callbacks.after_travel = waiting;
        }
    }

    /// The last error that the scene has gone on from, which was also logged.
    ///
    /// There is one such: a chain of events that is over 10,000 long, or has over 1,000,000 in all,
    /// loses those that still wait. The error names them.
    pub fn take_error(&mut self) -> Option<Error> {
        self.callbacks.error.take()
    }
}
