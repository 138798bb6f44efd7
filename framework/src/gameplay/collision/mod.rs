//! Overlap tests, queries and collision events, with no physics engine.

mod body;
mod collider;
mod contacts;
mod index;
mod path;
mod query;
mod shove;
mod track;

pub(super) use body::Body;
pub use collider::Collider;
pub(super) use collider::Solidity;
pub(super) use index::Index;
pub(super) use path::Path;
pub(crate) use path::is_fast;
pub use query::SolidChanged;
pub(super) use shove::Shove;
#[cfg(feature = "physics")]
pub(crate) use shove::SolidSwept;
