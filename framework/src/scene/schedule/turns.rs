//! Gives the awake entities their turns, and lets the rest sleep.

use std::mem;

use smallvec::SmallVec;

use super::Schedule;
use crate::scene::component::{Hooks, Turn};
use crate::scene::entity::Hook;
use crate::scene::graph::{Flags, Node};
use crate::scene::merge::merge_into;
use crate::scene::prefetch::{prefetch, prefetch_lines};
use crate::scene::view::PlacementBatch;
use crate::scene::{Activity, Component, EntityId, Scene};

const GROUP: usize = PlacementBatch::SIZE;
/// How many turns each stage of prefetching is ahead of the next.
const LEAD: usize = 8;
/// An `ImageSprite` lies in so many of the cache's lines. The rest of a larger entity is seldom read in every frame.
const ENTITY_LINES: usize = 4;

impl Schedule {
    /// Takes the list out for a pass, with the newly woken merged in.
    fn take_awake(&mut self) -> Vec<EntityId> {
        merge_into(&mut self.awake, &mut self.woken);
        mem::take(&mut self.awake)
    }
}

#[inline]
fn want_turns(node: &mut Node) {
    node.flags.insert(Flags::WANTS_FRAME);
    node.flags.set(Flags::WANTS_STEP, node.flags.contains(Flags::HAS_FIXED_UPDATE));
}

impl Scene {
    /// Gives a live entity a turn in the next frame and step.
    #[inline]
    pub(in crate::scene) fn wake(&mut self, id: EntityId) {
        let Some(node) = self.graph.live_mut(id) else { return };
        want_turns(node);
        self.schedule.wants_step |= node.flags.contains(Flags::WANTS_STEP);
        if !node.flags.contains(Flags::AWAKE) {
            node.flags.insert(Flags::AWAKE);
            self.schedule.woken.push(id);
        }
    }

    /// How many entities the last frame updated.
    pub(crate) fn entities_updated(&self) -> usize {
        self.schedule.entities_updated
    }

    pub(in crate::scene) fn step_entities(&mut self) {
        if !mem::take(&mut self.schedule.wants_step) {
            return;
        }
        let list = self.schedule.take_awake();
        for &id in &list {
            let Some(node) = self.graph.live_mut(id) else { continue };
            if node.flags.contains(Flags::WANTS_STEP) && !node.flags.contains(Flags::PAUSED) {
                if !self.is_stepping(id) {
                    self.schedule.wants_step = true;
                    continue;
                }
                self.graph[id.slot()].flags.remove(Flags::WANTS_STEP);
                let activity = self.call(id, |entity, cx| Hook::FixedUpdate.run(entity, cx));
                if self.with_components(id, activity, Hooks::FIXED_UPDATE, Component::fixed_update)
                {
                    self.wake(id);
                }
            }
        }
        self.schedule.awake = list;
    }

    /// Each group is placed right after its turns, while the cache still holds it.
    pub(in crate::scene) fn update_entities(&mut self) {
        self.schedule.entities_updated = 0;
        let mut list = self.schedule.take_awake();
        self.schedule.trimmer.note_work(list.len());
        let (mut kept, mut batch) = (0, PlacementBatch::new());
        for start in (0..list.len()).step_by(GROUP) {
            let group =
                SmallVec::<[_; GROUP]>::from_slice(&list[start..list.len().min(start + GROUP)]);
            // The processor foresees a walk over neighbours by itself.
            let is_scattered =
                group[0].slot().abs_diff(group[group.len() - 1].slot()) > GROUP + GROUP / 4;
            for (turn, &id) in (start..).zip(&group) {
                if is_scattered {
                    self.prefetch_turns(&list[turn..]);
                }
                list[kept] = id;
                kept += usize::from(self.update_entity(id));
            }
            self.place_after_turns(&group, &mut batch);
        }
        list.truncate(kept);
        self.schedule.awake = list;
    }

    /// A node leads to its entity, and that to its handlers, so each is asked for when the one before has come.
    #[inline(never)]
    fn prefetch_turns(&self, coming: &[EntityId]) {
        let Some(coming) = coming.get(..=3 * LEAD) else { return };
        let [near, middle, far] = [1, 2, 3].map(|stage| coming[stage * LEAD].slot());
        prefetch(&self.graph[far]);
        self.graph.tree.prefetch(far);
        self.view.prefetch_placement(far, middle);
        if let Some(entity) = &self.graph[middle].entity {
            prefetch_lines(&**entity, ENTITY_LINES);
        }
        if let Some(entity) = &self.graph[near].entity {
            entity.__prefetch_handlers();
        }
    }

    /// Follows an entity's turn with its components', and returns whether any asks for another.
    #[inline]
    fn with_components(&mut self, id: EntityId, own: Activity, hook: Hooks, turn: Turn) -> bool {
        let has_any = self.graph[id.slot()].flags.contains(Flags::HAS_COMPONENTS);
        let is_due = has_any && self.components.may_have(id.slot(), hook);
        (is_due && self.run_components(id, hook, turn)) || own == Activity::Awake
    }

    /// Returns whether the entity stays awake.
    #[inline]
    fn update_entity(&mut self, id: EntityId) -> bool {
        let Some(node) = self.graph.live_mut(id) else { return false };
        let flags = node.flags;
        if flags & (Flags::PAUSED | Flags::WANTS_FRAME) != Flags::WANTS_FRAME {
            // Unpausing wakes it again.
            node.flags.set(
                Flags::AWAKE,
                flags & (Flags::PAUSED | Flags::WANTS_STEP) == Flags::WANTS_STEP,
            );
            return node.flags.contains(Flags::AWAKE);
        }
        node.flags = flags - Flags::WANTS_FRAME;
        // The turn may make work for the next step, as setting a velocity does.
        if flags.contains(Flags::HAS_FIXED_UPDATE) {
            node.flags.insert(Flags::WANTS_STEP);
        }
        let activity = self.run_entity_frame(id);
        self.schedule.entities_updated += 1;

        let asks_for_more = self.with_components(id, activity, Hooks::UPDATE, Component::update);
        let Some(node) = self.graph.live_mut(id) else { return false };
        if asks_for_more {
            want_turns(node);
        }
        let wants_step = node.flags.contains(Flags::WANTS_STEP);
        let stays_awake = wants_step || node.flags.contains(Flags::WANTS_FRAME);
        node.flags.set(Flags::AWAKE, stays_awake);
        self.schedule.wants_step |= wants_step;
        stays_awake
    }
}
