//! Tests that count the heap.

mod heap;
mod limits;
mod loading;
mod long_play;
mod steady;
