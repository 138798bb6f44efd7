//! The narrow phase: which fixtures overlap after a step, or have passed through each other in it.

use std::mem;

use super::contact::Contact;
use super::path::Impact;
use super::{Fixture, Index, Solidity};
use crate::geometry::Separation;
use crate::scene::EntityId;

/// Each list is in the order of its pairs, and can have several for one.
#[derive(Default)]
pub(super) struct Overlaps {
    current: Vec<Overlap>,
    last: Vec<Overlap>,
}

#[derive(Clone, Copy)]
struct Overlap {
    contact: Contact,
    /// They met on the way, and are apart again.
    has_passed: bool,
}

impl Overlaps {
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.current.iter().map(|overlap| overlap.contact)
    }

    /// Takes these pairs to overlap, until they are tested again.
    #[cfg(feature = "prefab")]
    pub fn assume(&mut self, pairs: impl Iterator<Item = [EntityId; 2]>) {
        self.current = pairs
            .map(|pair| Overlap { contact: Contact::parted(pair), has_passed: false })
            .collect();
        self.current.sort_unstable_by_key(|overlap| overlap.contact.pair);
    }

    /// Without those that have passed through each other.
    #[cfg(feature = "prefab")]
    pub fn pairs(&self) -> impl Iterator<Item = [EntityId; 2]> {
        self.current
            .iter()
            .filter(|overlap| !overlap.has_passed)
            .map(|overlap| overlap.contact.pair)
    }

    /// Only pairs of which one has changed are tested again.
    pub fn update(&mut self, index: &mut Index) {
        let Self { current, last } = self;
        mem::swap(current, last);
        current.clear();
        last.retain(|overlap| !overlap.has_passed);
        let was_touching = |pair| last.binary_search_by_key(&pair, |old| old.contact.pair).is_ok();
        index.new_pairs(|index, a, b| current.extend(Overlap::between(a, b, index, was_touching)));
        let kept = last.iter().filter(|old| old.contact.pair.iter().all(|&id| index.is_still(id)));
        current.extend(
            kept.map(|old| Overlap { contact: Contact { time: 1.0, ..old.contact }, ..*old }),
        );
        current.sort_unstable_by_key(|overlap| overlap.contact.pair);
    }
}

impl Overlap {
    /// `was_touching` tells of a pair whether it overlapped as the step began.
    fn between(
        a: &Fixture,
        b: &Fixture,
        index: &Index,
        was_touching: impl Fn([EntityId; 2]) -> bool,
    ) -> Option<Self> {
        let (a, b) = if a.entity < b.entity { (a, b) } else { (b, a) };
        let (pair, hears) = ([a.entity, b.entity], [a.detects(b), b.detects(a)]);
        if !hears.contains(&true) || !a.can_overlap(b) {
            return None;
        }
        let paths = pair.map(|entity| index.path(entity));
        let is_swept = paths.iter().any(Option::is_some) && !was_touching(pair);
        let impact = is_swept.then(|| {
            let is_stopped_by = |side: usize, solid: &Fixture| {
                paths[side].is_some_and(|path| path.is_sliding)
                    && hears[side]
                    && solid.solidity != Solidity::None
            };
            Impact::between([(a, paths[0]), (b, paths[1])], |a, b| {
                a.can_overlap(b) && !is_stopped_by(0, b) && !is_stopped_by(1, a)
            })
        });
        let impact = impact.flatten();
        let at_end = a.overlap(b, |a, b, depth| {
            a.can_overlap(b) && !a.leans_on(b, depth) && !b.leans_on(a, depth)
        });
        // By the end of the step a fast one can be past the middle, where the shortest way out is onwards.
        let is_as_met = |impact: &&Impact| {
            at_end.is_none_or(|(end, _)| end.normal.dot(impact.separation.normal) <= 0.0)
        };
        let met = impact.as_ref().filter(is_as_met).map(|impact| {
            let gap = if at_end.is_some() { -impact.overshoot } else { impact.separation.gap };
            (Separation { gap, ..impact.separation }, impact.point)
        });
        let (Separation { gap, normal }, point) = met.or(at_end)?;
        let time = impact.map_or(1.0, |impact| impact.time);
        let contact = Contact {
            pair,
            hears,
            normal,
            depth: -gap,
            point,
            impulse: 0.0,
            time,
            is_at_rest: false,
        };
        Some(Self { contact, has_passed: at_end.is_none() })
    }
}
