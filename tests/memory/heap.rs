//! An allocator that counts for each thread.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub calls: usize,
    /// Held at the end.
    pub bytes: isize,
    /// The most that was held at once.
    pub peak: isize,
}

const NONE: Usage = Usage { calls: 0, bytes: 0, peak: 0 };

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(NONE) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: both calls are passed on unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Usage { calls, bytes, peak } = USAGE.get();
        let bytes = bytes + layout.size() as isize;
        USAGE.set(Usage { calls: calls + 1, bytes, peak: peak.max(bytes) });
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        USAGE.set(Usage { bytes: USAGE.get().bytes - layout.size() as isize, ..USAGE.get() });
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub fn counted(work: impl FnOnce()) -> Usage {
    USAGE.set(NONE);
    work();
    USAGE.get()
}
