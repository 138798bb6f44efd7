//! Slow motion and fast forward, for a subtree.

use super::graph::Flags;
use super::{EntityId, Scene};

/// Not 0, so that a step's length can still be divided by.
const SLOWEST: f32 = 1e-6;
const FASTEST: f32 = 64.0;

/// # Time scale
impl Scene {
    /// Has time pass faster or slower for a subtree: for its animations, timers and [`dt`](crate::Context::dt).
    /// Scales multiply down the tree, and the product is held between a millionth and 64. So 0 is a
    /// freeze in which things can still be touched.
    ///
    /// Screens and services keep the scene's own pace, as their timers do. Physics and a world's clock follow
    /// the scale of the [`root`](Self::root) alone.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// fn hit_stop(cx: &mut Context) {
    ///     cx.set_time_scale(cx.root(), 0.0);
    ///     // This timer is the scene's, and so is not slowed.
    ///     cx.with_context(|cx| cx.after(0.08, |cx| cx.set_time_scale(cx.root(), 1.0)));
    /// }
    /// ```
    pub fn set_time_scale(&mut self, entity: impl Into<EntityId>, scale: f32) {
        let id = entity.into();
        if self.is_live(id) {
            self.time_scales.insert(id.slot(), scale.max(0.0));
            self.follow_time_scale(id.slot());
        }
    }

    /// The product of the entity's time scale and its ancestors'.
    pub fn time_scale(&self, entity: impl Into<EntityId>) -> f32 {
        let Some(node) =
            self.node(entity.into()).filter(|it| it.flags.contains(Flags::TIME_SCALED))
        else {
            return 1.0;
        };
        let scales =
            self.tree.lineage(node.id.slot()).filter_map(|slot| self.time_scales.get(&slot));
        scales.fold(1.0, |product, it| (product * it.min(1e6)).min(1e30)).clamp(SLOWEST, FASTEST)
    }

    /// What the entity's callbacks and timers run at. Screens and services go by the name of the root.
    #[inline]
    pub(super) fn pace_of(&self, entity: EntityId) -> f32 {
        if self.time_scales.is_empty() || entity == self.root() {
            1.0
        } else {
            self.time_scale(entity)
        }
    }

    pub(super) fn follow_time_scale(&mut self, top: usize) {
        for slot in Vec::from_iter(self.tree.subtree(top)) {
            self.nodes[slot].flags.insert(Flags::TIME_SCALED);
            self.follow_pace_of(self.nodes[slot].id);
        }
    }
}
