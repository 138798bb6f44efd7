//! A walk through any number of areas.

use glam::Vec2;

/// A point in one of the plan's areas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub area: usize,
    pub position: Vec2,
}

/// Corners, each with the distance walked up to it. Going through a door adds none.
#[derive(Clone)]
pub(super) struct Route(Vec<(Spot, f32)>);

impl Route {
    pub fn standing_at(spot: Spot) -> Self {
        Self(vec![(spot, 0.0)])
    }

    /// Jumps to the first point, and walks along the rest.
    pub fn add_leg(&mut self, area: usize, points: impl IntoIterator<Item = Vec2>) {
        let (mut walked, mut last) = (self.length(), None);
        for position in points {
            walked += last.replace(position).map_or(0.0, |last| position.distance(last));
            self.0.push((Spot { area, position }, walked));
        }
    }

    pub fn length(&self) -> f32 {
        self.0[self.0.len() - 1].1
    }

    /// Where one is after a distance and, short of the end, which way one is going.
    pub fn at(&self, distance: f32) -> (Spot, Option<Vec2>) {
        let next = self.next_corner(distance);
        let (from, walked) = self.0[next - 1];
        let Some((to, _)) = self.0.get(next) else { return (from, None) };
        let direction = (to.position - from.position).normalize_or_zero();
        (
            Spot { position: from.position + direction * (distance - walked).max(0.0), ..from },
            Some(direction),
        )
    }

    /// How far along it one next goes through a door or arrives.
    pub fn next_change(&self, distance: f32) -> Option<f32> {
        let ahead = &self.0[self.next_corner(distance) - 1..];
        let door = ahead.windows(2).find(|pair| pair[0].0.area != pair[1].0.area);
        door.map(|pair| pair[1].1).or((ahead.len() > 1).then(|| self.length()))
    }

    fn next_corner(&self, distance: f32) -> usize {
        self.0.partition_point(|(_, walked)| *walked <= distance).max(1)
    }
}
