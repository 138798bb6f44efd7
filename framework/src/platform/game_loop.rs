//! Runs a stage in a window, frame by frame.

use std::path::PathBuf;

use glam::UVec2;

use super::pace::Pace;
use super::pacer::Pacer;
use super::screen_output::ScreenOutput;
use super::signals::HeldSignals;
use super::system::System;
use crate::assets::output::write_output;
use crate::assets::reload_every_set;
use crate::backend::Backend;
use crate::draw::{LastFrame, Viewport};
use crate::error::Result;
use crate::input::Device;
use crate::input::DeviceRequest;
use crate::stage::{Setup, Stage, StageEvent};
use crate::storage::Saves;

const MAX_PASTED_BYTES: usize = 1 << 20;

const RELOADS_ASSETS: bool = cfg!(all(
    debug_assertions,
    not(any(target_arch = "wasm32", target_os = "android", target_os = "ios"))
));
const SECONDS_BETWEEN_FILE_CHECKS: f64 = 0.25;

pub(crate) struct WindowOptions {
    #[cfg_attr(
        all(target_os = "android", not(feature = "audio")),
        expect(dead_code, reason = "the manifest has the label")
    )]
    pub title: String,
    pub backend: Backend,
    pub pace: Pace,
    pub screenshot: Option<PathBuf>,
}

pub(super) struct GameLoop<S> {
    stage: Stage,
    output: ScreenOutput,
    pub system: S,
    pacer: Pacer,
    options: WindowOptions,
    state: RunState,
    is_focused: bool,
    last_frame: LastFrame,
    /// That of the context on which it was drawn.
    last_generation: Option<u32>,
    is_resting: bool,
    /// The clipboard, where the system has none for us.
    copied: String,
    /// `None` unless time is real.
    last_file_check: Option<f64>,
    #[cfg(feature = "audio")]
    speaker: Option<super::speaker::Speaker>,
    #[cfg(feature = "design")]
    tool_room: super::tool_room::ToolRoom,
}

#[derive(Clone, Copy, PartialEq)]
enum RunState {
    Running,
    /// One more frame runs, which is the one that a screenshot shows.
    Closing,
    Closed,
}

impl<S: System> GameLoop<S> {
    pub fn new(mut setup: Setup, options: WindowOptions, system: S) -> Self {
        if !matches!(options.pace, Pace::Replay(_)) {
            setup.viewport.pixel_size =
                system.pixel_size().clamp(UVec2::ONE, UVec2::splat(Viewport::MAX_SIDE));
            setup.viewport.density = system.density();
            setup.viewport.insets = system.insets();
        }
        setup.host.has_speaker = !matches!(options.pace, Pace::Counted { .. });
        if options.pace.is_real() {
            // What a thread or an edited file does would not be in a recording.
            setup.host.is_real_time = setup.recorder.is_none();
            if setup.host.service::<Saves>().is_none() {
                let mut saves = system.saves(&setup.id);
                if let Some(former) = &setup.former_id {
                    saves = saves.taking_over(system.saves(former), former);
                }
                setup.host.add_service(saves);
            }
            #[cfg(feature = "design")]
            if let Some(dock) = &mut setup.dock {
                dock.saves.get_or_insert_with(|| system.saves(&format!("{}.tool", setup.id)));
            }
            let device = &mut setup.host.device;
            device.calendar = system.calendar_time();
            if let Some(locale) = system.locale() {
                device.locale = locale;
            }
        }
        Self {
            last_file_check: setup.host.is_real_time.then_some(0.0),
            stage: Stage::new(setup),
            output: ScreenOutput::new(options.backend),
            system,
            pacer: Pacer::default(),
            options,
            state: RunState::Running,
            is_focused: true,
            last_frame: LastFrame::default(),
            last_generation: None,
            is_resting: false,
            copied: String::new(),
            #[cfg(feature = "audio")]
            speaker: None,
            #[cfg(feature = "design")]
            tool_room: Default::default(),
        }
    }

    pub fn device_mut(&mut self) -> &mut Device {
        self.stage.device_mut()
    }

    #[cfg(target_os = "android")]
    pub fn follow_locale(&mut self) {
        if let Some(locale) = self.system.locale().filter(|_| self.options.pace.is_real()) {
            self.device_mut().locale = locale;
        }
    }

    pub fn send(&mut self, event: StageEvent) {
        if self.state != RunState::Closed && !matches!(self.options.pace, Pace::Replay(_)) {
            self.stage.send(event);
        }
    }

    /// Pauses at once, since a game in the background gets no further frame.
    pub fn set_focused(&mut self, is_focused: bool) {
        self.is_focused = is_focused;
        self.follow_lifecycle();
        self.carry_out_requests();
    }

    /// Whether the last frame was not drawn, since the window shows it already. No swap then keeps the pace.
    #[cfg(any(target_os = "linux", target_os = "android"))]
    pub fn is_resting(&self) -> bool {
        self.is_resting
    }

    /// Has the next frame drawn, whatever it looks like.
    #[cfg(any(target_os = "linux", target_os = "android"))]
    pub fn stop_resting(&mut self) {
        self.last_generation = None;
    }

