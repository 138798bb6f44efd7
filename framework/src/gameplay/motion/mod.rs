//! Entities that move by velocity and forces, and the movers that push, steer and stop them.

mod bounce;
mod mover;
mod moving;
mod slide;
mod state;
mod steering;
mod sweep;
mod travel;

pub use mover::{Gravity, Mover};
pub use moving::{Moving, MovingEntity};
pub use slide::{Bump, Crushed, Slide};
pub use state::{Bounds, Motion};
pub use steering::{Arrive, Flee, FollowPath, Seek, Separate, Target, Wander};

use glam::Affine2;

use crate::scene::Context;

/// From the space that the running entity moves in to the world.
pub(crate) fn parent_to_world(cx: &Context) -> Affine2 {
    cx.parent(cx.me()).and_then(|parent| cx.world_transform(parent)).unwrap_or_default()
}
