//! Requests and sockets in a browser, through `web/net.js`.

use serde_json::json;

use crate::platform::window::call;
use crate::task::{Cancellation, Errand, Order, Packet, TaskEvent, TaskId};

#[derive(Default)]
pub(crate) struct Network {
    /// A task that has ended counts as cancelled too.
    open: Vec<(TaskId, Cancellation)>,
}

impl Network {
    pub fn take(&mut self, orders: &mut Vec<Order>) {
        let is_ours =
            |order: &mut Order| !matches!(order.errand, Errand::Work(_) | Errand::Refuse(_));
        for Order { task, cancellation, errand } in orders.extract_if(.., is_ours) {
            let (service, request) = match errand {
                Errand::Fetch(request) if !cancellation.is_cancelled() => ("fetch", request),
                Errand::Connect(request) if !cancellation.is_cancelled() => ("connect", request),
                Errand::Send(packet) => {
                    call(json!(["sendPacket", task, packet]));
                    continue;
                }
                _ => continue,
            };
            let request = json!({
                "method": request.method,
                "url": request.url,
                "headers": request.headers,
                "body": Packet::Bytes(request.body),
                "seconds": request.timeout.as_secs_f64(),
                "limit": request.limit,
            });
            call(json!([service, task, request]));
            self.open.push((task, cancellation));
        }
        for (task, _) in self.open.extract_if(.., |(_, cancellation)| cancellation.is_cancelled()) {
            call(json!(["hangUp", task]));
        }
    }

    /// The page reports by itself.
    pub fn poll(&mut self, _: &mut Vec<TaskEvent>) {}
}
