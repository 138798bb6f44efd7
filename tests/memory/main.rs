//! Tests that count the heap.

mod heap;
mod steady;
