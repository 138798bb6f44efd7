use glam::Vec2;

use crate::scene::EntityId;

/// The event that an entity gets about another that it touches. See [`Collider`](crate::Collider).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// What it touches. At an exit, that may have been removed.
    pub other: EntityId,
    /// Whether the touch has just begun, goes on or has ended.
    pub phase: CollisionPhase,
    /// The direction in the world that leads away from the other. Zero at an exit.
    pub normal: Vec2,
    /// How far it would have to go that way to be clear. Zero at an exit.
    pub depth: f32,
}

/// A touch has one `Enter`, a `Stay` on each later fixed step, and one `Exit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CollisionPhase {
    /// They did not touch at the last step.
    Enter,
    /// They touched at the last step too.
    Stay,
    /// They touch no longer.
    Exit,
}

impl Collision {
    /// One with no normal and no depth, for a test or a game's own detection.
    pub fn new(other: impl Into<EntityId>, phase: CollisionPhase) -> Self {
        Self { other: other.into(), phase, normal: Vec2::ZERO, depth: 0.0 }
    }
}
