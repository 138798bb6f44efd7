//! What a light reaches among solids.
//!
//! The ends of the edges that face it cut its angle into sectors. In each of those one edge is the nearest throughout.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::geometry::{Rect, Shape};

/// Of the polygon around a light's circle, which ends the rays that meet nothing.
const SIDES: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Source {
    pub center: Vec2,
    pub radius: f32,
    pub facing: f32,
    pub angle: f32,
    pub mask: u32,
}

impl Source {
    pub fn reach(&self) -> Rect {
        Rect::centered(self.center, Vec2::splat(2.0 * self.radius))
    }

    pub fn is_sound(&self) -> bool {
        self.radius > 0.0
            && self.angle > 0.0
            && self.facing.is_finite()
            && self.reach().size().is_finite()
    }
}

/// It is kept for its memory. Points are from the light, and turned so that its angle begins at 0.
#[derive(Default)]
pub(super) struct Sweep {
    edges: Vec<Edge>,
    /// Between the sectors.
    cuts: Vec<f32>,
    /// By sector: its middle ray, how far that goes, and the edge that ends it.
    sectors: Vec<(Vec2, f32, usize)>,
}

#[derive(Clone, Copy)]
struct Edge {
    /// Clockwise, as the light sees them.
    ends: [Vec2; 2],
    angles: [f32; 2],
}

impl Edge {
    fn distance_along(&self, ray: Vec2) -> f32 {
        let [from, to] = self.ends;
        from.perp_dot(to) / ray.perp_dot(to - from)
    }
}

impl Sweep {
    /// Adds the far edges of the triangles that are lit, in the world.
    pub fn run<'a>(
        &mut self,
        source: Source,
        solids: impl Iterator<Item = &'a Shape>,
        lit: &mut Vec<[Vec2; 2]>,
    ) {
        let turn = Vec2::from_angle(source.facing - source.angle / 2.0);
        let back = Vec2::new(turn.x, -turn.y);
        self.edges.clear();
        let side = TAU / f32::from(SIDES);
        let corner = |number: u8| {
            Vec2::from_angle(side * f32::from(number % SIDES)) * source.radius / (side / 2.0).cos()
        };
        (0..SIDES).for_each(|number| self.add_edge([corner(number), corner(number + 1)]));
        for solid in solids.filter(|solid| !solid.overlaps(&Shape::point(source.center))) {
            self.add_solid(solid, |point| back.rotate(point - source.center));
        }

        self.cuts.clear();
        self.cuts.extend(
            self.edges.iter().flat_map(|edge| edge.angles).filter(|cut| *cut < source.angle),
        );
        self.cuts.extend([0.0, source.angle]);
        self.cuts.sort_unstable_by(f32::total_cmp);
        self.cuts.dedup();
        self.find_nearest();

        let mut first = 0;
        for run in self.sectors.chunk_by(|a, b| a.2 == b.2) {
            let (edge, cuts) =
                (self.edges[run[0].2], [self.cuts[first], self.cuts[first + run.len()]]);
            lit.push(cuts.map(|cut| {
                let ray = Vec2::from_angle(cut);
                // An edge that is seen end on can be met anywhere.
                let distance = edge.distance_along(ray).abs().min(2.0 * source.radius);
                source.center + turn.rotate(ray) * distance
            }));
            first += run.len();
        }
    }

    fn add_solid(&mut self, solid: &Shape, place: impl Fn(Vec2) -> Vec2) {
        let (corners, radius) =
            (solid.corners().iter().map(|corner| place(*corner)), solid.radius());
        let middle = corners.clone().sum::<Vec2>() / solid.corners().len() as f32;
        for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
            let mut out = (to - from).perp().normalize_or_zero();
            // The two sides of a capsule have the same middle, and come in opposite directions.
            if solid.corners().len() > 2 && out.dot(from - middle) < 0.0 {
                out = -out;
            }
            let ends = [from, to].map(|end| end + out * radius);
            if out.dot(ends[0]) < 0.0 {
                self.add_edge(ends);
            }
            if radius > 0.0 {
                // A round end is the chord between the two rays that graze it.
                let share = (radius / from.length()).min(1.0);
                let (foot, aside) = (
                    from * (1.0 - share * share),
                    from.perp() * share * (1.0 - share * share).sqrt(),
                );
                self.add_edge([foot - aside, foot + aside]);
            }
        }
    }

    fn add_edge(&mut self, [from, to]: [Vec2; 2]) {
        let ends = if from.perp_dot(to) < 0.0 { [to, from] } else { [from, to] };
        let [first, last] = ends
            .map(|end| (-end).to_angle() + PI)
            .map(|angle| if angle < TAU { angle } else { 0.0 });
        if last < first - PI / 2.0 {
            self.edges.extend([[first, TAU], [0.0, last]].map(|angles| Edge { ends, angles }));
        } else if first < last && last - first <= PI {
            self.edges.push(Edge { ends, angles: [first, last] });
        }
    }

    fn find_nearest(&mut self) {
        let middles = self.cuts.windows(2).map(|cuts| Vec2::from_angle(cuts[0].midpoint(cuts[1])));
        self.sectors.clear();
        self.sectors.extend(middles.map(|ray| (ray, f32::INFINITY, 0)));
        for (number, edge) in self.edges.iter().enumerate() {
            let first = self.cuts.partition_point(|cut| *cut < edge.angles[0]);
            let covered = self.sectors.iter_mut().zip(&self.cuts).skip(first);
            for ((ray, least, nearest), _) in covered.take_while(|(_, cut)| **cut < edge.angles[1])
            {
                let distance = edge.distance_along(*ray).abs();
                if distance < *least {
                    (*least, *nearest) = (distance, number);
                }
            }
        }
    }
}
