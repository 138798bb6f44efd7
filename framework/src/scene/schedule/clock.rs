//! A scene's game time, and the fixed steps that fall in it.

/// Frame times are `f32`, so their sum falls a hair short of a step as often as not.
const STEP_TOLERANCE: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    steps_per_second: u32,
    pub(in crate::scene) elapsed: f64,
    /// The time of the frame, step or timer that is running.
    pub(in crate::scene) now: f64,
    /// The length of the frame or step that is running, on this clock.
    pub(in crate::scene) dt: f32,
    /// How many times as often as usual the steps come: 1, or more in fast forward.
    pub(in crate::scene) speed: f32,
    /// During a step, how many of its rounds are still to follow the one that is running.
    pub(in crate::scene) rounds_left: Option<u32>,
    /// Time not yet stepped through, in steps.
    backlog: f64,
}

impl Clock {
    pub const DEFAULT_STEPS_PER_SECOND: u32 = 60;

    pub fn new(steps_per_second: u32) -> Self {
        let (elapsed, now, backlog) = (0.0, 0.0, 0.0);
        Self { steps_per_second, elapsed, now, dt: 0.0, speed: 1.0, rounds_left: None, backlog }
    }

    /// The fixed step, which no speed changes.
    pub(in crate::scene) fn step_length(&self) -> f32 {
        1.0 / self.steps_per_second as f32
    }

    pub(in crate::scene) fn begin_frame(&mut self, dt: f32, speed: f32) {
        self.speed = speed;
        self.elapsed += f64::from(dt);
        self.backlog += f64::from(dt) * self.rate();
    }

    /// Starts a step if one is due.
    pub(in crate::scene) fn begin_step(&mut self) -> bool {
        let is_due = self.backlog >= 1.0 - STEP_TOLERANCE;
        if is_due {
            self.backlog -= 1.0;
            self.dt = self.step_length() / self.speed;
        }
        is_due
    }

    /// Goes to one of the even times that the step's rounds fall at. The last is the step's own.
    pub(in crate::scene) fn begin_round(&mut self, rounds_left: u32, rounds: u32) {
        self.rounds_left = Some(rounds_left);
        self.now = self.stepped_time() - f64::from(rounds_left) / f64::from(rounds) / self.rate();
    }

    /// The rest of the frame runs at `speed`.
    pub(in crate::scene) fn end_step(&mut self, speed: f32) {
        self.rounds_left = None;
        self.backlog *= f64::from(speed) / f64::from(self.speed);
        self.speed = speed;
    }

    /// Goes on from the steps to the rest of the frame.
    pub(in crate::scene) fn end_steps(&mut self, dt: f32) {
        self.dt = dt;
        // Timers never pass a step that has been held up.
        self.now = if self.backlog < 1.0 { self.elapsed } else { self.stepped_time() };
    }

    pub(in crate::scene) fn stepped_time(&self) -> f64 {
        self.elapsed - self.backlog / self.rate()
    }

    /// In steps a second.
    fn rate(&self) -> f64 {
        f64::from(self.steps_per_second) * f64::from(self.speed)
    }

    pub(in crate::scene) fn step_fraction(&self) -> f32 {
        self.backlog.clamp(0.0, 1.0) as f32
    }
}

#[cfg(feature = "prefab")]
impl Clock {
    pub fn now(&self) -> f64 {
        self.now
    }

    /// All that carries over from one frame to the next.
    pub fn reading(&self) -> [f64; 4] {
        [self.elapsed, self.now, self.backlog, self.speed.into()]
    }

    /// Whether a running clock could have given it.
    pub fn is_reading([elapsed, now, backlog, speed]: [f64; 4]) -> bool {
        (0.0..1e10).contains(&elapsed)
            && (now - elapsed).abs() < 1e3
            && (-1.0..1e5).contains(&backlog)
            && (1.0..=64.0).contains(&speed)
    }

    pub(in crate::scene) fn set_reading(&mut self, [elapsed, now, backlog, speed]: [f64; 4]) {
        (self.elapsed, self.now, self.backlog, self.speed) = (elapsed, now, backlog, speed as f32);
    }
}
