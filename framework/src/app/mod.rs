//! Describing a game, and starting it.

mod flags;
mod id;

use std::fmt;

pub use flags::Flags;
use glam::{UVec2, Vec2};

use crate::assets::output::write_output;
use crate::backend::{Backend, Offscreen};
use crate::color::Color;
use crate::draw::{Scaling, Viewport};
use crate::error::Result;
use crate::input::{Controls, Key};
use crate::platform::{self, HeldSignals, Pace, SaveScreenshot, WindowOptions};
use crate::scene::{Clock, Host, Service};
use crate::stage::{DebugKey, Recorder, Replay, Screen, Setup, Stage};
use crate::storage::Saves;

/// The length of a frame wherever time is not real: in tests, and under `--frames` or `--headless`.
pub(crate) const SIMULATED_FRAME: f32 = 1.0 / 60.0;
const DEFAULT_HEADLESS_FRAMES: u64 = 60;
/// Names a folder for the saves, in place of the usual one.
const SAVES_VARIABLE: &str = "FOOTLIGHT_SAVES";

/// A game that has not started: its title, first screen and settings.
///
/// [`run`](Self::run) plays it in a window, and [`Harness`](crate::Harness) in a test.
///
/// ```no_run
/// use footlight::prelude::*;
///
/// fn main() -> footlight::Result<()> {
///     App::new("Hello", |cx: &mut Context| {
///         cx.add(TextSprite::new("Hello").at(vec2(160.0, 90.0)));
///     })
///     .with_size(vec2(320.0, 180.0))
///     .with_scaling(Scaling::Integer)
///     .run()
/// }
/// ```
#[must_use = "a game does nothing until it is run"]
#[doc(alias("Game", "Application", "ApplicationListener"))]
pub struct App {
    title: String,
    setup: Setup,
    /// These two go into `setup` last, since what stands in for them depends on the rest.
    window_size: Option<UVec2>,
    seed: Option<u64>,
}

impl App {
    /// A game of 960 × 540 logical units, fitted to its window, with 60 fixed steps a second.
    pub fn new(title: impl Into<String>, first_screen: impl Screen) -> Self {
        let title = title.into();
        let setup = Setup {
            id: id::default_id(&first_screen, &title),
            former_id: Some(title.clone()),
            first_screen: Box::new(first_screen),
            host: Box::new(Host::new()),
            viewport: Viewport::new(Viewport::DEFAULT_SIZE, Scaling::Fit),
            background: Color::TRANSPARENT,
            steps_per_second: Clock::DEFAULT_STEPS_PER_SECOND,
            seed: 0,
            debug_key: if cfg!(debug_assertions) { Some(DebugKey::new(Key::F3)) } else { None },
            recorder: None,
            #[cfg(feature = "design")]
            dock: None,
        };
        Self { title, setup, window_size: None, seed: None }
    }

    /// Sets the name that the game's replays and, on a desktop and the web, its [`Saves`] are filed under, such as
    /// `"com.example.emberfield"`. The default is the name of the crate that the first screen is written in.
    pub fn with_id(self, id: impl Into<String>) -> Self {
        Self { setup: Setup { id: id.into(), former_id: None, ..self.setup }, ..self }
    }

    /// Sets the [background](crate::Scene::set_background) that every screen but a dialog starts with.
    pub fn with_background(self, background: Color) -> Self {
        Self { setup: Setup { background, ..self.setup }, ..self }
    }

    /// Sets the logical size that the game is designed for.
    ///
    /// # Panics
    /// If a side is not a positive, finite number.
    #[track_caller]
    pub fn with_size(self, size: Vec2) -> Self {
        let Vec2 { x, y } = size;
        assert!(size.is_finite() && x > 0.0 && y > 0.0, "a game cannot be {x} by {y} units");
        let viewport = Viewport::new(size, self.setup.viewport.scaling);
        Self { setup: Setup { viewport, ..self.setup }, ..self }
    }

    /// Sets how the logical size is fitted to a window of another shape.
    pub fn with_scaling(mut self, scaling: Scaling) -> Self {
        self.setup.viewport.scaling = scaling;
        self
    }

    /// Sets the size in pixels that a desktop window, or a test, starts with. The default is one
    /// pixel for each logical unit.
    ///
    /// # Panics
    /// If a side is 0 or above 8,192.
    #[track_caller]
    pub fn with_window_size(self, width: u32, height: u32) -> Self {
        let size = UVec2::new(width, height);
        assert!(Viewport::allows(size), "a window cannot be {width} by {height} pixels");
        Self { window_size: Some(size), ..self }
    }

    /// Sets how many fixed steps there are in a second.
    ///
    /// # Panics
    /// If that is not from 1 to 1,000.
    #[track_caller]
    pub fn with_fixed_rate(self, steps_per_second: u32) -> Self {
        assert!((1..=1_000).contains(&steps_per_second), "the fixed rate must be from 1 to 1,000");
        Self { setup: Setup { steps_per_second, ..self.setup }, ..self }
    }

    /// Sets the seed of [`Context::random`](crate::Context::random). Without one, a game in real
    /// time takes it from the clock, and any other uses 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the game's actions.
    pub fn with_controls(mut self, controls: Controls) -> Self {
        self.setup.host.input.controls = controls;
        self
    }

    /// Sets the key that shows and hides the debug overlay: frame times, draw calls, bounds, hit shapes
    /// and the entity under the pointer. The default is F3 in a debug build, and none in a release.
    pub fn with_debug_key(self, debug_key: Option<Key>) -> Self {
        let debug_key = debug_key.map(DebugKey::new);
        Self { setup: Setup { debug_key, ..self.setup }, ..self }
    }

