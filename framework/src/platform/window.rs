//! Drives a stage from miniquad's window and events.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use glam::{UVec2, Vec2, vec2};
use miniquad::conf::Conf;
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use super::display::Display;
use super::keys;
use crate::backend::{Backend, CpuRenderer, GlRenderer};
use crate::draw::{DrawList, Viewport};
use crate::error::Result;
use crate::input::{PointerId, TouchPhase};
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

    let outcome = Outcome::new(RefCell::new(Ok(())));
    let reported = Rc::clone(&outcome);
    miniquad::start(conf, move || match GlRenderer::new() {
        Ok(gl) => Box::new(Window::new(setup, options, gl, reported)),
        Err(error) => {
            *reported.borrow_mut() = Err(error);
            window::order_quit();
            Box::new(Closing)
        }
    });
    outcome.replace(Ok(()))
}

struct Window {
    stage: Stage,
    gl: GlRenderer,
    /// With the CPU back end, GL only shows its picture.
    cpu: Option<(CpuRenderer, DrawList)>,
    options: WindowOptions,
    outcome: Outcome,
    last_frame_at: Option<f64>,
    is_mouse_down: bool,
    is_closing: bool,
}

impl Window {
    fn new(mut setup: Setup, options: WindowOptions, gl: GlRenderer, outcome: Outcome) -> Self {
        setup.viewport.pixel_size =
            pixel_size().clamp(UVec2::ONE, UVec2::splat(Viewport::MAX_SIDE));
        setup.viewport.density = window::dpi_scale();
        Self {
            stage: Stage::new(setup),
            gl,
            cpu: (options.backend == Backend::Cpu).then(|| (CpuRenderer::new(), DrawList::new())),
            options,
            outcome,
            last_frame_at: None,
            is_mouse_down: false,
            is_closing: false,
        }
    }

    fn present(&mut self, capture: bool) {
        let mut list = self.stage.draw();
        if let Some((cpu, picture)) = &mut self.cpu {
            picture.show_only(&cpu.render(list));
            list = picture;
        }
        if let Some(picture) = self.gl.present(list, capture)
            && let Some(path) = &self.options.screenshot
        {
            *self.outcome.borrow_mut() = picture.save_png(path);
        }
    }

    fn send_touch(&mut self, pointer: PointerId, phase: TouchPhase, pixel: Vec2) {
        self.stage.send(StageEvent::Touch { pointer, phase, pixel });
    }

    fn send_mouse_button(&mut self, button: MouseButton, is_down: bool, pixel: Vec2) {
        if button == MouseButton::Left {
            self.is_mouse_down = is_down;
            self.send_touch(
                PointerId::Mouse,
                if is_down { TouchPhase::Down } else { TouchPhase::Up },
                pixel,
            );
        }
    }
}

impl EventHandler for Window {
    fn update(&mut self) {
        match &mut self.options.frames {
            Some((left, dt)) => {
                if *left > 0 {
                    *left -= 1;
                    self.stage.advance(*dt);
                }
                self.is_closing |= *left == 0;
            }
            None => {
                // This is wall-clock time, which can be set back; the stage bounds the step.
                let now = miniquad::date::now();
                let dt = self.last_frame_at.replace(now).map_or(0.0, |then| now - then);
                self.stage.advance(dt as f32);
            }
        }
    }

    fn draw(&mut self) {
        if self.stage.is_running() {
            self.present(self.is_closing && self.options.screenshot.is_some());
        }
        if self.is_closing || !self.stage.is_running() {
            window::order_quit();
        }
    }

    fn resize_event(&mut self, _: f32, _: f32) {
        self.stage.send(StageEvent::Resize { pixels: pixel_size(), density: window::dpi_scale() });
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.send_mouse_button(button, true, vec2(x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.send_mouse_button(button, false, vec2(x, y));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        if self.is_mouse_down {
            self.send_touch(PointerId::Mouse, TouchPhase::Move, vec2(x, y));
        }
    }

    fn touch_event(&mut self, phase: miniquad::TouchPhase, id: u64, x: f32, y: f32) {
        let phase = match phase {
            miniquad::TouchPhase::Started => TouchPhase::Down,
            miniquad::TouchPhase::Moved => TouchPhase::Move,
            miniquad::TouchPhase::Ended => TouchPhase::Up,
            miniquad::TouchPhase::Cancelled => TouchPhase::Cancel,
        };
        self.send_touch(PointerId::Finger(id), phase, vec2(x, y));
    }

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, is_repeat: bool) {
        if let Some(key) = keys::translate(code) {
            self.stage.send(StageEvent::KeyDown(key));
        } else if matches!(code, KeyCode::Escape | KeyCode::Back) && !is_repeat {
            self.stage.send(StageEvent::Back);
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        if let Some(key) = keys::translate(code) {
            self.stage.send(StageEvent::KeyUp(key));
        }
    }

    /// Also sent when focus is lost. A run of counted frames goes on, so that it stays repeatable.
    fn window_minimized_event(&mut self) {
        if self.options.frames.is_none() {
            self.stage.send(StageEvent::Pause);
        }
    }

    fn window_restored_event(&mut self) {
        self.last_frame_at = None;
        self.stage.send(StageEvent::Resume);
    }

    /// Stays for one more frame, which is the one that a screenshot shows.
    fn quit_requested_event(&mut self) {
        self.is_closing = true;
        window::cancel_quit();
    }
}

fn pixel_size() -> UVec2 {
    Vec2::from(window::screen_size()).as_uvec2()
}

/// Stands in for the game while a window that cannot be drawn in closes.
struct Closing;

impl EventHandler for Closing {
    fn update(&mut self) {}

    fn draw(&mut self) {}
}
