//! Runs a stage in a window, frame by frame.

use std::path::PathBuf;

use glam::UVec2;

use super::pacer::Pacer;
use super::screen_output::ScreenOutput;
use super::system::System;
use crate::assets::reload_every_set;
use crate::backend::Backend;
use crate::draw::Viewport;
use crate::error::Result;
use crate::input::Device;
use crate::stage::{Setup, Stage, StageEvent};
use crate::storage::Saves;

const RELOADS_ASSETS: bool = cfg!(all(
    debug_assertions,
    not(any(target_arch = "wasm32", target_os = "android", target_os = "ios"))
));
const SECONDS_BETWEEN_LOOKS_AT_FILES: f64 = 0.25;

pub(crate) struct WindowOptions {
    #[cfg_attr(
        all(target_os = "android", not(feature = "audio")),
        expect(dead_code, reason = "the manifest has the label")
    )]
    pub title: String,
    pub id: String,
    pub backend: Backend,
    /// How many frames to run and the length of each, in place of real time.
    pub frames: Option<(u64, f32)>,
    pub screenshot: Option<PathBuf>,
}

pub(super) struct GameLoop<S> {
    stage: Stage,
    output: ScreenOutput,
    pub system: S,
    pacer: Pacer,
    options: WindowOptions,
    life: Life,
    is_focused: bool,
    looked_at_files: f64,
    #[cfg(feature = "audio")]
    speaker: Option<super::speaker::Speaker>,
}

#[derive(Clone, Copy, PartialEq)]
enum Life {
    Running,
    /// One more frame runs, which is the one that a screenshot shows.
    Closing,
    Closed,
}

impl<S: System> GameLoop<S> {
    pub fn new(mut setup: Setup, options: WindowOptions, system: S) -> Self {
        setup.viewport.pixel_size =
            system.pixel_size().clamp(UVec2::ONE, UVec2::splat(Viewport::MAX_SIDE));
        setup.viewport.density = system.density();
        setup.viewport.insets = system.insets();
        if options.frames.is_none() {
            setup.host.is_real_time = true;
            if setup.host.service::<Saves>().is_none() {
                setup.host.add_service(system.saves(&options.id));
            }
            let device = &mut setup.host.device;
            device.calendar = system.calendar_time();
            if let Some(locale) = system.locale() {
                device.locale = locale;
            }
        }
        Self {
            stage: Stage::new(setup),
            output: ScreenOutput::new(options.backend),
            system,
            pacer: Pacer::default(),
            options,
            life: Life::Running,
            is_focused: true,
            looked_at_files: 0.0,
            #[cfg(feature = "audio")]
            speaker: None,
        }
    }

    pub fn device_mut(&mut self) -> &mut Device {
        self.stage.device_mut()
    }

    pub fn send(&mut self, event: StageEvent) {
        if self.life != Life::Closed {
            self.stage.send(event);
        }
    }

    /// Pauses at once, since a game in the background gets no further frame.
    pub fn set_focused(&mut self, is_focused: bool) {
        self.is_focused = is_focused;
        self.follow_lifecycle();
        self.carry_out_requests();
    }

    fn is_in_foreground(&self) -> bool {
        self.is_focused && self.system.gl_generation().is_some()
    }

    pub fn close_after_next_frame(&mut self) {
        self.life = Life::Closing;
    }

    /// Returns how the game ended, if it did so in this frame.
    pub fn frame(&mut self) -> Option<Result<()>> {
        if self.life == Life::Closed {
            return None;
        }
        let Some(dt) = self.next_dt() else {
            self.carry_out_requests();
            return None;
        };
        // These do nothing unless something has changed.
        let (pixels, density) = (self.system.pixel_size(), self.system.density());
        self.send(StageEvent::Resize { pixels, density });
        self.send(StageEvent::Insets(self.system.insets()));
        self.follow_lifecycle();
        if RELOADS_ASSETS && self.options.frames.is_none() {
            self.reload_assets();
        }
        self.stage.advance(dt);
        self.carry_out_requests();

        let shown = if self.stage.is_running() { self.show() } else { Ok(()) };
        let has_ended = shown.is_err() || self.life == Life::Closing || !self.stage.is_running();
        has_ended.then(|| {
            self.life = Life::Closed;
            self.system.close(shown.as_ref().err());
            shown
        })
    }

    fn reload_assets(&mut self) {
        let now = miniquad::date::now();
        if (now - self.looked_at_files).abs() >= SECONDS_BETWEEN_LOOKS_AT_FILES {
            self.looked_at_files = now;
            if reload_every_set() {
                self.stage.follow_reload();
            }
        }
    }

    /// `None` if this frame is to be left out.
    fn next_dt(&mut self) -> Option<f32> {
        if let Some((left, dt)) = &mut self.options.frames {
            let dt = if *left > 0 { *dt } else { 0.0 };
            *left = left.saturating_sub(1);
            if *left == 0 {
                self.close_after_next_frame();
            }
            return Some(dt);
        }
        let cap = self.device_mut().frame_rate_cap();
        let wait = self.pacer.wait(miniquad::date::now(), cap);
        if wait > 0.0 && !self.system.wait(wait) {
            return None;
        }
        self.device_mut().calendar = self.system.calendar_time();
        Some(self.pacer.begin_frame(miniquad::date::now(), cap))
    }

    /// A run of counted frames never pauses, so that it stays repeatable.
    fn follow_lifecycle(&mut self) {
        if self.options.frames.is_some() {
            return;
        }
        if self.is_in_foreground() {
            self.send(StageEvent::Resume);
        } else {
            self.send(StageEvent::Pause);
            self.pacer.restart();
        }
    }

    fn carry_out_requests(&mut self) {
        for request in self.stage.device_mut().requests.drain(..) {
            self.system.carry_out(request);
        }
        #[cfg(feature = "audio")]
        if let Some(mix) = self.stage.mix().filter(|_| self.options.frames.is_none()) {
            let open = || super::speaker::Speaker::new(mix, &self.options.title);
            self.speaker.get_or_insert_with(open).keep_up();
        }
    }

    fn show(&mut self) -> Result<()> {
        let Some(generation) = self.system.gl_generation() else { return Ok(()) };
        let screenshot = self.options.screenshot.as_ref().filter(|_| self.life == Life::Closing);
        let picture = self.output.show(self.stage.draw(), generation, screenshot.is_some())?;
        self.system.frame_drawn()?;
        picture.zip(screenshot).map_or(Ok(()), |(picture, path)| picture.save_png(path))
    }
}
