//! Asks for the memory of the objects whose turns are coming, since each lies in four places and a crowd outgrows the cache.

use std::cell::{Cell, RefCell};
use std::ptr;

/// How many turns ahead.
const LEAD: usize = 4;
const CACHE_LINE: usize = 64;
/// The rest of something large is seldom read in every frame.
const MOST_BYTES: usize = 6 * CACHE_LINE;

/// Where a value lay. It is only a hint, so it may be stale.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    start: usize,
    bytes: usize,
}

/// Objects take their turns in much the same order in each frame, so the last frame foretells this one.
#[derive(Default)]
pub struct Lookahead {
    turns: RefCell<Vec<[Extent; 4]>>,
    next: Cell<usize>,
}

impl Extent {
    #[inline(always)]
    pub fn of<T: ?Sized>(value: &T) -> Self {
        Self { start: ptr::from_ref(value).addr(), bytes: size_of_val(value).min(MOST_BYTES) }
    }

    #[inline(always)]
    fn prefetch(self) {
        let mut line = self.start - self.start % CACHE_LINE;
        while line < self.start + self.bytes {
            branches::prefetch_read_data::<u8, 0>(ptr::without_provenance(line));
            line += CACHE_LINE;
        }
    }
}

impl Lookahead {
    #[inline(always)]
    pub fn note_turn(&self, extents: [Extent; 4]) {
        let (mut turns, turn) = (self.turns.borrow_mut(), self.next.get());
        self.next.set(turn + 1);
        turns.get(turn + LEAD).into_iter().flatten().for_each(|extent| extent.prefetch());
        match turns.get_mut(turn) {
            Some(known) => *known = extents,
            None => turns.push(extents),
        }
    }

    pub fn begin_frame(&self) {
        self.turns.borrow_mut().truncate(self.next.take());
    }
}
