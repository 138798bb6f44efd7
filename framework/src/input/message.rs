//! Typed messages between a game and the Java or JavaScript around it.

use std::collections::{BTreeMap, VecDeque};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const MAX_BYTES: usize = 1 << 20;
const MAX_WAITING: usize = 1_000;

/// A value that travels as JSON between a game and the code around it: Java on Android, JavaScript on a page, or a
/// [fake](crate::Harness::answer) in a test. [`Device::send`](crate::Device::send) sends one, and
/// [`Device::receive`](crate::Device::receive) takes one that has come.
///
/// ```
/// # use footlight::{Message, prelude::*};
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Buy { product: String }
///
/// impl Message for Buy {
///     const NAME: &str = "store.buy";
/// }
///
/// fn buy_gems(cx: &mut Context) {
///     cx.device_mut().send(&Buy { product: "gems_100".into() });
/// }
/// ```
#[doc(alias("MethodChannel", "platform channel", "JavaScriptBridge"))]
pub trait Message: Serialize + DeserializeOwned {
    /// What the other side knows it by. Names that start with `footlight.` are the framework's.
    const NAME: &str;
}

/// A [`Message`] that tells the game that it was opened from one of its `links`. Anyone can make a link, so check
/// what it says.
///
/// ```
/// # use footlight::{LinkOpened, StageEvent, prelude::*};
/// let mut game = Harness::new(App::new("Cave", |_: &mut Context| {}));
/// game.send(StageEvent::message(&LinkOpened::new("cave://level/3")));
/// game.frame(1.0 / 60.0);
///
/// let link = game.with_context(|cx| cx.device_mut().receive::<LinkOpened>()).unwrap();
/// assert_eq!(link.url.strip_prefix("cave://level/"), Some("3"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias("deep link", "Intent"))]
pub struct LinkOpened {
    /// The whole link.
    pub url: String,
}

impl LinkOpened {
    /// One for a test to send.
    pub fn new(url: impl Into<String>) -> Self {
        Self { url: url.into() }
    }
}

impl Message for LinkOpened {
    const NAME: &str = "footlight.link";
}

/// The [`Message`] that answers [`Device::ask_permission`](crate::Device::ask_permission).
///
/// ```
/// # use footlight::{PermissionAnswer, StageEvent, prelude::*};
/// let mut game = Harness::new(App::new("Bakery", |_: &mut Context| {}));
/// // The test plays a player who refuses.
/// game.send(StageEvent::message(&PermissionAnswer::new("POST_NOTIFICATIONS", false)));
/// game.frame(1.0 / 60.0);
///
/// let answer = game.with_context(|cx| cx.device_mut().receive::<PermissionAnswer>()).unwrap();
/// assert!(!answer.is_granted);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PermissionAnswer {
    /// As the game spelt it.
    pub permission: String,
    /// Whether the game has it now.
    pub is_granted: bool,
}

impl PermissionAnswer {
    /// One for a test to send.
    pub fn new(permission: impl Into<String>, is_granted: bool) -> Self {
        Self { permission: permission.into(), is_granted }
    }
}

impl Message for PermissionAnswer {
    const NAME: &str = "footlight.permission";
}

pub(crate) fn encode<M: Message>(message: &M) -> (String, String) {
    let json = serde_json::to_string(message)
        .unwrap_or_else(|cause| panic!("the message `{}` is not JSON: {cause}", M::NAME));
    (M::NAME.into(), json)
}

/// Messages wait here, so that none is lost for coming while another screen is on top.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inbox(BTreeMap<String, VecDeque<String>>);

impl Inbox {
    pub fn add(&mut self, name: String, json: String) {
        let waiting = self.0.entry(name.clone()).or_default();
        if json.len() > MAX_BYTES {
            log::error!("the message `{name}` is refused: it is larger than the limit of 1 MiB");
        } else if waiting.len() == MAX_WAITING {
            log::error!("the message `{name}` is refused: {MAX_WAITING} wait to be received");
        } else {
            waiting.push_back(json);
        }
    }

    pub fn take<M: Message>(&mut self) -> Option<M> {
        let waiting = self.0.get_mut(M::NAME)?;
        std::iter::from_fn(|| waiting.pop_front()).find_map(|json| {
            let misfit = |cause: &serde_json::Error| {
                log::error!("the message `{}` does not fit the game's type: {cause}", M::NAME)
            };
            serde_json::from_str(&json).inspect_err(misfit).ok()
        })
    }
}
