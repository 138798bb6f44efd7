//! The collision world: queries and events over colliders, tile maps and physics bodies alike.
//!
//! The `index` files a `fixture` for each. On every step the `service` has physics solve its bodies, finds the
//! `overlaps` along each fast fixture's `path`, and reports each `contact` of either source once.

mod collider;
mod contact;
mod fixture;
mod index;
mod overlaps;
mod path;
mod query;
mod ray;
mod service;
mod shove;
mod track;

pub use collider::Collider;
pub(super) use collider::Solidity;
pub(super) use fixture::Fixture;
#[cfg(any(feature = "paths", feature = "physics"))]
pub(crate) use fixture::RigidBody;
#[cfg(feature = "paths")]
pub(crate) use fixture::extent_of;
#[cfg(feature = "paths")]
pub(crate) use fixture::solid_outline;
pub(crate) use index::Index;
pub(super) use path::Path;
pub(crate) use path::is_fast;
pub use query::SolidChanged;
pub use ray::RayHit;
#[cfg(feature = "prefab")]
pub(crate) use service::with_collisions;
pub(super) use shove::Shove;
#[cfg(feature = "physics")]
pub(crate) use {contact::Contact, fixture::Role, service::SolveBodies, shove::SolidSwept};
