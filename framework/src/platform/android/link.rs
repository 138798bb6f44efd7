//! What the UI thread says to the game's thread.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use super::native_window::NativeWindow;
use crate::draw::Insets;
use crate::input::JavaActivity;
use crate::platform::system::Report;
use crate::ui::Assist;

/// Android calls an app unresponsive after five seconds, and may make two such calls in a row.
const TIMEOUT: Duration = Duration::from_secs(2);

pub(super) enum Message {
    Report(Report),
    Activity(Option<JavaActivity>),
    Window(Option<NativeWindow>),
    /// Whether the activity is resumed and has the focus.
    Focused(bool),
    Configuration {
        density: f32,
        locale: Option<String>,
    },
    Insets(Insets),
    Muted(bool),
    /// Whether a screen reader is on.
    Narrated(bool),
    /// With no action, the node is activated.
    Assist {
        node: i32,
        action: Option<Assist>,
    },
    /// Android needs a picture.
    Redraw,
    /// Nothing has come, and a frame is due.
    Tick,
    /// Dropped once all that came before it has been dealt with.
    Marker(#[expect(dead_code, reason = "only its drop counts")] Sender<()>),
}

#[derive(Clone)]
pub(super) struct ToGame(pub Sender<Message>);

impl ToGame {
    /// A game that has ended hears nothing.
    pub fn send(&self, message: Message) {
        let _ = self.0.send(message);
    }

    /// For what Android takes as done once its callback returns: it may then kill the process, or
    /// take the window away.
    pub fn send_and_wait(&self, message: Message) {
        let (marker, dropped) = mpsc::channel();
        self.send(message);
        self.send(Message::Marker(marker));
        if dropped.recv_timeout(TIMEOUT) == Err(RecvTimeoutError::Timeout) {
            log::warn!("the game has been busy for {TIMEOUT:?}, so Android goes on without it");
        }
    }
}
