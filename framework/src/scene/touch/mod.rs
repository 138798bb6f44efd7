//! Touches, and how they find their entities.

mod event;
mod hit;
mod router;

pub use event::{Propagation, Touch};
pub(super) use router::Pointer;
