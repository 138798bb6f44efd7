//! The tasks that talk to a server.

use super::Tasks;
use crate::error::Result;
use crate::scene::Context;
use crate::task::{
    Cancellation, Errand, News, Order, Packet, Request, Response, SocketEvent, TaskId,
};

/// # The network
/// These need the feature `net`. Certificates are checked against those that the system trusts. A replay sends nothing,
/// and gives the answers that were recorded. A [`Harness`](crate::Harness) has [fakes](crate::Harness::serve).
impl Tasks<'_> {
    /// Sends an HTTP request, follows redirects, and hands the whole answer to `done`.
    ///
    /// Any status is an answer. The error is for none: its [kind](crate::ErrorKind) is `TimedOut`, `TooLarge`, `Usage` for a
    /// request that cannot be sent, or else `Network`.
    ///
    /// ```
    /// # use footlight::{Request, prelude::*};
    /// fn post_score(points: u32, cx: &mut Context) {
    ///     let request = Request::post("https://example.com/scores").with_json(&points);
    ///     cx.tasks().fetch(request, |answer, cx| {
    ///         let text = match answer.and_then(|response| response.json::<u32>()) {
    ///             Ok(rank) => format!("You are number {rank}"),
    ///             Err(_) => "The scores cannot be reached".into(),
    ///         };
    ///         cx.add(TextSprite::new(text));
    ///     });
    /// }
    /// ```
    pub fn fetch(
        &mut self,
        request: impl Into<Request>,
        done: impl FnOnce(Result<Response>, &mut Context) + 'static,
    ) -> TaskId {
        let request = request.into();
        let (blame, mut done) = (request.blame(), Some(done));
        let hear = move |news, cx: &mut Context| {
            let answer = match news {
                News::Response(response) => Ok(response),
                News::Failed(failure) => Err(blame(failure)),
                // A replay that has drifted can have anything.
                _ => return,
            };
            _ = done.take().map(|done| done(answer, cx));
        };
        let errand = request.check("http").map_or_else(Errand::Refuse, |()| Errand::Fetch(request));
        self.start(errand, Cancellation::default(), Box::new(hear))
    }

    /// Opens a WebSocket to a `wss://` or `ws://` URL. [`send`](Self::send) writes to it, and [`cancel`](Self::cancel)
    /// closes it.
    ///
    /// Of a [`Request`], the timeout is for opening and the limit is for each message. It can have no headers, since a
    /// browser cannot send them.
    #[doc(alias("WebSocket", "WebSocketPeer"))]
    pub fn connect(
        &mut self,
        request: impl Into<Request>,
        mut on_event: impl FnMut(SocketEvent, &mut Context) + 'static,
    ) -> TaskId {
        let request = request.into();
        let blame = request.blame();
        let hear = move |news, cx: &mut Context| {
            let event = match news {
                News::Opened => SocketEvent::Opened,
                News::Packet(packet) => SocketEvent::Received(packet),
                News::Closed { code, reason } => SocketEvent::Closed { code, reason },
                News::Failed(failure) => SocketEvent::Failed(blame(failure)),
                News::Done | News::Response(_) => return,
            };
            on_event(event, cx);
        };
        let errand = match request.check("ws") {
            Err(cause) => Errand::Refuse(cause),
            Ok(()) if request.headers.is_empty() && request.body.is_empty() => {
                Errand::Connect(request)
            }
            Ok(()) => Errand::Refuse("a socket can have no headers and no body".into()),
        };
        self.start(errand, Cancellation::default(), Box::new(hear))
    }

    /// Sends a message through a socket, as soon as that is open. Returns false if it has ended, or is no socket.
    pub fn send(&mut self, socket: TaskId, packet: impl Into<Packet>) -> bool {
        let Some(task) = self.scene.task_mut(socket).filter(|task| task.is_socket) else {
            return false;
        };
        let (cancellation, errand) = (task.cancellation.clone(), Errand::Send(packet.into()));
        self.scene.host.tasks.orders.push(Order { task: socket, cancellation, errand });
        true
    }
}
