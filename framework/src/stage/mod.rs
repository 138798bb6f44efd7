//! The stack of screens, and the loop that drives it.

mod active_transition;
mod delivery;
mod event;
mod failure;
mod loading;
mod navigation;
mod offscreen;
mod overlay;
mod picture;
mod replay;
mod screen;
mod stack;
#[cfg(feature = "design")]
mod tool;
mod transition;

use std::collections::VecDeque;
use std::fmt;

pub use event::StageEvent;
pub use loading::Loading;
pub(crate) use overlay::DebugKey;
use overlay::Overlay;
pub(crate) use replay::{Recorder, Replay};
pub use screen::{BackLeavesGame, Screen, ScreenExt};
use stack::Stack;
#[cfg(feature = "design")]
pub(crate) use tool::{Dock, note_log};
#[cfg(feature = "design")]
pub use tool::{GameView, Tool, Workbench};
pub use transition::{Fade, SlideIn, Transition};

use crate::color::Color;
use crate::draw::{DrawList, Viewport};
use crate::input::{Controls, Device, UpdatePhase};
use crate::random::Random;
use crate::scene::{Context, Host, Scene, TaskBoard};

/// A frame counts as this many seconds at most, so that a stall does not make the game leap.
const MAX_FRAME_TIME: f32 = 0.25;
/// What the debug overlay calls the time that is not spent in the stage.
const BETWEEN_FRAMES: &str = "(the GPU, and waiting for the display)";

/// What a frame of `dt` seconds counts as.
pub(crate) fn frame_time(dt: f32) -> f32 {
    if dt.is_nan() { 0.0 } else { dt.clamp(0.0, MAX_FRAME_TIME) }
}

/// A running game: a stack of [`Screen`]s, each with its [`Scene`].
///
/// It takes time and input as arguments and gives a [`DrawList`]. It reads no clock and calls no
/// GL, so the same seed, sizes and input give the same game, and any number can run at once.
/// [`App::run`](crate::App::run) and [`Harness`](crate::Harness) drive one; a game rarely needs to.
///
/// ```
/// # use footlight::{Stage, StageEvent, prelude::*};
/// let mut stage = Stage::from(App::new("Hello", |cx: &mut Context| {
///     cx.add(TextSprite::new("Hello").at(vec2(50.0, 50.0)));
/// }));
/// stage.advance(1.0 / 60.0);
/// assert_eq!(stage.draw().stats().quads, 5);
///
/// stage.send(StageEvent::Back);
/// stage.advance(1.0 / 60.0);
/// assert!(!stage.is_running());
/// ```
pub struct Stage {
    stack: Stack,
    input: VecDeque<StageEvent>,
    list: DrawList,
    entities_updated: usize,
    /// In the foreground.
    elapsed: f64,
    overlay: Overlay,
    recorder: Option<Recorder>,
    #[cfg(feature = "design")]
    dock: Option<Box<Dock>>,
}

/// What a stage starts from.
pub(crate) struct Setup {
    pub first_screen: Box<dyn Screen>,
    pub host: Box<Host>,
    pub viewport: Viewport,
    pub background: Color,
    pub steps_per_second: u32,
    /// What saves and replays are filed under.
    pub id: String,
    /// What the first release filed them under, if that was something else.
    pub former_id: Option<String>,
    pub seed: u64,
    pub debug_key: Option<DebugKey>,
    pub recorder: Option<Recorder>,
    #[cfg(feature = "design")]
    pub dock: Option<Box<Dock>>,
}

impl Stage {
    pub(crate) fn new(mut setup: Setup) -> Self {
        setup.host.random = Random::new(setup.seed);
        let mut recorder = setup.recorder.take();
        recorder.iter_mut().for_each(|recorder| recorder.begin(&setup));
        Self {
            recorder,
            #[cfg(feature = "design")]
            dock: setup.dock.take(),
            overlay: Overlay::new(setup.debug_key),
            stack: Stack::new(setup),
            input: VecDeque::new(),
            list: DrawList::new(),
            entities_updated: 0,
            elapsed: 0.0,
        }
    }

    /// Reports something that happened outside. The player's input waits for the next frame.
    /// Anything else takes effect at once, after whatever was waiting.
    pub fn send(&mut self, event: StageEvent) {
        #[cfg(feature = "design")]
        if self.dock.as_mut().is_some_and(|dock| dock.takes(&event)) {
            return;
        }
        if !self.is_news(&event) {
            return;
        }
        self.recorder
            .iter_mut()
            .for_each(|recorder| recorder.event(event.clone(), &self.stack.host.device));
        let waits = event.is_input();
        self.input.push_back(event);
        if !waits {
            self.deliver_input();
        }
    }

    /// Runs one frame of the top screen, unless the game is in the background.
    /// `dt` is in seconds, and is held between 0 and 0.25.
    pub fn advance(&mut self, dt: f32) {
        let dt = frame_time(dt);
        #[cfg(feature = "design")]
        let Some(dt) = self.run_tool(dt) else { return };
        self.run_frame(dt, |_| {});
        #[cfg(feature = "design")]
        self.outlive_game();
    }

