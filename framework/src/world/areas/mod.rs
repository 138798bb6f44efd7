//! Areas joined by doors, of which one is loaded, and the people who live in all of them.
//!
//! A `plan` is what the files say: each area's `walk_grid` and `prop`s, the `doors` between them and
//! everyone's schedule. A `world` adds the time, each `npc_drone`'s route, the `memory` of what has
//! changed, and the `terrain` of every area's present `ground`. The `loaded_area` is the one that has
//! entities, whose ground a `solid_tracker` follows.

mod doors;
mod ground;
mod loaded_area;
mod memory;
mod npc;
mod npc_drone;
mod placed_layer;
mod plan;
mod population;
mod prop;
mod route;
mod saved;
mod solid_tracker;
mod terrain;
mod time;
mod travel;
mod walk_grid;
mod world;

#[cfg(feature = "design")]
pub(crate) use loaded_area::forget_loaded_area;
pub use npc::{GoalUnreachable, Npc, NpcStatus};
pub use plan::WorldPlan;
pub use saved::SavedWorld;
pub use time::WorldTime;
pub use travel::AreaEntered;
pub use world::World;

/// Registers the kinds that a snapshot of a loaded area needs.
pub(crate) fn register(factory: crate::prefab::Factory) -> crate::prefab::Factory {
    factory
        .with_kind::<World>("World")
        .with_kind::<Npc>("Npc")
        .with_kind::<loaded_area::AreaRoot>("AreaRoot")
        .with_kind::<loaded_area::SceneState>("LoadedArea")
}
