//! Shapes in pixels, gathered into batches. No batch is ever reopened, so batching cannot change the order.

use glam::Affine2;

use super::batch::{Batch, Equation, Source};
use super::{Corner, Primitive, Quad};
use crate::geometry::Rect;

pub(crate) struct Batches {
    pub quads: Vec<Quad>,
    pub corners: Vec<Corner>,
    pub(super) closed: Vec<Batch>,
    /// The batch that is being added to. It ends where its shapes do, whatever its range says.
    open: Batch,
}

impl Default for Batches {
    fn default() -> Self {
        Self { quads: Vec::new(), corners: Vec::new(), closed: Vec::new(), open: Batch::FIRST }
    }
}

impl Batches {
    pub fn iter(&self) -> impl Iterator<Item = Batch> {
        self.closed.iter().cloned().chain(self.open_batch())
    }

    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.corners.clear();
        self.closed.clear();
        self.open = Batch::FIRST;
    }

    pub(super) fn clip(&self) -> Rect {
        self.open.clip
    }

    /// Ends the open batch, and returns how many have ended. Later ones have this clip.
    pub(super) fn break_off(&mut self, clip: Rect) -> usize {
        self.begin(self.open.primitive, Source::None);
        self.open.clip = clip;
        self.closed.len()
    }

    #[inline]
    pub(super) fn set_equation(&mut self, equation: Equation) {
        if self.open.equation != equation {
            self.begin(self.open.primitive, Source::None);
            self.open.equation = equation;
        }
    }

    #[inline(always)]
    pub(super) fn push_quad(&mut self, quad: Quad) {
        self.select(Primitive::Quads, quad.fill.texture());
        self.quads.push(quad);
    }

    /// They all have one texture.
    pub(super) fn push_quads(&mut self, quads: &[Quad]) {
        if let Some(first) = quads.first() {
            self.select(Primitive::Quads, first.fill.texture());
            self.quads.extend_from_slice(quads);
        }
    }

    pub(super) fn push_triangle(&mut self, triangle: [Corner; 3]) {
        self.select(Primitive::Triangles, triangle[0].fill.texture());
        self.corners.extend(triangle);
    }

    /// As a batch of their own.
    pub(super) fn push_corners(&mut self, source: Source, corners: [Corner; 6]) {
        self.begin(Primitive::Triangles, source);
        self.corners.extend(corners);
        self.begin(Primitive::Triangles, Source::None);
    }

    /// Adds another's batch, moved and tinted.
    pub(super) fn push_copy(&mut self, from: &Self, batch: &Batch, moved: Affine2, tint: [u8; 4]) {
        self.begin(batch.primitive, batch.source);
        let Rect { min, max } = batch.clip.transformed(moved);
        (self.open.clip, self.open.equation) =
            (Rect { min: min.round(), max: max.round() }, batch.equation);
        match batch.primitive {
            Primitive::Quads => {
                let quads = from.quads[batch.range.clone()].iter();
                self.quads.extend(
                    quads.map(|it| Quad { fill: it.fill.tinted(tint), ..it.transformed(&moved) }),
                );
            }
            Primitive::Triangles => {
                self.corners.extend(from.corners[batch.range.clone()].iter().map(|it| Corner {
                    position: moved.transform_point2(it.position),
                    texel: it.texel,
                    fill: it.fill.tinted(tint),
                }))
            }
        }
    }

    /// Makes the open batch one that the next shape can join.
    #[inline(always)]
    fn select(&mut self, primitive: Primitive, page: Option<u16>) {
        if self.open.primitive != primitive
            || page.is_some_and(|it| !matches!(self.open.source, Source::Page(open) if open == it))
        {
            self.switch(primitive, page.map_or(Source::None, Source::Page));
        }
    }

    fn switch(&mut self, primitive: Primitive, source: Source) {
        if self.open.primitive == primitive && self.open.source == Source::None {
            self.open.source = source;
        } else {
            self.begin(primitive, source);
        }
    }

    fn begin(&mut self, primitive: Primitive, source: Source) {
        self.closed.extend(self.open_batch());
        let start = self.count_of(primitive);
        self.open = Batch { primitive, source, range: start..start, ..self.open };
    }

    fn open_batch(&self) -> Option<Batch> {
        let range = self.open.range.start..self.count_of(self.open.primitive);
        (!range.is_empty()).then_some(Batch { range, ..self.open })
    }

    fn count_of(&self, primitive: Primitive) -> usize {
        match primitive {
            Primitive::Quads => self.quads.len(),
            Primitive::Triangles => self.corners.len(),
        }
    }
}
