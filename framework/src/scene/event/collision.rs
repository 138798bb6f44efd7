use glam::Vec2;

use crate::scene::EntityId;

/// The event that an entity gets about another that it touches. A [`Collider`](crate::Collider), a tile map and a
/// physics `Body` all send the same, and one pair of entities has one touch however many shapes meet.
///
/// An entity hears it as a [`Collidable`](crate::Collidable), a component in [`on_collision`](crate::Component::on_collision), and anything else by listening.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let (hero, spikes) = (scene.add(Sprite::new()), scene.add(Sprite::new()));
/// scene.listen_to(spikes, 0, |collision: &mut Collision, cx| _ = cx.remove(collision.other));
///
/// // Colliders send these in play. A test can send its own.
/// scene.send(spikes, Collision::new(hero, CollisionPhase::Enter));
/// assert!(!scene.contains(hero));
/// ```
///
/// A pair also has only one touch if one of the entities has both a collider and a body.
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
    /// Where in the world they meet. Zero at an exit.
    pub point: Vec2,
    /// How hard physics pushed the two apart along the normal in this step: a mass times a change of
    /// speed. Zero unless a dynamic body was stopped, and at an exit.
    pub impulse: f32,
}

/// Whether a [`Collision`] has just begun, goes on or has ended. Each contact has one `Enter`, a `Stay` on each
/// later fixed step, and one `Exit`.
///
/// ```
/// # use footlight::prelude::*;
/// fn hurt_once_per_touch(spikes: EntityId, cx: &mut Context) {
///     cx.listen_to(spikes, 0, |collision: &mut Collision, cx| {
///         if collision.phase == CollisionPhase::Enter {
///             cx.send(collision.other, Damage::new(10.0));
///         }
///     });
/// }
/// ```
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
    /// One whose numbers are all zero, for a test or a game's own detection.
    pub fn new(other: impl Into<EntityId>, phase: CollisionPhase) -> Self {
        let (normal, point) = (Vec2::ZERO, Vec2::ZERO);
        Self { other: other.into(), phase, normal, depth: 0.0, point, impulse: 0.0 }
    }
}
