//! Tests that count the heap.

mod heap;
mod limits;
mod long_play;
mod steady;
