use std::path::{Path, PathBuf};

use super::message::{Inbox, encode};
use super::{JavaActivity, Message, Notification};

const MAX_VIBRATION_SECONDS: f32 = 10.0;
const URL_SCHEMES: [&str; 3] = ["https://", "http://", "mailto:"];

/// What a game can ask of the machine that it runs on. Get it from
/// [`Context::device`](crate::Context::device) or [`device_mut`](crate::Context::device_mut).
///
/// A request that a platform cannot meet does nothing, so game code needs no `cfg`.
/// Under a [`Harness`](crate::Harness) nothing leaves the test, which can read the requests.
///
/// ```
/// # use footlight::prelude::*;
/// let mut game = Harness::new(App::new("Buzz", |cx: &mut Context| cx.device_mut().vibrate(0.25)));
/// assert_eq!(game.take_device_requests(), [footlight::DeviceRequest::Vibrate { seconds: 0.25 }]);
/// ```
#[derive(Clone, Debug)]
pub struct Device {
    pub(crate) locale: String,
    pub(crate) calendar: CalendarTime,
    pub(crate) requests: Vec<DeviceRequest>,
    pub(crate) java_activity: Option<JavaActivity>,
    pub(crate) data_folder: Option<PathBuf>,
    pub(crate) inbox: Inbox,
    keeps_screen_on: bool,
    frame_rate_cap: Option<u32>,
}

/// Something that a game has asked its [`Device`] to do.
///
/// ```
/// # use footlight::{DeviceRequest, prelude::*};
/// let mut game = Harness::new(App::new("Buzz", |cx: &mut Context| cx.device_mut().vibrate(0.2)));
/// game.advance(0.1);
/// assert_eq!(game.take_device_requests(), [DeviceRequest::Vibrate { seconds: 0.2 }]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum DeviceRequest {
    /// See [`Device::vibrate`].
    Vibrate {
        /// For how long.
        seconds: f32,
    },
    /// See [`Device::open_url`].
    OpenUrl(String),
    /// See [`Device::set_keep_screen_on`].
    KeepScreenOn(bool),
    /// See [`Device::show_soft_keyboard`].
    SoftKeyboard(bool),
    /// See [`Device::copy`].
    Copy(String),
    /// See [`Device::paste`].
    Paste,
    /// See [`Device::share`].
    Share(String),
    /// See [`Device::ask_permission`].
    AskPermission(String),
    /// See [`Device::notify`].
    Notify(Notification),
    /// See [`Device::cancel_notification`].
    CancelNotification(String),
    /// See [`Device::send`].
    Message {
        /// Its [`Message::NAME`].
        name: String,
        /// Its value.
        json: String,
    },
    /// See [`Device::download`].
    #[cfg(feature = "design")]
    Download {
        /// The file's name.
        name: String,
        /// What it holds.
        contents: Vec<u8>,
    },
}

/// A moment of real time, and the player's time zone. The player can set both to anything.
///
/// ```
/// # use footlight::CalendarTime;
/// // 23:30 on the first day of 1970 in London is 08:30 on the second in Tokyo.
/// let tokyo = CalendarTime::new(84_600, 9 * 3_600);
/// assert_eq!((tokyo.local_day(), tokyo.local_second_of_day()), (1, 30_600));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct CalendarTime {
    /// Seconds since 1970 began in UTC.
    pub unix_seconds: i64,
    /// How many seconds local time is ahead of UTC.
    pub utc_offset: i32,
}

impl CalendarTime {
    const SECONDS_PER_DAY: i64 = 86_400;

    /// A moment and an offset.
    pub const fn new(unix_seconds: i64, utc_offset: i32) -> Self {
        Self { unix_seconds, utc_offset }
    }

    /// The number of the local date, from 0 for 1 January 1970. It changes at the player's
    /// midnight, as a daily reward should.
    pub fn local_day(self) -> i64 {
        self.local_seconds().div_euclid(Self::SECONDS_PER_DAY)
    }

    /// Seconds since the local midnight.
    pub fn local_second_of_day(self) -> u32 {
        self.local_seconds().rem_euclid(Self::SECONDS_PER_DAY) as u32
    }

    fn local_seconds(self) -> i64 {
        self.unix_seconds.saturating_add(self.utc_offset.into())
    }
}

impl Device {
    pub(crate) fn new() -> Self {
        Self {
            locale: "en-US".into(),
            calendar: CalendarTime::default(),
            requests: Vec::new(),
            java_activity: None,
            data_folder: None,
            inbox: Inbox::default(),
            keeps_screen_on: false,
            frame_rate_cap: None,
        }
    }

    /// The player's language as a BCP 47 tag, such as `pt-BR`.
    /// It is `en-US` if the system names none, and wherever time is not real.
    pub fn locale(&self) -> &str {
        &self.locale
    }

    /// The date and time at the start of this frame. Wherever time is not real it stands at the
    /// start of 1970, so that runs repeat.
    pub fn calendar_time(&self) -> CalendarTime {
        self.calendar
    }

    /// Vibrates, for 10 seconds at most. A desktop does nothing.
    pub fn vibrate(&mut self, seconds: f32) {
        if seconds > 0.0 {
            self.requests
                .push(DeviceRequest::Vibrate { seconds: seconds.min(MAX_VIBRATION_SECONDS) });
        }
    }

