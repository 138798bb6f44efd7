//! A walk through any number of areas.

use glam::Vec2;

/// A point in one of the plan's areas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Location {
    pub area: usize,
    pub position: Vec2,
}

/// Each corner and door comes with the distance walked up to it. Going through a door adds none.
#[derive(Clone)]
pub(super) struct Route {
    corners: Vec<(Location, f32)>,
    doors: Vec<(usize, f32)>,
}

impl Route {
    pub fn standing_at(location: Location) -> Self {
        Self { corners: vec![(location, 0.0)], doors: Vec::new() }
    }

    /// Jumps to the first point, and walks along the rest to any door.
    pub fn add_leg(
        &mut self,
        area: usize,
        points: impl IntoIterator<Item = Vec2>,
        door: Option<usize>,
    ) {
        let (mut walked, mut last) = (self.length(), None);
        for position in points {
            walked += last.replace(position).map_or(0.0, |last| position.distance(last));
            self.corners.push((Location { area, position }, walked));
        }
        self.doors.extend(door.map(|door| (door, walked)));
    }

    pub fn length(&self) -> f32 {
        self.corners[self.corners.len() - 1].1
    }

    /// Where one is after a distance and, short of the end, which way one is going.
    pub fn at(&self, distance: f32) -> (Location, Option<Vec2>) {
        let next = self.next_corner(distance);
        let (from, walked) = self.corners[next - 1];
        let Some((to, _)) = self.corners.get(next) else { return (from, None) };
        let direction = (to.position - from.position).normalize_or_zero();
        let position = from.position + direction * (distance - walked).max(0.0);
        (Location { position, ..from }, Some(direction))
    }

    /// How far along it one next goes through a door or arrives.
    pub fn next_change(&self, distance: f32) -> Option<f32> {
        let ahead = &self.corners[self.next_corner(distance) - 1..];
        let door = ahead.windows(2).find(|pair| pair[0].0.area != pair[1].0.area);
        door.map(|pair| pair[1].1).or((ahead.len() > 1).then(|| self.length()))
    }

    pub fn doors_after(&self, distance: f32) -> impl Iterator<Item = usize> {
        self.doors.iter().filter(move |(_, walked)| *walked > distance).map(|(door, _)| *door)
    }

    /// The straight lines that are left to walk in an area.
    pub fn stretches_after(&self, distance: f32, area: usize) -> impl Iterator<Item = [Vec2; 2]> {
        let ahead = self.corners[self.next_corner(distance) - 1..].windows(2);
        ahead.filter(move |pair| pair[1].0.area == area && pair[0].1 < pair[1].1).map(move |pair| {
            let from = if pair[0].1 < distance { self.at(distance).0 } else { pair[0].0 };
            [from.position, pair[1].0.position]
        })
    }

    fn next_corner(&self, distance: f32) -> usize {
        self.corners.partition_point(|(_, walked)| *walked <= distance).max(1)
    }
}
