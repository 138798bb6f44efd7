//! Running a whole game in a test.

mod golden;
mod harness;
#[cfg(feature = "audio")]
mod sound_capture;
mod tolerance;

pub use harness::Harness;
pub use tolerance::{Mismatch, Tolerance};
