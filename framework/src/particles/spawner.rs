//! Where a particle is born, and how it sets out.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Affine2, Vec2};

use super::pool::Particle;
use crate::geometry::{Outline, Shape};
use crate::random::Random;

const SHORTEST_LIFE: f32 = 1e-3;
/// After so many misses of a thin shape, a particle takes one of its corners.
const TRIES: usize = 64;

pub(super) enum Area {
    Within(Shape),
    Along(Outline),
}

pub(super) struct Spawner {
    pub area: Area,
    pub lifetime: Range<f32>,
    pub speed: Range<f32>,
    pub direction: Range<f32>,
    pub size: Range<f32>,
    pub rotation: Range<f32>,
    pub spin: Range<f32>,
}

impl Default for Spawner {
    fn default() -> Self {
        let area = Area::Within(Shape::point(Vec2::ZERO));
        Self {
            area,
            lifetime: 1.0..1.0,
            speed: 0.0..0.0,
            direction: 0.0..TAU,
            size: 1.0..1.0,
            rotation: 0.0..0.0,
            spin: 0.0..0.0,
        }
    }
}

impl Spawner {
    /// `placement` is from the emitter's space to the one that the particle lives in.
    pub fn bear(&self, placement: Affine2, random: &mut Random) -> Particle {
        let position = placement.transform_point2(self.area.point(random));
        let mut pick = |range: &Range<f32>| {
            Some(random.range(0.0..1.0))
                .map(|share| range.start + (range.end - range.start) * share)
                .filter(|value| value.is_finite())
                .unwrap_or(0.0)
        };
        Particle {
            position,
            velocity: placement
                .transform_vector2(Vec2::from_angle(pick(&self.direction)) * pick(&self.speed)),
            age: 0.0,
            ageing: 1.0 / pick(&self.lifetime).max(SHORTEST_LIFE),
            size: pick(&self.size) * placement.matrix2.determinant().abs().sqrt(),
            rotation: pick(&self.rotation) + placement.x_axis.to_angle(),
            spin: pick(&self.spin),
        }
    }
}

impl Area {
    fn point(&self, random: &mut Random) -> Vec2 {
        match self {
            Self::Along(outline) => outline.place_at(random.range(0.0..1.0)).position,
            Self::Within(shape) => {
                let bounds = shape.bounds();
                let tries =
                    (0..if bounds.is_empty() { 0 } else { TRIES }).map(|_| random.point_in(bounds));
                let found = tries.into_iter().find(|point| shape.overlaps(&Shape::point(*point)));
                found.or(shape.corners().first().copied()).unwrap_or_default()
            }
        }
    }
}