    /// Opens a web page or a mail draft. Browsers allow that only just after a touch or a key.
    ///
    /// Returns false, and logs a warning, unless the URL starts with `https://`, `http://` or
    /// `mailto:` and has no spaces, quotes or control characters. So a URL from a player or a
    /// server cannot run a program or a script.
    pub fn open_url(&mut self, url: &str) -> bool {
        let has_scheme = |scheme: &&str| {
            url.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme))
        };
        let is_allowed = URL_SCHEMES.iter().any(has_scheme)
            && !url.contains(|c: char| c.is_whitespace() || c.is_control() || c == '"');
        if is_allowed {
            self.requests.push(DeviceRequest::OpenUrl(url.into()));
        } else {
            log::warn!("{url:?} was not opened: it is not a plain https, http or mailto URL");
        }
        is_allowed
    }

    /// Whether the game has asked for the screen to stay on.
    pub fn keeps_screen_on(&self) -> bool {
        self.keeps_screen_on
    }

    /// Keeps the screen from dimming while the game is in the foreground. A desktop does nothing.
    pub fn set_keep_screen_on(&mut self, keep_on: bool) {
        if std::mem::replace(&mut self.keeps_screen_on, keep_on) != keep_on {
            self.requests.push(DeviceRequest::KeepScreenOn(keep_on));
        }
    }

    /// Shows or hides a phone's keyboard, as a [`TextField`](crate::TextField) does. What the player
    /// types comes as [`Keyboard::typed`](crate::Keyboard::typed). A desktop turns its input method on or off.
    pub fn show_soft_keyboard(&mut self, show: bool) {
        self.requests.push(DeviceRequest::SoftKeyboard(show));
    }

    /// Puts text on the clipboard.
    pub fn copy(&mut self, text: impl Into<String>) {
        self.requests.push(DeviceRequest::Copy(text.into()));
    }

    /// Asks for the clipboard's text, which soon comes as [`Typed::Paste`](crate::Typed::Paste). A browser or an iPhone
    /// may ask the player first.
    pub fn paste(&mut self) {
        self.requests.push(DeviceRequest::Paste);
    }

    /// Offers text, such as a score and a link, to other apps through the share sheet. Browsers allow that only just
    /// after a touch or a key. A desktop does nothing.
    pub fn share(&mut self, text: impl Into<String>) {
        self.requests.push(DeviceRequest::Share(text.into()));
    }

    /// Asks the player for one of Android's permissions, such as `"POST_NOTIFICATIONS"`, which must be among the package's
    /// `permissions`. A [`PermissionAnswer`](crate::PermissionAnswer) can then be [received](Self::receive), with no
    /// question asked if the game has it already. On other platforms the answer is no.
    pub fn ask_permission(&mut self, permission: &str) {
        self.requests.push(DeviceRequest::AskPermission(permission.into()));
    }

    /// Schedules a notification on Android, where it needs the permission `POST_NOTIFICATIONS`.
    pub fn notify(&mut self, notification: Notification) {
        self.requests.push(DeviceRequest::Notify(notification));
    }

    /// Withdraws the notification of this id, whether it waits or shows.
    pub fn cancel_notification(&mut self, id: &str) {
        self.requests.push(DeviceRequest::CancelNotification(id.into()));
    }

    /// Sends a message to the game's Java on Android, or to its page's JavaScript. Elsewhere nothing hears it. A replay
    /// sends none, and has those that came.
    ///
    /// # Panics
    /// If JSON cannot hold it, as with a map whose keys are lists.
    pub fn send<M: Message>(&mut self, message: &M) {
        let (name, json) = encode(message);
        self.requests.push(DeviceRequest::Message { name, json });
    }

    /// Takes the oldest message of this type that has come. Messages wait until they are taken, whichever screen is on top.
    /// One that does not fit the type is logged as an error and passed over.
    pub fn receive<M: Message>(&mut self) -> Option<M> {
        self.inbox.take()
    }

    /// The folder for files that the game writes itself, which is made now if need be. It holds the game's `saves` too.
    /// There is none on the web, or wherever time is not real.
    #[doc(alias("getFilesDir", "user://", "persistentDataPath"))]
    pub fn data_folder(&self) -> Option<&Path> {
        // If this fails, so does the game's own write, with the cause.
        self.data_folder.as_deref().inspect(|folder| _ = std::fs::create_dir_all(folder))
    }

    /// Has a browser download a file. Other platforms do nothing. It needs the feature `design`.
    #[cfg(feature = "design")]
    pub fn download(&mut self, name: impl Into<String>, contents: Vec<u8>) {
        self.requests.push(DeviceRequest::Download { name: name.into(), contents });
    }

    /// The most frames a second that the game has asked for, if it has.
    pub fn frame_rate_cap(&self) -> Option<u32> {
        self.frame_rate_cap
    }

    /// Runs at most so many frames a second, to spare the battery; `None` follows the display.
    /// Below 4, game time would fall behind, so that is the least.
    pub fn set_frame_rate_cap(&mut self, frames_per_second: Option<u32>) {
        self.frame_rate_cap = frames_per_second.map(|cap| cap.max(4));
    }

    /// The activity that the game runs in, for its own JNI calls. It is `None` except on Android.
    /// Android can replace the activity while the game lives on, so ask each time.
    pub fn java_activity(&self) -> Option<&JavaActivity> {
        self.java_activity.as_ref()
    }
}
