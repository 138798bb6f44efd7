//! Lines and curves, to draw or to move along.

mod serde_form;

use std::cell::OnceCell;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::rc::Rc;

use glam::{Vec2, vec2};
use lyon_tessellation::geom::CubicBezierSegment;
use lyon_tessellation::math::point;

use serde_form::Form;

use super::{Rect, Transform};

/// Past this, an `f32` has no digits left for a pixel.
const FURTHEST: f32 = 1e7;
/// Of a curve's size. However close the look, it bounds the pieces that one is cut into.
const FINEST_TOLERANCE: f32 = 1e-5;

/// One or more runs of lines and curves, open or closed. A [`ShapeSprite`](crate::ShapeSprite) draws
/// one, and [`Tween::follow`](crate::Tween::follow) moves along one. Cloning is cheap.
///
/// A point that is NaN, or over 10,000,000 units from the origin, is left out with the piece that ends there.
///
/// ```
/// # use footlight::prelude::*;
/// let drop = Outline::starting_at(vec2(0.0, -20.0))
///     .cubic_to(vec2(5.0, -10.0), vec2(25.0, 15.0), vec2(0.0, 15.0))
///     .cubic_to(vec2(-25.0, 15.0), vec2(-5.0, -10.0), vec2(0.0, -20.0))
///     .close();
/// assert_eq!(Outline::rect(Rect::new(0.0, 0.0, 30.0, 10.0)).length(), 80.0);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Outline(Rc<Inner>);

#[derive(Clone, Debug, Default)]
struct Inner {
    runs: Vec<Run>,
    /// What it was made as, if its curves would not tell a reader that.
    form: Option<Form>,
    /// Each piece's two ends, and the length up to the second.
    measured: OnceCell<Vec<(Vec2, Vec2, f32)>>,
}

#[derive(Clone, Debug)]
struct Run {
    start: Vec2,
    /// Each one's control points, if it is a curve, and its end.
    pieces: Vec<(Option<[Vec2; 2]>, Vec2)>,
    is_closed: bool,
}

/// A run with its curves cut into straight pieces.
pub(crate) struct Polyline {
    pub points: Vec<Vec2>,
    pub is_closed: bool,
}

/// # Common ones
impl Outline {
    /// A straight line.
    pub fn line(from: Vec2, to: Vec2) -> Self {
        Self::polyline([from, to])
    }

    /// Straight lines through the points.
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::default(), Self::line_to)
    }

    /// Straight lines through the points and back to the first. It can be concave, or cross itself.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::polyline(points).close()
    }

    /// A rectangle, clockwise from its top left.
    pub fn rect(area: Rect) -> Self {
        Self::rounded_rect(area, 0.0)
    }

    /// A rectangle whose corners are arcs, of at most half its shorter side.
    pub fn rounded_rect(area: Rect, radius: f32) -> Self {
        if !area.min.cmple(area.max).all() {
            return Self::default();
        }
        let radius = radius.max(0.0).min(area.size().min_element() / 2.0);
        let Rect { min, max } = area.grown(-radius);
        let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
            .into_iter()
            .zip([-2.0, -1.0, 0.0, 1.0]);
        corners
            .fold(Self::default(), |outline, (center, quarter)| {
                outline.arc(center, radius, quarter * FRAC_PI_2, FRAC_PI_2)
            })
            .close()
            .made_as(if radius > 0.0 {
                Form::RoundedRect { area, radius }
            } else {
                Form::Rect(area)
            })
    }

    /// A circle, clockwise from its right.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::default()
            .arc(center, radius, 0.0, TAU)
            .close()
            .made_as(Form::Circle { radius, center })
    }

    fn made_as(mut self, form: Form) -> Self {
        Rc::make_mut(&mut self.0).form = Some(form);
        self
    }
}

/// # Any other
impl Outline {
    /// One that has only its first point.
    pub fn starting_at(point: Vec2) -> Self {
        Self::default().move_to(point)
    }

    /// Begins another run. Where closed runs overlap, they make a hole.
    pub fn move_to(mut self, point: Vec2) -> Self {
        self.runs().extend(is_usable(point).then_some(Run {
            start: point,
            pieces: Vec::new(),
            is_closed: false,
        }));
        self
    }

    /// Adds a straight line.
    pub fn line_to(self, end: Vec2) -> Self {
        self.with_piece(None, end)
    }

    /// Adds a quadratic Bézier curve.
    pub fn quadratic_to(self, control: Vec2, end: Vec2) -> Self {
        let start = self.end().unwrap_or(control);
        self.cubic_to(start.lerp(control, 2.0 / 3.0), end.lerp(control, 2.0 / 3.0), end)
    }

    /// Adds a cubic Bézier curve.
    pub fn cubic_to(self, first_control: Vec2, second_control: Vec2, end: Vec2) -> Self {
        self.with_piece(Some([first_control, second_control]), end)
    }

