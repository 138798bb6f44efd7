//! lyon's filling of closed loops.

use glam::{Vec2, vec2};
use lyon_tessellation::geometry_builder::{BuffersBuilder, Positions, VertexBuffers};
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::{Path, Polygon};
use lyon_tessellation::{FillOptions, FillRule, FillTessellator, Orientation};

pub(crate) struct Triangles {
    pub points: Vec<Vec2>,
    /// Clockwise.
    pub corners: Vec<[u32; 3]>,
}

impl Triangles {
    pub fn filling(loops: impl IntoIterator<Item = Vec<Vec2>>, rule: FillRule) -> Self {
        let mut path = Path::builder();
        for points in loops {
            let points = Vec::from_iter(points.iter().map(|corner| point(corner.x, corner.y)));
            path.add_polygon(Polygon { points: &points, closed: true });
        }
        let (path, options) = (path.build(), FillOptions::tolerance(1e-3).with_fill_rule(rule));
        let downwards = Self::swept(&path, &options);
        // Now and then lyon folds a triangle over its neighbours. It seldom does in both directions.
        if downwards.has_fold() {
            Self::swept(&path, &options.with_sweep_orientation(Orientation::Horizontal))
        } else {
            downwards
        }
    }

    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        self.corners.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)])
    }

    fn swept(path: &Path, options: &FillOptions) -> Self {
        let mut buffers = VertexBuffers::<Point, u32>::new();
        FillTessellator::new()
            .tessellate_path(path, options, &mut BuffersBuilder::new(&mut buffers, Positions))
            .unwrap_or_else(|cause| log::warn!("a shape cannot be cut into triangles: {cause}"));
        let points = Vec::from_iter(buffers.vertices.iter().map(|vertex| vec2(vertex.x, vertex.y)));
        let clockwise = |&[a, b, c]: &[u32; 3]| {
            let [first, second] =
                [b, c].map(|index| (points[index as usize] - points[a as usize]).as_dvec2());
            // lyon winds them anticlockwise, which decides for one that has no area.
            let is_clockwise = first.perp_dot(second) > 1e-4 * (first.length() + second.length());
            if is_clockwise { [a, b, c] } else { [a, c, b] }
        };
        Self { corners: buffers.indices.as_chunks().0.iter().map(clockwise).collect(), points }
    }

    /// Neighbours walk the edge that they share in opposite directions, unless one lies on the other.
    fn has_fold(&self) -> bool {
        let mut edges = Vec::from_iter(self.edges());
        edges.sort_unstable();
        edges.windows(2).any(|pair| pair[0] == pair[1])
    }
}
