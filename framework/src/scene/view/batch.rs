//! Placing a group of entities right after their turns, while the processor's cache still holds them.
//!
//! Each stage is a short loop of its own, so that the processor works on several entities at once.

use glam::Affine2;

use super::placement::Inherited;
use super::{Layer, View, ViewFlags};
use crate::geometry::{Rect, cosines_and_sines};
use crate::scene::entity::Pose;
use crate::scene::graph::Graph;
use crate::scene::prefetch::prefetch;
use crate::scene::{EntityId, Scene};

/// What the changed entities of one group have reported.
pub(in crate::scene) struct PlacementBatch {
    count: usize,
    slots: [usize; Self::SIZE],
    poses: [Pose; Self::SIZE],
    angles: [f32; Self::SIZE],
}

impl PlacementBatch {
    /// There is a bit for each in a `u32`.
    pub const SIZE: usize = 32;

    pub fn new() -> Self {
        Self { count: 0, slots: [0; _], poses: [Pose::BLANK; _], angles: [0.0; _] }
    }

    /// Places the common kind, which has no children and has only moved. Returns a bit for each of the others.
    #[inline(never)]
    fn place_leaves(&self, graph: &mut Graph, view: &mut View) -> u32 {
        let View { placements, grids, display_list, .. } = view;
        let (cosines, sines) = cosines_and_sines(&self.angles);
        let (count, mut turn, mut others) = (self.count.min(Self::SIZE), 0, 0_u32);
        let mut bounds = [Rect::EMPTY; Self::SIZE];
        while turn < count {
            let parent = graph.tree.parent(self.slots[turn]).expect("a root is not placed");
            let above = Inherited::of(&graph[parent], &placements[parent]);
            let (first, is_unmoved) = (turn, above.world == Affine2::IDENTITY);
            while turn < count && graph.tree.parent(self.slots[turn]) == Some(parent) {
                let (slot, pose) = (self.slots[turn], &self.poses[turn]);
                let placement = &mut placements[slot];
                if !graph.tree.has_children(slot)
                    && !above.flags.contains(ViewFlags::DIRTY)
                    && placement.has_only_moved(&graph[slot], pose, &above)
                {
                    let (local, y) = (
                        pose.transform.matrix_with(cosines[turn], sines[turn]),
                        pose.transform.position.y,
                    );
                    if above.flags.contains(ViewFlags::SORTS_CHILDREN_BY_Y) && placement.sort_y != y
                    {
                        graph.tree.reorder(slot);
                    }
                    let world = if is_unmoved { local } else { above.world * local };
                    bounds[turn] = placement.move_to(&mut graph[slot].view, pose, world, y);
                } else {
                    others |= 1 << turn;
                }
                turn += 1;
            }
            let (layer, family) = (Layer::of(&graph[parent]), first..turn);
            let placed = self.slots[family.clone()].iter().zip(&bounds[family]).zip(first..);
            let placed =
                placed.filter(|(_, turn)| others & 1 << turn == 0).map(|(placed, _)| placed);
            let grid = &mut grids[layer as usize];
            placed.clone().for_each(|(&slot, &bounds)| grid.set(slot, bounds));
            if display_list.is_on() && layer == Layer::World {
                for (&slot, &bounds) in placed {
                    display_list.follow(slot, graph[slot].view, &placements[slot], bounds);
                }
            }
        }
        others
    }
}

impl Scene {
    /// Places those of a group that have changed now, and their children later.
    #[inline(never)]
    pub(in crate::scene) fn place_after_turns(
        &mut self,
        group: &[EntityId],
        batch: &mut PlacementBatch,
    ) {
        let mut count = 0;
        for slot in group.iter().map(|id| id.slot()) {
            let pose = &mut batch.poses[count];
            if self.graph[slot].view.contains(ViewFlags::DIRTY) && self.begin_placing(slot, pose) {
                (batch.slots[count], batch.angles[count]) = (slot, pose.transform.rotation);
                prefetch(&self.view.placements[slot]);
                count += 1;
            }
        }
        batch.count = count;

        let Self { graph, view, .. } = self;
        let mut others = batch.place_leaves(graph, view);
        while others != 0 {
            let turn = others.trailing_zeros() as usize;
            others &= others - 1;
            if self.place(batch.slots[turn], &mut batch.poses[turn]) {
                self.mark_children_dirty(batch.slots[turn]);
            }
        }
    }

    fn mark_children_dirty(&mut self, slot: usize) {
        let mut next = self.graph.tree.next_within(slot, slot, true);
        while let Some(child) = next {
            self.view.mark_dirty(&mut self.graph[child]);
            next = self.graph.tree.next_within(slot, child, false);
        }
    }
}
