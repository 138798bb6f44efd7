//! Asks for memory some turns before it is read, so that cache misses overlap instead of coming one by one.

const CACHE_LINE: usize = 64;
/// The rest of a large entity is seldom read in every frame.
const MOST_BYTES: usize = 4 * CACHE_LINE;

/// Only a hint: it neither waits nor reads.
#[inline(always)]
pub(super) fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    let fetch = |offset| branches::prefetch_read_data::<u8, 0>(start.wrapping_add(offset));
    let last = size_of_val(value).clamp(1, MOST_BYTES) - 1;
    (0..last.div_ceil(CACHE_LINE)).for_each(|line| fetch(line * CACHE_LINE));
    fetch(last);
}
