//! One queue of everything that waits for a time, so that waiting costs nothing.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::origin::Made;
use super::subscriptions::{Scope, Subscription};
use super::{Context, EntityId, Scene};

/// With no floor, a timer that sets another could keep one frame from ever ending.
const SHORTEST_SECONDS: f64 = 0.001;
/// Times come as `f32`, so ten tenths of a second fall a hair either side of one.
const RELATIVE_TOLERANCE: f64 = 2e-7;

/// Names a timer, for [`Scene::cancel_timer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimerId(u64);

#[derive(Default)]
pub(super) struct Timers {
    all: FxHashMap<TimerId, Timer>,
    /// Due times and serials. The bits of positive floats sort as their values do.
    queue: BTreeSet<(u64, u64)>,
}

struct Timer {
    scope: Scope,
    me: EntityId,
    wait: Wait,
    /// What it was set for.
    seconds: f64,
    repeats: bool,
    /// The time scale that `wait` was worked out for.
    pace: f64,
    /// `None` while it runs.
    action: Option<Action>,
}

type Action = Box<dyn FnMut(&mut Context)>;

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
enum Wait {
    Until(f64),
    Paused { seconds_left: f64 },
}

impl Timers {
    fn set_wait(&mut self, id: TimerId, wait: Wait) {
        let Some(timer) = self.all.get_mut(&id) else { return };
        if let Wait::Until(due) = std::mem::replace(&mut timer.wait, wait) {
            self.queue.remove(&(due.to_bits(), id.0));
        }
        if let Wait::Until(due) = wait {
            self.queue.insert((due.to_bits(), id.0));
        }
    }
}

/// # Timers
/// A timer belongs to the entity or component whose callback sets it, or else to the scene. It ends
/// with that, and follows its pause and time scale; set one inside
/// [`with_context`](Scene::with_context) to have it outlive them. It has the same [`me`](Self::me) as
/// where it was set, and nothing is lent out while it runs.
///
/// Timers run in order of their times, between the fixed steps that those
/// fall between, and no time is shorter than a millisecond.
impl Context<'_> {
    /// Runs `action` once, so many seconds of game time from now.
    ///
    /// # Panics
    /// If `seconds` is NaN.
    #[track_caller]
    pub fn after(&mut self, seconds: f32, action: impl FnOnce(&mut Context) + 'static) -> TimerId {
        let mut action = Some(action);
        self.set_timer(
            seconds,
            false,
            Box::new(move |cx| action.take().into_iter().for_each(|run| run(cx))),
        )
    }

    /// Runs `action` at every multiple of `seconds` from now, several times in a frame if need be.
    ///
    /// # Panics
    /// If `seconds` is NaN.
    #[track_caller]
    pub fn every(&mut self, seconds: f32, action: impl FnMut(&mut Context) + 'static) -> TimerId {
        self.set_timer(seconds, true, Box::new(action))
    }

    #[track_caller]
    fn set_timer(&mut self, seconds: f32, repeats: bool, action: Action) -> TimerId {
        assert!(!seconds.is_nan(), "a timer cannot be set for NaN seconds");
        let (id, scope, me) = (TimerId(self.host.next_serial()), self.callbacks.scope(), self.me());
        if self.is_in_scope(scope) {
            let seconds_left = f64::from(seconds).max(SHORTEST_SECONDS);
            let (wait, seconds) = (Wait::Paused { seconds_left }, seconds_left);
            self.subscriptions.timers.all.insert(
                id,
                Timer { scope, me, wait, seconds, repeats, pace: 1.0, action: Some(action) },
            );
            let origin = Some(self.origins.next_in(scope, Made::Timer));
            self.subscriptions.tie(scope, id.0, Subscription::Timer(id), origin);
            self.reschedule(id);
        }
        id
    }
}

impl Scene {
    /// Stops a timer. Returns false if it had ended already.
    pub fn cancel_timer(&mut self, timer: TimerId) -> bool {
        self.subscriptions.timers.set_wait(timer, Wait::Paused { seconds_left: 0.0 });
        let Some(Timer { scope, .. }) = self.subscriptions.timers.all.remove(&timer) else {
            return false;
        };
        self.subscriptions.untie(scope, timer.0);
        true
    }

    /// The seconds until a timer next runs, on its owner's time, or `None` if it has ended.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// let mut scene = Scene::new();
    /// let wave = scene.with_context(|cx| cx.every(2.0, |_| {}));
    /// scene.advance(2.5);
    /// assert_eq!(scene.seconds_left(wave), Some(1.5));
    /// ```
    #[doc(alias("time_left"))]
    pub fn seconds_left(&self, timer: TimerId) -> Option<f32> {
        let timer = self.subscriptions.timers.all.get(&timer)?;
        Some(match timer.wait {
            Wait::Until(due) => (due - self.schedule.clock.now).max(0.0) * timer.pace,
            Wait::Paused { seconds_left } => seconds_left,
        } as f32)
    }

