//! The servers of a test.

use super::Harness;
use crate::platform::Network;
use crate::stage::StageEvent;
use crate::task::{
    Errand, Failure, News, Order, Packet, Request, Response, SocketEvent, TaskEvent,
};

type HttpFake = Box<dyn FnMut(&Request) -> Response>;
type SocketFake = Box<dyn FnMut(&str, Option<Packet>) -> Vec<SocketEvent>>;

#[derive(Default)]
pub(super) struct Servers {
    http: Option<HttpFake>,
    sockets: Option<SocketFake>,
    /// The sockets that are open to the fake, as they were asked for.
    open: Vec<Order>,
    real: Option<Network>,
    postponed: Vec<Order>,
}

/// # Playing a server
/// These need the feature `net`. With no fake, a request or a socket fails in the next frame, as it would for a player
/// who is offline.
impl Harness {
    /// Has `fake` answer each request that the game [fetches](crate::Tasks::fetch), at the start of the next frame.
    ///
    /// ```
    /// # use footlight::{Response, prelude::*};
    /// let mut game = Harness::new(App::new("News", |cx: &mut Context| {
    ///     cx.tasks().fetch("https://example.com/news", |answer, cx| {
    ///         cx.add(TextSprite::new(answer.unwrap().text()));
    ///     });
    /// }));
    /// game.serve(|_| Response::new(200).with_body("Double gold today"));
    /// game.advance(0.1);
    /// assert_eq!(game.scene().count::<TextSprite>(), 1);
    /// ```
    pub fn serve(&mut self, fake: impl FnMut(&Request) -> Response + 'static) {
        self.servers.http = Some(Box::new(fake));
    }

    /// Accepts each socket that the game [opens](crate::Tasks::connect). `fake` is given its URL and `None` as it opens, and
    /// then each packet that the game sends. The game hears what it returns.
    pub fn serve_sockets(
        &mut self,
        fake: impl FnMut(&str, Option<Packet>) -> Vec<SocketEvent> + 'static,
    ) {
        self.servers.sockets = Some(Box::new(fake));
    }

    /// Has every socket that is open to the [fake](Self::serve_sockets) hear an event now, as when a server speaks unasked.
    pub fn send_to_sockets(&mut self, event: &SocketEvent) {
        let events = self.servers.open.iter().filter_map(|order| {
            let Errand::Connect(request) = &order.errand else { return None };
            Some(TaskEvent { task: order.task, news: news_of(event.clone(), request) })
        });
        Vec::from_iter(events).into_iter().for_each(|event| self.send(StageEvent::Task(event)));
    }

    /// Lets what no fake answers reach the real network, for a test against a server of its own. Answers then come in real
    /// time, so the test runs frames until they have.
    pub fn use_real_network(&mut self) {
        self.servers.real.get_or_insert_default();
    }

    pub(super) fn serve_network(&mut self) {
        let (board, mut events) = (self.stage.tasks_mut(), Vec::new());
        let orders = std::mem::take(&mut board.orders).into_iter();
        board.orders.extend(orders.filter_map(|order| self.servers.answer(order, &mut events)));
        self.servers.open.retain(|order| !order.cancellation.is_cancelled());
        if let Some(network) = &mut self.servers.real {
            network.take(&mut board.orders);
            network.poll(&mut events);
        }
        // What the callbacks ask for waits a frame, and must not meanwhile be taken for unanswered.
        let unanswered = board.answer_alone();
        events
            .into_iter()
            .chain(unanswered)
            .for_each(|event| self.stage.send(StageEvent::Task(event)));
        self.servers.postponed = std::mem::take(&mut self.stage.tasks_mut().orders);
    }

    /// After the frame.
    pub(super) fn resume_network(&mut self) {
        self.stage.tasks_mut().orders.splice(..0, self.servers.postponed.drain(..));
    }
}

impl Servers {
    /// Gives the order back if there is no fake for it.
    fn answer(&mut self, order: Order, events: &mut Vec<TaskEvent>) -> Option<Order> {
        let mut tell = |news| events.push(TaskEvent { task: order.task, news });
        let is_cancelled = order.cancellation.is_cancelled();
        match (&order.errand, &mut self.http, &mut self.sockets) {
            (Errand::Fetch(request), Some(fake), _) if !is_cancelled => tell(match fake(request) {
                answer if answer.body().len() > request.limit => News::Failed(Failure::TooLarge),
                answer => News::Response(answer),
            }),
            (Errand::Connect(request), _, Some(fake)) if !is_cancelled => {
                tell(News::Opened);
                fake(request.url(), None).into_iter().for_each(|it| tell(news_of(it, request)));
                self.open.push(order);
            }
            (Errand::Send(packet), _, Some(fake)) => {
                let opening = self.open.iter().find(|opening| opening.task == order.task);
                let Some(Errand::Connect(request)) = opening.map(|opening| &opening.errand) else {
                    return Some(order);
                };
                let answers = fake(request.url(), Some(packet.clone()));
                answers.into_iter().for_each(|it| tell(news_of(it, request)));
            }
            _ => return Some(order),
        }
        None
    }
}

fn news_of(event: SocketEvent, request: &Request) -> News {
    let length = |packet: &Packet| match packet {
        Packet::Text(text) => text.len(),
        Packet::Bytes(bytes) => bytes.len(),
    };
    match event {
        SocketEvent::Received(packet) if length(&packet) > request.limit => {
            News::Failed(Failure::TooLarge)
        }
        SocketEvent::Opened => News::Opened,
        SocketEvent::Received(packet) => News::Packet(packet),
        SocketEvent::Closed { code, reason } => News::Closed { code, reason },
        SocketEvent::Failed(error) => News::Failed(Failure::Network(error.to_string())),
    }
}
