//! Delivers each pointer to the entities that listen to it.
//!
//! An entity is listed before it hears `Down` and is struck off before it hears `Up` or `Cancel`.
//! So whatever the callbacks do to the tree, each `Down` is matched exactly once.

use glam::Vec2;

use super::hit::Motion;
use super::trail::Trail;
use super::{Back, InputChanged, Overheard, Propagation, Tapped};
use crate::input::{PointerId, TouchPhase};
use crate::scene::graph::{Flags, Life, Node};
use crate::scene::view::ViewFlags;
use crate::scene::{EntityId, Scene};

/// Android's touch slop, in density-independent pixels.
const SLOP: f32 = 8.0;

/// A pointer that is down.
pub(in crate::scene) struct Pointer {
    motion: Motion,
    trail: Trail,
    /// Those that have heard `Down` and no end yet, in the order they hear.
    listeners: Vec<EntityId>,
}

impl Scene {
    /// `time` is in seconds, on any steady clock.
    pub(crate) fn route_touch(
        &mut self,
        pointer: PointerId,
        phase: TouchPhase,
        pixel: Vec2,
        time: f64,
    ) {
        self.as_one(|scene| scene.follow_pointer(pointer, phase, pixel, time));
    }

    fn follow_pointer(&mut self, pointer: PointerId, phase: TouchPhase, pixel: Vec2, time: f64) {
        self.cancel_lost_touches();
        let known = self.pointers.iter().position(|down| down.motion.pointer == pointer);
        match (phase, known) {
            (TouchPhase::Down, _) => {
                // A second `Down` means that the platform lost the end of the first.
                if let Some(index) = known {
                    self.end_touch(index, TouchPhase::Cancel);
                }
                let others = self.pointers.len();
                self.begin_touch(pointer, pixel, time);
                // A second finger can make a pinch of one that rests on a child.
                for index in 0..others {
                    self.offer_capture(index);
                }
            }
            (_, None) => {}
            (TouchPhase::Move, Some(index)) => self.move_touch(index, pixel, time),
            (TouchPhase::Up, Some(index)) => {
                self.move_touch(index, pixel, time);
                let Pointer { motion, listeners, .. } = &self.pointers[index];
                if motion.heading.is_none() {
                    let _ = self.send_now(self.root(), Tapped(listeners.first().copied()));
                }
                self.end_touch(index, TouchPhase::Up);
            }
            (TouchPhase::Cancel, Some(index)) => self.end_touch(index, TouchPhase::Cancel),
        }
    }

    pub(crate) fn follow_input_change(&mut self) {
        self.route_hover(None);
        self.broadcast(InputChanged);
    }

    /// Returns whether something has taken it, as an open menu does.
    pub(crate) fn offer_back(&mut self) -> bool {
        self.send_now(self.root(), Back).is_ok_and(|outcome| outcome.was_stopped)
    }

    pub(crate) fn has_pointers(&self) -> bool {
        !self.pointers.is_empty()
    }

    /// The entities that a touch at this point of the screen would be offered to, topmost first.
    pub(crate) fn touchables_at(&mut self, point: Vec2) -> Vec<EntityId> {
        self.settle();
        let (hits, _) = self.hits_at(self.viewport().screen_to_pixels().transform_point2(point));
        hits.into_iter().map(|hit| hit.0).collect()
    }

    pub(crate) fn cancel_touches_of(&mut self, entity: EntityId) {
        while self.cancel_one(|_, _, id| id == entity) {}
    }

