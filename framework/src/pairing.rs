//! Tells which things of two lists are the same, where nothing but likeness says so.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

pub(crate) struct Pairing {
    /// For each of the first list, its place in the second.
    pub partners: Vec<Option<usize>>,
    pub is_taken: Vec<bool>,
}

impl Pairing {
    pub fn new(first: usize, second: usize) -> Self {
        Self { partners: vec![None; first], is_taken: vec![false; second] }
    }

    /// Pairs those that are still single and have equal keys, in order.
    pub fn by<K: Eq + Hash>(
        mut self,
        first: impl Fn(usize) -> K,
        second: impl Fn(usize) -> K,
    ) -> Self {
        let mut waiting = FxHashMap::<K, VecDeque<usize>>::default();
        for place in (0..self.is_taken.len()).filter(|place| !self.is_taken[*place]) {
            waiting.entry(second(place)).or_default().push_back(place);
        }
        for (place, partner) in
            self.partners.iter_mut().enumerate().filter(|(_, partner)| partner.is_none())
        {
            *partner = waiting.get_mut(&first(place)).and_then(VecDeque::pop_front);
            partner.iter().for_each(|other| self.is_taken[*other] = true);
        }
        self
    }
}
