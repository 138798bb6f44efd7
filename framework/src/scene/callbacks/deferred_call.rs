//! Calls that wait until the scene is at rest: between frames, with nothing lent out and no hook or event waiting.

use std::mem;

use crate::error::Error;
use crate::scene::{Context, Scene};

pub(in crate::scene) type Call = Box<dyn FnOnce(&mut Context)>;

#[derive(Default)]
pub(super) struct DeferredCalls {
    pub waiting: Vec<Call>,
    /// A frame or a touch is under way, or one of the calls is.
    is_busy: bool,
}

impl Scene {
    #[cfg_attr(not(feature = "prefab"), expect(dead_code))]
    pub(crate) fn defer(&mut self, call: impl FnOnce(&mut Context) + 'static) {
        self.queue(super::Deferred::Call(Box::new(call)));
    }

    /// For such a call: runs the hooks and events that its edits have caused so far.
    #[cfg_attr(not(feature = "prefab"), expect(dead_code))]
    pub(crate) fn flush(&mut self) {
        self.run_deferred();
    }

    /// Logs an error that the scene goes on from, and keeps it for `take_error`.
    pub(crate) fn report(&mut self, error: Error) {
        log::error!("{error}");
        self.callbacks.error = Some(error);
    }

    /// Runs work of several callbacks, which a restore must not come between.
    #[inline]
    pub(in crate::scene) fn as_one(&mut self, work: impl FnOnce(&mut Self)) {
        let was_busy = mem::replace(&mut self.callbacks.deferred_calls.is_busy, true);
        work(self);
        self.callbacks.deferred_calls.is_busy = was_busy;
        if !was_busy && !self.callbacks.deferred_calls.waiting.is_empty() {
            self.with_context(|cx| cx.run_deferred_calls());
        }
    }

    pub(super) fn run_deferred_calls(&mut self) {
        if mem::replace(&mut self.callbacks.deferred_calls.is_busy, true) {
            return;
        }
        while !self.callbacks.deferred_calls.waiting.is_empty() {
            for call in mem::take(&mut self.callbacks.deferred_calls.waiting) {
                self.with_context(call);
                self.run_deferred();
            }
        }
        self.callbacks.deferred_calls.is_busy = false;
    }
}
