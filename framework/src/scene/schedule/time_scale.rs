//! Slow motion and fast forward, for a subtree.
//!
//! No step is ever longer than the fixed one. The scene steps as often as its root needs. What is slower than
//! that takes shorter steps, and what is faster takes several, in rounds.

use crate::scene::graph::Flags;
use crate::scene::{EntityId, Scene};

/// Of those that are not 0, so that a step's length can be divided by.
const SLOWEST: f32 = 1e-6;
const FASTEST: f32 = 64.0;
/// A product of scales comes out a hair above a whole number as often as not.
const TOLERANCE: f32 = 1e-4;

/// # Time scale
impl Scene {
    /// Has time pass faster or slower for a subtree: for its animations, timers, fixed steps and
    /// [`dt`](crate::Context::dt). Scales multiply down the tree, up to 64.
    ///
    /// - Above 1 there are more fixed steps, and none is longer. The [`root`](Self::root) also runs each frame in
    ///   several parts, so it plays the same game as it does at 1. Of another subtree, that holds for its fixed steps
    ///   and timers, at a whole multiple of the root's scale.
    /// - Below 1 the steps are shorter.
    /// - At 0 there are none, and `update` has a `dt` of 0. Things can still be touched.
    ///
    /// Screens, services and [`now`](crate::Context::now) keep the scene's own pace, as their timers do: in fast
    /// forward they have each of the root's steps, with a shorter `dt`. Physics and a world's clock follow the
    /// root's scale, and a body whose own is 0 stands still.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// fn hit_stop(cx: &mut Context) {
    ///     cx.set_time_scale(cx.root(), 0.0);
    ///     // This timer is the scene's, and so is not slowed.
    ///     cx.with_context(|cx| cx.after(0.08, |cx| cx.set_time_scale(cx.root(), 1.0)));
    /// }
    /// ```
    ///
    /// At a root scale that is not a whole number, tweens and updates see a different frame rate than they do at 1.
    pub fn set_time_scale(&mut self, entity: impl Into<EntityId>, scale: f32) {
        let id = entity.into();
        if self.graph.is_live(id) {
            self.schedule.time_scales.insert(id.slot(), scale.max(0.0));
            self.follow_time_scale(id.slot());
        }
    }

    /// The product of the entity's time scale and its ancestors'.
    pub fn time_scale(&self, entity: impl Into<EntityId>) -> f32 {
        let Some(node) =
            self.graph.get(entity.into()).filter(|node| node.flags.contains(Flags::TIME_SCALED))
        else {
            return 1.0;
        };
        let scales = self
            .graph
            .tree
            .lineage(node.id.slot())
            .filter_map(|slot| self.schedule.time_scales.get(&slot));
        let product = scales.fold(1.0, |product: f32, scale| (product * scale.min(1e6)).min(1e30));
        if product > 0.0 { product.clamp(SLOWEST, FASTEST) } else { 0.0 }
    }

    /// The length of the running frame or step, for an entity's callbacks.
    #[inline]
    pub(in crate::scene) fn dt_of(&self, entity: EntityId) -> f32 {
        let is_scaled = !self.schedule.time_scales.is_empty();
        if is_scaled { self.scaled_dt_of(entity) } else { self.schedule.clock.dt }
    }

    #[inline(never)]
    fn scaled_dt_of(&self, entity: EntityId) -> f32 {
        self.dt_at(self.time_scale_for(entity))
    }

    /// The length of the running frame or step, for what has this time scale.
    pub(crate) fn dt_at(&self, scale: f32) -> f32 {
        match self.schedule.clock.rounds_left {
            None => self.schedule.clock.dt * scale,
            Some(_) => {
                let share = scale / self.schedule.clock.speed / self.steps_at(scale).max(1) as f32;
                self.schedule.clock.step_length() * share.min(1.0)
            }
        }
    }

    /// How many times as often as usual the scene has to step.
    pub(in crate::scene) fn wanted_speed(&self) -> f32 {
        self.time_scale(self.root()).max(1.0)
    }

    /// How many rounds a step needs, for the fastest entity.
    pub(in crate::scene) fn rounds(&self) -> u32 {
        let hastened = self.schedule.time_scales.iter().filter(|(_, scale)| **scale > 1.0);
        let steps = hastened.map(|(slot, _)| self.steps_at(self.time_scale(self.graph[*slot].id)));
        steps.fold(1, u32::max)
    }

    /// Whether the entity has a step in the round that is running.
    #[inline]
    pub(crate) fn is_stepping(&self, entity: EntityId) -> bool {
        let Some(rounds_left) = self.schedule.clock.rounds_left else { return false };
        self.schedule.time_scales.is_empty() || self.steps_at(self.time_scale(entity)) > rounds_left
    }

    /// How many steps something at this scale takes to each of the scene's.
    fn steps_at(&self, scale: f32) -> u32 {
        (scale / self.schedule.clock.speed * (1.0 - TOLERANCE)).ceil() as u32
    }

    /// What the entity's callbacks and timers run at. Screens and services go by the name of the root.
    #[inline]
    pub(in crate::scene) fn time_scale_for(&self, entity: EntityId) -> f32 {
        if self.schedule.time_scales.is_empty() || entity == self.root() {
            1.0
        } else {
            self.time_scale(entity)
        }
    }

    pub(in crate::scene) fn follow_time_scale(&mut self, top: usize) {
        for slot in Vec::from_iter(self.graph.tree.subtree(top)) {
            self.graph[slot].flags.insert(Flags::TIME_SCALED);
            self.reschedule_timers_of(self.graph[slot].id);
        }
        self.note_change(top);
    }
}

#[cfg(feature = "prefab")]
impl Scene {
    /// Without its ancestors'.
    pub(crate) fn own_time_scale(&self, entity: EntityId) -> f32 {
        let scales = &self.schedule.time_scales;
        if scales.is_empty() { 1.0 } else { scales.get(&entity.slot()).copied().unwrap_or(1.0) }
    }
}
