//! Running callbacks, and the queue of what waits for the outermost to return.

mod deferred_call;
mod lifecycle;
mod virtual_call;

use std::collections::VecDeque;
use std::mem;

use deferred_call::DeferredCalls;
use glam::Vec2;
use lifecycle::Ending;
use virtual_call::VirtualCalls;

use super::entity::HookLog;
use super::event::{Chain, QueuedEvent};
use super::graph::Flags;
use super::subscriptions::Scope;
use super::view::ViewFlags;
use super::{Activity, Context, Entity, EntityId, Scene, SweepDue};
use crate::error::Error;
use crate::geometry::Transform;

/// How long a chain of hooks that each add or remove something may grow.
const MAX_ROUNDS: usize = 100_000;

/// What waits for the outermost callback to return.
pub(super) enum Deferred {
    Attach(EntityId),
    Detach(EntityId),
    /// An animation handler has asked for it.
    Remove(EntityId),
    /// An animation handler has moved it smoothly, by so much of its parent's space.
    Travel(EntityId, Vec2),
    StartComponent(Scope),
    EndComponent(Scope),
    #[cfg(feature = "prefab")]
    RestartComponent(Scope),
    Call(deferred_call::Call),
    Event(Box<dyn QueuedEvent>),
}

pub(super) struct Callbacks {
    depth: u32,
    /// That of the running callback, which the listeners and timers that it makes belong to.
    scope: Scope,
    pub queue: VecDeque<Deferred>,
    /// What handlers that have moved their entity ask for, which waits until that move has been swept.
    after_travel: Vec<Deferred>,
    virtual_calls: VirtualCalls,
    deferred_calls: DeferredCalls,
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
            scope: Scope::entity(Scene::ROOT_IDS[0]),
            queue: VecDeque::new(),
            after_travel: Vec::new(),
            virtual_calls: Vec::new(),
            deferred_calls: DeferredCalls::default(),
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

    pub fn scope(&self) -> Scope {
        self.scope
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
        self.call_as(Scope::entity(Self::ROOT_IDS[0]), Self::ROOT_IDS[0], edit)
    }

    /// Runs a callback on behalf of an entity or component that is not lent out to it.
    pub(super) fn call_as<R>(
        &mut self,
        scope: Scope,
        me: EntityId,
        callback: impl FnOnce(&mut Context) -> R,
    ) -> R {
        self.callbacks.depth += 1;
        let outer = mem::replace(&mut self.callbacks.scope, scope);
        let account = self.begin_charge(|scene| scene.type_to_charge(scope.entity));
        let result = callback(&mut Context::new(self, me));
        self.end_charge(account);
        self.callbacks.scope = outer;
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
        self.call_for(Scope::entity(id), callback)
    }

    /// Like `call`, on behalf of the entity or one of its components.
    #[inline]
    pub(super) fn call_for<R>(
        &mut self,
        scope: Scope,
        callback: impl FnOnce(&mut dyn Entity, &mut Context) -> R,
    ) -> R {
        let (result, _) = self.take_out_for(scope, ViewFlags::empty(), callback);
        self.mark_changed(scope.entity.slot());
        self.end_callback();
        result
    }

