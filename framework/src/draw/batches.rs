//! Shapes in pixels, gathered into batches. No batch is ever reopened, so batching cannot change the order.

use glam::{Affine2, Vec2};

use super::batch::{Batch, BatchTexture, Equation};
use super::primitive::{Fill, Snap};
use super::{Corner, Primitive, Quad, RetainedRun, Sampling, Stamps};
use crate::geometry::Rect;

pub(crate) struct Batches {
    pub quads: Vec<Quad>,
    pub corners: Vec<Corner>,
    pub stamps: Vec<Stamps>,
    pub retained: Vec<RetainedRun>,
    pub(super) closed: Vec<Batch>,
    /// The batch that is being added to. It ends where its shapes do, whatever its range says.
    open: Batch,
}

impl Default for Batches {
    fn default() -> Self {
        Self {
            quads: Vec::new(),
            corners: Vec::new(),
            stamps: Vec::new(),
            retained: Vec::new(),
            closed: Vec::new(),
            open: Batch::FIRST,
        }
    }
}

impl Batches {
    pub fn iter(&self) -> impl Iterator<Item = Batch> {
        self.closed.iter().cloned().chain(self.open_batch())
    }

    /// What a back end may rely on.
    pub fn are_finite(&self) -> bool {
        self.quads
            .iter()
            .all(|quad| [quad.origin, quad.across, quad.down].iter().all(|side| side.is_finite()))
            && self
                .corners
                .iter()
                .all(|corner| corner.position.is_finite() && corner.texel.is_finite())
            && self.stamps.iter().all(Stamps::are_finite)
            && self.retained.iter().all(|run| run.placement.is_finite())
    }

    /// Goes over a batch's quads, in pixels. One of triangles has none.
    pub fn for_each_quad(&self, batch: &Batch, visit: &mut dyn FnMut(Quad)) {
        match batch.primitive {
            Primitive::Quads => self.quads[batch.range.clone()].iter().copied().for_each(visit),
            Primitive::Stamps => self.stamps[batch.range.start].quads().for_each(visit),
            Primitive::Retained => self.retained[batch.range.start].quads().for_each(visit),
            Primitive::Triangles => {}
        }
    }

    /// A batch's triangles. One of quads has none.
    pub fn triangles_of(&self, batch: &Batch) -> &[[Corner; 3]] {
        let is_triangles = batch.primitive == Primitive::Triangles;
        if is_triangles { self.corners[batch.range.clone()].as_chunks().0 } else { &[] }
    }

    /// Of every shape that is not retained, in no order.
    pub(super) fn fills(&self) -> impl Iterator<Item = Fill> {
        let (quads, corners) = (
            self.quads.iter().map(|quad| quad.fill),
            self.corners.iter().map(|corner| corner.fill),
        );
        quads.chain(corners).chain(self.stamps.iter().map(|stamps| stamps.fill))
    }

    pub(super) fn tint(&mut self, batch: &Batch, tint: [u8; 4]) {
        if matches!(batch.source, BatchTexture::Relief { .. }) {
            return;
        }
        let (range, tint) = (batch.range.clone(), |fill: &mut Fill| *fill = fill.tinted(tint));
        match batch.primitive {
            Primitive::Quads => self.quads[range].iter_mut().for_each(|quad| tint(&mut quad.fill)),
            Primitive::Triangles => {
                self.corners[range].iter_mut().for_each(|corner| tint(&mut corner.fill))
            }
            Primitive::Stamps => {
                self.stamps[range].iter_mut().for_each(|stamps| tint(&mut stamps.fill))
            }
            Primitive::Retained => {
                let mut fill = Fill::solid(self.retained[range.start].tint);
                tint(&mut fill);
                self.retained[range.start].tint = fill.color;
            }
        }
    }