    /// Gives all screens a value, which they reach through
    /// [`Context::shared`](crate::Context::shared).
    pub fn with_shared<T: 'static>(mut self, value: T) -> Self {
        self.setup.host.set_shared(value);
        self
    }

    /// Adds a service that lasts as long as the game.
    ///
    /// # Panics
    /// If there is one of this type already.
    #[track_caller]
    pub fn with_service(mut self, service: impl Service) -> Self {
        self.setup.host.add_service(service);
        self
    }

    /// Adds a tool that a key opens over the game, such as the editor of the crate `footlight-editor`. It needs the feature
    /// `design`.
    #[cfg(feature = "design")]
    pub fn with_tool(mut self, tool: impl crate::stage::Tool) -> Self {
        self.setup.dock = Some(Box::new(crate::stage::Dock::new(tool)));
        self
    }

    /// Plays the game in a window until it ends or the window is closed. Ctrl-C, SIGTERM and SIGHUP close its
    /// screens before they end the process, unless the game handles them itself.
    ///
    /// Unless the game has set a logger, `log` messages from `info` up go to standard error, logcat
    /// or the browser's console. In a browser this returns at once, and the game runs on.
    ///
    /// # Errors
    /// [`ErrorKind::NoDisplay`](crate::ErrorKind::NoDisplay) if no window can be opened.
    pub fn run(self) -> Result<()> {
        let title = self.title.clone();
        let setup = self.launch(true);
        let _signals = HeldSignals::begin();
        let (backend, pace) = (Backend::Gl, Pace::Real);
        platform::run_window(setup, WindowOptions { title, backend, pace, screenshot: None })
    }

    /// Like [`run`](Self::run), but as the command line asks: pass it [`Flags::from_args`].
    ///
    /// # Errors
    /// If no window or GL context can be had, the screenshot cannot be drawn or written, or a
    /// replay cannot be written or played. A replay that drifts plays to its end first, as does a headless run in which
    /// something has [failed](crate::Context::fail).
    // Where there is no command line, this lets the compiler leave out all that only a flag can ask for.
    #[inline(always)]
    pub fn run_with(self, flags: Flags) -> Result<()> {
        if flags == Flags::default() { self.run() } else { self.run_as_asked(flags) }
    }

    fn run_as_asked(mut self, flags: Flags) -> Result<()> {
        self.seed = flags.seed.or(self.seed);
        self.window_size = flags.size.or(self.window_size);
        let title = self.title.clone();
        let mut setup = self.launch(!flags.headless && flags.frames.is_none());
        let replay = flags.replay.as_deref().map(platform::locate);
        let replay = replay.map(|path| Replay::open(&path, &mut setup)).transpose()?;
        let record = flags.record.as_deref().map(platform::locate);
        setup.recorder = record.map(|path| Recorder::create(&path)).transpose()?;
        let _signals = HeldSignals::begin();
        if flags.headless {
            return run_headless(Stage::new(setup), replay, flags);
        }
        let pace = match (replay, flags.frames) {
            (Some(replay), frames) => Pace::replay(replay, frames),
            (None, Some(left)) => Pace::Counted { left, dt: SIMULATED_FRAME },
            (None, None) => Pace::Real,
        };
        let backend = flags.backend.unwrap_or(Backend::Gl);
        let screenshot = flags.screenshot.map(|path| -> SaveScreenshot {
            Box::new(move |picture| write_output(picture, &path))
        });
        platform::run_window(setup, WindowOptions { title, backend, pace, screenshot })
    }

    /// Starts the log, and takes what the process has to give: a seed and a folder for saves.
    fn launch(mut self, is_real_time: bool) -> Setup {
        platform::log_to_console();
        self.seed = self.seed.or(is_real_time.then(platform::seed_from_clock));
        let mut setup = self.into_setup();
        if let Some(folder) = std::env::var_os(SAVES_VARIABLE).filter(|folder| !folder.is_empty())
            && setup.host.service::<Saves>().is_none()
        {
            #[cfg(feature = "design")]
            if let Some(dock) = &mut setup.dock {
                dock.saves = Some(Saves::in_folder(std::path::Path::new(&folder).join("tool")));
            }
            setup.host.add_service(Saves::in_folder(folder));
        }
        setup
    }

    pub(crate) fn into_setup(mut self) -> Setup {
        let viewport = &mut self.setup.viewport;
        viewport.pixel_size = self.window_size.unwrap_or(viewport.pixel_size);
        Setup { seed: self.seed.unwrap_or(0), ..self.setup }
    }
}

fn run_headless(mut stage: Stage, mut replay: Option<Replay>, flags: Flags) -> Result<()> {
    let mut renderer = Offscreen::new(flags.backend.unwrap_or(Backend::Cpu))?;
    let usual_frames = if replay.is_some() { u64::MAX } else { DEFAULT_HEADLESS_FRAMES };
    for _ in 0..flags.frames.unwrap_or(usual_frames) {
        let next =
            replay.as_mut().map_or(Some(SIMULATED_FRAME), |replay| replay.next_frame(&mut stage));
        let Some(dt) = next else { break };
        if HeldSignals::has_caught() {
            return Ok(());
        }
        stage.advance(dt);
        if !stage.is_running() {
            break;
        }
        stage.draw();
        stage.device_mut().requests.clear();
    }
    let picture = renderer.render(stage.draw())?;
    flags.screenshot.map_or(Ok(()), |path| write_output(&picture, &path))?;
    stage.take_failure().map_or(Ok(()), Err)?;
    replay.map_or(Ok(()), |mut replay| replay.verdict(&stage))
}

/// Starts the game, which enters its first screen.
impl From<App> for Stage {
    fn from(app: App) -> Self {
        Self::new(app.into_setup())
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App")
            .field("title", &self.title)
            .field("viewport", &self.setup.viewport)
            .finish_non_exhaustive()
    }
}
