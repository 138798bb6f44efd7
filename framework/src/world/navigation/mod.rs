//! Finding ways across a grid.
//!
//! A `search` of the `grid` gives cells, whose corners `smoothing` then cuts. Both can stop and go on, so the `planner`
//! of an `area` serves any number of `agent`s within a budget. The area keeps its `ground` in step with the scene.

mod agent;
mod area;
mod flow_field;
mod grid;
mod ground;
mod planner;
mod regions;
mod search;
mod smoothing;

pub use agent::{Arrived, Navigate, NoRoute};
pub use area::NavArea;
pub use flow_field::FlowField;
pub use grid::NavGrid;
