//! Cuts from a finished frame what would fill pixels and not be seen.
//!
//! Maps are where most of it comes from: their layers hide each other's tiles, and a tile of a fence or a flower is mostly clear.

use glam::{UVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::primitive::{Fill, Snap, on_subpixel_grid};
use super::{Batch, BatchTexture, DrawList, Equation, Page, Primitive, Quad, Sampling};
use crate::assets::Region;
use crate::geometry::Rect;

/// A game can show another part of an image in each frame, and each must be looked through once.
const LARGEST_TILE: u32 = 256 * 256;
const MOST_KNOWN: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Unseen {
    /// By page and source, for this epoch of the atlas.
    known: FxHashMap<(u16, [u16; 4]), Coverage>,
    atlas_epoch: u32,
    /// The corners of the opaque tiles in front, as bits.
    covered: FxHashSet<[u32; 4]>,
}

#[derive(Clone, Copy)]
enum Coverage {
    Opaque,
    /// All outside this part of the page is clear.
    Within(Region),
    Clear,
}

impl DrawList {
    pub(crate) fn cut_unseen(&mut self) {
        let Self { unseen, batches, offscreen, passes, atlas, .. } = self;
        let is_outdated =
            std::mem::replace(&mut unseen.atlas_epoch, atlas.epoch()) != atlas.epoch();
        if is_outdated || unseen.known.len() > MOST_KNOWN {
            unseen.known.clear();
        }
        let open = batches.open_batch();
        unseen.cut_tiles(batches.closed.iter().chain(&open), &mut batches.quads, atlas.pages());
        for pass in passes {
            let own = &offscreen[pass.batches.clone()];
            unseen.cut_tiles(own.iter(), &mut batches.quads, atlas.pages());
            // A texture is cleared in any case, and a phone's GPU does that for next to nothing.
            if let Some(first) = own.first()
                && (first.primitive, first.equation) == (Primitive::Quads, Equation::Over)
                && let quad = &mut batches.quads[first.range.start]
                && quad.fill.sampling == Sampling::Solid
                && let Some(area) = quad.upright_area()
                && area.intersection(first.clip).intersection(pass.area) == pass.area
            {
                (pass.background, quad.across) = (quad.fill.color, Vec2::ZERO);
            }
        }
    }
}

impl Unseen {
    /// Those that are cut keep their places in the list, and have no width.
    fn cut_tiles<'a>(
        &mut self,
        batches: impl DoubleEndedIterator<Item = &'a Batch>,
        quads: &mut [Quad],
        pages: &[Option<Page>],
    ) {
        self.covered.clear();
        for batch in batches.rev().filter(|batch| batch.has_tiles) {
            let can_hide = batch.equation == Equation::Over && batch.clip == Rect::EVERYTHING;
            let BatchTexture::Page(page) = batch.source else { continue };
            let Some(page) = &pages[usize::from(page)] else { continue };
            for tile in quads[batch.range.clone()].iter_mut().rev() {
                let is_tile = tile.fill.snap == Snap::Edges;
                let Some(area) = tile.upright_area().filter(|_| is_tile) else { continue };
                let corners = area.edges().to_array().map(f32::to_bits);
                match self.coverage(tile.fill, page) {
                    _ if self.covered.contains(&corners) => tile.across = Vec2::ZERO,
                    Coverage::Clear => tile.across = Vec2::ZERO,
                    Coverage::Within(part) => tile.crop(part),
                    Coverage::Opaque if can_hide && tile.fill.color[3] == u8::MAX => {
                        self.covered.insert(corners);
                    }
                    Coverage::Opaque => {}
                }
            }
        }
    }

    fn coverage(&mut self, fill: Fill, page: &Page) -> Coverage {
        *self.known.entry((fill.page, fill.source)).or_insert_with(|| {
            let whole = fill.source_region();
            let alphas =
                page.alphas(whole).filter(|_| whole.size().element_product() <= LARGEST_TILE);
            let Some(alphas) = alphas else { return Coverage::Within(whole) };
            let (mut min, mut max, mut is_opaque) = (whole.max, whole.min, true);
            for (texel, alpha) in whole.points().zip(alphas) {
                is_opaque &= alpha == u8::MAX;
                if alpha > 0 {
                    (min, max) = (min.min(texel), max.max(texel + 1));
                }
            }
            // A clear texel stays all round, for a smooth filter to blend with.
            let (low, high) =
                (min.saturating_sub(UVec2::ONE).max(whole.min), (max + 1).min(whole.max));
            match min.cmplt(max).all() {
                true if is_opaque => Coverage::Opaque,
                true => Coverage::Within(Region { min: low, max: high }),
                false => Coverage::Clear,
            }
        })
    }
}

impl Quad {
    fn upright_area(&self) -> Option<Rect> {
        let is_upright = self.across.x * self.down.x == 0.0
            && self.across.y * self.down.y == 0.0
            && self.across.x * self.across.y == 0.0
            && self.down.x * self.down.y == 0.0;
        is_upright.then(|| Rect::from_corners(self.origin, self.origin + self.across + self.down))
    }

    /// Leaves the piece of a tile that shows this part of its source.
    fn crop(&mut self, part: Region) {
        let source = self.fill.source_rect();
        let [from, to] = [part.min, part.max].map(|at| (at.as_vec2() - source.min) / source.size());
        let (left, right) =
            (on_subpixel_grid(self.across * from.x), on_subpixel_grid(self.across * to.x));
        let (top, bottom) =
            (on_subpixel_grid(self.down * from.y), on_subpixel_grid(self.down * to.y));
        (self.origin, self.across, self.down) =
            (self.origin + left + top, right - left, bottom - top);
        self.fill.source = [part.min.x, part.min.y, part.max.x, part.max.y].map(|edge| edge as u16);
    }
}
