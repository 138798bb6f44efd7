use glam::{Affine2, Vec2, vec2};
use lyon_tessellation::FillRule;
use smallvec::{SmallVec, smallvec};

use super::{Rect, Triangles};

/// A point, circle, capsule, box or convex polygon, for overlap tests and physics.
///
/// ```
/// # use footlight::prelude::*;
/// let floor = Shape::rect(Rect::new(-50.0, 10.0, 100.0, 5.0));
/// assert!(Shape::circle(Vec2::ZERO, 11.0).overlaps(&floor));
/// assert!(!Shape::point(Vec2::ZERO).overlaps(&floor));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// One for a circle, two for a capsule, none for nothing, or else a polygon's in either order.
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

    /// All that is within `radius` of the line from `a` to `b`.
    pub fn capsule(a: Vec2, b: Vec2, radius: f32) -> Self {
        let mut shape = Self::circle(a, if b.is_finite() { radius } else { f32::NAN });
        if a != b && !shape.corners.is_empty() {
            shape.corners.push(b);
        }
        shape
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

    /// Convex pieces that fill an outline, which can be concave but does not cross itself.
    pub fn pieces(outline: &[Vec2]) -> Vec<Self> {
        let point = |index: usize| outline[index % outline.len()];
        let turns = (0..outline.len())
            .map(|at| (point(at + 1) - point(at)).perp_dot(point(at + 2) - point(at + 1)));
        let is_concave =
            turns.clone().any(|turn| turn < 0.0) && turns.clone().any(|turn| turn > 0.0);
        let mut pieces = if is_concave && outline.iter().all(|point| point.is_finite()) {
            triangles(outline).map(Self::polygon).collect()
        } else {
            vec![Self::polygon(outline.iter().copied())]
        };
        pieces.retain(|piece| !piece.corners.is_empty());
        pieces
    }

    /// A circle's centre, the centres of a capsule's ends, or a polygon's corners in order.
    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    /// That of a circle or capsule, and otherwise 0.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Whether the two share any area, or one is a point inside the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.separation(Vec2::ZERO, other).gap < 0.0
    }

    /// The smallest upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        let Some(&first) = self.corners.first() else { return Rect::EMPTY };
        let (min, max) = self
            .corners
            .iter()
            .fold((first, first), |(min, max), &corner| (min.min(corner), max.max(corner)));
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

    /// One that was stored by its corners and radius.
    pub(super) fn exact(corners: Vec<Vec2>, radius: f32) -> Option<Self> {
        let is_real = corners.iter().all(|corner| corner.is_finite());
        (is_real && (0.0..f32::INFINITY).contains(&radius))
            .then(|| Self { corners: corners.into(), radius })
    }

    /// Like `bounds`, but a point's is not empty, so that it can be searched for.
    pub(crate) fn reach(&self) -> Rect {
        let Rect { min, max } = self.bounds();
        if self.corners.is_empty() { Rect::EMPTY } else { Rect { min, max: max.map(f32::next_up) } }
    }

    /// The least distance between two parallel lines that it lies between.
    pub(crate) fn width(&self) -> f32 {
        if self.corners.len() <= 2 {
            return 2.0 * self.radius;
        }
        let shadows = self.axes(Vec2::ZERO, self).map(|axis| self.shadow(self.corners[0], axis));
        shadows.map(|(min, max)| max - min).fold(f32::INFINITY, f32::min)
    }

    /// How far it has to go along `normal` to be wholly past the other.
    pub(crate) fn depth_along(&self, other: &Self, normal: Vec2) -> f32 {
        let origin = self.corners.first().copied().unwrap_or_default();
        other.shadow(origin, normal).1 - self.shadow(origin, normal).0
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
        for axis in self.axes(-offset, other).chain(other.axes(offset, self)) {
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

    /// How far a ray goes until it enters the shape, and the normal there. `None` also if it starts inside.
    pub(crate) fn cast_ray(&self, from: Vec2, direction: Vec2) -> Option<(f32, Vec2)> {
        let corners = self.corners.iter().map(|corner| corner - from);
        let edges = corners.clone().zip(corners.clone().cycle().skip(1)).filter_map(|(a, b)| {
            let across = (b - a).perp().try_normalize()?;
            let normal = if across.dot(direction) < 0.0 { across } else { -across };
            let [a, b] = [a, b].map(|corner| corner + normal * self.radius);
            // Two edges judge the corner that they share by the same number, so no ray slips between them.
            let [to_a, to_b] = [a, b].map(|corner| direction.perp_dot(corner));
            let crosses = to_a != to_b && to_a.min(to_b) <= 0.0 && to_a.max(to_b) >= 0.0;
            crosses.then(|| (a.lerp(b, to_a / (to_a - to_b)).dot(direction), normal))
        });
        let ends = corners.filter(|_| self.radius > 0.0).filter_map(|center| {
            let aside = direction.perp_dot(center) / self.radius;
            let ahead = (1.0 - aside * aside).sqrt();
            let normal = -direction * ahead - direction.perp() * aside;
            ahead.is_finite().then(|| (center.dot(direction) - ahead * self.radius, normal))
        });
        // The shape is convex, so the whole line enters it only once.
        edges.chain(ends).min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(distance, _)| *distance > 0.0)
    }

    /// About the middle of where it overlaps another, given how they are separated.
    pub(crate) fn meeting_point(
        &self,
        other: &Self,
        Separation { gap, normal }: Separation,
    ) -> Vec2 {
        let Some(&origin) = self.corners.first() else { return Vec2::ZERO };
        // Of each shape, the stretch across the normal that lies deep enough to be in the other.
        let front = |shape: &Self, towards: Vec2| {
            let tip = shape.shadow(origin, towards).1 - shape.radius;
            let corners = shape.corners.iter().map(|corner| corner - origin);
            let across = corners
                .filter(|corner| corner.dot(towards) >= tip + gap.min(0.0) - 1e-4)
                .map(|corner| normal.perp_dot(corner));
            across.fold((f32::INFINITY, f32::NEG_INFINITY), |(min, max), at| {
                (min.min(at), max.max(at))
            })
        };
        let (mine, theirs) = (front(self, -normal), front(other, normal));
        let across = mine.0.max(theirs.0).midpoint(mine.1.min(theirs.1));
        origin + normal * (self.shadow(origin, normal).0 - gap / 2.0) + normal.perp() * across
    }

    /// Its edges' normals, and the line from its nearest corner to each round end of `other`, which
    /// is moved by `offset`.
    fn axes<'a>(&'a self, offset: Vec2, other: &'a Self) -> impl Iterator<Item = Vec2> + 'a {
        let corners = if self.corners.len() > 1 { &self.corners[..] } else { &[] };
        let edges = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| (b - a).perp());
        let ends = if other.corners.len() <= 2 { &other.corners[..] } else { &[] };
        let to_ends = ends.iter().filter_map(move |end| {
            let to_corners = corners.iter().map(|corner| corner - (end + offset));
            to_corners.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        });
        edges.chain(to_ends).filter_map(Vec2::try_normalize)
    }

    fn shadow(&self, origin: Vec2, axis: Vec2) -> (f32, f32) {
        let along = self.corners.iter().map(|corner| (corner - origin).dot(axis));
        let (min, max) = along
            .fold((f32::INFINITY, f32::NEG_INFINITY), |(min, max), at| (min.min(at), max.max(at)));
        (min - self.radius, max + self.radius)
    }
}

/// So that one shape can be given where several are taken.
impl From<Shape> for Vec<Shape> {
    fn from(shape: Shape) -> Self {
        vec![shape]
    }
}

fn triangles(outline: &[Vec2]) -> impl Iterator<Item = [Vec2; 3]> {
    // lyon's tolerances suit pixels, so it is given about a thousand. A power of two rounds nothing.
    let reach = outline.iter().map(|corner| corner.abs().max_element()).fold(1e-30, f32::max);
    let scale = 2.0_f32.powi(10 - reach.log2() as i32);
    let scaled = outline.iter().map(|corner| corner * scale).collect();
    let Triangles { points, corners } = Triangles::filling([scaled], FillRule::NonZero);
    corners.into_iter().map(move |triangle| triangle.map(|at| points[at as usize] / scale))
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
