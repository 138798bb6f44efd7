//! Finds which colliders overlap after each step, and tells them.

use std::mem;

use glam::Vec2;

use super::{Body, Index};
use crate::geometry::Separation;
use crate::scene::{Collision, CollisionPhase, Context, EntityId, Service};

/// Each list is sorted, so that events come in the order that entities were added.
#[derive(Default)]
pub(super) struct Contacts {
    current: Vec<Contact>,
    last: Vec<Contact>,
}

/// One side of an overlap.
#[derive(Clone, Copy)]
struct Contact {
    entity: EntityId,
    other: EntityId,
    separation: Separation,
}

impl Contact {
    fn pair(&self) -> (EntityId, EntityId) {
        (self.entity, self.other)
    }

    fn report(&self, phase: CollisionPhase, cx: &mut Context) {
        let Separation { gap, normal } = self.separation;
        let (normal, depth) =
            if phase == CollisionPhase::Exit { (Vec2::ZERO, 0.0) } else { (normal, -gap) };
        cx.send(self.entity, Collision { normal, depth, ..Collision::new(self.other, phase) });
    }
}

impl Contacts {
    fn find(&mut self, index: &Index) {
        mem::swap(&mut self.current, &mut self.last);
        self.current.clear();
        let is_as_it_was = |entity| index.get(entity).is_some_and(|body| !index.has_changed(body));
        self.current.extend(
            self.last.iter().filter(|it| is_as_it_was(it.entity) && is_as_it_was(it.other)),
        );
        for body in index.changed() {
            index.near(body.shape.reach(), |other| {
                // Of two that have both changed, the older finds the pair.
                if body.entity < other.entity || !index.has_changed(other) {
                    self.test(body, other);
                }
            });
        }
        self.current.sort_unstable_by_key(Contact::pair);
        self.current.dedup_by_key(|contact| contact.pair());
    }

    fn test(&mut self, a: &Body, b: &Body) {
        let (a_minds, b_minds) = (a.minds(b), b.minds(a));
        let Some(separation) = (a_minds || b_minds).then(|| a.overlap(b)).flatten() else { return };
        if a_minds {
            self.current.push(Contact { entity: a.entity, other: b.entity, separation });
        }
        if b_minds {
            let separation = Separation { normal: -separation.normal, ..separation };
            self.current.push(Contact { entity: b.entity, other: a.entity, separation });
        }
    }

    fn report(&self, cx: &mut Context) {
        let mut last = self.last.iter().peekable();
        for contact in &self.current {
            while let Some(ended) = last.next_if(|old| old.pair() < contact.pair()) {
                ended.report(CollisionPhase::Exit, cx);
            }
            let goes_on = last.next_if(|old| old.pair() == contact.pair()).is_some();
            contact.report(if goes_on { CollisionPhase::Stay } else { CollisionPhase::Enter }, cx);
        }
        last.for_each(|ended| ended.report(CollisionPhase::Exit, cx));
    }
}

impl Service for Contacts {
    fn fixed_update(&mut self, cx: &mut Context) {
        if let Some(index) = Index::current(cx) {
            self.find(index);
        }
        cx.service_mut::<Index>().into_iter().for_each(Index::end_step);
        self.report(cx);
    }
}
