//! A scene's game time, and the fixed steps that fall in it.

/// Frame times are `f32`, so their sum falls a hair short of a step as often as not.
const STEP_TOLERANCE: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    steps_per_second: u32,
    pub(super) elapsed: f64,
    /// The time of the frame, step or timer that is running.
    pub(super) now: f64,
    /// The length of the frame or step that is running.
    pub(super) dt: f32,
    /// Time not yet stepped through, in steps.
    backlog: f64,
}

impl Clock {
    pub const DEFAULT_STEPS_PER_SECOND: u32 = 60;

    pub fn new(steps_per_second: u32) -> Self {
        Self { steps_per_second, elapsed: 0.0, now: 0.0, dt: 0.0, backlog: 0.0 }
    }

    pub(super) fn begin_frame(&mut self, dt: f32) {
        self.elapsed += f64::from(dt);
        self.backlog += f64::from(dt) * f64::from(self.steps_per_second);
    }

    /// Starts a step if one is due.
    pub(super) fn begin_step(&mut self) -> bool {
        let is_due = self.backlog >= 1.0 - STEP_TOLERANCE;
        if is_due {
            self.backlog -= 1.0;
            self.now = self.stepped_time();
            self.dt = 1.0 / self.steps_per_second as f32;
        }
        is_due
    }

    /// Goes on from the steps to the rest of the frame.
    pub(super) fn end_steps(&mut self, dt: f32) {
        self.dt = dt;
        // Timers never pass a step that has been held up.
        self.now = if self.backlog < 1.0 { self.elapsed } else { self.stepped_time() };
    }

    fn stepped_time(&self) -> f64 {
        self.elapsed - self.backlog / f64::from(self.steps_per_second)
    }

    pub(super) fn step_fraction(&self) -> f32 {
        self.backlog.clamp(0.0, 1.0) as f32
    }
}