    pub(crate) fn cancel_all_touches(&mut self) {
        self.as_one(|scene| {
            scene.route_hover(None);
            while !scene.pointers.is_empty() {
                scene.end_touch(0, TouchPhase::Cancel);
            }
        });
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
        while self.cancel_one(|scene, _, id| scene.graph[id.slot()].life == Life::Detaching) {}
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

    fn begin_touch(&mut self, pointer: PointerId, pixel: Vec2, time: f64) {
        let viewport = self.viewport();
        if !viewport.visible().contains(viewport.pixel_to_screen(pixel)) {
            return;
        }
        let motion = Motion::at_rest(pointer, pixel);
        let index = self.pointers.len();
        self.pointers.push(Pointer {
            motion,
            trail: Trail::new(time, pixel),
            listeners: Vec::new(),
        });

        let mut offered = Vec::new();
        for (hit, portal) in self.hits_at(pixel).0 {
            if !self.can_be_touched(hit) {
                continue;
            }
            let motion = Motion { portal, ..motion };
            self.pointers[index].motion = motion;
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

    fn move_touch(&mut self, index: usize, pixel: Vec2, time: f64) {
        let slop = SLOP * self.viewport().density();
        let Pointer { motion, trail, .. } = &mut self.pointers[index];
        let has_moved = motion.now != pixel;
        if has_moved {
            trail.add(time, pixel);
            motion.heading =
                motion.heading.or(Some(pixel - motion.start).filter(|way| way.length() > slop));
            motion.previous = std::mem::replace(&mut motion.now, pixel);
        }
        motion.velocity = trail.velocity(time);
        if !has_moved || self.offer_capture(index) {
            return;
        }
        let motion = self.pointers[index].motion;
        for id in self.pointers[index].listeners.clone() {
            self.cancel_lost_touches();
            let still_listens = self.pointers[index].listeners.contains(&id);
            if still_listens && self.deliver(id, TouchPhase::Move, motion) == Propagation::Stop {
                break;
            }
        }
    }

    /// Returns whether an entity that had not heard the pointer took it, and has now heard all of it.
    fn offer_capture(&mut self, index: usize) -> bool {
        let Pointer { motion, ref listeners, .. } = self.pointers[index];
        let is_kept_from = |captor: EntityId| {
            listeners.iter().any(|&id| {
                id != captor
                    && self.keeps(id, TouchPhase::Move, motion)
                    && self.touchable_lineage(id).any(|above| above == captor)
            })
        };
        let mut captors =
            listeners.iter().filter_map(|&id| self.captor_of(id, TouchPhase::Move, motion));
        let Some(captor) = captors.find(|captor| !is_kept_from(*captor)) else { return false };
        let had_listened = listeners.contains(&captor);
        while self.cancel_one(|_, pointer, id| pointer == index && id != captor) {}
        if had_listened || !self.can_be_touched(captor) {
            return false;
        }
        self.pointers[index].listeners.push(captor);
        let at_start =
            Motion { portal: motion.portal, ..Motion::at_rest(motion.pointer, motion.start) };
        self.deliver(captor, TouchPhase::Down, at_start);
        self.cancel_lost_touches();
        if motion.now != motion.start && self.pointers[index].listeners.contains(&captor) {
            self.deliver(captor, TouchPhase::Move, Motion { previous: motion.start, ..motion });
        }
        true
    }

    fn end_touch(&mut self, index: usize, mut phase: TouchPhase) {
        loop {
            self.cancel_lost_touches();
            let Pointer { motion, listeners, .. } = &mut self.pointers[index];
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
            if cx.is_heard::<Overheard>(id) {
                cx.send(id, Overheard(touch.clone()));
            }
            entity
                .as_touchable_mut()
                .map_or(Propagation::Continue, |target| target.on_touch(&touch, cx))
        })
    }

    pub(super) fn other_pointers_within(&self, slot: usize, pointer: PointerId) -> usize {
        let is_within =
            |id: &EntityId| self.graph.tree.lineage(id.slot()).any(|above| above == slot);
        self.pointers
            .iter()
            .filter(|down| down.motion.pointer != pointer && down.listeners.iter().any(is_within))
            .count()
    }

    pub(super) fn can_be_touched(&self, id: EntityId) -> bool {
        self.graph.is_live(id) && {
            let Node { flags, view, .. } = self.graph[id.slot()];
            view.contains(ViewFlags::TOUCHABLE | ViewFlags::SHOWN)
                && !flags.intersects(Flags::PAUSED | Flags::TOUCH_DISABLED)
                && self.pixels_to_local(id.slot()).is_some()
                && !self.is_disabled_from_above(id)
        }
    }

    pub(super) fn touchable_lineage(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        self.graph
            .tree
            .lineage(id.slot())
            .map(|slot| self.graph[slot].id)
            .filter(|&id| self.can_be_touched(id))
    }

    /// The outermost ancestor that wants the pointer for itself, up to the first entity that keeps it.
    fn captor_of(&self, id: EntityId, phase: TouchPhase, motion: Motion) -> Option<EntityId> {
        let mut captor = None;
        for member in self.touchable_lineage(id) {
            let touchable = self.touchable_at(member.slot()).filter(|_| member != id);
            if touchable.is_some_and(|touch| touch.captures(&self.touch_for(member, phase, motion)))
            {
                captor = Some(member);
            }
            if self.keeps(member, phase, motion) {
                break;
            }
        }
        captor
    }

    fn keeps(&self, id: EntityId, phase: TouchPhase, motion: Motion) -> bool {
        self.touchable_at(id.slot())
            .is_some_and(|touch| touch.keeps(&self.touch_for(id, phase, motion)))
    }
}
