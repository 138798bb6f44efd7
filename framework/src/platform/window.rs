//! Runs a stage in a window, frame by frame.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use glam::{UVec2, Vec2};
use miniquad::conf::{Conf, WebGLVersion};

use super::display::Display;
use super::events::Events;
use super::pacer::Pacer;
use super::screen_output::ScreenOutput;
use super::system;
use crate::backend::Backend;
use crate::draw::Viewport;
use crate::error::Result;
use crate::stage::{Setup, Stage, StageEvent};

pub(crate) struct WindowOptions {
    pub title: String,
    pub backend: Backend,
    /// How many frames to run and the length of each, in place of real time.
    pub frames: Option<(u64, f32)>,
    pub screenshot: Option<PathBuf>,
}

/// miniquad returns nothing from its loop, so the way it ended is left here.
type Outcome = Rc<RefCell<Result<()>>>;

pub(crate) fn run_window(setup: Setup, options: WindowOptions) -> Result<()> {
    let display = Display::connect()?;
    let size = setup.viewport.pixel_size().as_ivec2();
    let mut conf = Conf {
        // A NUL would end the C string that the title is passed as.
        window_title: options.title.replace('\0', ""),
        window_width: size.x,
        window_height: size.y,
        high_dpi: true,
        // 1 can select a multisampled framebuffer.
        sample_count: 0,
        icon: None,
        ..Conf::default()
    };
    display.configure(&mut conf.platform);
    conf.platform.webgl_version = WebGLVersion::WebGL2;

    let outcome = Outcome::new(RefCell::new(Ok(())));
    let reported = Rc::clone(&outcome);
    miniquad::start(conf, move || {
        // After miniquad has set a hook of its own.
        system::report_panics();
        Box::new(Events::new(Window::new(setup, options, reported)))
    });
    outcome.replace(Ok(()))
}

pub(super) struct Window {
    stage: Stage,
    output: ScreenOutput,
    pacer: Pacer,
    options: WindowOptions,
    outcome: Outcome,
    life: Life,
    is_focused: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Life {
    Starting,
    Running,
    /// One more frame runs, which is the one that a screenshot shows.
    Closing,
    Closed,
}

impl Window {
    fn new(mut setup: Setup, options: WindowOptions, outcome: Outcome) -> Self {
        setup.viewport.pixel_size =
            pixel_size().clamp(UVec2::ONE, UVec2::splat(Viewport::MAX_SIDE));
        setup.viewport.density = system::density();
        if options.frames.is_none() {
            let device = &mut setup.host.device;
            device.calendar = system::calendar_time();
            if let Some(locale) = system::locale() {
                device.locale = locale;
            }
        }
        Self {
            stage: Stage::new(setup),
            output: ScreenOutput::new(options.backend),
            pacer: Pacer::default(),
            options,
            outcome,
            life: Life::Starting,
            is_focused: true,
        }
    }

    pub fn send(&mut self, event: StageEvent) {
        if self.life != Life::Closed {
            self.stage.send(event);
        }
    }

    /// Pauses at once, since a hidden tab gets no further frame.
    pub fn set_focused(&mut self, is_focused: bool) {
        self.is_focused = is_focused;
        self.pacer.restart();
        self.follow_lifecycle();
    }

    pub fn close_after_next_frame(&mut self) {
        self.life = Life::Closing;
    }

    pub fn frame(&mut self) {
        if self.life == Life::Closed {
            return;
        }
        let Some(dt) = self.next_dt() else { return };
        // Both do nothing unless something has changed.
        self.send(StageEvent::Resize { pixels: pixel_size(), density: system::density() });
        self.follow_lifecycle();
        self.stage.advance(dt);
        self.stage.device_mut().requests.drain(..).for_each(system::carry_out);

        let shown = if self.stage.is_running() { self.show() } else { Ok(()) };
        if shown.is_err() || self.life == Life::Closing || !self.stage.is_running() {
            self.life = Life::Closed;
            system::close(shown.as_ref().err());
            *self.outcome.borrow_mut() = shown;
        } else if std::mem::replace(&mut self.life, Life::Running) == Life::Starting {
            system::first_frame_shown();
        }
    }

    /// `None` if this frame is to be left out.
    fn next_dt(&mut self) -> Option<f32> {
        if let Some((left, dt)) = &mut self.options.frames {
            let dt = if *left > 0 { *dt } else { 0.0 };
            *left = left.saturating_sub(1);
            if *left == 0 {
                self.life = Life::Closing;
            }
            return Some(dt);
        }
        let cap = self.stage.device_mut().frame_rate_cap();
        let wait = self.pacer.wait(miniquad::date::now(), cap);
        if wait > 0.0 && !system::wait(wait) {
            return None;
        }
        self.stage.device_mut().calendar = system::calendar_time();
        Some(self.pacer.begin_frame(miniquad::date::now(), cap))
    }

    /// A run of counted frames never pauses, so that it stays repeatable.
    fn follow_lifecycle(&mut self) {
        let is_seen = self.is_focused && system::gl_generation().is_some();
        if self.options.frames.is_none() {
            self.send(if is_seen { StageEvent::Resume } else { StageEvent::Pause });
        }
    }

    fn show(&mut self) -> Result<()> {
        let screenshot = self.options.screenshot.as_ref().filter(|_| self.life == Life::Closing);
        let picture = self.output.show(self.stage.draw(), screenshot.is_some())?;
        picture.zip(screenshot).map_or(Ok(()), |(picture, path)| picture.save_png(path))
    }
}

fn pixel_size() -> UVec2 {
    Vec2::from(miniquad::window::screen_size()).as_uvec2()
}
