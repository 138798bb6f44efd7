//! Touches, and how they find their entities.

mod event;
mod hit;
mod router;
mod trail;

pub use event::{Propagation, Touch, Wheel};
pub(super) use router::Pointer;
