//! Whether a move was travel or a teleport, for whatever sweeps what is fast.

use glam::Vec2;

use super::{EntityId, Scene};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum MoveKind {
    #[default]
    Unknown,
    /// It has gone smoothly by this much in the world. It may have been put somewhere else besides.
    Travel(Vec2),
    Jump,
}

/// The event that has collisions looked for ahead of the services' turn in a step: between its rounds, and
/// before a tween's last move is followed by a removal.
pub(crate) struct SweepDue;

impl MoveKind {
    pub fn followed_by(self, next: Self) -> Self {
        match (self, next) {
            (Self::Jump, _) | (_, Self::Jump) => Self::Jump,
            (Self::Travel(first), Self::Travel(second)) => Self::Travel(first + second),
            (Self::Unknown, known) | (known, Self::Unknown) => known,
        }
    }
}

impl Scene {
    pub(super) fn note_local_travel(&mut self, id: EntityId, shift: Vec2) {
        let to_world =
            self.parent(id).and_then(|parent| self.world_transform(parent)).unwrap_or_default();
        self.note_move(id, MoveKind::Travel(to_world.transform_vector2(shift)));
    }
}
