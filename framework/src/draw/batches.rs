//! Shapes in pixels, gathered into batches. No batch is ever reopened, so batching cannot change the order.

use glam::{Affine2, Vec2};

use super::batch::{Batch, Equation, Source};
use super::primitive::Fill;
use super::{Corner, Primitive, Quad, Sampling, Stamps};
use crate::geometry::Rect;

pub(crate) struct Batches {
    pub quads: Vec<Quad>,
    pub corners: Vec<Corner>,
    pub stamps: Vec<Stamps>,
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
        self.quads.iter().all(|it| [it.origin, it.across, it.down].iter().all(|it| it.is_finite()))
            && self.corners.iter().all(|it| it.position.is_finite() && it.texel.is_finite())
            && self.stamps.iter().all(Stamps::are_finite)
    }

    /// Of every shape, in no order.
    pub(super) fn fills(&self) -> impl Iterator<Item = Fill> {
        let (quads, corners) =
            (self.quads.iter().map(|it| it.fill), self.corners.iter().map(|it| it.fill));
        quads.chain(corners).chain(self.stamps.iter().map(|it| it.fill))
    }

    pub(super) fn tint(&mut self, batch: &Batch, tint: [u8; 4]) {
        let (range, tint) = (batch.range.clone(), |fill: &mut Fill| *fill = fill.tinted(tint));
        match batch.primitive {
            Primitive::Quads => self.quads[range].iter_mut().for_each(|it| tint(&mut it.fill)),
            Primitive::Triangles => {
                self.corners[range].iter_mut().for_each(|it| tint(&mut it.fill))
            }
            Primitive::Stamps => self.stamps[range].iter_mut().for_each(|it| tint(&mut it.fill)),
        }
    }

    /// Around all that a batch can change.
    pub(super) fn bounds_of(&self, batch: &Batch) -> Rect {
        let nothing = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        let widen = |it: Rect, point: Vec2| Rect { min: it.min.min(point), max: it.max.max(point) };
        let corners = |it: Quad| {
            [Vec2::ZERO, it.across, it.down, it.across + it.down].map(|side| it.origin + side)
        };
        let bounds = match batch.primitive {
            Primitive::Triangles => {
                self.corners[batch.range.clone()].iter().map(|it| it.position).fold(nothing, widen)
            }
            Primitive::Quads => self.quads[batch.range.clone()]
                .iter()
                .copied()
                .flat_map(corners)
                .fold(nothing, widen),
            Primitive::Stamps => {
                self.stamps[batch.range.start].quads().flat_map(corners).fold(nothing, widen)
            }
        };
        bounds.intersection(batch.clip)
    }

    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.corners.clear();
        self.stamps.clear();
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
        self.open.is_nearest &= quad.fill.sampling == Sampling::Nearest;
        self.quads.push(quad);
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
            stamps.quads().for_each(|it| self.push_quad(it));
        } else if stamps.placement.is_finite() {
            self.begin(Primitive::Stamps, Source::Page(stamps.fill.page));
            self.stamps.push(stamps);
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
        self.open.is_nearest = batch.is_nearest;
        match batch.primitive {
            Primitive::Stamps => {
                self.stamps.push(from.stamps[batch.range.start].moved(moved, tint))
            }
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
        self.open = Batch { primitive, source, range: start..start, is_nearest: true, ..self.open };
    }

    fn open_batch(&self) -> Option<Batch> {
        let range = self.open.range.start..self.count_of(self.open.primitive);
        (!range.is_empty()).then_some(Batch { range, ..self.open })
    }

    fn count_of(&self, primitive: Primitive) -> usize {
        match primitive {
            Primitive::Quads => self.quads.len(),
            Primitive::Stamps => self.stamps.len(),
            Primitive::Triangles => self.corners.len(),
        }
    }
}
