mod device;
mod input;
mod labels;
#[cfg(feature = "net")]
mod network;
mod pictures;

use std::fmt;
use std::path::Path;

use crate::app::{App, SIMULATED_FRAME};
use crate::backend::{Backend, Offscreen};
use crate::draw::FrameStats;
use crate::error::{Error, Result};
use crate::scene::{Context, Scene};
use crate::stage::{Recorder, Replay, Screen, Setup, Stage, StageEvent};

const ENDED: &str = "the game has ended";

/// Runs a whole game in a test, with no window, at 60 frames a second of game time.
///
/// Places are screen coordinates in logical units. Each method that gives input also runs the
/// frames that it takes, so its effects can be checked on the next line. It panics when a script or data
/// [fails](Context::fail).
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
#[doc(alias("Robolectric", "Espresso"))]
pub struct Harness {
    stage: Stage,
    renderer: Offscreen,
    stats: FrameStats,
    expects_failure: bool,
    clipboard: String,
    fakes: device::Fakes,
    #[cfg(feature = "net")]
    servers: network::Servers,
    #[cfg(feature = "audio")]
    sound_capture: super::sound_capture::SoundCapture,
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
    /// Harness::replay(app(), "tests/first-level.replay")?.assert_frame("tests/frames/won.png");
    /// # Ok::<(), footlight::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game comes out differently from the recording, naming the first frame that does. Also if the
    /// file cannot be read, is damaged, or is of another game or a later format. One that is only cut off
    /// plays as far as it goes.
    pub fn replay(app: App, path: impl AsRef<Path>) -> Result<Self> {
        let (game, mut replay) = Self::play_back(app, path.as_ref())?;
        replay.verdict(&game.stage).map(|()| game)
    }

    /// Like [`replay`](Self::replay), for a game that is meant to come out differently, as when the bug
    /// that was recorded has been mended.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is of another game or a later format.
    pub fn replay_input(app: App, path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::play_back(app, path.as_ref())?.0)
    }

    fn play_back(app: App, path: &Path) -> Result<(Self, Replay)> {
        let mut setup = app.into_setup();
        let mut replay = Replay::open(path, &mut setup)?;
        let mut game = Self::start(setup);
        while let Some(dt) = replay.next_frame(&mut game.stage) {
            game.frame(dt);
        }
        let tasks = game.stage.tasks_mut();
        (tasks.orders, tasks.is_replayed) = (Vec::new(), false);
        Ok((game, replay))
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

    fn start(mut setup: Setup) -> Self {
        setup.host.has_speaker = true;
        let renderer = Offscreen::new(Backend::Cpu).expect("the CPU back end needs nothing");
        let mut game = Self {
            expects_failure: false,
            clipboard: String::new(),
            fakes: Default::default(),
            #[cfg(feature = "net")]
            servers: Default::default(),
            stage: Stage::new(setup),
            renderer,
            stats: FrameStats::default(),
            #[cfg(feature = "audio")]
            sound_capture: Default::default(),
        };
        game.check();
        game
    }

    /// Runs `play`, in which something is meant to [fail](Context::fail), and returns the first such error.
    ///
    /// # Panics
    /// If nothing fails.
    #[track_caller]
    pub fn expect_failure(&mut self, play: impl FnOnce(&mut Self)) -> Error {
        self.expects_failure = true;
        play(self);
        self.expects_failure = false;
        self.stage.take_failure().expect("nothing has failed")
    }

    fn check(&mut self) {
        if !self.expects_failure
            && let Some(error) = self.stage.take_failure()
        {
            panic!("{error}");
        }
    }

    /// Runs one frame of `dt` seconds, which the stage holds between 0 and 0.25.
    pub fn frame(&mut self, dt: f32) {
        #[cfg(feature = "net")]
        self.serve_network();
        self.stage.advance(dt);
        #[cfg(feature = "net")]
        self.resume_network();
        self.serve_requests();
        self.check();
        self.stats = self.stage.draw().stats();
        #[cfg(feature = "audio")]
        self.sound_capture.run(self.stage.mix().as_deref(), crate::stage::frame_time(dt));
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

    /// Reports an event and runs no frame, so that several can fall in one.
    pub fn send(&mut self, event: StageEvent) {
        self.stage.send(event);
        self.check();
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

    /// The scene that the player works: that of an open tool, or else the top screen's. Places that input is
    /// given, and texts and labels that are looked for, are this one's.
    ///
    /// # Panics
    /// If the game has ended.
    #[track_caller]
    pub fn front_scene(&self) -> &Scene {
        self.stage.front().scene().expect(ENDED)
    }

    /// The game's tool, if it is a `T`.
    #[cfg(feature = "design")]
    pub fn tool<T: crate::Tool>(&self) -> Option<&T> {
        self.stage.tool()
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
        let result = self.stage.with_context(edit).expect(ENDED);
        self.check();
        result
    }

    /// What the last frame cost.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// What the speakers would give during the frames that `play` runs: the left and right levels,
    /// 48,000 times a second. It needs the feature `audio`.
    #[cfg(feature = "audio")]
    pub fn record_sound(&mut self, play: impl FnOnce(&mut Self)) -> Vec<[f32; 2]> {
        let start = self.sound_capture.begin();
        play(self);
        self.sound_capture.end(start)
    }
}

impl fmt::Debug for Harness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stage.fmt(f)
    }
}
