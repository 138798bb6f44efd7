//! Drawing what moves in fixed steps smoothly between them.

use super::ViewFlags;
use crate::geometry::Transform;
use crate::scene::{Course, EntityId, Scene};

/// What the last fixed step did to an entity's transform.
#[derive(Clone, Copy)]
pub(super) struct Blend {
    from: Transform,
    to: Transform,
}

impl Scene {
    /// Marks a move as a teleport: it is shown at once, and hits nothing on the way.
    ///
    /// Otherwise a change that is made during a fixed step is drawn gradually, over the frames up
    /// to the next step. Changes made at any other time are always shown at once.
    pub fn skip_interpolation(&mut self, entity: impl Into<EntityId>) {
        let id = entity.into();
        if let Some(node) = self.graph.live_mut(id) {
            node.view.remove(ViewFlags::CAN_BLEND | ViewFlags::BLENDING);
            self.view.mark_misplaced(node);
            self.note_course(id, Course::Jump);
            self.note_change(id.slot());
        }
    }

    /// Ends the last step's blends, and notes where everything stands before the next.
    pub(in crate::scene) fn begin_blending(&mut self) {
        self.settle();
        self.advance_blends();
        for slot in self.view.blending.drain(..) {
            self.graph[slot as usize].view.remove(ViewFlags::BLENDING);
        }
    }

    /// Starts a blend for each entity that the step has moved.
    pub(in crate::scene) fn end_blending(&mut self) {
        for position in 0..self.view.misplaced.len() {
            let slot = self.view.misplaced[position] as usize;
            if self.graph[slot].view.contains(ViewFlags::CAN_BLEND) {
                let blend = Blend {
                    from: self.view.placements[slot].local,
                    to: self.local_transform(slot),
                };
                if blend.from != blend.to {
                    self.graph[slot].view.insert(ViewFlags::BLENDING);
                    self.view.blends.resize(self.view.blends.len().max(slot + 1), blend);
                    self.view.blends[slot] = blend;
                    self.view.blending.push(slot as u32);
                }
            }
        }
    }

    /// Has every blending entity placed again, since time has moved on.
    pub(in crate::scene) fn advance_blends(&mut self) {
        for position in 0..self.view.blending.len() {
            let slot = self.view.blending[position] as usize;
            if self.graph[slot].view.contains(ViewFlags::BLENDING) {
                self.view.mark_misplaced(&mut self.graph[slot]);
            }
        }
    }

    /// How the entity is drawn, given the transform that it has now.
    #[inline(always)]
    pub(super) fn blended(&self, slot: usize, now: Transform) -> Transform {
        if self.graph[slot].view.contains(ViewFlags::BLENDING) {
            self.between_steps(slot, now)
        } else {
            now
        }
    }

    fn between_steps(&self, slot: usize, now: Transform) -> Transform {
        let Blend { from, to } = self.view.blends[slot];
        let between = from.lerp(to, self.schedule.clock.step_fraction());
        // A part that has been set since the step is shown as it is.
        Transform {
            position: if now.position == to.position { between.position } else { now.position },
            scale: if now.scale == to.scale { between.scale } else { now.scale },
            rotation: if now.rotation == to.rotation { between.rotation } else { now.rotation },
        }
    }
}
