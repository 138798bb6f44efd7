use glam::Vec2;

use super::Filter;
use crate::assets::Image;
use crate::color::Color;

/// A corner of a [`Mesh`]'s triangles. Colours and image positions blend across each triangle.
///
/// ```
/// # use footlight::prelude::*;
/// // A beam that fades out towards its wide end.
/// let lamp = Vertex::new(Vec2::ZERO, Color::WHITE);
/// let far = |y| Vertex::new(vec2(120.0, y), Color::WHITE.with_alpha(0.0));
/// let beam = Mesh::new([lamp, far(-30.0), far(30.0)], [[0, 1, 2]]);
/// assert_eq!(beam.vertices()[2].position, vec2(120.0, 30.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Its place in local space.
    pub position: Vec2,
    /// Its colour, which tints the image if there is one.
    pub color: Color,
    /// Its place on the image, from (0, 0) at the top left to (1, 1) at the bottom right.
    /// Beyond those the edge is stretched.
    pub uv: Vec2,
}

impl Vertex {
    /// A vertex with a colour.
    pub const fn new(position: Vec2, color: Color) -> Self {
        Self { position, color, uv: Vec2::ZERO }
    }

    /// The same with a place on the mesh's image.
    #[must_use]
    pub const fn with_uv(self, uv: Vec2) -> Self {
        Self { uv, ..self }
    }
}

/// Triangles to draw with [`Canvas::mesh`](crate::Canvas::mesh). There can be any number of them.
///
/// ```
/// # use footlight::prelude::*;
/// let corners = [vec2(0.0, -9.0), vec2(8.0, 5.0), vec2(-8.0, 5.0)];
/// let arrow = Mesh::new(corners.map(|corner| Vertex::new(corner, Color::WHITE)), [[0, 1, 2]]);
/// assert_eq!(arrow.vertices().len(), 3);
/// ```
#[derive(Clone, Debug)]
pub struct Mesh {
    pub(super) vertices: Vec<Vertex>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) image: Option<(Image, Filter)>,
}

impl Mesh {
    /// A mesh in which each triangle is three indices into `vertices`, wound either way.
    ///
    /// # Panics
    /// If an index is past the last vertex.
    #[track_caller]
    pub fn new(
        vertices: impl IntoIterator<Item = Vertex>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        let (vertices, triangles) = (Vec::from_iter(vertices), Vec::from_iter(triangles));
        let count = vertices.len();
        if let Some(index) = triangles.as_flattened().iter().find(|index| **index as usize >= count)
        {
            panic!("a triangle uses vertex {index}, but the mesh has only {count}");
        }
        Self { vertices, triangles, image: None }
    }

    /// Covers the mesh with an image. [`Filter::Mipmapped`] acts like `Linear` here.
    #[must_use]
    pub fn with_image(mut self, image: impl Into<Image>, filter: Filter) -> Self {
        self.image = Some((image.into(), filter));
        self
    }

    /// The vertices.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// The vertices, to move or recolour.
    pub fn vertices_mut(&mut self) -> &mut [Vertex] {
        &mut self.vertices
    }
}
