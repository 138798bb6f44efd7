//! The ground of every area, loaded or not, and the routes across it.
//!
//! A search is one over doors, and two over cells: to the first door, and from the last.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

use glam::Vec2;
use pathfinding::prelude::dijkstra;

use super::doors::cost;
use super::ground::Ground;
use super::memory::Memory;
use super::plan::Plan;
use super::prop::Prop;
use super::route::{Location, Route};
use crate::error::Result;
use crate::geometry::Shape;
use crate::prefab::{Factory, Footprint, Recipe, Recipes};
use crate::world::TiledMap;

pub(super) struct Terrain {
    plan: Arc<Plan>,
    /// By the plan's kinds of object, for those that are prefabs.
    footprints: Vec<Option<Footprint>>,
    grounds: Vec<Ground>,
    /// For each door, the regions on its two sides. A side that is shut has none.
    regions: Vec<[Option<u32>; 2]>,
    /// The areas that have changed since `regions` were found.
    changed: BTreeSet<usize>,
    /// By area, the walks from door to door that have been found since its grid last changed.
    walks: Vec<BTreeMap<[usize; 2], Vec<Vec2>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Waypoint {
    Start,
    Through(usize),
    Goal,
}

impl Terrain {
    /// It fails if the prefab of any object is not right.
    pub fn new(
        plan: &Arc<Plan>,
        factory: &Factory,
        memories: &BTreeMap<String, Memory>,
    ) -> Result<Self> {
        let mut recipes = Recipes::new(factory);
        let footprints = plan.kinds_of_object.iter().map(|(class, properties)| {
            Ok(match recipes.get(&properties.owner, class, &properties.values)? {
                Recipe::Prefab(prefab) => Some(prefab.footprint()),
                Recipe::Plain(_) => None,
            })
        });
        let mut terrain = Self {
            plan: Arc::clone(plan),
            footprints: footprints.collect::<Result<_>>()?,
            grounds: plan.areas.iter().map(Ground::of).collect(),
            regions: vec![[None; 2]; plan.doors.all.len()],
            changed: (0..plan.areas.len()).collect(),
            walks: vec![BTreeMap::new(); plan.areas.len()],
        };
        terrain.recall_all(memories);
        Ok(terrain)
    }

    pub fn ground(&self, area: usize) -> &Ground {
        &self.grounds[area]
    }

    /// Those that an object has when it is spawned.
    pub fn solids_of(&self, prop: &Prop) -> Vec<Shape> {
        prop.placed_solids(self.footprints[prop.kind].as_ref())
    }

    pub fn recall_all(&mut self, memories: &BTreeMap<String, Memory>) {
        for area in 0..self.grounds.len() {
            self.replace(area, self.recall(area, memories));
        }
        self.find_regions();
    }

    /// An area's ground while it is not loaded.
    pub fn recall(&self, number: usize, memories: &BTreeMap<String, Memory>) -> Ground {
        let (area, nothing) = (&self.plan.areas[number], Memory::default());
        let memory = memories.get(&area.name).unwrap_or(&nothing);
        let mut ground = Ground::of(area);
        if memory.has_edited_tiles() {
            match self.plan.assets.load::<TiledMap>(&area.map) {
                Ok(map) => ground.floor = memory.edited_floor(&area.floor, map.data()).into(),
                Err(error) => log::error!("{error}"),
            }
        }
        let props = area.props.iter().filter(|prop| !memory.removed.contains(&prop.id));
        let solids_of =
            |prop: &Prop| memory.solids_of(prop.id).unwrap_or_else(|| self.solids_of(prop));
        let solids = Vec::from_iter(props.flat_map(solids_of));
        ground.grid = ground.floor.with_solids(&solids).into();
        let removed = self.plan.doors.select(number, |door| memory.removed.contains(&door.object));
        ground.removed_doors = removed.collect();
        ground.bar_doors(&self.plan, number, |near| {
            solids.iter().filter(|solid| solid.bounds().overlaps(near)).cloned().collect()
        });
        ground
    }

    /// Returns the old ground, if one walked on that any differently.
    pub fn replace(&mut self, area: usize, mut ground: Ground) -> Option<Ground> {
        let known = [&self.grounds[area].grid, &self.plan.areas[area].grid];
        if let Some(same) = known.into_iter().find(|grid| grid.blocks_as(&ground.grid)) {
            ground.grid = Arc::clone(same);
        }
        let old = mem::replace(&mut self.grounds[area], ground);
        if !Arc::ptr_eq(&old.grid, &self.grounds[area].grid) {
            self.walks[area].clear();
        } else if old.has_doors_as(&self.grounds[area]) {
            return None;
        }
        self.changed.insert(area);
        Some(old)
    }

