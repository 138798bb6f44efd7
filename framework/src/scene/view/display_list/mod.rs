//! A crowd on screen, kept in drawing order from frame to frame so that its still members cost nothing.
//!
//! The list has all that draws within an area a little larger than the screen, cut into blocks. A block of
//! plain sprites keeps their quads in world space, where the GPU has them too. Placing a sprite
//! rewrites its quad, and an entity that comes or goes has only its own block made again.

mod blocks;
mod upkeep;

use std::num::NonZeroU32;
use std::rc::Rc;

use super::{Placement, ViewFlags};
use crate::draw::{Equation, RetainedQuads};
use crate::geometry::Rect;
use crate::scene::prefetch::prefetch;

/// Fewer plain sprites in a row are not worth a draw call of their own.
pub(super) const SHORTEST_RUN: usize = 256;
/// A block is as large as can be, for few draw calls, until an entity comes into it or leaves it.
const LARGEST_BLOCK: usize = 32_768;
/// It is then cut into smaller ones, which are quicker to make again.
const BUSY_BLOCK: usize = 4_096;
/// Stands in a block for an entity that has left it.
const GONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct DisplayList {
    state: State,
    area: Rect,
    atlas_epoch: u32,
    /// In no order, and with spare ones, which keep their memory.
    blocks: Vec<Block>,
    spare_blocks: Vec<u32>,
    /// The blocks in use, from back to front.
    order: Vec<u32>,
    /// By slot, up to the last that has had one.
    seats: Vec<Option<Seat>>,
    len: usize,
    /// Slots that need a seat, or a new quad. One can come twice.
    pending: Vec<u32>,
    scratch: blocks::Scratch,
}

#[derive(Clone, Copy)]
enum State {
    /// Entities are found and copied afresh in each frame, for so many more at least.
    Off(u32),
    Wanted,
    /// It was listed so many frames ago.
    On(u32),
}

impl Default for State {
    fn default() -> Self {
        Self::Off(0)
    }
}

#[derive(Default)]
pub(super) struct Block {
    pub slots: Vec<u32>,
    /// What its entities share, if they are a run of plain sprites. Others are drawn one by one.
    pub style: Option<Style>,
    /// Those of a run.
    pub quads: Rc<RetainedQuads>,
    is_stale: bool,
}

/// What quads must have in common to share a draw call.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub page: u16,
    pub equation: Equation,
    pub composite: u32,
}

/// A block and a position in it.
#[derive(Clone, Copy)]
struct Seat(NonZeroU32);

impl Seat {
    fn new(block: u32, position: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(block * LARGEST_BLOCK as u32 + position as u32))
    }

    #[inline(always)]
    fn split(self) -> (usize, usize) {
        let number = self.0.get() as usize - 1;
        (number / LARGEST_BLOCK, number % LARGEST_BLOCK)
    }
}

impl DisplayList {
    #[inline]
    pub fn is_on(&self) -> bool {
        matches!(self.state, State::On(_))
    }

    /// From back to front.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.order.iter().map(|&block| &self.blocks[block as usize])
    }

    /// From back to front.
    pub fn slots(&self) -> impl Iterator<Item = u32> {
        self.blocks().flat_map(|block| &block.slots).copied().filter(|slot| *slot != GONE)
    }

    #[inline(always)]
    fn seat(&self, slot: usize) -> Option<Seat> {
        *self.seats.get(slot)?
    }

    /// Keeps up with an entity of the world that has just been moved.
    #[inline(always)]
    pub fn follow(&mut self, slot: usize, flags: ViewFlags, placement: &Placement, bounds: Rect) {
        let belongs = flags.contains(ViewFlags::DRAWS) && self.area.overlaps(bounds);
        let (block, position) = match self.seat(slot) {
            Some(seat) if belongs => seat.split(),
            Some(_) => return self.remove(slot),
            None if belongs => return self.note(slot),
            None => return,
        };
        let block = &self.blocks[block];
        if block.style.is_none() {
            return;
        }
        let local = placement.recording.only_quad();
        let current = local.filter(|_| !flags.contains(ViewFlags::RECORDING_STALE));
        match current.and_then(|quad| quad.in_world(&placement.world())) {
            Some(quad) => block.quads.reshape(position, &quad),
            None => self.note(slot),
        }
    }

    /// Begins to fetch what following `far` reads, and goes on with `near`, for which it has begun.
    #[inline]
    pub fn prefetch(&self, far: usize, near: usize) {
        self.seats.get(far).map(prefetch);
        if let Some((block, position)) = self.seat(near).map(Seat::split) {
            self.blocks[block].quads.all().get(position).map(prefetch);
        }
    }

    /// Has the entity looked at before the next frame is drawn.
    #[inline(never)]
    pub fn note(&mut self, slot: usize) {
        // Without a limit, a scene that is updated and never drawn would fill the memory.
        if self.pending.len() > 4 * self.len {
            self.area = Rect::EMPTY;
        } else {
            self.pending.push(slot as u32);
        }
    }

    #[inline(never)]
    pub fn remove(&mut self, slot: usize) {
        if let Some(seat) = self.seats.get_mut(slot).and_then(Option::take) {
            let (block, position) = seat.split();
            let block = &mut self.blocks[block];
            (block.slots[position], block.is_stale) = (GONE, true);
            self.len -= 1;
        }
    }
}
