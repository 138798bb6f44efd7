//! Parts that run side by side.

use super::part::{MAX_ROUNDS, Part, Run};
use super::span::Span;

/// So little time that nothing moves visibly in it, and yet more than a span's tolerance.
const INSTANT: f64 = 4e-6;

#[derive(Clone)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Branch {
    /// On the way back, a short branch waits so that all end together.
    pub wait: Span,
    pub part: Part,
    pub ended_at: Option<f64>,
}

impl Branch {
    pub fn new(part: Part) -> Self {
        Self { wait: Span::wait(0.0), part, ended_at: None }
    }

    pub fn seconds_to_next_end(branches: &[Self]) -> f64 {
        let running = branches.iter().filter(|branch| branch.ended_at.is_none());
        let seconds = running.map(|branch| match branch.wait.seconds_left() {
            waiting if waiting > 0.0 => waiting,
            _ => branch.part.seconds_to_next_end(),
        });
        seconds.fold(f64::INFINITY, f64::min)
    }

    /// All are brought to the brink of each span's end before any passes it. So a span that begins there starts from the same
    /// values at any frame rate.
    pub fn advance_all(
        branches: &mut [Self],
        elapsed: &mut f64,
        run: &mut Run,
        mut dt: f64,
    ) -> Option<f64> {
        loop {
            let step = match Self::seconds_to_next_end(branches) {
                _ if run.rounds > MAX_ROUNDS => dt,
                seconds if seconds > 2.0 * INSTANT => dt.min(seconds - INSTANT),
                _ => dt.min(2.0 * INSTANT),
            };
            dt -= step;
            *elapsed += step;
            let mut least_unused = Some(step);
            for Self { wait, part, ended_at } in
                branches.iter_mut().filter(|branch| branch.ended_at.is_none())
            {
                let unused =
                    wait.advance(run.target, run.drift, step).and_then(|dt| part.advance(run, dt));
                *ended_at = unused.map(|unused| *elapsed - unused);
                least_unused = least_unused.zip(unused).map(|(a, b)| a.min(b));
            }
            // A callback may have stopped the tween.
            if least_unused.is_some() || dt <= 0.0 || run.target.animations().current().is_none() {
                return least_unused.map(|unused| unused + dt);
            }
        }
    }
}
