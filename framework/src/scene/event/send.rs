use std::any::TypeId;
use std::fmt;

use super::Collision;
use crate::scene::callbacks::Deferred;
use crate::scene::{Context, EntityId, Scene};

/// How many callbacks may be running inside one another.
const MAX_NESTING: u32 = 128;

/// The result of sending an event: the event as its listeners left it, and whether one of them stopped it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome<E> {
    /// As the listeners left it.
    pub event: E,
    /// Whether one of them stopped it.
    pub was_stopped: bool,
}

/// Why [`Scene::send_now`] let no listener hear an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SendError {
    /// The target has been removed.
    Stale,
    /// One of the listeners, or the entity that they listen to, is in the middle of a callback.
    Busy,
    /// Too many calls of `send_now` are running inside one another.
    TooDeep,
}

impl fmt::Display for SendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stale => "the target has been removed",
            Self::Busy => "a listener or its entity is in the middle of a callback; use `send`",
            Self::TooDeep => {
                "too many calls of `send_now` are running inside one another; use `send`"
            }
        })
    }
}

impl std::error::Error for SendError {}

/// # Events
impl Scene {
    /// Sends a value of any type to the listeners of one entity.
    ///
    /// - The event waits, whole, until the outermost callback has returned, in one queue with the
    ///   hooks that edits cause. Outside any callback it is heard at once.
    /// - Listeners hear it from the highest priority down, and equals in the order they began to
    ///   listen. Each can change it, or return [`Stop`](crate::Propagation::Stop) to keep it from
    ///   the rest. That affects no other event.
    /// - An entity that has been removed by then hears nothing. A paused one still hears.
    /// - Events that cause each other without end are cut off: see [`take_error`](Self::take_error).
    ///
    /// Entities listen with [`EntityExt::listen`](crate::EntityExt::listen), components with
    /// [`ComponentExt::listen`](crate::ComponentExt::listen), screens with
    /// [`ScreenExt::listen`](crate::ScreenExt::listen), and all else with
    /// [`listen_to`](Self::listen_to).
    pub fn send<E: 'static>(&mut self, target: impl Into<EntityId>, event: E) {
        self.queue(Deferred::event(Some(target.into()), event));
    }

    /// Like [`send`](Self::send), to every listener for this type in the scene, in one order.
    #[doc(alias("emit_signal", "sendBroadcast"))]
    pub fn broadcast<E: 'static>(&mut self, event: E) {
        self.queue(Deferred::event(None, event));
    }

    /// Whether anything would hear an `E` that was sent to an entity, for one that is costly to make.
    pub fn is_heard<E: 'static>(&self, target: impl Into<EntityId>) -> bool {
        let (event, target) = (TypeId::of::<E>(), target.into());
        let mut is_heard = self.subscriptions.listeners.lists(event, Some(target)).next().is_some();
        if !is_heard && event == TypeId::of::<Collision>() {
            self.for_each_collision_hook(target, |_| is_heard = true);
        }
        is_heard
    }

    /// Has an entity's listeners hear an event before this returns, ahead of any that wait.
    ///
    /// # Errors
    /// Before any listener runs, if one of them, its maker or the entity is in a callback, as it
    /// is when it or its component sends to itself; or if the entity is gone.
    pub fn send_now<E: 'static>(
        &mut self,
        target: impl Into<EntityId>,
        mut event: E,
    ) -> Result<Outcome<E>, SendError> {
        let target = target.into();
        let ranked = self.ranked_receivers(TypeId::of::<E>(), Some(target));
        if !self.graph.is_live(target) {
            Err(SendError::Stale)
        } else if ranked.iter().any(|(_, receiver)| self.is_busy(*receiver)) {
            Err(SendError::Busy)
        } else if self.callbacks.depth() > MAX_NESTING {
            Err(SendError::TooDeep)
        } else {
            let was_stopped = self.with_context(|cx| cx.deliver_to_all(&ranked, &mut event));
            Ok(Outcome { event, was_stopped })
        }
    }
}

impl Context<'_> {
    /// Like [`send`](Scene::send), and then runs `then` with the result. That has the same
    /// [`me`](Self::me), even if that has been removed meanwhile, and nothing is lent out.
    pub fn send_then<E: 'static>(
        &mut self,
        target: impl Into<EntityId>,
        event: E,
        then: impl FnOnce(Outcome<E>, &mut Context) + 'static,
    ) {
        let change = Deferred::event_then(Some(target.into()), event, self, then);
        self.queue(change);
    }

    /// Like [`broadcast`](Scene::broadcast), and then as [`send_then`](Self::send_then).
    pub fn broadcast_then<E: 'static>(
        &mut self,
        event: E,
        then: impl FnOnce(Outcome<E>, &mut Context) + 'static,
    ) {
        let change = Deferred::event_then(None, event, self, then);
        self.queue(change);
    }
}
