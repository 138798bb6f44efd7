//! From an outline to triangles with smooth edges.
//!
//! lyon's triangles have hard edges. So they serve to find the true border, where nothing crosses. That
//! is moved in by half a pixel and filled, and a rim a pixel wide fades out around it.

use std::collections::BTreeMap;

use glam::Vec2;
use lyon_tessellation::FillRule;

use super::Stroke;
use super::stroker::Stroker;
use crate::geometry::{Outline, Triangles};

/// How far a curve's straight pieces can be from it, in pixels.
const TOLERANCE: f32 = 0.08;
/// How far the rim reaches from a sharp corner, in half pixels.
const RIM_LIMIT: f32 = 2.0;

/// Each point is with how much of a pixel there is covered.
#[derive(Default)]
pub(super) struct Tessellation {
    pub points: Vec<(Vec2, f32)>,
    pub triangles: Vec<[u32; 3]>,
}

/// Closed, and with the inside on the right as it is walked.
type Border = Vec<Vec2>;

/// `pixel` is the side of one, in local units.
pub(super) fn fill(outline: &Outline, pixel: f32) -> Tessellation {
    let runs = outline.flattened(TOLERANCE * pixel).map(|run| in_pixels(&run.points, pixel));
    let coverage = (outline.bounds().size() / pixel).min(Vec2::ONE).element_product();
    smoothed(&borders(&Triangles::filling(runs, FillRule::EvenOdd)), pixel, coverage)
}

pub(super) fn stroke(outline: &Outline, stroke: &Stroke, pixel: f32) -> Tessellation {
    let width = stroke.width / pixel;
    // Inside a bend that is tighter than the stroke is wide, all pieces cross, so they have to be few.
    let tolerance = TOLERANCE.max(width * 5e-4);
    let stroker =
        Stroker { radius: width.max(1.0) / 2.0, cap: stroke.cap, join: stroke.join, tolerance };
    let loops = outline
        .flattened(tolerance * pixel)
        .flat_map(|run| stroker.loops(&in_pixels(&run.points, pixel), run.is_closed));
    smoothed(&borders(&Triangles::filling(loops, FillRule::NonZero)), pixel, width.min(1.0))
}

/// As all is from here on.
fn in_pixels(points: &[Vec2], pixel: f32) -> Vec<Vec2> {
    points.iter().map(|point| point / pixel).collect()
}

/// What is left of the triangles' edges, once those that two share have cancelled out.
fn borders(triangles: &Triangles) -> Vec<Border> {
    let mut edges = BTreeMap::<(u32, u32), u32>::new();
    let take = |edges: &mut BTreeMap<_, u32>, edge| {
        edges.remove(&edge).map(|count| edges.extend((count > 1).then_some((edge, count - 1))))
    };
    for (from, to) in triangles.edges() {
        if take(&mut edges, (to, from)).is_none() {
            *edges.entry((from, to)).or_default() += 1;
        }
    }
    let mut borders = Vec::new();
    while let Some(&(start, _)) = edges.keys().next() {
        let (mut border, mut here) = (Border::new(), start);
        while (border.is_empty() || here != start)
            && let Some((&edge, _)) = edges.range((here, 0)..=(here, u32::MAX)).next()
        {
            take(&mut edges, edge);
            border.push(triangles.points[here as usize]);
            here = edge.1;
        }
        border.dedup_by(|a, b| a.distance(*b) < 0.01);
        let first = border[0];
        border.pop_if(|last| last.distance(first) < 0.01);
        borders.extend((border.len() > 2).then_some(border));
    }
    borders
}

fn smoothed(borders: &[Border], pixel: f32, coverage: f32) -> Tessellation {
    let (mut rim, mut inner_borders) = (Tessellation::default(), Vec::new());
    for border in borders {
        let (count, first) = (border.len(), rim.points.len());
        let mut inner = Border::new();
        for (index, &corner) in border.iter().enumerate() {
            let before = (corner - border[(index + count - 1) % count]).normalize_or_zero().perp();
            let after = (border[(index + 1) % count] - corner).normalize_or_zero().perp();
            let miter = (before + after) / (1.0 + before.dot(after)).max(1e-3);
            let inwards = miter.clamp_length_max(RIM_LIMIT) / 2.0;
            inner.push(corner + inwards);
            rim.points.extend([(corner + inwards, coverage), (corner - inwards, 0.0)]);
            let [here, next] =
                [index, (index + 1) % count].map(|number| (first + 2 * number) as u32);
            rim.triangles.extend([[here, here + 1, next], [next, here + 1, next + 1]]);
        }
        inner_borders.push(inner);
    }
    let core = Triangles::filling(inner_borders, FillRule::NonZero);
    let first = rim.points.len() as u32;
    rim.points.extend(core.points.iter().map(|point| (*point, coverage)));
    rim.triangles.extend(core.corners.iter().map(|corners| corners.map(|index| first + index)));
    rim.points.iter_mut().for_each(|(point, _)| *point *= pixel);
    rim
}
