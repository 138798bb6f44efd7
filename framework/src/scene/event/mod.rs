//! Events: values of any type, heard in order of priority.

mod chain;
mod collision;
mod delivery;
mod listen;
mod listeners;
mod send;
mod signal;

pub(super) use chain::Chain;
pub use collision::{Collision, CollisionPhase};
pub(super) use delivery::QueuedEvent;
pub use listen::ComponentExt;
pub use listeners::ListenerId;
pub(super) use listeners::Listeners;
pub use send::{Outcome, SendError};
pub use signal::Signal;
