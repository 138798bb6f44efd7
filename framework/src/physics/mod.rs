//! Rigid bodies, on rapier.
//!
//! A `body` component only says what its entity should be. The `simulation` keeps a `member` for each,
//! and its `service` steps it: changes in, one step, transforms out, a `sweep` of the fast, and its `contacts` to the collision world.
//! That finds every touch in which nothing is pushed, as with sensors, and answers all queries.
//! The `solids` of the scene's colliders are loaded around the bodies that can meet them.

mod body;
mod contacts;
mod joint;
mod member;
mod overlay;
mod piece;
mod riding;
mod service;
mod simulation;
mod solids;
mod sweep;

pub use body::{Body, BodyKind};
pub use joint::Joint;
pub use overlay::PhysicsOverlay;
pub use service::Physics;
