//! Asks for memory some turns before it is read, so that cache misses overlap instead of coming one by one.
//!
//! These are only hints: they neither wait nor read.

const CACHE_LINE: usize = 64;

/// For a value that is small, or aligned to the cache's lines.
#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    prefetch_lines(value, size_of::<T>().div_ceil(CACHE_LINE));
}

/// A count that is known as the code is compiled needs no loop.
#[inline(always)]
pub(super) fn prefetch_lines<T: ?Sized>(value: &T, lines: usize) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    for line in 0..lines {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(line * CACHE_LINE));
    }
}