    pub fn close_after_next_frame(&mut self) {
        #[cfg(feature = "design")]
        if self.options.pace.is_real() && !self.stage.may_quit() {
            return;
        }
        self.state = RunState::Closing;
    }

    /// Returns how the game ended, if it did so in this frame.
    pub fn frame(&mut self) -> Option<Result<()>> {
        self.is_resting = false;
        if self.state == RunState::Closed {
            return None;
        }
        if HeldSignals::has_caught() {
            return Some(self.end(Ok(())));
        }
        let Some(dt) = self.next_dt() else {
            self.carry_out_requests();
            return None;
        };
        if let Pace::Replay(playback) = &mut self.options.pace {
            let size = self.stage.viewport().pixel_size();
            if !playback.play(&mut self.stage, dt) {
                self.state = RunState::Closing;
            }
            if size != self.stage.viewport().pixel_size() {
                self.system.ask_for_size(self.stage.viewport().pixel_size());
            }
        } else {
            self.follow_system();
            self.stage.advance(dt);
            #[cfg(feature = "design")]
            self.tool_room.follow(&self.stage, &mut self.system);
        }
        self.carry_out_requests();

        let shown = if self.stage.is_running() { self.show() } else { Ok(()) };
        let has_ended =
            shown.is_err() || self.state == RunState::Closing || !self.stage.is_running();
        has_ended.then(|| {
            let outcome = shown.and_then(|()| self.options.pace.verdict(&self.stage));
            self.end(outcome)
        })
    }

    fn end(&mut self, outcome: Result<()>) -> Result<()> {
        self.state = RunState::Closed;
        self.stage.close();
        self.system.close(outcome.as_ref().err());
        outcome
    }

    fn follow_system(&mut self) {
        // These do nothing unless something has changed.
        let (pixels, density) = (self.system.pixel_size(), self.system.density());
        self.send(StageEvent::Resize { pixels, density });
        self.send(StageEvent::Insets(self.system.insets()));
        self.follow_lifecycle();
        self.system.poll_gamepads(&mut |event| self.stage.send(event));
        #[cfg(target_os = "android")]
        self.system.update_sensors(self.stage.uses_tilt());
        if RELOADS_ASSETS {
            self.reload_assets();
        }
    }

    fn reload_assets(&mut self) {
        let now = miniquad::date::now();
        let is_due = |then: f64| (now - then).abs() >= SECONDS_BETWEEN_FILE_CHECKS;
        if self.last_file_check.is_some_and(is_due) {
            self.last_file_check = Some(now);
            if reload_every_set() {
                self.stage.follow_reload();
            }
        }
    }

    /// `None` if this frame is to be left out.
    fn next_dt(&mut self) -> Option<f32> {
        if let Pace::Counted { left, dt } = &mut self.options.pace {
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
        if self.options.pace.is_real() {
            self.device_mut().calendar = self.system.calendar_time();
        }
        Some(self.pacer.begin_frame(miniquad::date::now(), cap))
    }

    /// A run of counted or replayed frames never pauses, so that it stays repeatable.
    fn follow_lifecycle(&mut self) {
        if !self.options.pace.is_real() {
            return;
        }
        if self.is_focused && self.system.gl_generation().is_some() {
            self.send(StageEvent::Resume);
        } else {
            self.send(StageEvent::Pause);
            self.pacer.restart();
        }
    }

    fn carry_out_requests(&mut self) {
        for request in std::mem::take(&mut self.stage.device_mut().requests) {
            match &request {
                // A replay must not overwrite what its viewer has copied.
                DeviceRequest::Copy(_) if matches!(self.options.pace, Pace::Replay(_)) => continue,
                DeviceRequest::Copy(text) => self.copied.clone_from(text),
                DeviceRequest::Paste => {
                    let mut text = self.system.clipboard().unwrap_or_else(|| self.copied.clone());
                    text.truncate(text.floor_char_boundary(MAX_PASTED_BYTES));
                    self.send(StageEvent::Paste(text));
                }
                _ => {}
            }
            self.system.carry_out(request);
        }
        #[cfg(feature = "audio")]
        if let Some(mix) = self.stage.mix() {
            let open = || super::speaker::Speaker::new(mix, &self.options.title);
            self.speaker.get_or_insert_with(open).update();
        }
    }

    fn show(&mut self) -> Result<()> {
        let last_generation = self.last_generation.take();
        let Some(generation) = self.system.gl_generation() else { return Ok(()) };
        let list = self.stage.draw();
        let may_rest = self.options.pace.is_real()
            && self.state == RunState::Running
            && self.system.can_rest();
        self.is_resting =
            may_rest && self.last_frame.is_repeated_by(list) && last_generation == Some(generation);
        if self.is_resting {
            self.last_generation = last_generation;
            return Ok(());
        }
        let screenshot =
            self.options.screenshot.as_ref().filter(|_| self.state == RunState::Closing);
        let picture = self.output.show(list, generation, screenshot.is_some())?;
        self.system.frame_drawn()?;
        // A frame that the window refused has taken the surface with it.
        self.last_generation = self.system.gl_generation().filter(|current| *current == generation);
        picture.zip(screenshot).map_or(Ok(()), |(picture, path)| write_output(&picture, path))
    }
}
