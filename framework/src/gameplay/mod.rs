//! Systems that most games need, built on what the scene gives any game.

mod collision;
mod drone;
mod health;
mod motion;
mod scheduled;

#[cfg(any(feature = "paths", feature = "physics"))]
pub(crate) use collision::RigidBody;
#[cfg(feature = "paths")]
pub(crate) use collision::extent_of;
#[cfg(feature = "paths")]
pub(crate) use collision::solid_outline;
#[cfg(all(feature = "prefab", feature = "physics"))]
pub(crate) use collision::with_collisions;
pub use collision::{Collider, RayHit, SolidChanged};
#[cfg(feature = "physics")]
pub(crate) use collision::{Contact, Index, Role, SolidSwept, SolveBodies, is_fast};
#[cfg(feature = "prefab")]
pub(crate) use drone::DroneHost;
pub use drone::{Drone, DroneId};
pub use health::{ArmorTable, Damage, Died, Health, Kill};
#[cfg(feature = "paths")]
pub(crate) use motion::parent_to_world;
pub use motion::{
    Arrive, Bounds, Bump, Crushed, Flee, FollowPath, Gravity, Motion, Mover, Moving, MovingEntity,
    Seek, Separate, Slide, Target, Wander,
};
pub use scheduled::{Delay, Reaction, Repeater};
