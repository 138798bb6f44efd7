use std::fmt;
use std::path::Path;

use glam::{UVec2, Vec2};

use super::{Tolerance, golden};
use crate::app::{App, SIMULATED_FRAME};
use crate::assets::Image;
use crate::backend::{Backend, Offscreen};
use crate::draw::{FrameStats, Insets};
use crate::error::Result;
use crate::input::{CalendarTime, DeviceRequest, Key, PadButton, PointerId, TouchPhase};
use crate::scene::{Context, Scene};
use crate::stage::{Recorder, Replay, Screen, Setup, Stage, StageEvent};

/// The finger that taps and drags. It is out of the way of those that a test numbers itself.
const GESTURE_FINGER: u64 = u64::MAX;
const ENDED: &str = "the game has ended";

/// Runs a whole game in a test, with no window, at 60 frames a second of game time.
///
/// Places are screen coordinates in logical units. Each method that gives input also runs the
/// frames that it takes, so its effects can be checked on the next line.
///
/// ```
/// # use footlight::prelude::*;
/// fn app() -> App {
///     App::new("Switch", |cx: &mut Context| {
///         let label = TextSprite::new("Off").at(vec2(200.0, 120.0));
///         let switch = cx.add(TouchButton::new(label, |label, _| label.set_text("On")));
///         cx.set_name(switch, "switch");
///     })
/// }
///
/// let mut game = Harness::new(app());
/// game.tap(vec2(200.0, 120.0));
/// game.advance(0.5);
/// assert_eq!(game.scene().find::<TextSprite>("switch").unwrap().text(), "On");
/// ```
pub struct Harness {
    stage: Stage,
    renderer: Offscreen,
    stats: FrameStats,
    #[cfg(feature = "audio")]
    tape: super::tape::Tape,
}

impl Harness {
    /// Starts the game and enters its first screen. The seed is 0 unless the app sets one.
    pub fn new(app: App) -> Self {
        Self::start(app.into_setup())
    }

    /// Starts the game as a recorded one did, and plays the replay to its end. Its saves are in memory.
    ///
    /// ```no_run
    /// # use footlight::prelude::*;
    /// # fn app() -> App { App::new("Hop", |_: &mut Context| {}) }
    /// Harness::replay(app(), "tests/stuck-in-wall.replay")?.assert_frame("tests/frames/free.png");
    /// # Ok::<(), footlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is of another game or a later format. One that is only
    /// cut off plays as far as it goes.
    pub fn replay(app: App, path: impl AsRef<Path>) -> Result<Self> {
        let mut setup = app.into_setup();
        let mut replay = Replay::open(path.as_ref(), &mut setup)?;
        let mut game = Self::start(setup);
        while let Some(dt) = replay.next_frame(&mut game.stage) {
            game.frame(dt);
        }
        Ok(game)
    }

    /// Like [`new`](Self::new), and writes a replay of the frames and input that follow. What is done
    /// through [`with_context`](Self::with_context) is not in it.
    ///
    /// # Errors
    /// If the file cannot be written, or holds something other than a replay.
    pub fn recording(app: App, path: impl AsRef<Path>) -> Result<Self> {
        let recorder = Some(Recorder::create(path.as_ref())?);
        Ok(Self::start(Setup { recorder, ..app.into_setup() }))
    }

    fn start(setup: Setup) -> Self {
        let renderer = Offscreen::new(Backend::Cpu).expect("the CPU back end needs nothing");
        Self {
            stage: Stage::new(setup),
            renderer,
            stats: FrameStats::default(),
            #[cfg(feature = "audio")]
            tape: Default::default(),
        }
    }

    /// Runs one frame of `dt` seconds, which the stage holds between 0 and 0.25.
    pub fn frame(&mut self, dt: f32) {
        self.stage.advance(dt);
        self.stats = self.stage.draw().stats();
        #[cfg(feature = "audio")]
        self.tape.run(self.stage.mix().as_deref(), crate::stage::frame_time(dt));
    }

