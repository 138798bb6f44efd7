//! Translates miniquad's events for the game's loop.

use glam::{Vec2, vec2};
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::{Current, Outcome, keys};
use crate::input::{self, Key, PointerId, TouchPhase};
use crate::platform::game_loop::GameLoop;
use crate::stage::StageEvent;

/// What miniquad reports for one notch of a wheel.
const WHEEL_NOTCH: f32 = if cfg!(target_os = "linux") {
    1.0
} else if cfg!(windows) {
    120.0
} else {
    100.0
};

pub(super) struct Events {
    game: GameLoop<Current>,
    outcome: Outcome,
    is_mouse_down: bool,
    is_control_down: bool,
    mouse: Vec2,
    /// A mouse reports up to 8,000 moves a second, which would swell a replay.
    has_hovered: bool,
}

impl Events {
    pub fn new(game: GameLoop<Current>, outcome: Outcome) -> Self {
        Self {
            game,
            outcome,
            is_mouse_down: false,
            is_control_down: false,
            mouse: Vec2::ZERO,
            has_hovered: false,
        }
    }

    fn run_frame(&mut self) {
        self.send_hover();
        if let Some(outcome) = self.game.frame() {
            *self.outcome.borrow_mut() = outcome;
        }
    }

    fn send_hover(&mut self) {
        if std::mem::take(&mut self.has_hovered) {
            self.game.send(StageEvent::Hover(self.mouse));
        }
    }

    fn send_touch(&mut self, pointer: PointerId, phase: TouchPhase, pixel: Vec2) {
        self.send_hover();
        self.game.send(StageEvent::Touch { pointer, phase, pixel });
    }

    fn send_mouse_button(&mut self, button: MouseButton, is_down: bool, pixel: Vec2) {
        let button = match button {
            MouseButton::Left => {
                self.is_mouse_down = is_down;
                let phase = if is_down { TouchPhase::Down } else { TouchPhase::Up };
                return self.send_touch(PointerId::Mouse, phase, pixel);
            }
            MouseButton::Right => input::MouseButton::Right,
            MouseButton::Middle => input::MouseButton::Middle,
            MouseButton::Unknown => return,
        };
        self.game.send(StageEvent::MouseButton { button, is_down, pixel });
    }
}

fn is_control(code: KeyCode) -> bool {
    matches!(code, KeyCode::LeftControl | KeyCode::RightControl)
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {
        self.run_frame();
        // miniquad swaps when this returns, so the last frame must have been drawn.
        #[cfg(target_os = "linux")]
        while self.game.is_resting() {
            if self.game.system.queue.as_ref().is_some_and(|queue| queue.has_events()) {
                self.game.stop_resting();
            } else {
                std::thread::sleep(crate::platform::pacer::REST);
            }
            self.run_frame();
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.send_mouse_button(button, true, vec2(x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.send_mouse_button(button, false, vec2(x, y));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.mouse = vec2(x, y);
        if self.is_mouse_down {
            self.send_touch(PointerId::Mouse, TouchPhase::Move, self.mouse);
        } else {
            self.has_hovered = true;
        }
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.game.send(StageEvent::Wheel { pixel: self.mouse, notches: -vec2(x, y) / WHEEL_NOTCH });
    }

    fn char_event(&mut self, letter: char, mods: KeyMods, _: bool) {
        // Windows reports AltGr, which does type, as Control with Alt.
        let is_shortcut = mods.logo || (mods.ctrl && !mods.alt);
        // macOS reports arrow and function keys as characters for private use.
        if !is_shortcut && !('\u{f700}'..='\u{f8ff}').contains(&letter) {
            self.game.send(StageEvent::Char(letter));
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

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, is_repeat: bool) {
        // On X11, miniquad drops what comes while it waits for the clipboard, which is often the end of Control with V.
        if cfg!(target_os = "linux") && self.is_control_down && !mods.ctrl {
            [Key::LeftControl, Key::RightControl, Key::V]
                .into_iter()
                .for_each(|key| self.game.send(StageEvent::KeyUp(key)));
        }
        self.is_control_down = mods.ctrl || is_control(code);
        if let Some(key) = keys::translate(code) {
            self.game.send(StageEvent::KeyDown(key));
        } else if matches!(code, KeyCode::Escape | KeyCode::Back) && !is_repeat {
            self.game.send(StageEvent::Back);
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.is_control_down &= !is_control(code);
        if let Some(key) = keys::translate(code) {
            self.game.send(StageEvent::KeyUp(key));
        }
    }

    /// Also sent when focus is lost, and at times twice.
    fn window_minimized_event(&mut self) {
        self.game.set_focused(false);
    }

    fn window_restored_event(&mut self) {
        self.game.set_focused(true);
    }

    fn quit_requested_event(&mut self) {
        miniquad::window::cancel_quit();
        self.game.close_after_next_frame();
    }
}
