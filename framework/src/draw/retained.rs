//! Quads that outlive a frame, so that a back end can keep them and be sent only those that change.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use glam::{Affine2, Vec4};

use super::{DrawList, Equation, Quad, Sampling};

/// Changes are tracked for so many neighbours together.
const GROUP: usize = 16;
/// No camera takes a coordinate below this to infinity, so the GPU can place it unchecked.
const FARTHEST: f32 = 1e15;

/// Quads in world space, shared by the scene that writes them and the draw lists that show them.
#[derive(Default)]
pub(crate) struct RetainedQuads(RefCell<Contents>);

#[derive(Default)]
struct Contents {
    quads: Vec<Quad>,
    /// By group: the version that last changed it.
    group_versions: Vec<u64>,
    /// The last that a draw list has had.
    version: u64,
    has_changed: bool,
    page: Option<u16>,
    is_nearest: bool,
}

/// Retained quads as one frame shows them.
#[derive(Clone)]
pub(crate) struct RetainedRun {
    pub quads: Rc<RetainedQuads>,
    pub version: u64,
    pub placement: Affine2,
    pub tint: [u8; 4],
}

impl Contents {
    #[inline(always)]
    fn touch(&mut self, index: usize) {
        (self.group_versions[index / GROUP], self.has_changed) = (self.version + 1, true);
    }
}

impl Quad {
    /// In world space, unless that is too far out to be retained.
    #[inline(always)]
    pub fn in_world(mut self, world: &Affine2) -> Option<Self> {
        self.transform(world).abs().cmplt(Vec4::splat(FARTHEST)).all().then_some(self)
    }
}

impl RetainedQuads {
    pub fn all(&self) -> Ref<'_, [Quad]> {
        Ref::map(self.0.borrow(), |contents| &contents.quads[..])
    }

    /// They must all be solid or on one page.
    pub fn refill(&self, quads: &[Quad]) {
        let contents = &mut *self.0.borrow_mut();
        contents.has_changed |= contents.quads.len() != quads.len();
        contents.group_versions.resize(quads.len().div_ceil(GROUP), 0);
        for (start, group) in (0..).step_by(GROUP).zip(quads.chunks(GROUP)) {
            if contents.quads.get(start..start + group.len()) != Some(group) {
                contents.touch(start);
            }
        }
        quads.clone_into(&mut contents.quads);
        contents.page = quads.iter().find_map(|quad| quad.fill.texture());
        contents.is_nearest = quads.iter().all(|quad| quad.fill.sampling == Sampling::Nearest);
    }

    /// Gives one the corners of `quad`, and keeps its fill.
    #[inline(always)]
    pub fn reshape(&self, index: usize, quad: &Quad) {
        let contents = &mut *self.0.borrow_mut();
        let kept = &mut contents.quads[index];
        let sides = |quad: &Quad| Vec4::from((quad.across, quad.down));
        // One that is awake and has not moved must not keep the screen from resting.
        if kept.origin != quad.origin || sides(kept) != sides(quad) {
            (kept.across, kept.down, kept.origin) = (quad.across, quad.down, quad.origin);
            contents.touch(index);
        }
    }

    /// Returns false, and does nothing, if the new quad is not sampled as the old one was.
    pub fn replace(&self, index: usize, quad: Quad) -> bool {
        let contents = &mut *self.0.borrow_mut();
        let old = contents.quads[index];
        let fits = (old.fill.sampling, old.fill.page) == (quad.fill.sampling, quad.fill.page);
        if fits && old != quad {
            contents.quads[index] = quad;
            contents.touch(index);
        }
        fits
    }

    /// Reports the quads that a copy of this version lacks, with the index of each stretch's first.
    pub fn changes_since(&self, version: u64, mut changed: impl FnMut(usize, &[Quad])) {
        let Contents { quads, group_versions, .. } = &*self.0.borrow();
        let mut done = 0;
        while let Some(unchanged) = group_versions[done..].iter().position(|own| *own > version) {
            let first = done + unchanged;
            done = first + group_versions[first..].iter().take_while(|own| **own > version).count();
            changed(first * GROUP, &quads[first * GROUP..quads.len().min(done * GROUP)]);
        }
    }
}

impl RetainedRun {
    pub fn len(&self) -> usize {
        self.quads.all().len()
    }

    /// In pixels.
    pub fn quads(&self) -> impl Iterator<Item = Quad> {
        let all = self.quads.all();
        let placed = (0..all.len()).map(move |index| Quad {
            fill: all[index].fill.tinted(self.tint),
            ..all[index].transformed(&self.placement)
        });
        placed.filter(Quad::is_finite)
    }
}

impl PartialEq for RetainedRun {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.quads, &other.quads)
            && (self.version, self.placement, self.tint)
                == (other.version, other.placement, other.tint)
    }
}

impl DrawList {
    /// Draws them through the camera of the tree that is being drawn.
    pub(crate) fn push_retained(&mut self, quads: &Rc<RetainedQuads>, equation: Equation) {
        let contents = &mut *quads.0.borrow_mut();
        contents.version += u64::from(std::mem::take(&mut contents.has_changed));
        let run = RetainedRun {
            quads: Rc::clone(quads),
            version: contents.version,
            placement: self.world_to_pixels,
            tint: [255; 4],
        };
        self.batches.set_equation(equation);
        self.batches.push_retained(run, contents.page, contents.is_nearest);
        self.stats.quads_retained += contents.quads.len();
    }
}
