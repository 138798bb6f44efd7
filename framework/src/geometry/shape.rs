use glam::{Affine2, Vec2, vec2};
use smallvec::{SmallVec, smallvec};

use super::Rect;

/// A point, circle, box or convex polygon, for overlap tests.
///
/// ```
/// # use footlight::prelude::*;
/// let floor = Shape::rect(Rect::new(-50.0, 10.0, 100.0, 5.0));
/// assert!(Shape::circle(Vec2::ZERO, 11.0).overlaps(&floor));
/// assert!(!Shape::point(Vec2::ZERO).overlaps(&floor));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// One for a circle, none for nothing, or else a polygon's in either order.
    corners: SmallVec<[Vec2; 4]>,
    radius: f32,
}

/// How two shapes stand along the direction that parts them best.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// Negative if they overlap. Between two polygons that do not, it can be short of the distance.
    pub gap: f32,
    /// From the other shape towards this one.
    pub normal: Vec2,
}

impl Shape {
    const NOTHING: Self = Self { corners: SmallVec::new_const(), radius: 0.0 };

    /// A point.
    pub fn point(point: Vec2) -> Self {
        Self::circle(point, 0.0)
    }

    /// A disc. With a negative radius, or a number that is not finite, it overlaps nothing.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        let is_real = center.is_finite() && (0.0..f32::INFINITY).contains(&radius);
        if is_real { Self { corners: smallvec![center], radius } } else { Self::NOTHING }
    }

    /// A box. If it is empty or not finite, it overlaps nothing.
    pub fn rect(rect: Rect) -> Self {
        let Rect { min, max } = rect;
        if rect.is_empty() || !rect.size().is_finite() {
            return Self::NOTHING;
        }
        Self { corners: smallvec![min, vec2(max.x, min.y), max, vec2(min.x, max.y)], radius: 0.0 }
    }

    /// The smallest convex polygon around the points, which can come in any order. If it has no
    /// area, or a point is not finite, it overlaps nothing.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        // Adding zero makes -0 sort as 0.
        let mut points = Vec::from_iter(points.into_iter().map(|point| point + 0.0));
        points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let mut corners = half_hull(points.iter());
        corners.extend(half_hull(points.iter().rev()));
        let is_real = corners.len() >= 3 && points.iter().all(|point| point.is_finite());
        if is_real { Self { corners, radius: 0.0 } } else { Self::NOTHING }
    }

    /// Whether the two share any area, or one is a point inside the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.separation(Vec2::ZERO, other).gap < 0.0
    }

    /// The smallest upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        let Some(&first) = self.corners.first() else { return Rect::EMPTY };
        let (min, max) =
            self.corners.iter().fold((first, first), |(min, max), &it| (min.min(it), max.max(it)));
        Rect { min, max }.grown(self.radius)
    }

    /// The shape in another space. A circle stays one, with the larger of two stretches. A matrix
    /// that flattens it, or is not finite, leaves nothing.
    #[must_use]
    pub fn transformed(&self, matrix: Affine2) -> Self {
        if !matrix.is_finite() || matrix.matrix2.determinant() == 0.0 {
            return Self::NOTHING;
        }
        let stretch = matrix.x_axis.length_squared().max(matrix.y_axis.length_squared()).sqrt();
        let corners = self.corners.iter().map(|&corner| matrix.transform_point2(corner)).collect();
        Self { corners, radius: self.radius * stretch }
    }

    /// Like `bounds`, but a point's is not empty, so that it can be searched for.
    pub(crate) fn reach(&self) -> Rect {
        let Rect { min, max } = self.bounds();
        if self.corners.is_empty() { Rect::EMPTY } else { Rect { min, max: max.map(f32::next_up) } }
    }

    /// The separating axis test, with this shape moved by `offset`.
    pub(crate) fn separation(&self, offset: Vec2, other: &Self) -> Separation {
        let (Some(&origin), Some(&theirs)) = (self.corners.first(), other.corners.first()) else {
            return Separation { gap: f32::INFINITY, normal: Vec2::ZERO };
        };
        if self.corners.len() == 1 && other.corners.len() == 1 {
            let between = origin + offset - theirs;
            let gap = between.length() - self.radius - other.radius;
            return Separation { gap, normal: between.normalize_or(Vec2::NEG_Y) };
        }
        let mut best = Separation { gap: f32::NEG_INFINITY, normal: Vec2::NEG_Y };
        for axis in self.axes(theirs - offset, other).chain(other.axes(origin + offset, self)) {
            // Measured from a corner, since far from the origin an `f32` has few digits to spare.
            let (my_min, my_max) = self.shadow(origin, axis);
            let (their_min, their_max) = other.shadow(origin, axis);
            let shift = offset.dot(axis);
            for (gap, normal) in
                [(my_min + shift - their_max, axis), (their_min - my_max - shift, -axis)]
            {
                if gap > best.gap {
                    best = Separation { gap, normal };
                }
            }
        }
        best
    }

    /// A polygon's edge normals and, against a circle at `center`, the line to its nearest corner.
    fn axes(&self, center: Vec2, other: &Self) -> impl Iterator<Item = Vec2> {
        let corners = if self.corners.len() > 1 { &self.corners[..] } else { &[] };
        let edges = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| (b - a).perp());
        let to_corners =
            corners.iter().filter(|_| other.corners.len() == 1).map(|corner| corner - center);
        let nearest = to_corners.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        edges.chain(nearest).filter_map(Vec2::try_normalize)
    }

    fn shadow(&self, origin: Vec2, axis: Vec2) -> (f32, f32) {
        let along = self.corners.iter().map(|corner| (corner - origin).dot(axis));
        let (min, max) = along
            .fold((f32::INFINITY, f32::NEG_INFINITY), |(min, max), it| (min.min(it), max.max(it)));
        (min - self.radius, max + self.radius)
    }
}

/// One side of the monotone chain, without its last point.
fn half_hull<'a>(sorted: impl Iterator<Item = &'a Vec2>) -> SmallVec<[Vec2; 4]> {
    let mut hull = SmallVec::new();
    for &point in sorted {
        while matches!(hull[..], [.., a, b] if Vec2::perp_dot(b - a, point - b) <= 0.0) {
            hull.pop();
        }
        hull.push(point);
    }
    hull.pop();
    hull
}
