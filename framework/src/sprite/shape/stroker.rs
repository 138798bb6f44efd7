//! From a line to the loops around its stroke. They cross themselves, and wind at least once around each
//! point of it. lyon's own strokes leave spikes at a sharp turn between short pieces.

use std::f32::consts::PI;

use glam::Vec2;

use super::stroke::{LineCap, LineJoin, MITER_LIMIT};

/// All in pixels.
pub(super) struct Stroker {
    pub radius: f32,
    pub cap: LineCap,
    pub join: LineJoin,
    pub tolerance: f32,
}

impl Stroker {
    /// No two points in a row are the same.
    pub fn loops(&self, points: &[Vec2], is_closed: bool) -> Vec<Vec<Vec2>> {
        let sides = [points.to_vec(), points.iter().rev().copied().collect()];
        let count = points.len();
        if is_closed && count > 1 {
            let around = |side: Vec<Vec2>| {
                let corner = |first| self.corner([0, 1, 2].map(|on| side[(first + on) % count]));
                (0..count).flat_map(corner).collect()
            };
            return sides.map(around).into();
        }
        let along = |(side, ahead): (Vec<Vec2>, Vec2)| {
            let last = side[count - 1];
            let heading = (last - side[count.saturating_sub(2)]).normalize_or(ahead);
            let corners = side.windows(3).flat_map(|row| self.corner([row[0], row[1], row[2]]));
            Vec::from_iter(corners.chain(self.end(last, heading)))
        };
        vec![sides.into_iter().zip([Vec2::X, Vec2::NEG_X]).flat_map(along).collect()]
    }

    /// On the left of the middle point.
    fn corner(&self, [before, point, after]: [Vec2; 3]) -> Vec<Vec2> {
        let [first, second] = [point - before, after - point].map(Vec2::normalize_or_zero);
        let [from, to] = [first, second].map(|along| -along.perp() * self.radius);
        let (sine, cosine) = (first.perp_dot(second), first.dot(second));
        let miter = (from + to) / (1.0 + cosine);
        let reach = if cosine > -0.999 { miter.length() } else { f32::INFINITY };
        let shorter_edge = point.distance(before).min(point.distance(after));
        let has_room = reach.is_finite() && miter.distance(from) <= shorter_edge / 2.0;
        match self.join {
            _ if sine < 0.0 && has_room => vec![point + miter],
            _ if sine < 0.0 => vec![point + from, point, point + to],
            _ if reach <= self.radius + self.tolerance => vec![point + miter],
            LineJoin::Miter if reach <= MITER_LIMIT * self.radius => vec![point + miter],
            LineJoin::Miter | LineJoin::Bevel => vec![point + from, point + to],
            LineJoin::Round => self.arc(point, from, sine.abs().atan2(cosine)),
        }
    }

    /// From the left of the last point to its right.
    fn end(&self, point: Vec2, heading: Vec2) -> Vec<Vec2> {
        let (ahead, left) = (heading * self.radius, -heading.perp() * self.radius);
        match self.cap {
            LineCap::Butt => vec![point + left, point - left],
            LineCap::Square => vec![point + ahead + left, point + ahead - left],
            LineCap::Round => self.arc(point, left, PI),
        }
    }

    fn arc(&self, center: Vec2, from: Vec2, sweep: f32) -> Vec<Vec2> {
        let steps = (sweep * (self.radius / (8.0 * self.tolerance)).sqrt()).ceil().max(1.0);
        (0..=steps as u32)
            .map(|step| center + Vec2::from_angle(sweep * step as f32 / steps).rotate(from))
            .collect()
    }
}
