//! Translates miniquad's events for the game's loop.

use glam::{Vec2, vec2};
use miniquad::{EventHandler, MouseButton};

use super::{Current, Outcome};
use crate::input::{self, PointerId, TouchPhase};
use crate::platform::game_loop::GameLoop;
use crate::platform::mouse::Mouse;
use crate::platform::system::Report;
use crate::stage::StageEvent;

pub(super) struct Events {
    game: GameLoop<Current>,
    outcome: Outcome,
    mouse: Mouse,
}

impl Events {
    pub fn new(game: GameLoop<Current>, outcome: Outcome) -> Self {
        Self { game, outcome, mouse: Mouse::default() }
    }

    /// What the platform has gathered behind miniquad's back, which comes before whatever miniquad reports next.
    fn catch_up(&mut self) {
        self.game.system.take_reports().into_iter().for_each(|report| self.game.hear(report));
    }

    fn hear(&mut self, report: Report) {
        self.catch_up();
        self.game.hear(report);
    }

    fn send(&mut self, event: StageEvent) {
        self.hear(Report::Event(event));
    }

    fn run_frame(&mut self) {
        self.catch_up();
        if let Some(outcome) = self.game.frame() {
            *self.outcome.borrow_mut() = outcome;
        }
    }

    fn set_button(&mut self, button: MouseButton, is_down: bool, pixel: Vec2) {
        let button = match button {
            MouseButton::Left => None,
            MouseButton::Right => Some(input::MouseButton::Right),
            MouseButton::Middle => Some(input::MouseButton::Middle),
            MouseButton::Unknown => return,
        };
        self.mouse.pixel = pixel;
        let event = self.mouse.set_button(button, is_down);
        self.send(event);
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    /// miniquad swaps when this returns, whether anything was drawn or not.
    fn draw(&mut self) {
        self.run_frame();
        #[cfg(windows)]
        while self.game.is_resting() {
            if self.game.system.native.rest() {
                self.game.hear(Report::Outdated);
            }
            self.run_frame();
        }
        #[cfg(target_os = "macos")]
        self.game.system.native.rest(self.game.is_resting());
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.set_button(button, true, vec2(x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.set_button(button, false, vec2(x, y));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let event = self.mouse.move_to(vec2(x, y));
        self.send(event);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.send(self.mouse.turn_wheel(vec2(x, y) / self.game.system.wheel_notch()));
    }

    fn touch_event(&mut self, phase: miniquad::TouchPhase, id: u64, x: f32, y: f32) {
        let phase = match phase {
            miniquad::TouchPhase::Started => TouchPhase::Down,
            miniquad::TouchPhase::Moved => TouchPhase::Move,
            miniquad::TouchPhase::Ended => TouchPhase::Up,
            miniquad::TouchPhase::Cancelled => TouchPhase::Cancel,
        };
        self.send(StageEvent::Touch { pointer: PointerId::Finger(id), phase, pixel: vec2(x, y) });
    }

    #[cfg(target_os = "macos")]
    fn char_event(&mut self, letter: char, mods: miniquad::KeyMods, _: bool) {
        // Arrow and function keys come as characters for private use.
        if !mods.logo && !mods.ctrl && !('\u{f700}'..='\u{f8ff}').contains(&letter) {
            self.send(StageEvent::Char(letter));
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn key_down_event(&mut self, code: miniquad::KeyCode, _: miniquad::KeyMods, is_repeat: bool) {
        if let Some(key) = super::keys::translate(code) {
            self.send(StageEvent::KeyDown(key));
        } else if code == miniquad::KeyCode::Escape && !is_repeat {
            self.send(StageEvent::Back);
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn key_up_event(&mut self, code: miniquad::KeyCode, _: miniquad::KeyMods) {
        super::keys::translate(code).into_iter().for_each(|key| self.send(StageEvent::KeyUp(key)));
    }

    /// Also sent when focus is lost, and at times twice.
    fn window_minimized_event(&mut self) {
        // And on macOS, when the window has only moved.
        #[cfg(target_os = "macos")]
        if self.game.system.native.has_focus() {
            return self.hear(Report::Outdated);
        }
        self.hear(Report::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.hear(Report::Focus(true));
    }

    fn quit_requested_event(&mut self) {
        miniquad::window::cancel_quit();
        self.hear(Report::CloseRequest);
    }
}
