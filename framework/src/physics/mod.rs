//! Rigid bodies, on rapier.
//!
//! A `body` component only says what its entity should be. The `simulation` keeps a `member` for each,
//! and its `service` steps it: changes in, one step, transforms out, a `sweep` of the fast, and then `touches` are reported.
//! The `solids` of the scene's colliders are loaded around the bodies that can meet them.

mod body;
mod joint;
mod member;
mod overlay;
mod piece;
mod ray;
mod service;
mod simulation;
mod solids;
mod sweep;
mod touches;

pub use body::{Body, BodyKind};
pub use joint::Joint;
pub use overlay::PhysicsOverlay;
pub use ray::RayHit;
pub use service::Physics;