    /// Runs frames of 1/60 s, and a shorter one for any remainder, until `seconds` have passed.
    ///
    /// # Panics
    /// If `seconds` is negative or not finite.
    #[track_caller]
    pub fn advance(&mut self, seconds: f32) {
        assert!(
            seconds.is_finite() && seconds >= 0.0,
            "a game cannot be advanced by {seconds} seconds"
        );
        let frames = f64::from(seconds) * 60.0;
        let whole = (frames + 1e-3).floor();
        for _ in 0..whole as u64 {
            self.frame(SIMULATED_FRAME);
        }
        if frames - whole > 1e-3 {
            self.frame((frames - whole) as f32 * SIMULATED_FRAME);
        }
    }

    /// Puts a finger down and lifts it, in two frames.
    pub fn tap(&mut self, place: Vec2) {
        self.touch(GESTURE_FINGER, TouchPhase::Down, place);
        self.touch(GESTURE_FINGER, TouchPhase::Up, place);
    }

    /// Puts a finger down, moves it in a straight line for `seconds`, and lifts it.
    pub fn drag(&mut self, from: Vec2, to: Vec2, seconds: f32) {
        self.touch(GESTURE_FINGER, TouchPhase::Down, from);
        let moves = ((seconds / SIMULATED_FRAME).round() as u32).max(1);
        for done in 1..=moves {
            self.touch(GESTURE_FINGER, TouchPhase::Move, from.lerp(to, done as f32 / moves as f32));
        }
        self.touch(GESTURE_FINGER, TouchPhase::Up, to);
    }

    /// Plays one phase of one finger, in one frame: for holds, cancels and several fingers.
    pub fn touch(&mut self, finger: u64, phase: TouchPhase, place: Vec2) {
        let pixel = self.stage.viewport().screen_to_pixels().transform_point2(place);
        self.play(StageEvent::Touch { pointer: PointerId::Finger(finger), phase, pixel });
    }

    /// Presses and releases a key, in two frames.
    pub fn press(&mut self, key: Key) {
        self.key_down(key);
        self.key_up(key);
    }

    /// Holds a key down, from this one frame on.
    pub fn key_down(&mut self, key: Key) {
        self.play(StageEvent::KeyDown(key));
    }

    /// Releases a key, in one frame.
    pub fn key_up(&mut self, key: Key) {
        self.play(StageEvent::KeyUp(key));
    }

    /// Presses and releases a button of gamepad 0, in two frames. [`send`](Self::send) does the rest of a pad.
    pub fn press_pad(&mut self, button: PadButton) {
        for is_down in [true, false] {
            self.play(StageEvent::PadButton { pad: 0, button, is_down });
        }
    }

