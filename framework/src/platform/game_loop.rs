//! Runs a stage in a window, frame by frame.

use glam::{UVec2, Vec2};

use super::pace::Pace;
use super::pacer::Pacer;
use super::screen_output::ScreenOutput;
use super::signals::HeldSignals;
use super::system::{Report, System};
use super::tasks::TaskRunner;
use super::typing::Typing;
use super::{crash, current, stores};
use crate::assets::{Image, reload_every_set, start_reloading};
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

/// A function and not a path, so that a game which takes no screenshot has no PNG encoder.
pub(crate) type SaveScreenshot = Box<dyn Fn(&Image) -> Result<()> + Send>;

pub(crate) struct WindowOptions {
    #[cfg_attr(
        all(any(target_os = "android", target_os = "ios"), not(feature = "audio")),
        expect(dead_code, reason = "the manifest has the label")
    )]
    pub title: String,
    pub backend: Backend,
    pub pace: Pace,
    pub screenshot: Option<SaveScreenshot>,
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
    typing: Typing,
    tasks: TaskRunner,
    /// A mouse reports up to 8,000 moves a second, which would swell a replay. So only the last of a run is sent.
    hover: Option<Vec2>,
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
        let mut last_crash = None;
        if options.pace.is_real() {
            last_crash = crash::watch(&setup.id);
            // What a thread or an edited file does would not be in a recording.
            setup.host.is_real_time = setup.recorder.is_none();
            if setup.host.service::<Saves>().is_none() {
                let mut saves = stores::saves(&setup.id);
                if let Some(former) = &setup.former_id {
                    saves = saves.taking_over(stores::saves(former), former);
                }
                setup.host.add_service(saves);
            }
            #[cfg(feature = "design")]
            if let Some(dock) = &mut setup.dock {
                dock.saves.get_or_insert_with(|| stores::saves(&format!("{}.tool", setup.id)));
            }
            setup.host.input.controls.layout = system.keyboard_layout();
            let device = &mut setup.host.device;
            device.data_folder = current::data_folder(&setup.id);
            device.calendar = system.calendar_time();
            if let Some(locale) = system.locale() {
                device.locale = locale;
            }
        }
        // Before the first screen enters, since the files may be newer than the build.
        let has_reloaded = RELOADS_ASSETS && setup.host.is_real_time && start_reloading();
        let mut game = Self {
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
            typing: Typing::default(),
            tasks: TaskRunner::default(),
            hover: None,
            #[cfg(feature = "audio")]
            speaker: None,
            #[cfg(feature = "design")]
            tool_room: Default::default(),
        };
        if game.options.pace.is_real() {
            game.stage.set_overlay_clock(miniquad::date::now);
        }
        if has_reloaded {
            game.stage.follow_reload();
        }
        last_crash.iter().for_each(|report| game.send(StageEvent::message(report)));
        game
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

    pub fn hear(&mut self, report: Report) {
        match report {
            Report::Event(event) => self.send(event),
            Report::Field(text) => {
                let strokes = self.typing.strokes_for(text, self.stage.controls().is_using_touch());
                strokes.into_iter().for_each(|stroke| self.send(stroke));
            }
            Report::Focus(is_focused) => self.set_focused(is_focused),
            Report::Outdated => self.last_generation = None,
            Report::CloseRequest => self.close_after_next_frame(),
        }
    }

    pub fn send(&mut self, mut event: StageEvent) {
        match &mut event {
            StageEvent::Hover(pixel) => return self.hover = Some(*pixel),
            StageEvent::Paste(text) => text.truncate(text.floor_char_boundary(MAX_PASTED_BYTES)),
            _ => {}
        }
        crash::note_event(&event);
        if self.state != RunState::Closed && !matches!(self.options.pace, Pace::Replay(_)) {
            let hover = self.hover.take().map(StageEvent::Hover);
            hover.into_iter().chain([event]).for_each(|event| self.stage.send(event));
        }
    }

    #[cfg(target_os = "android")]
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Pauses at once, since a game in the background gets no further frame.
    fn set_focused(&mut self, is_focused: bool) {
        self.is_focused = is_focused;
        self.follow_lifecycle();
        self.carry_out_requests();
        // The game may come back in another window, which knows nothing of its caret.
        if !is_focused && self.options.pace.is_real() {
            self.typing.follow(&self.stage, &mut self.system);
        }
    }

    /// Whether the last frame was not drawn, since the window shows it already. No swap then keeps the pace.
    #[cfg(not(any(target_arch = "wasm32", target_os = "ios")))]
    pub fn is_resting(&self) -> bool {
        self.is_resting
    }

    fn close_after_next_frame(&mut self) {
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
            if self.options.pace.is_real() {
                self.tasks.report(&mut self.stage);
            }
            self.stage.advance(dt);
            #[cfg(feature = "design")]
            self.tool_room.follow(&self.stage, &mut self.system);
        }
        self.carry_out_requests();
        if self.options.pace.is_real() {
            self.typing.follow(&self.stage, &mut self.system);
            self.system.follow(&self.stage);
            crash::note_frame();
        }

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
        if self.options.pace.is_real() {
            self.tasks.start(&mut self.stage);
        }
        let mut requests = std::mem::take(&mut self.stage.device_mut().requests);
        // A replay may come from anyone, so it opens no links, buys nothing and leaves the clipboard alone.
        requests.retain(|_| !matches!(self.options.pace, Pace::Replay(_)));
        for request in requests {
            if let DeviceRequest::SoftKeyboard(show) = request {
                self.typing.is_asked_for = show;
            }
            self.system.carry_out(request).into_iter().for_each(|answer| self.send(answer));
        }
        #[cfg(feature = "audio")]
        if let Some(mix) = self.stage.mix() {
            let open = || super::speaker::Speaker::new(mix, &self.options.title);
            self.speaker.get_or_insert_with(open).update(self.system.is_muted());
        }
    }

    fn show(&mut self) -> Result<()> {
        let last_generation = self.last_generation.take();
        let Some(generation) = self.system.gl_generation() else { return Ok(()) };
        let list = self.stage.draw();
        let may_rest = self.options.pace.is_real() && self.state == RunState::Running;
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
        picture.zip(screenshot).map_or(Ok(()), |(picture, save)| save(&picture))
    }
}
