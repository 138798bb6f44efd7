//! Delivers each pointer to the entities that listen to it.
//!
//! An entity is listed before it hears `Down` and is struck off before it hears `Up` or `Cancel`.
//! So whatever the callbacks do to the tree, each `Down` is matched exactly once.

use glam::Vec2;

use super::Propagation;
use super::hit::Motion;
use crate::input::{PointerId, TouchPhase};
use crate::scene::graph::{Flags, Life};
use crate::scene::{EntityId, Scene};

/// Android's touch slop, in density-independent pixels.
const SLOP: f32 = 8.0;

/// A pointer that is down.
pub(in crate::scene) struct Pointer {
    motion: Motion,
    /// Those that have heard `Down` and no end yet, in the order they hear.
    listeners: Vec<EntityId>,
}

impl Scene {
    pub(crate) fn route_touch(&mut self, pointer: PointerId, phase: TouchPhase, pixel: Vec2) {
        self.cancel_lost_touches();
        let known = self.pointers.iter().position(|it| it.motion.pointer == pointer);
        match (phase, known) {
            (TouchPhase::Down, _) => {
                // A second `Down` means that the platform lost the end of the first.
                if let Some(index) = known {
                    self.end_touch(index, TouchPhase::Cancel);
                }
                self.begin_touch(pointer, pixel);
            }
            (_, None) => {}
            (TouchPhase::Move, Some(index)) => self.move_touch(index, pixel),
            (TouchPhase::Up, Some(index)) => {
                self.move_touch(index, pixel);
                self.end_touch(index, TouchPhase::Up);
            }
            (TouchPhase::Cancel, Some(index)) => self.end_touch(index, TouchPhase::Cancel),
        }
    }

    pub(crate) fn cancel_all_touches(&mut self) {
        while !self.pointers.is_empty() {
            self.end_touch(0, TouchPhase::Cancel);
        }
    }

    /// Brings placements up to date, and cancels the touches of entities that can no longer be
    /// touched.
    pub(in crate::scene) fn cancel_lost_touches(&mut self) {
        self.settle();
        while self.cancel_one(|scene, _, id| !scene.can_be_touched(id)) {
            self.settle();
        }
    }

    pub(in crate::scene) fn cancel_touches_of_detaching(&mut self) {
        while self.cancel_one(|scene, _, id| scene.nodes[id.slot()].life == Life::Detaching) {}
    }

    /// Cancels the first listener that `is_lost` picks by its pointer's index and its id, if any.
    fn cancel_one(&mut self, is_lost: impl Fn(&Self, usize, EntityId) -> bool) -> bool {
        let lost = self.pointers.iter().enumerate().find_map(|(index, pointer)| {
            Some((index, pointer.listeners.iter().position(|&id| is_lost(self, index, id))?))
        });
        let Some((index, position)) = lost else { return false };
        let id = self.pointers[index].listeners.remove(position);
        self.deliver(id, TouchPhase::Cancel, self.pointers[index].motion);
        true
    }

    fn begin_touch(&mut self, pointer: PointerId, pixel: Vec2) {
        let viewport = self.viewport();
        if !viewport.visible().contains(viewport.pixel_to_screen(pixel)) {
            return;
        }
        let motion = Motion::at_rest(pointer, pixel);
        let index = self.pointers.len();
        self.pointers.push(Pointer { motion, listeners: Vec::new() });

        let mut hits = self.touchables_near(pixel);
        hits.retain(|&id| self.is_hit(id.slot(), pixel));
        let mut offered = Vec::new();
        for hit in hits {
            if !self.can_be_touched(hit) {
                continue;
            }
            let first = self.captor_of(hit, TouchPhase::Down, motion).unwrap_or(hit);
            let bubbling: Vec<_> = self.touchable_lineage(first).collect();
            for id in bubbling {
                if self.can_be_touched(id) && !offered.contains(&id) {
                    offered.push(id);
                    self.pointers[index].listeners.push(id);
                    if self.deliver(id, TouchPhase::Down, motion) == Propagation::Stop {
                        return;
                    }
                    self.settle();
                }
            }
        }
    }

    fn move_touch(&mut self, index: usize, pixel: Vec2) {
        let slop = SLOP * self.viewport().density();
        let motion = &mut self.pointers[index].motion;
        if motion.now == pixel {
            return;
        }
        motion.is_drag |= motion.start.distance(pixel) > slop;
        motion.previous = std::mem::replace(&mut motion.now, pixel);
        let mut motion = *motion;

        let listeners = &self.pointers[index].listeners;
        if let Some(captor) =
            listeners.iter().find_map(|&id| self.captor_of(id, TouchPhase::Move, motion))
        {
            let had_listened = listeners.contains(&captor);
            while self.cancel_one(|_, pointer, id| pointer == index && id != captor) {}
            if !had_listened && self.can_be_touched(captor) {
                self.pointers[index].listeners.push(captor);
                self.deliver(
                    captor,
                    TouchPhase::Down,
                    Motion::at_rest(motion.pointer, motion.start),
                );
                motion.previous = motion.start;
            }
        }
        for id in self.pointers[index].listeners.clone() {
            self.cancel_lost_touches();
            let still_listens = self.pointers[index].listeners.contains(&id);
            if still_listens && self.deliver(id, TouchPhase::Move, motion) == Propagation::Stop {
                break;
            }
        }
    }

    fn end_touch(&mut self, index: usize, mut phase: TouchPhase) {
        loop {
            self.cancel_lost_touches();
            let Pointer { motion, listeners } = &mut self.pointers[index];
            if listeners.is_empty() {
                break;
            }
            let (id, motion) = (listeners.remove(0), *motion);
            if self.deliver(id, phase, motion) == Propagation::Stop {
                phase = TouchPhase::Cancel;
            }
        }
        self.pointers.remove(index);
    }

    fn deliver(&mut self, id: EntityId, phase: TouchPhase, motion: Motion) -> Propagation {
        let touch = self.touch_for(id, phase, motion);
        self.wake(id);
        self.call(id, |entity, cx| {
            entity.as_touchable_mut().map_or(Propagation::Continue, |it| it.on_touch(&touch, cx))
        })
    }

    fn can_be_touched(&self, id: EntityId) -> bool {
        self.is_live(id) && {
            let flags = self.nodes[id.slot()].flags;
            flags.contains(Flags::TOUCHABLE | Flags::SHOWN)
                && !flags.intersects(Flags::PAUSED | Flags::TOUCH_DISABLED)
                && self.pixels_to_local(id.slot()).is_some()
        }
    }

    fn touchable_lineage(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        self.tree
            .lineage(id.slot())
            .map(|slot| self.nodes[slot].id)
            .filter(|&id| self.can_be_touched(id))
    }

    /// The outermost ancestor that wants the pointer for itself.
    fn captor_of(&self, id: EntityId, phase: TouchPhase, motion: Motion) -> Option<EntityId> {
        let ancestors: Vec<_> = self.touchable_lineage(id).filter(|&other| other != id).collect();
        ancestors.into_iter().rev().find(|&ancestor| {
            let touch = self.touch_for(ancestor, phase, motion);
            self[ancestor].as_touchable().is_some_and(|it| it.captures(&touch))
        })
    }
}
