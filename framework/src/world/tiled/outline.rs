//! The shape of an object, and the convex pieces that it collides as.

use std::f32::consts::TAU;

use glam::{Mat2, Vec2, vec2};
use tiled::ObjectShape;

use crate::geometry::Shape;

/// How many corners a round shape gets where it cannot be a circle.
const CORNERS: u8 = 16;
const LINE_WIDTH: f32 = 1.0;

/// From the object's position, before it is turned.
#[derive(Clone, PartialEq)]
pub(crate) struct Outline {
    pub points: Vec<Vec2>,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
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

pub(super) fn size_of(shape: &ObjectShape) -> Vec2 {
    match *shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => vec2(width, height),
        _ => Vec2::ZERO,
    }
}

impl Outline {
    pub fn new(shape: &ObjectShape, projection: Mat2) -> Self {
        let (size, listed) = (size_of(shape), |points: &[(f32, f32)]| {
            points.iter().map(|it| Vec2::from(*it)).collect()
        });
        let around = (0..CORNERS)
            .map(|corner| Vec2::from_angle((f32::from(corner) + 0.5) / f32::from(CORNERS) * TAU));
        let (half, radius) = (size / 2.0, size.min_element() / 2.0);
        let (points, form): (Vec<Vec2>, _) = match shape {
            ObjectShape::Polygon { points } => (listed(points), Form::Polygon),
            ObjectShape::Polyline { points } => (listed(points), Form::Line),
            _ if size == Vec2::ZERO => (Vec::new(), Form::Convex),
            ObjectShape::Ellipse { .. } => {
                let is_circle = size.x == size.y && projection == Mat2::IDENTITY;
                (
                    around.map(|it| half + it * half).collect(),
                    if is_circle { Form::Circle(half, radius) } else { Form::Convex },
                )
            }
            ObjectShape::Capsule { .. } => (
                around.map(|it| half + it.signum() * (half - radius) + it * radius).collect(),
                Form::Convex,
            ),
            _ => return Self::of_box(Vec2::ZERO, size, projection),
        };
        Self { points: points.into_iter().map(|point| projection * point).collect(), form }
    }

    pub fn of_box(min: Vec2, size: Vec2, projection: Mat2) -> Self {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
            .map(|corner| projection * (min + corner * size));
        Self { points: corners.into(), form: Form::Convex }
    }

    pub fn pieces(&self) -> Vec<Shape> {
        let points = &self.points;
        let mut pieces = match self.form {
            Form::Circle(center, radius) => vec![Shape::circle(center, radius)],
            Form::Polygon => Shape::pieces(points),
            Form::Convex => vec![Shape::polygon(points.iter().copied())],
            Form::Line => Vec::from_iter(points.windows(2).map(|ends| {
                let aside = (ends[1] - ends[0]).normalize_or_zero().perp() * LINE_WIDTH / 2.0;
                Shape::polygon(ends.iter().flat_map(|end| [end - aside, end + aside]))
            })),
        };
        pieces.retain(|piece| !piece.bounds().is_empty());
        pieces
    }
}
