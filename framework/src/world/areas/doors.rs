//! The doors between areas, and the walks from each way into an area to each of its doors, as the files
//! have them.

use glam::Vec2;

use super::plan::Area;
use super::route::Spot;
use crate::geometry::Shape;

pub(super) struct Door {
    pub at: Spot,
    pub to: Spot,
    /// The id of its object.
    pub object: u32,
    /// What the player steps into.
    pub shapes: Vec<Shape>,
}

impl Door {
    pub fn contains(&self, point: Vec2) -> bool {
        self.shapes.iter().any(|shape| shape.overlaps(&Shape::point(point)))
    }
}

#[derive(Default)]
pub(super) struct Doors {
    /// In order of area.
    pub all: Vec<Door>,
    /// For each door, the walks from its far side to other doors, in order of those.
    onward: Vec<Vec<Walk>>,
}

pub(super) struct Walk {
    door: usize,
    pub points: Vec<Vec2>,
    pub cost: u64,
}

pub(super) fn cost(distance: f32) -> u64 {
    (distance * 16.0) as u64 + 1
}

impl Doors {
    pub fn new(all: Vec<Door>, areas: &[Area]) -> Self {
        let mut doors = Self { all, onward: Vec::new() };
        let onward = doors.all.iter().map(|Door { to, .. }| {
            let grid = &areas[to.area].grid;
            let region = grid.region_at(to.position);
            let near = doors.of(to.area).filter(|(_, it)| grid.region_at(it.at.position) == region);
            let walks = near.filter_map(|(door, next)| {
                let points = grid.path(to.position, next.at.position, &mut 0)?;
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

    /// From the far side of one door to the next.
    pub fn walk(&self, [last, next]: [usize; 2]) -> Option<&Walk> {
        let walks = &self.onward[last];
        Some(&walks[walks.binary_search_by_key(&next, |walk| walk.door).ok()?])
    }
}
