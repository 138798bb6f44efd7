//! Systems that most games need, built on what the scene gives any game.

mod collision;
mod drone;
mod health;
mod motion;
mod scheduled;

pub use collision::{Collider, SolidChanged};
#[cfg(feature = "physics")]
pub(crate) use collision::{SolidSwept, is_fast};
pub use drone::{Drone, DroneId};
pub use health::{ArmorTable, Damage, Died, Health, Kill};
pub use motion::{
    Arrive, Bounds, Bump, Crushed, Flee, FollowPath, Gravity, Motion, Mover, Moving, MovingEntity,
    Seek, Separate, Slide, Target, Wander,
};
pub use scheduled::{Delay, Reaction, Repeater};
