//! Where one can walk in an area at present, and which of its doors are shut.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::doors::Door;
use super::plan::{Area, Plan};
use super::prop::is_alike;
use crate::geometry::{Rect, Shape};
use crate::world::NavGrid;

/// It shares the plan's grids for as long as they hold.
#[derive(Clone)]
pub(super) struct Ground {
    /// With the tiles alone.
    pub floor: Arc<NavGrid>,
    pub grid: Arc<NavGrid>,
    /// The doors whose objects are gone, which can still be arrived at.
    pub removed_doors: BTreeSet<usize>,
    /// Those that a solid keeps one from, in either direction.
    pub barred_doors: BTreeSet<usize>,
}

impl Ground {
    /// As the map's file has it.
    pub fn of(area: &Area) -> Self {
        let (floor, grid) = (Arc::clone(&area.floor), Arc::clone(&area.grid));
        Self { floor, grid, removed_doors: BTreeSet::new(), barred_doors: BTreeSet::new() }
    }

    pub fn has_shut(&self, door: usize) -> bool {
        self.removed_doors.contains(&door) || self.barred_doors.contains(&door)
    }

    pub fn has_doors_as(&self, other: &Self) -> bool {
        (&self.removed_doors, &self.barred_doors) == (&other.removed_doors, &other.barred_doors)
    }

    /// Whether there may be a way that there was not before.
    pub fn opens(&self, old: &Self) -> bool {
        self.grid.frees_any_of(&old.grid)
            || !old.removed_doors.is_subset(&self.removed_doors)
            || !old.barred_doors.is_subset(&self.barred_doors)
    }

    /// `solids_near` gives at least those that reach into a rectangle, tiles apart.
    pub fn bar_doors(
        &mut self,
        plan: &Plan,
        area: usize,
        mut solids_near: impl FnMut(Rect) -> Vec<Shape>,
    ) {
        let is_barred = |door: &Door| self.bars(door, &plan.areas[area], &mut solids_near);
        self.barred_doors = plan.doors.select(area, is_barred).collect();
    }

    /// A door in a wall is stepped into from the nearest free cell. That step may go through the map's
    /// own solids, but through no others.
    fn bars(&self, door: &Door, area: &Area, solids_near: impl FnOnce(Rect) -> Vec<Shape>) -> bool {
        const STEPS: u8 = 16;
        let middle = door.at.position;
        let Some(start) = self.grid.way_into_solid(middle) else { return false };
        let mut way = (0..STEPS).map(|step| start.lerp(middle, f32::from(step) / f32::from(STEPS)));
        let entry = way.find(|point| door.contains(*point)).unwrap_or(middle);
        let body = Shape::capsule(start, entry, self.grid.cell_size().min_element() / 4.0);
        let is_the_maps = |solid: &Shape| {
            let props = area.props.iter().filter(|prop| !prop.is_door && !prop.solids.is_empty());
            props.flat_map(|prop| prop.placed_solids(None)).any(|own| is_alike(&own, solid))
        };
        let is_in_the_way = |solid: &Shape| solid.overlaps(&body) && !is_the_maps(solid);
        self.floor.newly_blocks(&area.floor, start, entry)
            || solids_near(body.bounds()).iter().any(is_in_the_way)
    }
}
