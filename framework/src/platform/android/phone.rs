//! What Android does for the game's loop.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use glam::UVec2;

use super::egl::Egl;
use super::link::{Message, Request, ToUi};
use super::native_window::NativeWindow;
use crate::draw::Insets;
use crate::error::{Error, Result};
use crate::input::{CalendarTime, DeviceRequest};
use crate::platform::pacer::REST;
use crate::platform::system::System;
use crate::storage::Saves;

/// Turning a phone upside down moves its notch, and no callback says so.
const INSETS_LIFETIME: Duration = Duration::from_millis(500);
/// How long to wait before trying again with a window that has refused a surface or a frame.
const RETRY: Duration = Duration::from_millis(250);

pub(super) struct Phone {
    pub is_focused: bool,
    egl: Egl,
    density: f32,
    locale: Option<String>,
    insets: Insets,
    insets_asked_at: Instant,
    senses_tilt: bool,
    messages: Receiver<Message>,
    ui: ToUi,
    /// The app's own, which no other can read.
    folder: PathBuf,
}

impl Phone {
    pub fn new(messages: Receiver<Message>, ui: ToUi, folder: PathBuf) -> Result<Self> {
        Ok(Self {
            is_focused: false,
            egl: Egl::new()?,
            density: 1.0,
            locale: None,
            insets: Insets::default(),
            insets_asked_at: Instant::now(),
            senses_tilt: false,
            messages,
            ui,
            folder,
        })
    }

    /// In the foreground, a frame is due whenever nothing waits. In the background this sleeps.
    pub fn next_message(&self, may_sleep: bool) -> Option<Message> {
        if !self.is_focused || self.egl.window().is_none() {
            return self.messages.recv().ok();
        }
        let timeout = match self.gl_generation() {
            None => RETRY,
            Some(_) if may_sleep => REST,
            Some(_) => Duration::ZERO,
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
            Message::Marker(_) => {}
            for_game => return Ok(Some(for_game)),
        }
        Ok(None)
    }
}

impl System for Phone {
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

    fn saves(&self, _: &str) -> Saves {
        Saves::in_folder(self.folder.join("saves"))
    }

    fn carry_out(&mut self, request: DeviceRequest) {
        self.ui.send(Request::Device(request));
    }

    fn update_sensors(&mut self, wants_tilt: bool) {
        if std::mem::replace(&mut self.senses_tilt, wants_tilt) != wants_tilt {
            self.ui.send(Request::SenseTilt(wants_tilt));
        }
        if self.insets_asked_at.elapsed() > INSETS_LIFETIME {
            self.insets_asked_at = Instant::now();
            self.ui.send(Request::MeasureInsets);
        }
    }

    fn frame_drawn(&mut self) -> Result<()> {
        self.egl.swap()
    }

    /// The activity finishes when `main` returns, which can still use it until then.
    fn close(&mut self, _: Option<&Error>) {}
}
