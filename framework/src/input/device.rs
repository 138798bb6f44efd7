use super::JavaActivity;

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
    keeps_screen_on: bool,
    frame_rate_cap: Option<u32>,
}

/// Something that a game has asked its [`Device`] to do.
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
    /// types comes as [`Keyboard::typed`](crate::Keyboard::typed). A desktop does nothing.
    pub fn show_soft_keyboard(&mut self, show: bool) {
        self.requests.push(DeviceRequest::SoftKeyboard(show));
    }

    /// Puts text on the clipboard. On Android, only the game itself can paste it.
    pub fn copy(&mut self, text: impl Into<String>) {
        self.requests.push(DeviceRequest::Copy(text.into()));
    }

    /// Asks for the clipboard's text, which comes in the next frame as [`Typed::Paste`](crate::Typed::Paste). A browser
    /// gives what is outside the game only after the player's own shortcut for pasting.
    pub fn paste(&mut self) {
        self.requests.push(DeviceRequest::Paste);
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