    /// Types text, in one frame.
    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|it| self.send(StageEvent::Char(it)));
        self.frame(SIMULATED_FRAME);
    }

    /// Presses Back, in one frame.
    pub fn back(&mut self) {
        self.play(StageEvent::Back);
    }

    /// Sends the game to the background. Frames pass without it until [`resume`](Self::resume).
    pub fn pause(&mut self) {
        self.send(StageEvent::Pause);
    }

    /// Brings the game back to the foreground.
    pub fn resume(&mut self) {
        self.send(StageEvent::Resume);
    }

    /// Gives the window another size in pixels.
    pub fn resize(&mut self, width: u32, height: u32) {
        let density = self.stage.viewport().density();
        self.send(StageEvent::Resize { pixels: UVec2::new(width, height), density });
    }

    /// Gives the screen another density, and keeps its size in pixels.
    pub fn set_density(&mut self, density: f32) {
        self.send(StageEvent::Resize { pixels: self.stage.viewport().pixel_size(), density });
    }

    /// Covers edges of the window, as a notch does.
    pub fn set_insets(&mut self, insets: Insets) {
        self.send(StageEvent::Insets(insets));
    }

    /// Sets what [`Device::locale`](crate::Device::locale) gives from now on.
    pub fn set_locale(&mut self, tag: &str) {
        tag.clone_into(&mut self.stage.device_mut().locale);
    }

    /// Sets the calendar, which then stands still.
    pub fn set_calendar_time(&mut self, time: CalendarTime) {
        self.stage.device_mut().calendar = time;
    }

    /// What the game has asked of its [`Device`](crate::Device) since the last call.
    pub fn take_device_requests(&mut self) -> Vec<DeviceRequest> {
        std::mem::take(&mut self.stage.device_mut().requests)
    }

    /// Reports an event and runs no frame, so that several can fall in one.
    pub fn send(&mut self, event: StageEvent) {
        self.stage.send(event);
    }

    /// False once the game has quit or its last screen has closed.
    pub fn is_running(&self) -> bool {
        self.stage.is_running()
    }

    /// The top screen's scene.
    ///
    /// # Panics
    /// If the game has ended.
    #[track_caller]
    pub fn scene(&self) -> &Scene {
        self.stage.scene().expect(ENDED)
    }

    /// Runs frames until no [`Transition`](crate::Transition) is, so that input reaches the game again.
    ///
    /// # Panics
    /// If the game is in the background, where one stands still.
    #[track_caller]
    pub fn finish_transition(&mut self) {
        while self.stage.is_in_transition() {
            assert!(
                !self.with_context(|cx| cx.is_in_background()),
                "a transition cannot finish in the background"
            );
            self.frame(SIMULATED_FRAME);
        }
    }

    /// The top screen, if it is an `S`.
    pub fn screen<S: Screen>(&self) -> Option<&S> {
        self.stage.screen()
    }

    /// Runs `edit` as if it were a callback of the top screen, to arrange a test or to read shared
    /// state.
    ///
    /// # Panics
    /// If the game has ended.
    #[track_caller]
    pub fn with_context<R>(&mut self, edit: impl FnOnce(&mut Context) -> R) -> R {
        self.stage.with_context(edit).expect(ENDED)
    }

    /// What the last frame cost.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// What the speakers would give during the frames that `play` runs: the left and right levels,
    /// 48,000 times a second. It needs the feature `audio`.
    #[cfg(feature = "audio")]
    pub fn record_sound(&mut self, play: impl FnOnce(&mut Self)) -> Vec<[f32; 2]> {
        let start = self.tape.begin();
        play(self);
        self.tape.end(start)
    }

    /// Draws screenshots with a new renderer, as after a lost context. At first it is the CPU's.
    ///
    /// # Errors
    /// For [`Backend::Gl`], if no OpenGL context can be made.
    pub fn set_backend(&mut self, backend: Backend) -> Result<()> {
        self.renderer = Offscreen::new(backend)?;
        Ok(())
    }

    /// The game as it looks now, at the window's size.
    ///
    /// # Panics
    /// Where [`try_screenshot`](Self::try_screenshot) fails.
    #[track_caller]
    pub fn screenshot(&mut self) -> Image {
        match self.try_screenshot() {
            Ok(picture) => picture,
            Err(error) => panic!("{error}"),
        }
    }

    /// Like [`screenshot`](Self::screenshot).
    ///
    /// # Errors
    /// If a [`Shader`](crate::Shader) is on screen that does not compile, or the back end is the CPU.
    pub fn try_screenshot(&mut self) -> Result<Image> {
        self.renderer.render(self.stage.draw())
    }

    /// Holds a screenshot against a golden PNG, within [`Tolerance::GOLDEN`].
    ///
    /// With `FOOTLIGHT_UPDATE_FRAMES=1` in the environment, a missing or differing file is written
    /// instead.
    ///
    /// # Panics
    /// If the file is missing or differs. The frame is then left beside it as `NAME.actual.png`,
    /// and a picture of the difference as `NAME.diff.png`.
    #[track_caller]
    pub fn assert_frame(&mut self, golden: impl AsRef<Path>) {
        self.assert_frame_within(golden, Tolerance::GOLDEN);
    }

    /// Like [`assert_frame`](Self::assert_frame), with another tolerance.
    ///
    /// # Panics
    /// If the file is missing or differs.
    #[track_caller]
    pub fn assert_frame_within(&mut self, golden: impl AsRef<Path>, tolerance: Tolerance) {
        if let Err(report) = golden::check(&self.screenshot(), golden.as_ref(), tolerance) {
            panic!("{report}");
        }
    }

    fn play(&mut self, event: StageEvent) {
        self.send(event);
        self.frame(SIMULATED_FRAME);
    }
}

impl fmt::Debug for Harness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stage.fmt(f)
    }
}
