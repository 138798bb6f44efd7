//! The clock of the benchmarks that run in this process.

use cpu_time::ProcessTime;

/// What the work returns, and the processor's time for it.
pub fn milliseconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}
