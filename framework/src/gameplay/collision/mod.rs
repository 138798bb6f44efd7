//! Overlap tests, queries and collision events, with no physics engine.

mod collider;
mod contacts;
mod index;
mod query;

pub use collider::Collider;
pub(super) use collider::Solidity;
pub(super) use index::{Body, Index};
pub use query::SolidChanged;
