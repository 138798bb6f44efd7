//! Requests and sockets, each on a thread of its own.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::Instant;

use super::socket::{self, Input};
use super::transport;
use crate::task::{Cancellation, Errand, Failure, News, Order, Request, TaskEvent, TaskId};

/// Further ones wait their turn, and their time runs only from then.
const MOST_REQUESTS: usize = 16;
/// A server that sends faster than the game takes is kept waiting.
const WAITING_NEWS: usize = 64;

#[derive(Default)]
pub(crate) struct Network {
    client: transport::Client,
    lines: Vec<Line>,
    waiting: VecDeque<(TaskId, Cancellation, Request)>,
}

struct Line {
    task: TaskId,
    cancellation: Cancellation,
    news: Receiver<News>,
    /// Kept here, since a thread can be stuck where no timeout reaches. A socket that has opened has none.
    deadline: Option<Instant>,
    socket: Option<Sender<Input>>,
}

impl Network {
    pub fn take(&mut self, orders: &mut Vec<Order>) {
        let is_ours =
            |order: &mut Order| !matches!(order.errand, Errand::Work(_) | Errand::Refuse(_));
        for Order { task, cancellation, errand } in orders.extract_if(.., is_ours) {
            match errand {
                Errand::Fetch(request) => self.waiting.push_back((task, cancellation, request)),
                Errand::Connect(request) if !cancellation.is_cancelled() => {
                    let (sender, inputs) = mpsc::channel();
                    let (client, own) = (self.client.clone(), sender.clone());
                    let run = move |request: &Request, news: &SyncSender<News>| {
                        socket::run(&client, request, own, inputs, news)
                    };
                    let mut line = Line::open(task, cancellation, request, run);
                    line.socket = Some(sender);
                    self.lines.push(line);
                }
                Errand::Send(packet) => {
                    let line = self.lines.iter().find(|line| line.task == task);
                    _ = line
                        .and_then(|line| line.socket.as_ref()?.send(Input::Packet(packet)).ok());
                }
                _ => {}
            }
        }
        self.lines.retain(|line| !line.cancellation.is_cancelled());
        while self.lines.iter().filter(|line| line.socket.is_none()).count() < MOST_REQUESTS
            && let Some((task, cancellation, request)) = self.waiting.pop_front()
        {
            let (client, seen) = (self.client.clone(), cancellation.clone());
            let run = move |request: &Request, _: &_| exchange(&client, request, &seen);
            if !cancellation.is_cancelled() {
                self.lines.push(Line::open(task, cancellation, request, run));
            }
        }
    }

    pub fn poll(&mut self, events: &mut Vec<TaskEvent>) {
        self.lines.retain_mut(|line| {
            let mut all = Vec::from_iter(line.news.try_iter().take(4 * WAITING_NEWS));
            line.deadline.take_if(|_| !all.is_empty());
            if line.deadline.is_some_and(|deadline| deadline <= Instant::now()) {
                all.push(News::Failed(Failure::TimedOut));
            }
            let goes_on = !all.last().is_some_and(News::is_last);
            events.extend(all.into_iter().map(|news| TaskEvent { task: line.task, news }));
            goes_on
        });
    }
}

impl Line {
    /// `run` returns the last news.
    fn open(
        task: TaskId,
        cancellation: Cancellation,
        request: Request,
        run: impl FnOnce(&Request, &SyncSender<News>) -> Result<News, Failure> + Send + 'static,
    ) -> Self {
        let (sender, news) = mpsc::sync_channel(WAITING_NEWS);
        let (deadline, spare) = (Some(Instant::now() + request.timeout), sender.clone());
        let work = move || _ = sender.send(run(&request, &sender).unwrap_or_else(News::Failed));
        if let Err(cause) = std::thread::Builder::new().name("network".into()).spawn(work) {
            _ = spare.send(News::Failed(cause.into()));
        }
        Self { task, cancellation, news, deadline, socket: None }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.socket.iter().for_each(|socket| _ = socket.send(Input::Close));
    }
}

fn exchange(
    client: &transport::Client,
    request: &Request,
    cancellation: &Cancellation,
) -> Result<News, Failure> {
    let (response, mut reader) = client.send(request)?;
    let promised = response.header("content-length").and_then(|length| length.parse::<u64>().ok());
    let promised = promised.filter(|_| request.method != "HEAD" && response.status() != 304);
    let (mut body, mut part) = (Vec::new(), [0; 16 << 10]);
    while !cancellation.is_cancelled() {
        if promised.unwrap_or(0).max(body.len() as u64) > request.limit as u64 {
            return Err(Failure::TooLarge);
        }
        match reader.read(&mut part)? {
            0 => break,
            length => body.extend_from_slice(&part[..length]),
        }
    }
    // Java takes a connection that is cut for the end of the body.
    if promised.is_some_and(|length| (body.len() as u64) < length) {
        return Err(Failure::Network("the answer was cut off".into()));
    }
    Ok(News::Response(response.with_body(body)))
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => Self::TimedOut,
            io::ErrorKind::UnexpectedEof => Self::Network("the answer was cut off".into()),
            _ => Self::Network(error.to_string()),
        }
    }
}
