//! The shape of an object, and the convex pieces that it collides as.

use std::f32::consts::TAU;

use glam::{Mat2, Vec2, vec2};

use super::object_def::{ObjectDef, ObjectShape};
use crate::geometry::Shape;

/// How many corners a round shape gets where it cannot be a circle.
const CORNERS: u8 = 16;
const LINE_WIDTH: f32 = 1.0;

/// From the object's position, before it is turned.
#[derive(Clone, PartialEq)]
pub(crate) struct Outline {
    pub points: Vec<Vec2>,
    kind: OutlineKind,
}

#[derive(Clone, Copy, PartialEq)]
enum OutlineKind {
    Convex,
    Circle(Vec2, f32),
    Polygon,
    Line,
}

/// How an isometric grid's objects, whose two axes are measured in cell heights, lie on the screen.
pub(super) fn isometric_projection(cell_size: Vec2) -> Mat2 {
    let across = cell_size.x / cell_size.y / 2.0;
    Mat2::from_cols(vec2(across, 0.5), vec2(-across, 0.5))
}

impl Outline {
    pub(super) fn new(object: &ObjectDef, projection: Mat2) -> Self {
        let size = object.size;
        let around = (0..CORNERS)
            .map(|corner| Vec2::from_angle((f32::from(corner) + 0.5) / f32::from(CORNERS) * TAU));
        let (half, radius) = (size / 2.0, size.min_element() / 2.0);
        let (points, kind): (Vec<Vec2>, _) = match &object.shape {
            ObjectShape::Polygon(points) => (points.clone(), OutlineKind::Polygon),
            ObjectShape::Polyline(points) => (points.clone(), OutlineKind::Line),
            _ if size == Vec2::ZERO => (Vec::new(), OutlineKind::Convex),
            ObjectShape::Ellipse => {
                let is_circle = size.x == size.y && projection == Mat2::IDENTITY;
                (
                    around.map(|unit| half + unit * half).collect(),
                    if is_circle { OutlineKind::Circle(half, radius) } else { OutlineKind::Convex },
                )
            }
            ObjectShape::Capsule => (
                around.map(|unit| half + unit.signum() * (half - radius) + unit * radius).collect(),
                OutlineKind::Convex,
            ),
            _ => return Self::of_box(Vec2::ZERO, size, projection),
        };
        Self { points: points.into_iter().map(|point| projection * point).collect(), kind }
    }

    pub fn of_box(min: Vec2, size: Vec2, projection: Mat2) -> Self {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
            .map(|corner| projection * (min + corner * size));
        Self { points: corners.into(), kind: OutlineKind::Convex }
    }

    /// If it was drawn point by point, whether it is closed.
    #[cfg(feature = "design")]
    pub fn is_closed_run(&self) -> Option<bool> {
        matches!(self.kind, OutlineKind::Polygon | OutlineKind::Line)
            .then_some(self.kind == OutlineKind::Polygon)
    }

    pub fn pieces(&self) -> Vec<Shape> {
        let points = &self.points;
        let mut pieces = match self.kind {
            OutlineKind::Circle(center, radius) => vec![Shape::circle(center, radius)],
            OutlineKind::Polygon => Shape::pieces(points),
            OutlineKind::Convex => vec![Shape::polygon(points.iter().copied())],
            OutlineKind::Line => Vec::from_iter(points.windows(2).map(|ends| {
                let aside = (ends[1] - ends[0]).normalize_or_zero().perp() * LINE_WIDTH / 2.0;
                Shape::polygon(ends.iter().flat_map(|end| [end - aside, end + aside]))
            })),
        };
        pieces.retain(|piece| !piece.bounds().is_empty());
        pieces
    }
}
