//! A transition while it runs.

use super::Transition;

const LONGEST_SECONDS: f32 = 60.0;
/// Frame times are `f32`, so their sum falls a hair short as often as not.
const TOLERANCE: f64 = 1e-6;
/// How many can be seen at once. The oldest of more shows too little to be missed.
const MAX_DEPTH: usize = 4;

pub(super) struct ActiveTransition {
    pub style: Box<dyn Transition>,
    /// The serials of the screens that were to be seen as it began, from the bottom up.
    pub old: Vec<u64>,
    /// One that was still bringing those screens in. It runs on, as the old picture.
    pub interrupted: Option<Box<Self>>,
    elapsed: f64,
}

impl ActiveTransition {
    pub fn new(style: Box<dyn Transition>, old: Vec<u64>, running: Option<Self>) -> Self {
        let mut new = Self { style, old, interrupted: running.map(Box::new), elapsed: 0.0 };
        let deepest =
            (1..MAX_DEPTH).try_fold(&mut new, |outer, _| outer.interrupted.as_deref_mut());
        if let Some(deepest) = deepest {
            deepest.interrupted = None;
        }
        new
    }

    pub fn advance(&mut self, dt: f32) {
        self.elapsed += f64::from(dt);
        self.interrupted.take_if(|inner| {
            inner.advance(dt);
            inner.is_over()
        });
    }

    /// Whether a screen is part of the old picture.
    pub fn shows(&self, serial: u64) -> bool {
        self.old.contains(&serial)
            || self.interrupted.as_ref().is_some_and(|inner| inner.shows(serial))
    }

    pub fn progress(&self) -> f32 {
        (self.elapsed / self.seconds()) as f32
    }

    pub fn is_over(&self) -> bool {
        self.elapsed + TOLERANCE >= self.seconds()
    }

    fn seconds(&self) -> f64 {
        Some(self.style.seconds())
            .filter(|seconds| *seconds > 0.0)
            .map_or(0.0, |seconds| seconds.min(LONGEST_SECONDS).into())
    }
}
