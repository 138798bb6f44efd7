//! Routes across areas that are not loaded.
//!
//! The walks from each way into an area to each of its doors are found once. A search is then one over
//! doors, and two over cells: to the first door, and from the last.

use glam::Vec2;
use pathfinding::prelude::dijkstra;

use super::plan::Area;
use super::route::{Route, Spot};
use crate::geometry::Shape;

pub(super) struct Door {
    pub at: Spot,
    pub to: Spot,
    /// The id of its object.
    pub object: u32,
    /// What the player steps into.
    pub shapes: Vec<Shape>,
}

#[derive(Default)]
pub(super) struct Doors {
    /// In order of area.
    all: Vec<Door>,
    /// For each door, the regions on its two sides.
    regions: Vec<[Option<u32>; 2]>,
    /// For each door, the walks from its far side to other doors.
    onward: Vec<Vec<Walk>>,
}

struct Walk {
    door: usize,
    points: Vec<Vec2>,
    cost: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stop {
    Start,
    Through(usize),
    Goal,
}

fn cost(distance: f32) -> u64 {
    (distance * 16.0) as u64 + 1
}

impl Doors {
    pub fn new(all: Vec<Door>, areas: &[Area]) -> Self {
        let region = |spot: Spot| areas[spot.area].grid.region_at(spot.position);
        let regions = all.iter().map(|door| [door.at, door.to].map(region)).collect();
        let mut doors = Self { all, regions, onward: Vec::new() };
        let onward = doors.all.iter().zip(&doors.regions).map(|(Door { to, .. }, [_, region])| {
            let walks = doors.within(to.area, *region).filter_map(|(door, next)| {
                let points = areas[to.area].grid.path(to.position, next.at.position, &mut 0)?;
                Some(Walk {
                    door,
                    cost: cost(points.windows(2).map(|it| it[0].distance(it[1])).sum()),
                    points,
                })
            });
            walks.collect()
        });
        doors.onward = onward.collect();
        doors
    }

    pub fn of(&self, area: usize) -> impl Iterator<Item = (usize, &Door)> {
        let first = self.all.partition_point(|door| door.at.area < area);
        (first..).zip(&self.all[first..]).take_while(move |(_, door)| door.at.area == area)
    }

    fn within(&self, area: usize, region: Option<u32>) -> impl Iterator<Item = (usize, &Door)> {
        self.of(area).filter(move |(door, _)| region.is_some() && self.regions[*door][0] == region)
    }

    /// `None` if there is no way. It adds the cells and doors that it has looked at to `effort`.
    pub fn route(&self, areas: &[Area], from: Spot, to: Spot, effort: &mut usize) -> Option<Route> {
        let mut route = Route::standing_at(from);
        if from == to {
            return Some(route);
        }
        let [start_region, goal_region] =
            [from, to].map(|spot| areas[spot.area].grid.region_at(spot.position));
        let goal_region = Some(goal_region?);
        // The first and last stretch are reckoned as the crow flies.
        let finish = |spot: Spot, region| {
            ((spot.area, region) == (to.area, goal_region))
                .then(|| (Stop::Goal, cost(spot.position.distance(to.position))))
        };
        let next_stops = |stop: &Stop| -> Vec<(Stop, u64)> {
            *effort += 1;
            match *stop {
                Stop::Start => {
                    let doors = self.within(from.area, start_region);
                    let doors = doors.map(|(door, it)| {
                        (Stop::Through(door), cost(from.position.distance(it.at.position)))
                    });
                    doors.chain(finish(from, start_region)).collect()
                }
                Stop::Through(door) => {
                    let walks =
                        self.onward[door].iter().map(|walk| (Stop::Through(walk.door), walk.cost));
                    walks.chain(finish(self.all[door].to, self.regions[door][1])).collect()
                }
                Stop::Goal => Vec::new(),
            }
        };
        let (stops, _) = dijkstra(&Stop::Start, next_stops, |stop| *stop == Stop::Goal)?;

        for pair in stops.windows(2) {
            let start = if let Stop::Through(door) = pair[0] { self.all[door].to } else { from };
            let mut walk_to =
                |end: Spot| areas[start.area].grid.path(start.position, end.position, effort);
            let points = match (pair[0], pair[1]) {
                (Stop::Through(last), Stop::Through(next)) => {
                    self.onward[last].iter().find(|it| it.door == next)?.points.clone()
                }
                (_, Stop::Through(next)) => walk_to(self.all[next].at)?,
                _ => walk_to(to)?,
            };
            route.add_leg(start.area, points);
        }
        Some(route)
    }
}
