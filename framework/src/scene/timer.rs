//! One queue of everything that waits for a time, so that waiting costs nothing.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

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
    interval: Option<f64>,
    /// The time scale that `wait` was worked out for.
    pace: f64,
    /// `None` while it runs.
    action: Option<Action>,
}

type Action = Box<dyn FnMut(&mut Context)>;

#[derive(Clone, Copy)]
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
            let (wait, interval) = (Wait::Paused { seconds_left }, repeats.then_some(seconds_left));
            self.subscriptions
                .timers
                .all
                .insert(id, Timer { scope, me, wait, interval, pace: 1.0, action: Some(action) });
            self.subscriptions.tie(scope, id.0, Subscription::Timer(id));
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
        match timer.interval {
            Some(interval) => {
                let due = self.schedule.clock.now + interval / timer.pace;
                self.subscriptions.timers.set_wait(id, Wait::Until(due));
            }
            None => _ = self.cancel_timer(id),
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
