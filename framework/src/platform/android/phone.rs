//! What Android does for the game's loop.

use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use glam::UVec2;

use super::egl::Egl;
use super::host::Argument::{Flag, Number, Text};
use super::host::Shared;
use super::link::Message;
use super::narration::Narration;
use super::native_window::NativeWindow;
use crate::draw::Insets;
use crate::error::Result;
use crate::input::{CalendarTime, DeviceRequest, Key, Notification};
use crate::platform::pacer::REST;
use crate::platform::system::System;
use crate::platform::typing::Caret;
use crate::stage::{Stage, StageEvent};

/// How long to wait before trying again with a window that has refused a surface or a frame.
const RETRY: Duration = Duration::from_millis(250);

pub(super) struct Phone {
    pub is_focused: bool,
    pub layout: Vec<(Key, char)>,
    /// `None` unless a screen reader is on.
    pub narration: Option<Narration>,
    egl: Egl,
    density: f32,
    locale: Option<String>,
    insets: Insets,
    is_muted: bool,
    needs: Option<Needs>,
    messages: Receiver<Message>,
    host: Rc<Shared>,
}

/// What the game needs of the phone now.
#[derive(Clone, Copy, PartialEq)]
struct Needs {
    back: bool,
    tilt: bool,
    sound: bool,
    frame_rate: Option<u32>,
}

impl Phone {
    pub fn new(messages: Receiver<Message>, host: Rc<Shared>) -> Result<Self> {
        Ok(Self {
            is_focused: false,
            egl: Egl::new()?,
            density: 1.0,
            locale: None,
            insets: Insets::default(),
            layout: Vec::new(),
            narration: None,
            is_muted: false,
            needs: None,
            messages,
            host,
        })
    }

    /// In the foreground, a frame is due whenever nothing waits. In the background this sleeps.
    pub fn next_message(&self, may_sleep: bool) -> Option<Message> {
        if !self.is_focused || self.egl.window().is_none() {
            return self.messages.recv().ok();
        }
        let timeout = match self.gl_generation() {
            _ if !may_sleep => Duration::ZERO,
            None => RETRY,
            Some(_) => REST,
        };
        Some(self.messages.recv_timeout(timeout).unwrap_or(Message::Tick))
    }

    /// Applies what a message says of the phone, and returns it if it is for the game.
    pub fn apply(&mut self, message: Message) -> Result<Option<Message>> {
        if matches!(message, Message::Redraw | Message::Tick | Message::Focused(true)) {
            self.egl.connect()?;
        }
        match message {
            Message::Window(window) => self.egl.set_window(window)?,
            Message::Focused(is_focused) => self.is_focused = is_focused,
            Message::Configuration { density, locale } => {
                (self.density, self.locale) = (density, locale)
            }
            Message::Insets(insets) => self.insets = insets,
            Message::Muted(is_muted) => self.is_muted = is_muted,
            // A new activity has been told nothing yet.
            Message::Narrated(is_on) => self.narration = is_on.then(Narration::default),
            Message::Marker(_) => {}
            for_game => return Ok(Some(for_game)),
        }
        Ok(None)
    }
}

impl System for Phone {
    const HAS_HIDDEN_FIELD: bool = true;

    fn pixel_size(&self) -> UVec2 {
        self.egl.window().map_or(UVec2::ZERO, NativeWindow::size)
    }

    fn density(&self) -> f32 {
        self.density
    }

    fn insets(&self) -> Insets {
        self.insets
    }

    fn gl_generation(&self) -> Option<u32> {
        self.egl.generation()
    }

    fn locale(&self) -> Option<String> {
        self.locale.clone()
    }

    fn calendar_time(&self) -> CalendarTime {
        let now = miniquad::date::now().floor() as i64;
        // SAFETY: `tm` is plain data, and both pointers are to locals.
        let local = unsafe {
            let mut local: libc::tm = std::mem::zeroed();
            libc::localtime_r(&(now as libc::time_t), &mut local);
            local
        };
        CalendarTime::new(now, local.tm_gmtoff as _)
    }

    fn keyboard_layout(&self) -> Vec<(Key, char)> {
        self.layout.clone()
    }

    fn carry_out(&mut self, request: DeviceRequest) -> Option<StageEvent> {
        let host = &self.host;
        match request {
            DeviceRequest::Vibrate { seconds } => host.call("vibrate", &[Number(seconds)]),
            DeviceRequest::OpenUrl(url) => host.call("openUrl", &[Text(&url)]),
            DeviceRequest::KeepScreenOn(keep_on) => host.call("keepScreenOn", &[Flag(keep_on)]),
            DeviceRequest::SoftKeyboard(show) => host.call("showKeyboard", &[Flag(show)]),
            DeviceRequest::Copy(text) => host.call("copy", &[Text(&text)]),
            DeviceRequest::Paste => host.call("paste", &[]),
            DeviceRequest::Share(text) => host.call("share", &[Text(&text)]),
            DeviceRequest::AskPermission(name) => host.call("askPermission", &[Text(&name)]),
            DeviceRequest::Notify(Notification { id, title, body, delay }) => {
                host.call("schedule", &[Text(&id), Text(&title), Text(&body), Number(delay)]);
            }
            DeviceRequest::CancelNotification(id) => host.call("cancel", &[Text(&id)]),
            DeviceRequest::Message { name, json } => {
                host.call("message", &[Text(&name), Text(&json)])
            }
            #[cfg(feature = "design")]
            DeviceRequest::Download { .. } => {}
        }
        None
    }

    fn set_caret(&mut self, caret: Option<Caret>) {
        let Caret { area, is_multiline } = caret.unwrap_or_default();
        self.host
            .call("setCaret", &[Flag(caret.is_some()), Flag(is_multiline), Number(area.max.y)]);
    }

    fn seed_field(&mut self, text: &str) {
        self.host.call("seedField", &[Text(text)]);
    }

    fn follow(&mut self, stage: &Stage) {
        let needs = Needs {
            back: !stage.lets_back_leave(),
            tilt: stage.controls().uses_tilt(),
            #[cfg(feature = "audio")]
            sound: stage.mix().is_some(),
            #[cfg(not(feature = "audio"))]
            sound: false,
            frame_rate: stage.device().frame_rate_cap(),
        };
        if self.needs.replace(needs) != Some(needs) {
            // To Android, 0 is any rate.
            let rate = Number(needs.frame_rate.unwrap_or(0) as f32);
            self.host
                .call("setNeeds", &[Flag(needs.back), Flag(needs.tilt), Flag(needs.sound), rate]);
        }
        if let Some(json) = self.narration.as_mut().and_then(|narration| narration.describe(stage))
        {
            self.host.call("narrate", &[Text(json)]);
        }
    }

    #[cfg(feature = "audio")]
    fn is_muted(&self) -> bool {
        self.is_muted
    }

    fn frame_drawn(&mut self) -> Result<()> {
        self.egl.swap()
    }
}
