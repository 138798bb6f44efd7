//! Touches, and how they find their entities.

mod event;
mod hit;
mod mouse;
mod router;
mod trail;

pub(crate) use event::{Back, InputChanged, Overheard, Tapped};
pub use event::{Propagation, Touch};
pub use mouse::{Click, Hover, HoverPhase, Wheel};
pub(super) use router::Pointer;