    /// `after_screen` has its turn right after the screen's `update`.
    fn run_frame(&mut self, dt: f32, mut after_screen: impl FnMut(&mut Context)) {
        let answers = self.stack.host.tasks.answer_alone();
        answers.into_iter().for_each(|answer| self.send(StageEvent::Task(answer)));
        self.recorder.iter_mut().for_each(|recorder| recorder.frame(dt, &self.stack.host.device));
        self.overlay.count_frame(dt, &mut self.stack.host.profiler);
        self.charge("(the scene's upkeep)");
        // First, so that one which this frame's input begins is seen from its start.
        if !self.stack.host.in_background {
            self.elapsed += f64::from(dt);
            self.stack.advance_transition(dt);
        }
        self.deliver_input();
        self.entities_updated = 0;
        if !self.stack.host.in_background {
            let updated = self.stack.with_top(|scene| {
                scene.run_frame(dt, |phase, cx| match phase {
                    UpdatePhase::Step => _ = screen::lend(cx, Screen::fixed_update),
                    UpdatePhase::Frame => {
                        screen::lend(cx, Screen::update);
                        after_screen(cx);
                    }
                });
                scene.entities_updated()
            });
            self.entities_updated = updated.unwrap_or(0);
        }
        self.recorder.iter_mut().for_each(|recorder| recorder.digest(&self.stack));
        self.charge(BETWEEN_FRAMES);
    }

    /// Has the debug overlay time the frames. The game sees nothing of this clock.
    pub(crate) fn set_overlay_clock(&mut self, seconds: fn() -> f64) {
        self.overlay.clock = Some(seconds);
    }

    fn charge(&mut self, name: &str) {
        self.stack.host.profiler.iter_mut().for_each(|profiler| _ = profiler.charge(name));
    }

    /// The picture of the top screen and, if that is a dialog, of those that show beneath it.
    pub fn draw(&mut self) -> &DrawList {
        #[cfg(feature = "design")]
        let is_painted = self.paint_with_tool();
        #[cfg(not(feature = "design"))]
        let is_painted = false;
        if !is_painted {
            self.paint();
        }
        self.list.stats.entities_updated = self.entities_updated;
        if !self.list.finish() {
            return self.draw();
        }
        debug_assert!(self.list.batches.are_finite(), "a shape that is not finite would be drawn");
        &self.list
    }

    fn paint(&mut self) {
        self.charge("(drawing)");
        self.stack.paint(&mut self.list, self.elapsed);
        self.charge("(this overlay)");
        if let Some(top) = self.stack.entries.last() {
            if let Some(message) =
                self.stack.host.shown_failure.as_ref().filter(|_| cfg!(debug_assertions))
            {
                failure::draw(message, &top.scene, &mut self.list);
            }
            self.overlay.draw(&top.scene, &mut self.list);
        }
        self.charge(BETWEEN_FRAMES);
    }

    /// The stage that the player sees and works: that of an open tool, or else this one.
    pub(crate) fn front(&self) -> &Self {
        #[cfg(feature = "design")]
        if let Some(tool) = self.dock.as_ref().and_then(|dock| dock.open_stage()) {
            return tool;
        }
        self
    }

    /// False once the game has quit or its last screen has closed.
    pub fn is_running(&self) -> bool {
        self.scene().is_some()
    }

    /// Whether a [`Transition`] is running.
    pub fn is_in_transition(&self) -> bool {
        self.stack.transition.is_some() && self.is_running()
    }

    /// The top screen's scene, unless the game has ended.
    pub fn scene(&self) -> Option<&Scene> {
        self.stack.top()
    }

    /// The top screen, if it is an `S`.
    pub fn screen<S: Screen>(&self) -> Option<&S> {
        screen::screen_of(self.stack.top()?)?.downcast_ref()
    }

    /// Runs `edit` as if it were a callback of the top screen, unless the game has ended.
    pub fn with_context<R>(&mut self, edit: impl FnOnce(&mut Context) -> R) -> Option<R> {
        self.stack.with_top(|scene| scene.with_context(edit))
    }

    /// Closes every screen, for a platform that may never drop the stage.
    pub(crate) fn close(&mut self) {
        self.stack.close_all();
    }

    /// Shows assets that have been reloaded.
    pub(crate) fn follow_reload(&mut self) {
        self.with_context(|cx| cx.request(navigation::Request::FollowReload));
    }

    /// What is left of its orders at the next frame is answered with no threads and no network.
    pub(crate) fn tasks_mut(&mut self) -> &mut TaskBoard {
        &mut self.stack.host.tasks
    }

    pub(crate) fn device_mut(&mut self) -> &mut Device {
        &mut self.stack.host.device
    }

    /// What the game has played, once it has played anything.
    #[cfg(feature = "audio")]
    pub(crate) fn mix(&self) -> Option<std::sync::Arc<crate::audio::Mix>> {
        self.stack.host.service::<crate::audio::Audio>()?.mix()
    }

    #[cfg(target_os = "android")]
    pub(crate) fn device(&self) -> &Device {
        &self.stack.host.device
    }

    /// Whether Back may be left to the system, which shows the player beforehand where it leads.
    #[cfg(target_os = "android")]
    pub(crate) fn lets_back_leave(&self) -> bool {
        matches!(&self.stack.entries[..], [only] if only.scene.try_resource::<BackLeavesGame>().is_some())
            && !self.scene().is_some_and(crate::ui::has_popup)
    }

    pub(crate) fn controls(&self) -> &Controls {
        &self.front().stack.host.input.controls
    }

    pub(crate) fn viewport(&self) -> &Viewport {
        &self.front().stack.viewport
    }
}

/// Prints each screen's scene, from the bottom of the stack.
impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Stage")?;
        self.stack.scenes().try_for_each(|scene| write!(f, "\n{scene:?}"))
    }
}
