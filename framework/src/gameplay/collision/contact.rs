//! Two entities that touch, and what each hears of it.

use std::mem;

use glam::Vec2;

use super::Fixture;
use crate::scene::{Collision, CollisionPhase, Context, EntityId};

#[derive(Clone, Copy)]
pub(crate) struct Contact {
    /// The older first.
    pub pair: [EntityId; 2],
    /// Whether each has the other in its mask. Neither has, once they have parted.
    pub hears: [bool; 2],
    /// The first one's.
    pub normal: Vec2,
    pub depth: f32,
    pub point: Vec2,
    pub impulse: f32,
    /// The part of the step at which a fast one met the other, or else 1.
    pub time: f32,
    /// There is no `Stay` to report, as between bodies that sleep.
    pub is_at_rest: bool,
}

impl Contact {
    pub(super) fn parted(pair: [EntityId; 2]) -> Self {
        Self {
            pair,
            hears: [false; 2],
            normal: Vec2::ZERO,
            depth: 0.0,
            point: Vec2::ZERO,
            impulse: 0.0,
            time: 1.0,
            is_at_rest: true,
        }
    }

    /// Takes in another of the same pair. The impulses add up, and the stronger gives the place.
    pub(super) fn merge(&mut self, other: &Self) {
        let strength = |of: &Self| (of.impulse, of.depth, of.normal != Vec2::ZERO);
        let is_weaker = strength(self) < strength(other);
        *self = Self {
            hears: [0, 1].map(|side| self.hears[side] || other.hears[side]),
            impulse: self.impulse + other.impulse,
            time: self.time.min(other.time),
            is_at_rest: self.is_at_rest && other.is_at_rest,
            ..if is_weaker { *other } else { *self }
        };
    }

    /// `has_entered` is whether each has had an `Enter` and no `Exit`.
    pub(super) fn report(&self, has_entered: &mut [bool; 2], cx: &mut Context) {
        // An earlier pair's listeners may have removed one, which then waits in the queue.
        let both_are_there = (!self.is_at_rest && !cx.has_queued_changes())
            || self.pair.iter().all(|&entity| Fixture::exists(entity, cx));
        cx.with_removal_held(self.pair, |cx| {
            for (side, normal) in [(0, self.normal), (1, -self.normal)] {
                let (hearer, other) = (self.pair[side], self.pair[1 - side]);
                if cx.is_paused(hearer) {
                    continue;
                }
                let Self { depth, point, impulse, .. } = *self;
                let touching = |phase| Collision { other, phase, normal, depth, point, impulse };
                let touches = self.hears[side] && both_are_there;
                let collision = match (mem::replace(&mut has_entered[side], touches), touches) {
                    (false, false) => continue,
                    (true, true) if self.is_at_rest || !cx.is_stepping(hearer) => continue,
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