    /// Like `call`, for an entity's turn in a frame. It is not listed as misplaced, so `place_after_turns` must follow.
    #[inline]
    pub(super) fn run_entity_frame(&mut self, id: EntityId) -> Activity {
        let marks = ViewFlags::DIRTY | ViewFlags::MAY_HAVE_CHANGED;
        let (activity, flags) =
            self.take_out_for(Scope::entity(id), marks, |entity, cx| entity.__run_frame(cx));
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
        scope: Scope,
        marks: ViewFlags,
        callback: impl FnOnce(&mut dyn Entity, &mut Context) -> R,
    ) -> (R, Flags) {
        let (id, slot) = (scope.entity, scope.entity.slot());
        let is_dirty = self.graph[slot].view.contains(ViewFlags::DIRTY);
        if is_dirty {
            self.keep_transform_readable(slot);
        }
        let mut entity = self.graph[slot].entity.take().expect("an entity's callbacks do not nest");
        let outer = mem::replace(&mut self.callbacks.scope, scope);
        self.callbacks.depth += 1;
        let account = self.begin_charge(|scene| scene.type_to_charge(id));
        let result = callback(&mut *entity, &mut Context::new(self, id));
        if !self.callbacks.virtual_calls.is_empty() {
            self.callbacks.scope = Scope::entity(id);
            self.make_virtual_calls(id, &mut *entity);
        }
        self.end_charge(account);
        let node = &mut self.graph[slot];
        // The slot is empty, which spares the test for something to drop.
        mem::forget(node.entity.replace(entity));
        node.view.insert(marks);
        let flags = node.flags;
        self.callbacks.scope = outer;
        if is_dirty {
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

    /// Whether any hook, removal or event waits for the outermost callback to return.
    pub(crate) fn has_queued_changes(&self) -> bool {
        !self.callbacks.queue.is_empty()
    }

    pub(super) fn queue(&mut self, change: Deferred) {
        self.with_context(|cx| cx.callbacks.queue.push_back(change));
    }

    #[inline]
    fn end_callback(&mut self) {
        // The depth stays up meanwhile, so that the hooks' own edits queue instead of recursing.
        if self.callbacks.depth == 1 && !self.callbacks.queue.is_empty() {
            self.come_to_rest();
        }
        self.callbacks.depth -= 1;
    }

    #[inline(never)]
    fn come_to_rest(&mut self) {
        self.run_deferred();
        self.run_deferred_calls();
    }

    /// A round is all that the last one caused.
    fn run_deferred(&mut self) {
        let mut chain = Chain::default();
        for round in 0.. {
            let Some(first) = self.callbacks.queue.front() else { break };
            if round == MAX_ROUNDS {
                self.refuse_endless_hooks(first);
            }
            for _ in 0..self.callbacks.queue.len() {
                match self.callbacks.queue.pop_front().expect("only this loop takes from the queue")
                {
                    Deferred::Attach(id) => self.run_attach_hook(id),
                    Deferred::Detach(id) => self.detach_subtree(id),
                    Deferred::Remove(id) => _ = self.remove(id),
                    Deferred::Travel(id, shift) => self.note_local_travel(id, shift),
                    Deferred::StartComponent(scope) => self.start_component(scope),
                    Deferred::EndComponent(scope) => self.end_component(scope),
                    #[cfg(feature = "prefab")]
                    Deferred::RestartComponent(scope) => self.run_restart(scope),
                    Deferred::Call(call) => self.callbacks.deferred_calls.waiting.push(call),
                    Deferred::Event(queued) => {
                        if chain.admits(&*queued, round, self.callbacks.queue.len()) {
                            queued.deliver(self);
                        }
                    }
                }
            }
        }
        if let Some(error) = chain.error() {
            self.report(error);
        }
    }

    fn refuse_endless_hooks(&self, latest: &Deferred) -> ! {
        let culprit = match latest {
            Deferred::Attach(id)
            | Deferred::Detach(id)
            | Deferred::Remove(id)
            | Deferred::Travel(id, _) => {
                format!("`{}`", self.graph.type_at(id.slot()).name())
            }
            Deferred::StartComponent(scope) | Deferred::EndComponent(scope) => {
                let part = self.components.get(scope.entity.slot(), scope.component);
                format!("`{}`", part.map(|part| part.type_name()).unwrap_or_default())
            }
            Deferred::Event(queued) => queued.name(),
            _ => "patch or a snapshot".into(),
        };
        panic!(
            "`on_attach` and `on_detach` keep adding or removing entities without end, lately a {culprit}"
        );
    }

    /// Looks at what an entity's handlers have queued, from this place on.
    #[inline(never)]
    pub(super) fn follow_handlers(&mut self, start: usize) {
        let is_travel = |change: &Deferred| matches!(change, Deferred::Travel(..));
        if self.callbacks.queue.range(start..).any(is_travel)
            && self.is_heard::<SweepDue>(self.root())
        {
            while let Some(change) = self.callbacks.queue.remove(start) {
                match change {
                    Deferred::Travel(id, shift) => self.note_local_travel(id, shift),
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
    /// A chain of events that is over 10,000 long, or has over 1,000,000 in all, loses those that still
    /// wait, and the error names them. A screen that resumes has one if it could not be saved or restored.
    pub fn take_error(&mut self) -> Option<Error> {
        self.callbacks.error.take()
    }
}
