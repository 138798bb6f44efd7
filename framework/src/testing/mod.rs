//! Running a whole game in a test.

mod golden;
mod harness;
mod tolerance;

pub use harness::Harness;
pub use tolerance::{Mismatch, Tolerance};
