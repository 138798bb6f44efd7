//! Areas joined by doors, of which one is loaded, and the people who live in all of them.
//!
//! A `plan` is what the files say: each area's `walk_grid`, the `doors` between them and everyone's
//! schedule. A `world` adds the time, each `npc_drone`'s route and the `memory` of what has changed. A
//! `visit` is the one area that has entities.

mod doors;
mod memory;
mod npc;
mod npc_drone;
mod plan;
mod population;
mod route;
mod saved;
mod time;
mod travel;
mod visit;
mod walk_grid;
mod world;

pub use npc::{GoalUnreachable, Npc, NpcStatus};
pub use plan::WorldPlan;
pub use saved::SavedWorld;
pub use time::WorldTime;
pub use travel::AreaEntered;
pub use world::World;
