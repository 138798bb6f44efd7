//! From an outline to triangles with smooth edges.
//!
//! lyon's triangles have hard edges. So they serve to find the true border, where nothing crosses. That
//! is moved in by half a pixel and filled, and a rim a pixel wide fades out around it.

use std::collections::BTreeMap;

use glam::{Vec2, vec2};
use lyon_tessellation::geometry_builder::{BuffersBuilder, Positions, VertexBuffers};
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::{Path, Polygon};
use lyon_tessellation::{FillOptions, FillRule, FillTessellator};

use super::Stroke;
use super::widen::Nib;
use crate::geometry::Outline;

/// How far a curve's straight pieces can be from it, in pixels.
const TOLERANCE: f32 = 0.08;
/// How far the rim reaches from a sharp corner, in half pixels.
const RIM_LIMIT: f32 = 2.0;

/// Each point is with how much of a pixel there is covered.
#[derive(Default)]
pub(super) struct Cover {
    pub points: Vec<(Vec2, f32)>,
    pub triangles: Vec<[u32; 3]>,
}

/// Closed, and with the inside on the right as it is walked.
type Border = Vec<Vec2>;
type Triangles = VertexBuffers<Point, u32>;

/// `pixel` is the side of one, in local units.
pub(super) fn fill(outline: &Outline, pixel: f32) -> Cover {
    let runs = outline.flattened(TOLERANCE * pixel).map(|it| in_pixels(&it.points, pixel));
    let cover = (outline.bounds().size() / pixel).min(Vec2::ONE).element_product();
    smoothed(&borders(&filled(runs, FillRule::EvenOdd)), pixel, cover)
}

pub(super) fn stroke(outline: &Outline, stroke: &Stroke, pixel: f32) -> Cover {
    let width = stroke.width / pixel;
    let nib = Nib {
        radius: width.max(1.0) / 2.0,
        cap: stroke.cap,
        join: stroke.join,
        tolerance: TOLERANCE.max(width * 1e-5),
    };
    let loops = outline
        .flattened(TOLERANCE * pixel)
        .flat_map(|it| nib.loops(&in_pixels(&it.points, pixel), it.is_closed));
    smoothed(&borders(&filled(loops, FillRule::NonZero)), pixel, width.min(1.0))
}

/// As all is from here on.
fn in_pixels(points: &[Vec2], pixel: f32) -> Vec<Vec2> {
    points.iter().map(|it| it / pixel).collect()
}

fn filled(loops: impl IntoIterator<Item = Vec<Vec2>>, rule: FillRule) -> Triangles {
    let mut path = Path::builder();
    for points in loops {
        path.add_polygon(Polygon {
            points: &Vec::from_iter(points.iter().map(|it| point(it.x, it.y))),
            closed: true,
        });
    }
    let (mut triangles, options) =
        (Triangles::new(), FillOptions::tolerance(1e-3).with_fill_rule(rule));
    FillTessellator::new()
        .tessellate_path(
            &path.build(),
            &options,
            &mut BuffersBuilder::new(&mut triangles, Positions),
        )
        .unwrap_or_else(|cause| log::warn!("a shape cannot be drawn: {cause}"));
    triangles
}

/// What is left of the triangles' edges, once those that two share have cancelled out.
fn borders(triangles: &Triangles) -> Vec<Border> {
    let at = |index: u32| {
        vec2(triangles.vertices[index as usize].x, triangles.vertices[index as usize].y)
    };
    let mut edges = BTreeMap::<(u32, u32), u32>::new();
    let take = |edges: &mut BTreeMap<_, u32>, edge| {
        edges.remove(&edge).map(|count| edges.extend((count > 1).then_some((edge, count - 1))))
    };
    for &[a, b, c] in triangles.indices.as_chunks().0 {
        // lyon winds them anticlockwise, which decides for one that has no area.
        let (first, second) = ((at(b) - at(a)).as_dvec2(), (at(c) - at(a)).as_dvec2());
        let (b, c) = if first.perp_dot(second) > 1e-4 * (first.length() + second.length()) {
            (b, c)
        } else {
            (c, b)
        };
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if take(&mut edges, (to, from)).is_none() {
                *edges.entry((from, to)).or_default() += 1;
            }
        }
    }
    let mut borders = Vec::new();
    while let Some(&(start, _)) = edges.keys().next() {
        let (mut border, mut here) = (Border::new(), start);
        while let Some((&edge, _)) = edges
            .range((here, 0)..=(here, u32::MAX))
            .next()
            .filter(|_| border.is_empty() || here != start)
        {
            take(&mut edges, edge);
            border.push(at(here));
            here = edge.1;
        }
        border.dedup_by(|a, b| a.distance(*b) < 0.01);
        let first = border[0];
        border.pop_if(|last| last.distance(first) < 0.01);
        borders.extend((border.len() > 2).then_some(border));
    }
    borders
}

fn smoothed(borders: &[Border], pixel: f32, cover: f32) -> Cover {
    let (mut rim, mut inner_borders) = (Cover::default(), Vec::new());
    for border in borders {
        let (count, first) = (border.len(), rim.points.len());
        let mut inner = Border::new();
        for (index, &corner) in border.iter().enumerate() {
            let [before, after] = [
                corner - border[(index + count - 1) % count],
                border[(index + 1) % count] - corner,
            ]
            .map(|it| it.normalize_or_zero().perp());
            let inwards = ((before + after) / (1.0 + before.dot(after)).max(1e-3))
                .clamp_length_max(RIM_LIMIT)
                / 2.0;
            inner.push(corner + inwards);
            rim.points.extend([(corner + inwards, cover), (corner - inwards, 0.0)]);
            let [here, next] = [index, (index + 1) % count].map(|it| (first + 2 * it) as u32);
            rim.triangles.extend([[here, here + 1, next], [next, here + 1, next + 1]]);
        }
        inner_borders.push(inner);
    }
    let (core, first) = (filled(inner_borders, FillRule::NonZero), rim.points.len() as u32);
    rim.points.extend(core.vertices.iter().map(|it| (vec2(it.x, it.y), cover)));
    rim.triangles.extend(
        core.indices.as_chunks().0.iter().map(|it: &[u32; 3]| it.map(|index| first + index)),
    );
    rim.points.iter_mut().for_each(|it| it.0 *= pixel);
    rim
}
