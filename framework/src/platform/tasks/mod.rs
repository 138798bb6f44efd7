//! Carries out a stage's tasks, and tells it what has come of them.

#[cfg(all(feature = "net", target_os = "android"))]
#[path = "java.rs"]
mod transport;
#[cfg(all(feature = "net", not(any(target_os = "android", target_arch = "wasm32"))))]
#[path = "rustls.rs"]
mod transport;

#[cfg(all(feature = "net", not(target_arch = "wasm32")))]
mod network;
#[cfg(all(feature = "net", target_arch = "wasm32"))]
#[path = "page.rs"]
mod network;
#[cfg(all(feature = "net", not(target_arch = "wasm32")))]
mod socket;
#[cfg(not(target_arch = "wasm32"))]
mod workers;

#[cfg(feature = "net")]
pub(crate) use network::Network;
#[cfg(all(feature = "net", target_os = "android"))]
pub(super) use transport::remember_host;

use crate::stage::{Stage, StageEvent};
use crate::task::TaskEvent;

#[derive(Default)]
pub(super) struct TaskRunner {
    #[cfg(not(target_arch = "wasm32"))]
    workers: workers::Workers,
    #[cfg(feature = "net")]
    network: Network,
}

#[cfg_attr(all(target_arch = "wasm32", not(feature = "net")), expect(unused))]
impl TaskRunner {
    /// Takes the orders that this platform can carry out.
    pub fn start(&mut self, stage: &mut Stage) {
        let orders = &mut stage.tasks_mut().orders;
        #[cfg(not(target_arch = "wasm32"))]
        self.workers.take(orders);
        #[cfg(feature = "net")]
        self.network.take(orders);
    }

    /// Has the callbacks of what is ready run, and starts what they ask for.
    pub fn report(&mut self, stage: &mut Stage) {
        let mut events = Vec::<TaskEvent>::new();
        #[cfg(not(target_arch = "wasm32"))]
        self.workers.poll(&mut events);
        #[cfg(feature = "net")]
        self.network.poll(&mut events);
        events.into_iter().for_each(|event| stage.send(StageEvent::Task(event)));
        self.start(stage);
    }
}
