//! Finds which colliders overlap after each step, and tells them.

use std::mem;

use glam::Vec2;

use super::path::Impact;
use super::shove::shove_all;
use super::track::Moment;
use super::{Body, Collider, Index, SolidChanged, Solidity};
use crate::geometry::Separation;
use crate::scene::{Collision, CollisionPhase, Context, EntityId, Service, SweepDue};

#[derive(Default)]
pub(super) struct Contacts {
    /// In the order that they are told: by when they met in the step, and then by when their entities were added.
    current: Vec<Contact>,
    last: Vec<Contact>,
    now: Moment,
}

/// Two that overlap, or of which one has yet to hear that they have parted.
#[derive(Clone, Copy)]
struct Contact {
    /// The older first.
    pair: [EntityId; 2],
    /// Whether each overlaps the other and minds it.
    touches: [bool; 2],
    /// Whether each has had an `Enter` and no `Exit`.
    has_entered: [bool; 2],
    /// The first one's.
    normal: Vec2,
    depth: f32,
    point: Vec2,
    /// The part of the step at which a fast one met the other, or else 1.
    time: f32,
    /// They met on the way, and are apart again.
    has_passed: bool,
}

impl Contact {
    /// `was_touching` tells of a pair whether it overlapped as the step began.
    fn between(
        a: &Body,
        b: &Body,
        index: &Index,
        was_touching: impl Fn([EntityId; 2]) -> bool,
    ) -> Option<Self> {
        let (a, b) = if a.entity < b.entity { (a, b) } else { (b, a) };
        let (pair, touches) = ([a.entity, b.entity], [a.minds(b), b.minds(a)]);
        if !touches.contains(&true) {
            return None;
        }
        let paths = pair.map(|entity| index.path(entity));
        let is_swept = paths.iter().any(Option::is_some) && !was_touching(pair);
        let impact = is_swept.then(|| {
            let is_stopped_by = |side: usize, solid: &Body| {
                paths[side].is_some_and(|it| it.is_sliding)
                    && touches[side]
                    && solid.solidity != Solidity::None
            };
            Impact::between([(a, paths[0]), (b, paths[1])], |a, b| {
                !is_stopped_by(0, b) && !is_stopped_by(1, a)
            })
        });
        let impact = impact.flatten();
        let at_end = a.overlap(b, |a, b, depth| !a.leans_on(b, depth) && !b.leans_on(a, depth));
        // By the end of the step a fast one can be past the middle, where the shortest way out is onwards.
        let is_as_met =
            |it: &Impact| at_end.is_none_or(|(end, _)| end.normal.dot(it.separation.normal) <= 0.0);
        let met = impact.as_ref().filter(|it| is_as_met(it)).map(|it| {
            let gap = if at_end.is_some() { -it.overshoot } else { it.separation.gap };
            (Separation { gap, ..it.separation }, it.point)
        });
        let (Separation { gap, normal }, point) = met.or(at_end)?;
        let (time, has_passed) = (impact.map_or(1.0, |it| it.time), at_end.is_none());
        Some(Self {
            pair,
            touches,
            has_entered: [false; 2],
            normal,
            depth: -gap,
            point,
            time,
            has_passed,
        })
    }

    fn report(&mut self, cx: &mut Context) {
        // An earlier pair's listeners may have removed one.
        let both_are_there = self.pair.iter().all(|&entity| cx.has_component::<Collider>(entity));
        cx.with_removal_held(self.pair, |cx| {
            for (side, normal) in [(0, self.normal), (1, -self.normal)] {
                let (hearer, other) = (self.pair[side], self.pair[1 - side]);
                if cx.is_paused(hearer) {
                    continue;
                }
                let touches = self.touches[side] && both_are_there;
                let touching = |phase| Collision {
                    normal,
                    depth: self.depth,
                    point: self.point,
                    ..Collision::new(other, phase)
                };
                let collision = match (mem::replace(&mut self.has_entered[side], touches), touches)
                {
                    (false, false) => continue,
                    (true, true) if !cx.is_stepping(hearer) => continue,
                    (false, true) => touching(CollisionPhase::Enter),
                    (true, true) => touching(CollisionPhase::Stay),
                    (true, false) => Collision::new(other, CollisionPhase::Exit),
                };
                // No entity is busy during a service's turn, so this fails only for one that is gone.
                let _ = cx.send_now(hearer, collision);
            }
        });
    }
}

impl Contacts {
    pub fn install(cx: &mut Context) {
        cx.add_service(Self::default());
        cx.with_context(|cx| {
            cx.listen_to(cx.root(), 0, |_: &mut SweepDue, cx| {
                let Some(mut contacts) = cx.service_mut::<Self>().map(mem::take) else { return };
                contacts.follow_moves(cx);
                if let Some(place) = cx.service_mut::<Self>() {
                    *place = contacts;
                }
            })
        });
    }

    fn follow_moves(&mut self, cx: &mut Context) {
        let Some(index) = Index::current(cx) else { return };
        index.trace_paths(self.now);
        let has_shoved = shove_all(cx);
        let Some(index) = Index::current(cx) else { return };
        if has_shoved {
            index.file_paths();
        }
        self.find(index);
        index.end_step();

        let (changes, root) = (mem::take(&mut index.changed_solids), cx.root());
        if cx.is_heard::<SolidChanged>(root) {
            changes.into_iter().for_each(|change| _ = cx.send_now(root, change));
        }
        self.current.retain_mut(|contact| {
            contact.report(cx);
            contact.touches.contains(&true) || contact.has_entered.contains(&true)
        });
    }

    fn find(&mut self, index: &mut Index) {
        mem::swap(&mut self.current, &mut self.last);
        self.current.clear();
        self.last.sort_unstable_by_key(|contact| contact.pair);
        let was_touching = |pair| {
            let found = self.last.binary_search_by_key(&pair, |contact| contact.pair);
            found.is_ok_and(|place| {
                self.last[place].touches.contains(&true) && !self.last[place].has_passed
            })
        };
        index.new_pairs(|index, a, b| {
            self.current.extend(Contact::between(a, b, index, was_touching))
        });
        self.current.sort_unstable_by_key(|contact| contact.pair);
        self.current.dedup_by_key(|contact| contact.pair);

        let found = self.current.len();
        let is_as_it_was = |entity| index.get(entity).is_some_and(|body| !index.has_changed(body));
        for old in &self.last {
            let old = Contact { time: 1.0, ..*old };
            match self.current[..found].binary_search_by_key(&old.pair, |contact| contact.pair) {
                Ok(place) => self.current[place].has_entered = old.has_entered,
                Err(_) if !old.has_passed && old.pair.into_iter().all(is_as_it_was) => {
                    self.current.push(old)
                }
                Err(_) => self.current.push(Contact { touches: [false; 2], ..old }),
            }
        }
        self.current.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.pair.cmp(&b.pair)));
    }
}

impl Service for Contacts {
    fn fixed_update(&mut self, cx: &mut Context) {
        self.follow_moves(cx);
        self.now.step += 1;
    }

    fn update(&mut self, _: &mut Context) {
        self.now.frame += 1;
    }
}
