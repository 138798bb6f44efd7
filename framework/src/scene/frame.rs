//! The rules of a frame, from top to bottom. The reference of [`Scene`] has them in words.

use super::{Context, Scene, Service, SweepDue};
use crate::input::UpdatePhase;

impl Scene {
    /// Runs one frame of `dt` seconds, with as many fixed steps as fall in it.
    ///
    /// A [`Stage`](crate::Stage) does this for its top scene. Call it yourself to test a scene
    /// alone.
    ///
    /// # Panics
    /// If called from a callback, or if `dt` is negative or not finite.
    #[track_caller]
    pub fn advance(&mut self, dt: f32) {
        assert!(!self.is_in_callback(), "a scene cannot be advanced from one of its own callbacks");
        assert!(dt.is_finite() && dt >= 0.0, "a scene cannot be advanced by {dt} seconds");
        // With no stage to carry them out, they would hold up the fixed steps for good.
        self.host.requests.clear();
        self.host.tasks.answer_alone().into_iter().for_each(|event| self.hear_task(event));
        self.run_frame(dt, |_, _| {});
    }

    /// `owner` is the screen's turn, which comes last in each step and in the frame.
    pub(crate) fn run_frame(&mut self, dt: f32, mut owner: impl FnMut(UpdatePhase, &mut Context)) {
        self.as_one(|scene| scene.run_turns(dt, &mut owner));
        self.cancel_lost_touches();
        self.rest_still_entities();
        self.trim_lists();
    }

    fn run_turns(&mut self, dt: f32, mut owner: impl FnMut(UpdatePhase, &mut Context)) {
        // In fast forward, so that tweens and updates move things by no more at a time than they usually do.
        let parts = self.wanted_speed().ceil() as u32;
        for part in 1..=parts {
            self.run_part(dt / parts as f32, part == 1, part == parts, &mut owner);
        }
        self.schedule.clock.dt = dt;
        self.call_all_services(Service::update);
        self.with_context(|cx| owner(UpdatePhase::Frame, cx));
        self.call_all_services(Service::late_update);
        self.host.input.end_frame();
    }

    /// The steps, timers and entities' turns of a frame, or of a part of one.
    fn run_part(
        &mut self,
        dt: f32,
        is_first: bool,
        is_last: bool,
        owner: &mut impl FnMut(UpdatePhase, &mut Context),
    ) {
        self.schedule.clock.begin_frame(dt, self.wanted_speed());
        // Without the first test, a slow frame would repeat a step's request to open a dialog.
        while self.host.requests.is_empty() && self.schedule.clock.begin_step() {
            self.run_step(owner);
        }

        self.schedule.clock.end_steps(dt);
        // The last part is the one that the services and the screen see too.
        if is_last {
            self.host.input.begin(UpdatePhase::Frame);
        } else {
            self.host.input.hide_edges();
        }
        // The next step's first rounds may fall before the end of this frame.
        self.run_timers_until(if self.rounds() > 1 {
            self.schedule.clock.stepped_time()
        } else {
            self.schedule.clock.now
        });
        // Before the updates, which place whatever they visit.
        self.advance_interpolation();
        if is_first || self.host.requests.is_empty() {
            self.update_entities();
            self.finish_travel();
        }
    }

    fn run_step(&mut self, owner: &mut impl FnMut(UpdatePhase, &mut Context)) {
        let rounds = self.rounds();
        for rounds_left in (0..rounds).rev() {
            let is_first = rounds_left + 1 == rounds;
            self.schedule.clock.begin_round(rounds_left, rounds);
            // Only the last round has every entity, so that is the one that sees each press.
            if rounds_left == 0 {
                self.host.input.begin(UpdatePhase::Step);
            } else if is_first {
                self.host.input.hide_edges();
            }
            self.run_timers_until(self.schedule.clock.now);
            if is_first {
                self.begin_interpolation();
            }
            self.step_entities();
            if rounds_left > 0 {
                self.send(self.root(), SweepDue);
            }
        }
        self.call_all_services(Service::fixed_update);
        self.with_context(|cx| owner(UpdatePhase::Step, cx));
        self.end_interpolation();
        self.schedule.clock.end_step(self.wanted_speed());
    }
}
