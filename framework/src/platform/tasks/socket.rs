//! One WebSocket. Its thread sleeps until the game or the server has something for it, so a second one does the reading.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::mem;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::{Duration, Instant};

use tungstenite::client::{IntoClientRequest, client_with_config};
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tungstenite::{Error, HandshakeError, Message};

use super::transport::Client;
use crate::task::{Failure, News, Packet, Request};

/// After this much silence the server is pinged, and after as much again it is given up.
const PATIENCE: Duration = Duration::from_secs(30);
/// How long a server may go on talking after the game has closed.
const FAREWELL: Duration = Duration::from_secs(2);
const PARTS_READ_AHEAD: usize = 4;
const NO_STATUS: u16 = 1005;

pub(super) enum Input {
    /// From the server. No bytes are the end.
    Read(io::Result<Vec<u8>>),
    Packet(Packet),
    Close,
}

/// What the game has asked for while the thread was reading.
#[derive(Default)]
struct Outbox {
    packets: Vec<Packet>,
    is_closing: bool,
    /// Until then, a read is not interrupted for these.
    is_open: bool,
}

/// The connection, as a stream whose reads the game can interrupt.
struct Pipe<W> {
    writer: W,
    inputs: Receiver<Input>,
    /// Has a token for each part that has been read ahead.
    backlog: Receiver<()>,
    unread: VecDeque<u8>,
    outbox: Rc<RefCell<Outbox>>,
    timeout: Duration,
}

/// Returns the last news.
pub(super) fn run(
    client: &Client,
    request: &Request,
    sender: Sender<Input>,
    inputs: Receiver<Input>,
    news: &SyncSender<News>,
) -> Result<News, Failure> {
    let greeting = request.url().into_client_request().map_err(|_| bad_url())?;
    let (address, is_secure) = (greeting.uri(), request.url().starts_with("wss"));
    let host = address.host().ok_or_else(bad_url)?.trim_matches(['[', ']']).to_owned();
    let port = address.port_u16().unwrap_or(if is_secure { 443 } else { 80 });
    let (reader, writer) = client.dial(&host, port, is_secure, request.timeout)?;
    let (backlog, outbox) = (read_ahead(reader, sender)?, Rc::<RefCell<Outbox>>::default());
    let (unread, timeout) = (VecDeque::new(), request.timeout);
    let pipe = Pipe { writer, inputs, backlog, unread, outbox: Rc::clone(&outbox), timeout };

    let limit = Some(request.limit);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let stream = client.secure(pipe, is_secure.then_some(&host))?;
    let (mut socket, _) =
        client_with_config(greeting, stream, Some(config)).map_err(|error| match error {
            HandshakeError::Failure(error) => error.into(),
            HandshakeError::Interrupted(_) => Failure::TimedOut,
        })?;
    outbox.borrow_mut().is_open = true;
    let (mut heard, mut has_pinged) = (Some(News::Opened), false);
    loop {
        // A game that no longer listens has sent `Close`, which its last packets come before.
        _ = heard.take().map(|heard| news.send(heard));
        let packets = mem::take(&mut outbox.borrow_mut().packets);
        for packet in packets {
            socket.send(match packet {
                Packet::Text(text) => Message::text(text),
                Packet::Bytes(bytes) => Message::binary(bytes),
            })?;
        }
        if outbox.borrow().is_closing {
            socket.close(Some(CloseFrame { code: CloseCode::Normal, reason: "".into() }))?;
            // Hanging up on unread bytes resets the connection, and the server can then lose the last packets.
            let deadline = Instant::now() + FAREWELL;
            while Instant::now() < deadline && socket.read().is_ok_and(|last| !last.is_close()) {}
            return Ok(News::Done);
        }
        match socket.read() {
            Ok(Message::Close(frame)) => {
                _ = socket.flush();
                let (code, reason) = frame.map_or((NO_STATUS, String::new()), |frame| {
                    (frame.code.into(), frame.reason.to_string())
                });
                return Ok(News::Closed { code, reason });
            }
            Ok(message) => (heard, has_pinged) = (news_of(message), false),
            Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {}
            Err(Error::Io(error)) if error.kind() == ErrorKind::TimedOut && !has_pinged => {
                socket.send(Message::Ping(Vec::new().into()))?;
                has_pinged = true;
            }
            Err(error) => return Err(error.into()),
        }
    }
}

fn bad_url() -> Failure {
    Failure::Invalid("this is not a URL".into())
}

fn news_of(message: Message) -> Option<News> {
    match message {
        Message::Text(text) => Some(News::Packet(text.as_str().into())),
        Message::Binary(bytes) => Some(News::Packet(Vec::from(bytes).into())),
        _ => None,
    }
}

/// The thread ends when the connection does, which dropping its writer sees to.
fn read_ahead(
    mut reader: impl Read + Send + 'static,
    inputs: Sender<Input>,
) -> io::Result<Receiver<()>> {
    let (tokens, backlog) = mpsc::sync_channel(PARTS_READ_AHEAD);
    std::thread::Builder::new().name("socket".into()).spawn(move || {
        let (mut part, mut goes_on) = ([0; 16 << 10], true);
        while goes_on && tokens.send(()).is_ok() {
            let read = reader.read(&mut part).map(|length| part[..length].to_vec());
            goes_on = read.as_ref().is_ok_and(|bytes| !bytes.is_empty());
            goes_on &= inputs.send(Input::Read(read)).is_ok();
        }
    })?;
    Ok(backlog)
}

impl<W> Read for Pipe<W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            let mut outbox = self.outbox.borrow_mut();
            match self.inputs.recv_timeout(if outbox.is_open { PATIENCE } else { self.timeout }) {
                Ok(Input::Read(read)) => {
                    _ = self.backlog.try_recv();
                    self.unread = read?.into();
                    break;
                }
                Ok(Input::Packet(packet)) => outbox.packets.push(packet),
                Ok(Input::Close) | Err(RecvTimeoutError::Disconnected) => outbox.is_closing = true,
                Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::TimedOut.into()),
            }
            if outbox.is_open || outbox.is_closing {
                return Err(ErrorKind::WouldBlock.into());
            }
        }
        self.unread.read(buffer)
    }
}

impl<W: Write> Write for Pipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => error.into(),
            Error::Capacity(_) => Self::TooLarge,
            // Its message can hold the whole URL.
            Error::Url(_) => bad_url(),
            other => Self::Network(other.to_string()),
        }
    }
}
