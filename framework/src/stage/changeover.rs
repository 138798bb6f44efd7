//! A transition while it runs.

use super::Transition;

const LONGEST_SECONDS: f32 = 60.0;
/// Frame times are `f32`, so their sum falls a hair short as often as not.
const TOLERANCE: f64 = 1e-6;

pub(super) struct Changeover {
    pub transition: Box<dyn Transition>,
    /// The serials of the screens that were to be seen as it began, from the bottom up.
    pub old: Vec<u64>,
    pub elapsed: f64,
}

impl Changeover {
    pub fn progress(&self) -> f32 {
        (self.elapsed / self.seconds()) as f32
    }

    pub fn is_over(&self) -> bool {
        self.elapsed + TOLERANCE >= self.seconds()
    }

    fn seconds(&self) -> f64 {
        Some(self.transition.seconds())
            .filter(|it| *it > 0.0)
            .map_or(0.0, |it| it.min(LONGEST_SECONDS).into())
    }
}