    /// Adds a line to the start of an arc, and the arc. It begins at the angle `from`, and goes clockwise by
    /// `sweep`, which is up to a whole turn either way.
    pub fn arc(self, center: Vec2, radius: f32, from: f32, sweep: f32) -> Self {
        let (radius, sweep) = (radius.max(0.0), sweep.clamp(-TAU, TAU));
        // An eighth of a turn as one curve is off by 4 millionths of the radius.
        let count = if radius > 0.0 { (8.0 * sweep.abs() / TAU).ceil() as u32 } else { 0 };
        let step = sweep / count.max(1) as f32;
        let (spoke, reach) = (
            |index: u32| radius * Vec2::from_angle(from + step * index as f32),
            4.0 / 3.0 * (step / 4.0).tan(),
        );
        (0..count).map(|index| (spoke(index), spoke(index + 1))).fold(
            self.line_to(center + spoke(0)),
            |outline, (a, b)| {
                outline.cubic_to(
                    center + a + a.perp() * reach,
                    center + b - b.perp() * reach,
                    center + b,
                )
            },
        )
    }

    /// Joins the run's end to its start. Whatever is added next begins another.
    pub fn close(mut self) -> Self {
        self.runs().last_mut().into_iter().for_each(|run| run.is_closed = true);
        self
    }

    fn end(&self) -> Option<Vec2> {
        let run = self.0.runs.last().filter(|run| !run.is_closed)?;
        Some(run.pieces.last().map_or(run.start, |piece| piece.1))
    }

    fn runs(&mut self) -> &mut Vec<Run> {
        let inner = Rc::make_mut(&mut self.0);
        inner.measured.take();
        inner.form = None;
        &mut inner.runs
    }

    fn with_piece(mut self, controls: Option<[Vec2; 2]>, end: Vec2) -> Self {
        if self.end().is_none() {
            return self.move_to(end);
        }
        if controls.into_iter().flatten().chain([end]).all(is_usable) {
            self.runs().last_mut().into_iter().for_each(|run| run.pieces.push((controls, end)));
        }
        self
    }
}

/// # Measures
impl Outline {
    /// The length of all its runs.
    pub fn length(&self) -> f32 {
        self.measured().last().map_or(0.0, |piece| piece.2)
    }

    /// The point at a part of its length, turned the way that it goes there. Outside 0 to 1, it goes straight on.
    pub fn place_at(&self, fraction: f32) -> Transform {
        let (pieces, distance) = (self.measured(), fraction * self.length());
        let piece =
            pieces.get(pieces.partition_point(|piece| piece.2 < distance)).or(pieces.last());
        let Some(&(start, end, length)) = piece else {
            return Transform::IDENTITY
                .with_position(self.0.runs.first().map_or(Vec2::ZERO, |run| run.start));
        };
        let position = end + (end - start).normalize_or_zero() * (distance - length);
        Transform::IDENTITY.with_position(position).with_rotation((end - start).to_angle())
    }

    /// The smallest upright rectangle around it. That of a level or upright line has no area.
    pub fn bounds(&self) -> Rect {
        let pieces = self.measured().iter().map(|(start, end, _)| Rect::from_corners(*start, *end));
        pieces
            .reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) })
            .unwrap_or(Rect::EMPTY)
    }

    /// No point of a curve lies further than `tolerance` from them, and no two in a row are much nearer.
    pub(crate) fn flattened(&self, tolerance: f32) -> impl Iterator<Item = Polyline> {
        self.0.runs.iter().map(move |run| {
            let (mut points, mut start) = (vec![run.start], run.start);
            for &(controls, end) in &run.pieces {
                match controls {
                    Some([a, b]) => {
                        let size = start.distance(a) + a.distance(b) + b.distance(end);
                        // From the curve's own start, where the digits are finest.
                        let [from, ctrl1, ctrl2, to] =
                            [start, a, b, end].map(|at| point(at.x - start.x, at.y - start.y));
                        let tolerance = tolerance.max(size * FINEST_TOLERANCE).max(1e-6);
                        CubicBezierSegment { from, ctrl1, ctrl2, to }
                            .for_each_flattened(tolerance, &mut |line| {
                                points.push(start + vec2(line.to.x, line.to.y))
                            });
                    }
                    None => points.push(end),
                }
                start = end;
            }
            let is_near = |a: Vec2, b: Vec2| a.distance(b) <= tolerance / 8.0;
            points.dedup_by(|a, b| is_near(*a, *b));
            if run.is_closed && points.len() > 1 {
                points.pop_if(|last| is_near(*last, run.start));
            }
            Polyline { points, is_closed: run.is_closed }
        })
    }

    fn measured(&self) -> &[(Vec2, Vec2, f32)] {
        self.0.measured.get_or_init(|| {
            let (mut pieces, mut length) = (Vec::new(), 0.0);
            for Polyline { mut points, is_closed } in self.flattened(0.0) {
                points.extend(is_closed.then_some(points[0]));
                // Rounding leaves specks between arcs, which point anywhere.
                points.dedup_by(|a, b| a.distance(*b) <= 1e-6 * (1.0 + a.length()));
                for pair in points.windows(2) {
                    length += pair[0].distance(pair[1]);
                    pieces.push((pair[0], pair[1], length));
                }
            }
            pieces
        })
    }
}

fn is_usable(point: Vec2) -> bool {
    point.abs().cmple(Vec2::splat(FURTHEST)).all()
}
