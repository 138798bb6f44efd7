//! What Android does for the game's loop.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use glam::UVec2;

use super::egl::Egl;
use super::link::{Configuration, Request, ToUi};
use super::native_window::NativeWindow;
use crate::draw::Insets;
use crate::error::{Error, Result};
use crate::input::{CalendarTime, DeviceRequest};
use crate::platform::system::System;
use crate::storage::Saves;

/// Turning a phone upside down moves its notch, and no callback says so.
const INSETS_LIFETIME: Duration = Duration::from_millis(500);

pub(super) struct Phone {
    pub egl: Egl,
    pub configuration: Configuration,
    pub insets: Insets,
    insets_asked_at: Instant,
    senses_tilt: bool,
    ui: ToUi,
    /// The app's own, which no other can read.
    folder: PathBuf,
}

impl Phone {
    pub fn new(ui: ToUi, folder: PathBuf) -> Result<Self> {
        Ok(Self {
            egl: Egl::new()?,
            configuration: Configuration { density: 1.0, locale: None },
            insets: Insets::default(),
            insets_asked_at: Instant::now(),
            senses_tilt: false,
            ui,
            folder,
        })
    }
}

impl System for Phone {
    fn pixel_size(&self) -> UVec2 {
        self.egl.window().map_or(UVec2::ZERO, NativeWindow::size)
    }

    fn density(&self) -> f32 {
        self.configuration.density
    }

    fn insets(&self) -> Insets {
        self.insets
    }

    fn gl_generation(&self) -> Option<u32> {
        self.egl.generation()
    }

    fn locale(&self) -> Option<String> {
        self.configuration.locale.clone()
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

    fn keep_senses(&mut self, wants_tilt: bool) {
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
