//! Components that change how anything is hurt. None of their owners' code mentions them.

mod health_bar;
mod poison;
mod shield;
mod star_power;

pub use health_bar::HealthBar;
pub use poison::{Faction, Poison, Toadstool};
pub use shield::Shield;
pub use star_power::{StarExpired, StarPickup, StarPower};
