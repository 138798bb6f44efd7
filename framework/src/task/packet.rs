//! What goes through a WebSocket.

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// One message of a WebSocket. Strings and vectors of bytes convert into it.
///
/// ```
/// # use footlight::{Packet, TaskId, prelude::*};
/// fn send_move(socket: TaskId, from: u8, to: u8, cx: &mut Context) {
///     cx.tasks().send(socket, Packet::Bytes(vec![from, to]));
///     cx.tasks().send(socket, "your turn");
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Packet {
    /// Text, such as JSON.
    Text(String),
    /// Binary data.
    Bytes(#[serde(with = "super::response::base64_text")] Vec<u8>),
}

/// What the callback of [`Tasks::connect`](crate::Tasks::connect) hears. The last is either `Closed` or `Failed`.
///
/// ```
/// # use footlight::{Packet, SocketEvent, prelude::*};
/// fn join_chat(url: &str, label: Handle<TextSprite>, cx: &mut Context) {
///     cx.tasks().connect(url, move |event, cx| match event {
///         SocketEvent::Received(Packet::Text(line)) => cx[label].set_text(line),
///         SocketEvent::Closed { .. } | SocketEvent::Failed(_) => cx[label].set_text("Offline"),
///         _ => {}
///     });
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SocketEvent {
    /// The server has accepted the connection.
    Opened,
    /// The server has sent this.
    Received(Packet),
    /// The server has ended the connection.
    Closed {
        /// The status of RFC 6455: 1000 is a normal end, and 1005 says that the server gave none.
        code: u16,
        /// The server's own words, which can be empty.
        reason: String,
    },
    /// The connection could not be made, was lost, or brought a message past the limit.
    Failed(Error),
}

impl From<String> for Packet {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Packet {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Vec<u8>> for Packet {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}
