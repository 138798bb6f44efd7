//! A pointer's last places, from which its speed is told.

use std::collections::VecDeque;

use glam::Vec2;

/// In seconds.
const MEMORY: f64 = 0.1;
/// A finger that has not moved for so long has stopped.
const REST: f64 = 0.07;

/// Times and pixels, from the oldest, and never empty.
pub(super) struct Trail(VecDeque<(f64, Vec2)>);

impl Trail {
    pub fn new(time: f64, pixel: Vec2) -> Self {
        Self(VecDeque::from([(time, pixel)]))
    }

    pub fn add(&mut self, time: f64, pixel: Vec2) {
        // The events of one frame share its time.
        self.0.retain(|sample| sample.0 < time);
        self.0.push_back((time, pixel));
        while self.0.len() > 2 && time - self.0[0].0 > MEMORY {
            self.0.pop_front();
        }
    }

    pub fn velocity(&self, now: f64) -> Vec2 {
        let (first, last) = (self.0[0], self.0[self.0.len() - 1]);
        let is_moving = now - last.0 <= REST && last.0 > first.0;
        if is_moving { (last.1 - first.1) / (last.0 - first.0) as f32 } else { Vec2::ZERO }
    }
}
