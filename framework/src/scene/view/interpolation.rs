//! Drawing what moves in fixed steps smoothly between them.

use super::ViewFlags;
use crate::geometry::Transform;
use crate::scene::{EntityId, MoveKind, Scene};

/// What the last fixed step did to an entity's transform.
#[derive(Clone, Copy)]
pub(super) struct Interpolation {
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
            node.view.remove(ViewFlags::CAN_INTERPOLATE | ViewFlags::INTERPOLATING);
            self.view.mark_dirty(node);
            self.note_move(id, MoveKind::Jump);
            self.note_change(id.slot());
        }
    }

    /// Ends the last step's blends, and notes where everything stands before the next.
    pub(in crate::scene) fn begin_interpolation(&mut self) {
        self.settle();
        self.advance_interpolation();
        for slot in self.view.interpolating.drain(..) {
            self.graph[slot as usize].view.remove(ViewFlags::INTERPOLATING);
        }
    }

    /// Starts a blend for each entity that the step has moved.
    pub(in crate::scene) fn end_interpolation(&mut self) {
        for position in 0..self.view.dirty.len() {
            let slot = self.view.dirty[position] as usize;
            if self.graph[slot].view.contains(ViewFlags::CAN_INTERPOLATE) {
                let interpolation = Interpolation {
                    from: self.view.placements[slot].local,
                    to: self.local_transform(slot),
                };
                if interpolation.from != interpolation.to {
                    self.graph[slot].view.insert(ViewFlags::INTERPOLATING);
                    self.view
                        .interpolations
                        .resize(self.view.interpolations.len().max(slot + 1), interpolation);
                    self.view.interpolations[slot] = interpolation;
                    self.view.interpolating.push(slot as u32);
                }
            }
        }
    }

    /// Has every blending entity placed again, since time has moved on.
    pub(in crate::scene) fn advance_interpolation(&mut self) {
        for position in 0..self.view.interpolating.len() {
            let slot = self.view.interpolating[position] as usize;
            if self.graph[slot].view.contains(ViewFlags::INTERPOLATING) {
                self.view.mark_dirty(&mut self.graph[slot]);
            }
        }
    }

    /// Whether it or an ancestor is drawn between two steps.
    pub(crate) fn is_interpolating(&self, entity: EntityId) -> bool {
        self.lineage(entity).any(|id| self.graph[id.slot()].view.contains(ViewFlags::INTERPOLATING))
    }

    /// How the entity is drawn, given the transform that it has now.
    #[inline(always)]
    pub(super) fn interpolated(&self, slot: usize, now: Transform) -> Transform {
        if self.graph[slot].view.contains(ViewFlags::INTERPOLATING) {
            self.between_steps(slot, now)
        } else {
            now
        }
    }

    fn between_steps(&self, slot: usize, now: Transform) -> Transform {
        let Interpolation { from, to } = self.view.interpolations[slot];
        let between = from.lerp(to, self.schedule.clock.step_fraction());
        // A part that has been set since the step is shown as it is.
        Transform {
            position: if now.position == to.position { between.position } else { now.position },
            scale: if now.scale == to.scale { between.scale } else { now.scale },
            rotation: if now.rotation == to.rotation { between.rotation } else { now.rotation },
        }
    }
}

#[cfg(feature = "prefab")]
impl Scene {
    /// Where the last step has moved it from and to, if it has.
    pub(crate) fn last_step_of(&self, entity: EntityId) -> Option<[Transform; 2]> {
        self.graph.get(entity).filter(|node| node.view.contains(ViewFlags::INTERPOLATING))?;
        let Interpolation { from, to } = self.view.interpolations[entity.slot()];
        Some([from, to])
    }

    pub(crate) fn set_last_step(&mut self, entity: EntityId, step: Option<[Transform; 2]>) {
        let Some(node) = self.graph.live_mut(entity) else { return };
        node.view.set(ViewFlags::INTERPOLATING, step.is_some());
        self.view.mark_dirty(node);
        let Some([from, to]) = step else { return };
        let (view, slot) = (&mut self.view, entity.slot());
        let interpolation = Interpolation { from, to };
        view.interpolations.resize(view.interpolations.len().max(slot + 1), interpolation);
        view.interpolations[slot] = interpolation;
        view.interpolating.push(slot as u32);
    }
}
