//! A piece of work that any thread can do.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::assets::lock;

type Product = Box<dyn Any + Send>;

/// Tells background work that nobody waits for it any more. Long work should look now and then, and return early.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// Whether the task has been cancelled, or its owner is gone.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub(crate) struct Job {
    work: Mutex<Option<Box<dyn FnOnce() -> Product + Send>>>,
    outcome: Mutex<Option<thread::Result<Product>>>,
}

impl Job {
    pub fn new<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { work: Mutex::new(Some(Box::new(|| Box::new(work())))), outcome: Mutex::new(None) }
    }

    /// Does the work, unless that has been done. Another thread that is doing it is waited for.
    pub fn run(&self) {
        let mut outcome = lock(&self.outcome);
        let work = lock(&self.work).take();
        if let Some(work) = work {
            *outcome = Some(catch_unwind(AssertUnwindSafe(work)));
        }
    }

    /// A panic of the work goes on from here.
    pub fn finish<T: 'static>(&self) -> T {
        self.run();
        let outcome = lock(&self.outcome).take().expect("a job is finished once");
        let product = outcome.unwrap_or_else(|panic| resume_unwind(panic));
        *product.downcast().expect("a job gives what its work returns")
    }
}
