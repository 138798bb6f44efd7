//! Seeded randomness.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec2, vec2};

use crate::geometry::Rect;

/// A seeded source of random numbers, not fit for secrets.
///
/// It is SplitMix64, written out here because a seed must give the same numbers in every release,
/// which general random-number crates do not promise. One that is saved and loaded goes on where it was.
///
/// ```
/// # use footlight::Random;
/// let (mut a, mut b) = (Random::new(7), Random::new(7));
/// assert_eq!(a.range(0.0..10.0), b.range(0.0..10.0));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
#[doc(alias("RandomNumberGenerator", "rng"))]
pub struct Random {
    state: u64,
}

impl Random {
    /// A source whose numbers depend on `seed` alone.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// Sixty-four random bits; for instance, the seed of another source.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// A number from the start of the range up to, but not including, its end.
    /// An empty range gives its start.
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        let unit = (self.bits() >> 40) as f32 / (1 << 24) as f32;
        let value = range.start + unit * (range.end - range.start);
        // Rounding can land on the end itself.
        value.min(range.end.next_down()).max(range.start)
    }

    /// A whole number from 0 to `count - 1`.
    ///
    /// # Panics
    /// If `count` is 0.
    #[track_caller]
    pub fn below(&mut self, count: usize) -> usize {
        assert!(count > 0, "there is no whole number below 0 to pick");
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// True with the given probability, from 0 (never) to 1 (always).
    pub fn chance(&mut self, probability: f32) -> bool {
        self.range(0.0..1.0) < probability
    }

    /// One of the items, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len().max(1)))
    }

    /// Puts the items in a random order, any as likely as another.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A point inside the rectangle.
    pub fn point_in(&mut self, area: Rect) -> Vec2 {
        vec2(self.range(area.min.x..area.max.x), self.range(area.min.y..area.max.y))
    }

    /// A vector of length 1.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.range(0.0..TAU))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those of Java's `new SplittableRandom(0).nextLong()`.
    #[test]
    fn matches_splitmix64() {
        let mut random = Random::new(0);
        assert_eq!(random.bits(), 0xe220_a839_7b1d_cdaf);
        assert_eq!(random.bits(), 0x6e78_9e6a_a1b9_65f4);
        assert_eq!(random.bits(), 0x06c4_5d18_8009_454f);
    }

    #[test]
    fn a_range_never_gives_its_end() {
        let mut random = Random::new(1);
        let narrow = 1e6..1e6_f32.next_up();
        assert!((0..100).all(|_| random.range(narrow.clone()) == 1e6));
        assert_eq!(random.range(3.0..3.0), 3.0);
    }

    #[test]
    fn shuffles_are_even() {
        let (mut random, mut counts) = (Random::new(3), std::collections::BTreeMap::new());
        for _ in 0..60_000 {
            let mut cards = [1, 2, 3];
            random.shuffle(&mut cards);
            *counts.entry(cards).or_insert(0_i32) += 1;
        }
        assert!(
            counts.len() == 6 && counts.values().all(|count| (count - 10_000).abs() < 456),
            "{counts:?}"
        );
    }

    #[test]
    fn picks_are_even() {
        let mut random = Random::new(2);
        let mut counts = [0_i32; 6];
        for _ in 0..60_000 {
            counts[random.below(6)] += 1;
        }
        // Five standard deviations of a binomial with n = 60,000 and p = 1/6.
        assert!(counts.iter().all(|count| (count - 10_000).abs() < 456), "{counts:?}");
        assert_eq!(random.pick::<u8>(&[]), None);
    }
}