    /// Whether the change from an area's `old` ground has cut what is left of a route after a distance.
    pub fn has_cut(&self, route: &Route, distance: f32, area: usize, old: &Ground) -> bool {
        let grid = &self.grounds[area].grid;
        let mut stretches = route.stretches_after(distance, area);
        route.doors_after(distance).any(|door| !self.can_leave(door) || !self.can_arrive(door))
            || stretches.any(|[from, to]| grid.newly_blocks(&old.grid, from, to))
    }

    fn can_leave(&self, door: usize) -> bool {
        !self.grounds[self.plan.doors.all[door].at.area].has_shut(door)
    }

    fn can_arrive(&self, door: usize) -> bool {
        let doors = &self.plan.doors.all;
        let Location { area, position } = doors[door].to;
        !self.grounds[area].barred_doors.iter().any(|barred| doors[*barred].contains(position))
    }

    /// `None` for a location that nobody can get to.
    pub fn region_at(&self, location: Location) -> Option<u32> {
        self.grounds[location.area].grid.region_at(location.position)
    }

    fn find_regions(&mut self) {
        let changed = mem::take(&mut self.changed);
        for (number, door) in self.plan.doors.all.iter().enumerate() {
            if changed.contains(&door.at.area) || changed.contains(&door.to.area) {
                self.regions[number] = [
                    self.region_at(door.at).filter(|_| self.can_leave(number)),
                    self.region_at(door.to).filter(|_| self.can_arrive(number)),
                ];
            }
        }
    }

    /// `None` if there is no way. It adds the cells and doors that it has looked at to `effort`.
    pub fn route(&mut self, from: Location, to: Location, effort: &mut usize) -> Option<Route> {
        let mut route = Route::standing_at(from);
        if from == to {
            return Some(route);
        }
        if !self.changed.is_empty() {
            self.find_regions();
        }
        let (waypoints, plan) = (self.waypoints(from, to, effort)?, Arc::clone(&self.plan));
        for pair in waypoints.windows(2) {
            let [last, next] = [pair[0], pair[1]].map(|waypoint| match waypoint {
                Waypoint::Through(door) => Some(door),
                Waypoint::Start | Waypoint::Goal => None,
            });
            let start = last.map_or(from, |door| plan.doors.all[door].to);
            let end = next.map_or(to, |door| plan.doors.all[door].at);
            let points = self.walk(start, end, last.zip(next).map(Into::into), effort)?;
            route.add_leg(start.area, points, next);
        }
        Some(route)
    }

    /// The first and last stretch are reckoned as the crow flies, and the rest as the files have them.
    fn waypoints(&self, from: Location, to: Location, effort: &mut usize) -> Option<Vec<Waypoint>> {
        let (doors, goal_region) = (&self.plan.doors, self.region_at(to)?);
        let successors = |waypoint: &Waypoint| -> Vec<(Waypoint, u64)> {
            *effort += 1;
            let (last, location, region) = match *waypoint {
                Waypoint::Start => (None, from, self.region_at(from)),
                Waypoint::Through(door) => (Some(door), doors.all[door].to, self.regions[door][1]),
                Waypoint::Goal => return Vec::new(),
            };
            let beeline = |end: Location| cost(location.position.distance(end.position));
            let is_in_reach = |door: usize| region.is_some() && self.regions[door][0] == region;
            let reachable = doors.of(location.area).filter(|(door, _)| is_in_reach(*door));
            let onward = reachable.map(|(next, door)| {
                let known = last.and_then(|last| doors.walks.get(&[last, next]));
                (Waypoint::Through(next), known.map_or_else(|| beeline(door.at), |walk| walk.cost))
            });
            let is_near_goal = (location.area, region) == (to.area, Some(goal_region));
            onward.chain(is_near_goal.then(|| (Waypoint::Goal, beeline(to)))).collect()
        };
        Some(dijkstra(&Waypoint::Start, successors, |waypoint| *waypoint == Waypoint::Goal)?.0)
    }

    /// One between two `doors` is kept.
    fn walk(
        &mut self,
        start: Location,
        end: Location,
        doors: Option<[usize; 2]>,
        effort: &mut usize,
    ) -> Option<Vec<Vec2>> {
        let (grid, walks) = (&self.grounds[start.area].grid, &mut self.walks[start.area]);
        let Some(doors) = doors else {
            return grid.find_path(start.position, end.position, effort);
        };
        if Arc::ptr_eq(grid, &self.plan.areas[start.area].grid) {
            return Some(self.plan.doors.walks.get(&doors)?.points.clone());
        }
        if let Some(known) = walks.get(&doors) {
            return Some(known.clone());
        }
        let points = grid.find_path(start.position, end.position, effort)?;
        Some(walks.entry(doors).or_insert(points).clone())
    }
}
