//! Finds which colliders overlap after each step, and tells them.

use std::mem;

use glam::Vec2;

use super::{Body, Collider, Index, SolidChanged};
use crate::scene::{Collision, CollisionPhase, Context, EntityId, Service};

/// Each list is sorted by pair, so that events come in the order that entities were added.
#[derive(Default)]
pub(super) struct Contacts {
    current: Vec<Contact>,
    last: Vec<Contact>,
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
}

impl Contact {
    fn between(a: &Body, b: &Body) -> Option<Self> {
        let (a, b) = if a.entity < b.entity { (a, b) } else { (b, a) };
        let touches = [a.minds(b), b.minds(a)];
        let does_more_than_lean =
            |a: &Body, b: &Body, depth| !a.leans_on(b, depth) && !b.leans_on(a, depth);
        let (overlap, point) =
            touches.contains(&true).then(|| a.overlap(b, does_more_than_lean))??;
        let (pair, normal, depth) = ([a.entity, b.entity], overlap.normal, -overlap.gap);
        Some(Self { pair, touches, has_entered: [false; 2], normal, depth, point })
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
    fn find(&mut self, index: &mut Index) {
        mem::swap(&mut self.current, &mut self.last);
        self.current.clear();
        index.new_pairs(|a, b| self.current.extend(Contact::between(a, b)));
        self.current.sort_unstable_by_key(|contact| contact.pair);
        self.current.dedup_by_key(|contact| contact.pair);

        let found = self.current.len();
        let is_as_it_was = |entity| index.get(entity).is_some_and(|body| !index.has_changed(body));
        for old in &self.last {
            match self.current[..found].binary_search_by_key(&old.pair, |contact| contact.pair) {
                Ok(place) => self.current[place].has_entered = old.has_entered,
                Err(_) if old.pair.into_iter().all(is_as_it_was) => self.current.push(*old),
                Err(_) => self.current.push(Contact { touches: [false; 2], ..*old }),
            }
        }
        self.current.sort_unstable_by_key(|contact| contact.pair);
    }
}

impl Service for Contacts {
    fn fixed_update(&mut self, cx: &mut Context) {
        if let Some(index) = Index::current(cx) {
            self.find(index);
            index.end_step();
        }
        let (root, changes) =
            (cx.root(), cx.service_mut::<Index>().map(|it| mem::take(&mut it.changed_solids)));
        if cx.is_heard::<SolidChanged>(root) {
            changes.into_iter().flatten().for_each(|change| _ = cx.send_now(root, change));
        }
        self.current.retain_mut(|contact| {
            contact.report(cx);
            contact.touches.contains(&true) || contact.has_entered.contains(&true)
        });
    }
}