    pub(super) fn run_timers_until(&mut self, time: f64) {
        let now = self.schedule.clock.now;
        while let Some(&(due, serial)) = self.subscriptions.timers.queue.first()
            && f64::from_bits(due) <= time * (1.0 + RELATIVE_TOLERANCE)
        {
            // What it sets counts from its own time, so that a chain of timers does not drift.
            self.schedule.clock.now = f64::from_bits(due);
            self.fire(TimerId(serial));
        }
        self.schedule.clock.now = now;
    }

    fn fire(&mut self, id: TimerId) {
        let timer =
            self.subscriptions.timers.all.get_mut(&id).expect("the queue holds only live timers");
        let (scope, me, mut action) =
            (timer.scope, timer.me, timer.action.take().expect("timers do not nest"));
        if timer.repeats {
            let due = self.schedule.clock.now + timer.seconds / timer.pace;
            self.subscriptions.timers.set_wait(id, Wait::Until(due));
        } else {
            self.cancel_timer(id);
        }
        self.call_as(scope, me, &mut action);
        if let Some(timer) = self.subscriptions.timers.all.get_mut(&id) {
            timer.action = Some(action);
        }
    }

    /// Has an entity's timers follow a change of its pause or time scale.
    pub(super) fn reschedule_timers_of(&mut self, entity: EntityId) {
        for subscription in self.subscriptions.of(Scope::entity(entity), true) {
            if let Subscription::Timer(timer) = subscription {
                self.reschedule(timer);
            }
        }
    }

    fn reschedule(&mut self, id: TimerId) {
        let (timer, now) = (&self.subscriptions.timers.all[&id], self.schedule.clock.now);
        let pace = f64::from(self.time_scale_for(timer.scope.entity));
        let is_paused = pace == 0.0 || self.is_paused(timer.scope.entity);
        let seconds_left = match timer.wait {
            Wait::Until(_) if !is_paused && pace == timer.pace => return,
            Wait::Until(due) => (due - now).max(0.0) * timer.pace,
            Wait::Paused { seconds_left } => seconds_left,
        };
        self.subscriptions.timers.all.entry(id).and_modify(|timer| timer.pace = pace);
        self.subscriptions.timers.set_wait(
            id,
            if is_paused {
                Wait::Paused { seconds_left }
            } else {
                Wait::Until(now + seconds_left / pace)
            },
        );
    }
}

/// All of a timer but its closure.
#[cfg(feature = "prefab")]
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct TimerState {
    wait: Wait,
    seconds: f64,
    pub repeats: bool,
}

#[cfg(feature = "prefab")]
impl TimerState {
    pub fn likeness(&self) -> (u64, bool) {
        (self.seconds.to_bits(), self.repeats)
    }
}

#[cfg(feature = "prefab")]
impl Scene {
    pub(crate) fn timer_state(&self, timer: TimerId) -> TimerState {
        let Timer { wait, seconds, repeats, .. } = self.subscriptions.timers.all[&timer];
        // JSON has no infinity.
        let wait = match wait {
            Wait::Until(due) => Wait::Until(due.min(f64::MAX)),
            Wait::Paused { seconds_left } => {
                Wait::Paused { seconds_left: seconds_left.min(f64::MAX) }
            }
        };
        TimerState { wait, seconds: seconds.min(f64::MAX), repeats }
    }

    /// `shift` is how much later it is now than when `state` was read.
    pub(crate) fn restore_timer(&mut self, timer: TimerId, state: TimerState, shift: f64) {
        self.subscriptions
            .timers
            .all
            .entry(timer)
            .and_modify(|own| own.seconds = state.seconds.max(SHORTEST_SECONDS));
        let wait = match state.wait {
            // One that is long overdue would repeat without end.
            Wait::Until(due) => {
                Wait::Until((due + shift).max(self.schedule.clock.now - 1.0).max(0.0))
            }
            Wait::Paused { seconds_left } => Wait::Paused { seconds_left: seconds_left.max(0.0) },
        };
        self.subscriptions.timers.set_wait(timer, wait);
        self.reschedule(timer);
    }

    /// Sets the clock to what [`Clock::reading`](super::Clock::reading) gave. Each timer keeps the time that it has left.
    pub(crate) fn set_clock(&mut self, reading: [f64; 4]) {
        let shift = -self.schedule.clock.now;
        self.schedule.clock.set_reading(reading);
        let shift = shift + self.schedule.clock.now;
        for timer in Vec::from_iter(self.subscriptions.timers.all.keys().copied()) {
            self.restore_timer(timer, self.timer_state(timer), shift);
        }
    }

    pub(crate) fn clock(&self) -> &super::Clock {
        &self.schedule.clock
    }
}
