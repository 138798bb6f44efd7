//! The threads of background work. Each has one job, so a game that starts none has none.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use crate::task::{Errand, News, Order, TaskEvent, TaskId};

const MOST_THREADS: usize = 8;
/// As much as `main` has, where the same work runs in a test.
const STACK_BYTES: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Workers {
    waiting: VecDeque<Order>,
    /// With no thread to be had, the job is done as its news is heard.
    running: Vec<(TaskId, Option<JoinHandle<()>>)>,
}

impl Workers {
    pub fn take(&mut self, orders: &mut Vec<Order>) {
        self.waiting.extend(orders.extract_if(.., |order| matches!(order.errand, Errand::Work(_))));
        while self.running.len() < MOST_THREADS
            && let Some(order) = self.waiting.pop_front()
        {
            match &order.errand {
                Errand::Work(job) if !order.cancellation.is_cancelled() => {
                    let (job, thread) = (Arc::clone(job), Builder::new().name("task".into()));
                    let thread = thread.stack_size(STACK_BYTES).spawn(move || job.run());
                    self.running.push((order.task, thread.ok()));
                }
                _ => {}
            }
        }
    }

    pub fn poll(&mut self, events: &mut Vec<TaskEvent>) {
        let done = self
            .running
            .extract_if(.., |(_, thread)| thread.as_ref().is_none_or(JoinHandle::is_finished));
        events.extend(done.map(|(task, _)| TaskEvent { task, news: News::Done }));
    }
}
