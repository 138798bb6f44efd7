//! The doors between areas, and the walks from each way into an area to each of its doors, as the files
//! have them.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::plan::Area;
use super::route::Location;
use crate::geometry::Shape;

pub(super) struct Door {
    pub at: Location,
    pub to: Location,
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
    /// From the far side of one door to the next, wherever there is a way.
    pub walks: FxHashMap<[usize; 2], Walk>,
}

pub(super) struct Walk {
    pub points: Vec<Vec2>,
    pub cost: u64,
}

pub(super) fn cost(distance: f32) -> u64 {
    (distance * 16.0) as u64 + 1
}

impl Doors {
    pub fn new(all: Vec<Door>, areas: &[Area]) -> Self {
        let (doors, mut walks) = (Self { all, ..Self::default() }, FxHashMap::default());
        for (last, Door { to, .. }) in doors.all.iter().enumerate() {
            let grid = &areas[to.area].grid;
            let region = grid.region_at(to.position);
            for next in doors.select(to.area, |door| grid.region_at(door.at.position) == region) {
                if let Some(points) =
                    grid.find_path(to.position, doors.all[next].at.position, &mut 0)
                {
                    let length = points.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
                    walks.insert([last, next], Walk { points, cost: cost(length) });
                }
            }
        }
        Self { walks, ..doors }
    }

    pub fn of(&self, area: usize) -> impl Iterator<Item = (usize, &Door)> {
        let first = self.all.partition_point(|door| door.at.area < area);
        (first..).zip(&self.all[first..]).take_while(move |(_, door)| door.at.area == area)
    }

    /// The numbers of an area's doors that pass a test.
    pub fn select(
        &self,
        area: usize,
        mut test: impl FnMut(&Door) -> bool,
    ) -> impl Iterator<Item = usize> {
        self.of(area).filter_map(move |(number, door)| test(door).then_some(number))
    }
}
