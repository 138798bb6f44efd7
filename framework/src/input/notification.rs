use serde::{Deserialize, Serialize};

use super::Message;

/// A reminder that Android shows later, also once the game is closed. Give it to [`Device::notify`](crate::Device::notify).
///
/// ```
/// # use footlight::{Notification, prelude::*};
/// fn remind(cx: &mut Context) {
///     let reminder = Notification::new("bread", "Your bread is ready").with_body("Come and sell it.");
///     cx.device_mut().notify(reminder.after(3_600.0));
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Notification {
    /// It takes the place of any other with this id.
    pub id: String,
    /// Its first line.
    pub title: String,
    /// The words below that.
    pub body: String,
    /// Seconds of real time until it shows.
    pub delay: f32,
}

impl Notification {
    /// One that shows at once, and has no body.
    pub fn new(id: impl Into<String>, title: impl Into<String>) -> Self {
        Self { id: id.into(), title: title.into(), body: String::new(), delay: 0.0 }
    }

    /// Sets the body while building.
    pub fn with_body(self, body: impl Into<String>) -> Self {
        Self { body: body.into(), ..self }
    }

    /// Sets the delay while building. Android can add minutes to it, to spare the battery.
    pub fn after(self, seconds: f32) -> Self {
        Self { delay: seconds.max(0.0), ..self }
    }
}

/// A [`Message`] that tells the game that the player has tapped a [`Notification`].
///
/// ```
/// # use footlight::{NotificationOpened, StageEvent, prelude::*};
/// let mut game = Harness::new(App::new("Bakery", |_: &mut Context| {}));
/// game.send(StageEvent::message(&NotificationOpened::new("bread")));
/// game.frame(1.0 / 60.0);
///
/// let opened = game.with_context(|cx| cx.device_mut().receive::<NotificationOpened>()).unwrap();
/// assert_eq!(opened.id, "bread");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NotificationOpened {
    /// The notification's id.
    pub id: String,
}

impl NotificationOpened {
    /// One for a test to send.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into() }
    }
}

impl Message for NotificationOpened {
    const NAME: &str = "footlight.notification";
}