    /// Around all that a batch can change.
    pub(super) fn bounds_of(&self, batch: &Batch) -> Rect {
        let mut bounds = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        let mut widen = |point: Vec2| {
            bounds = Rect { min: bounds.min.min(point), max: bounds.max.max(point) };
        };
        self.triangles_of(batch).as_flattened().iter().for_each(|corner| widen(corner.position));
        self.for_each_quad(batch, &mut |quad| quad.outline().into_iter().for_each(&mut widen));
        bounds.intersection(batch.clip)
    }

    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.corners.clear();
        self.stamps.clear();
        self.retained.clear();
        self.closed.clear();
        self.open = Batch::FIRST;
    }

    pub(super) fn clip(&self) -> Rect {
        self.open.clip
    }

    /// Ends the open batch, and returns how many have ended. Later ones have this clip.
    pub(super) fn end_batch(&mut self, clip: Rect) -> usize {
        self.begin(self.open.primitive, BatchTexture::None);
        self.open.clip = clip;
        self.closed.len()
    }

    #[inline]
    pub(super) fn set_equation(&mut self, equation: Equation) {
        if self.open.equation != equation {
            self.begin(self.open.primitive, BatchTexture::None);
            self.open.equation = equation;
        }
    }

    #[inline(always)]
    pub(super) fn push_quad(&mut self, quad: Quad) {
        self.select(Primitive::Quads, quad.fill.texture());
        self.open.is_nearest &= quad.fill.sampling == Sampling::Nearest;
        self.open.has_tiles |= quad.fill.snap == Snap::Edges;
        self.quads.push(quad);
    }

    /// The last quad's fill and how it is blended, if one that is sampled the same way can follow it with no more ado.
    #[inline]
    pub(super) fn open_quads(&self) -> Option<(Fill, Equation)> {
        let is_open =
            self.open.primitive == Primitive::Quads && self.open.range.start < self.quads.len();
        Some((self.quads.last().filter(|_| is_open)?.fill, self.open.equation))
    }

    /// They must all be sampled the same way from one page.
    pub(super) fn push_quads(&mut self, quads: &[Quad]) {
        if let [first, rest @ ..] = quads {
            self.push_quad(*first);
            self.quads.extend_from_slice(rest);
        }
    }

    pub(super) fn push_stamps(&mut self, stamps: Stamps) {
        if stamps.all.len() < Stamps::MANY {
            stamps.quads().for_each(|quad| self.push_quad(quad));
        } else if stamps.placement.is_finite() {
            self.begin(Primitive::Stamps, BatchTexture::Page(stamps.fill.page));
            self.stamps.push(stamps);
        }
    }

    pub(super) fn push_retained(&mut self, run: RetainedRun, page: Option<u16>, is_nearest: bool) {
        self.begin(Primitive::Retained, page.map_or(BatchTexture::None, BatchTexture::Page));
        self.open.is_nearest = is_nearest;
        self.retained.push(run);
    }

    pub(super) fn push_triangle(&mut self, triangle: [Corner; 3]) {
        self.select(Primitive::Triangles, triangle[0].fill.texture());
        self.corners.extend(triangle);
    }

    /// As a batch of their own.
    pub(super) fn push_corners(
        &mut self,
        source: BatchTexture,
        corners: impl IntoIterator<Item = Corner>,
    ) {
        self.begin(Primitive::Triangles, source);
        self.corners.extend(corners);
        self.begin(Primitive::Triangles, BatchTexture::None);
    }

    /// Adds another's batch, moved and tinted.
    pub(super) fn push_copy(&mut self, from: &Self, batch: &Batch, moved: Affine2, tint: [u8; 4]) {
        // Retained quads go on changing, and a copy must not.
        let is_retained = batch.primitive == Primitive::Retained;
        self.begin(if is_retained { Primitive::Quads } else { batch.primitive }, batch.source);
        let Rect { min, max } = batch.clip.transformed(moved);
        (self.open.clip, self.open.equation) =
            (Rect { min: min.round(), max: max.round() }, batch.equation);
        self.open.is_nearest = batch.is_nearest;
        match batch.primitive {
            Primitive::Stamps => {
                self.stamps.push(from.stamps[batch.range.start].moved(moved, tint))
            }
            Primitive::Quads | Primitive::Retained => from.for_each_quad(batch, &mut |quad| {
                self.quads.push(Quad { fill: quad.fill.tinted(tint), ..quad.transformed(&moved) });
            }),
            Primitive::Triangles => {
                self.corners.extend(from.corners[batch.range.clone()].iter().map(|corner| Corner {
                    position: moved.transform_point2(corner.position),
                    texel: corner.texel,
                    fill: corner.fill.tinted(tint),
                }))
            }
        }
    }

    /// Makes the open batch one that the next shape can join.
    #[inline(always)]
    fn select(&mut self, primitive: Primitive, page: Option<u16>) {
        if self.open.primitive != primitive
            || page.is_some_and(
                |page| !matches!(self.open.source, BatchTexture::Page(open) if open == page),
            )
        {
            self.switch(primitive, page.map_or(BatchTexture::None, BatchTexture::Page));
        }
    }

    fn switch(&mut self, primitive: Primitive, source: BatchTexture) {
        if self.open.primitive == primitive && self.open.source == BatchTexture::None {
            self.open.source = source;
        } else {
            self.begin(primitive, source);
        }
    }

    fn begin(&mut self, primitive: Primitive, source: BatchTexture) {
        self.closed.extend(self.open_batch());
        let start = self.count_of(primitive);
        self.open = Batch {
            primitive,
            source,
            range: start..start,
            is_nearest: true,
            has_tiles: false,
            ..self.open
        };
    }

    pub(super) fn open_batch(&self) -> Option<Batch> {
        let range = self.open.range.start..self.count_of(self.open.primitive);
        (!range.is_empty()).then_some(Batch { range, ..self.open })
    }

    fn count_of(&self, primitive: Primitive) -> usize {
        match primitive {
            Primitive::Quads => self.quads.len(),
            Primitive::Stamps => self.stamps.len(),
            Primitive::Retained => self.retained.len(),
            Primitive::Triangles => self.corners.len(),
        }
    }
}
