//! An object's coroutines, and what each waits for. tasks.lua runs them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use footlight::{Context, TimerId, Value};

use crate::convert;
use crate::object::Object;
use crate::roster::{Roster, later};
use crate::runtime::Runtime;

use crate::vm::{Root, Val};

#[derive(Default)]
pub struct Tasks(RefCell<BTreeMap<i64, Task>>);

struct Task {
    /// Resumes it.
    step: Root,
    timer: Option<TimerId>,
    signal: Option<String>,
    /// That of the signal which has come.
    payload: Value,
    /// Its wait ended while its object was stopped.
    is_held: bool,
}

impl Tasks {
    pub fn begin(&self, runtime: &Runtime, step: Val) -> i64 {
        let (id, step) = (runtime.next_serial(), runtime.memory().root(step));
        self.0.borrow_mut().insert(
            id,
            Task { step, timer: None, signal: None, payload: Value::None, is_held: false },
        );
        id
    }

    pub fn has(&self, id: i64) -> bool {
        self.0.borrow().contains_key(&id)
    }

    pub fn end(&self, id: i64, cx: &mut Context) {
        if let Some(timer) = self.0.borrow_mut().remove(&id).and_then(|task| task.timer) {
            cx.cancel_timer(timer);
        }
    }

    pub fn end_all(&self, cx: &mut Context) {
        self.end_from(i64::MIN, cx);
    }

    /// Ends this one, and all that began after it.
    pub fn end_from(&self, first: i64, cx: &mut Context) {
        let ended = self.0.borrow_mut().split_off(&first);
        ended
            .into_values()
            .filter_map(|task| task.timer)
            .for_each(|timer| _ = cx.cancel_timer(timer));
    }

    /// Those that have waited for it, and no longer do.
    pub fn hear(&self, name: &str, payload: &Value) -> Vec<i64> {
        let mut tasks = self.0.borrow_mut();
        let waiting = tasks.iter_mut().filter(|(_, task)| task.signal.as_deref() == Some(name));
        Vec::from_iter(waiting.map(|(id, task)| {
            (task.signal, task.payload) = (None, convert::tag_vectors(payload));
            *id
        }))
    }

    fn take_held(&self) -> Vec<i64> {
        let mut tasks = self.0.borrow_mut();
        Vec::from_iter(
            tasks
                .iter_mut()
                .filter_map(|(id, task)| std::mem::take(&mut task.is_held).then_some(*id)),
        )
    }

    fn change<R>(&self, id: i64, change: impl FnOnce(&mut Task) -> R) -> Option<R> {
        self.0.borrow_mut().get_mut(&id).map(change)
    }
}

impl Object {
    /// `what` is seconds, the name of a signal, or else stands for the next frame.
    pub fn wait(self: &Rc<Self>, runtime: &Rc<Runtime>, id: i64, what: Val, cx: &mut Context) {
        if let Some(name) = what.text() {
            self.tasks.change(id, |task| task.signal = Some(name.into()));
            self.listen_for(runtime, name, cx);
        } else if let Some(seconds) = what.number().filter(|seconds| *seconds > 0.0) {
            // A timer belongs to whoever sets it, and another object may have called `start`.
            let object = Rc::clone(self);
            later(cx, move |cx| object.set_timer(id, seconds as f32, cx));
        } else {
            self.wait_a_frame(runtime, id, cx);
        }
    }

    fn wait_a_frame(self: &Rc<Self>, runtime: &Rc<Runtime>, id: i64, cx: &mut Context) {
        let now = cx.elapsed();
        Roster::of(runtime, cx).waiting.push((Rc::downgrade(self), id, now));
    }

    /// Has those that were held go on in the next frame.
    pub fn release_tasks(self: &Rc<Self>, runtime: &Rc<Runtime>, cx: &mut Context) {
        self.tasks.take_held().into_iter().for_each(|id| self.wait_a_frame(runtime, id, cx));
    }

    fn set_timer(self: &Rc<Self>, id: i64, seconds: f32, cx: &mut Context) {
        let (Some(place), object) =
            (self.place.get().filter(|_| self.tasks.has(id)), Rc::downgrade(self))
        else {
            return;
        };
        let resume = move |cx: &mut Context| {
            object.upgrade().into_iter().for_each(|object| object.resume(id, cx))
        };
        let set = |cx: &mut Context| cx.transient(|cx| cx.after(seconds, resume));
        let timer = match place.pacer {
            Some(pacer) => cx.contains(pacer).then(|| cx.lend(pacer, |_, cx| set(cx))),
            None => Some(cx.with_context(set)),
        };
        self.tasks.change(id, |task| task.timer = timer);
    }

    pub fn is_paused(&self, cx: &Context) -> bool {
        self.place.get().and_then(|place| place.pacer).is_some_and(|pacer| cx.is_paused(pacer))
    }

    /// Whether no time passes for it.
    pub fn is_frozen(&self, cx: &Context) -> bool {
        self.is_paused(cx)
            || self
                .place
                .get()
                .and_then(|place| place.pacer)
                .is_some_and(|pacer| cx.time_scale(pacer) == 0.0)
    }

    /// Resumes those whose signal has come, or has them wait for its pause to end.
    pub fn resume_all(self: &Rc<Self>, tasks: Vec<i64>, cx: &mut Context) {
        for task in tasks {
            match self.runtime().filter(|_| self.is_frozen(cx)) {
                Some(runtime) => self.wait_a_frame(&runtime, task, cx),
                None => self.resume(task, cx),
            }
        }
    }

    pub fn resume(&self, id: i64, cx: &mut Context) {
        let is_there = self.place.get().is_some_and(|place| cx.contains(place.target));
        let Some(runtime) = self.runtime().filter(|_| is_there) else {
            return self.tasks.end(id, cx);
        };
        if self.is_stopped(&runtime) {
            self.tasks.change(id, |task| task.is_held = true);
            return;
        }
        if let Some((step, payload)) =
            self.tasks.change(id, |task| (task.step.get(), std::mem::take(&mut task.payload)))
        {
            let result = self.with_site(cx, |site| {
                self.call(&runtime, step, &[convert::to_lua(&runtime, &payload)], site)
            });
            // One that has met a limit had no steps left to end itself with.
            if result.is_none() {
                self.tasks.end(id, cx);
            }
        }
    }
}
