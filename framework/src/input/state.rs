//! Keeps the keyboard and the controls in step with what the platform reports.

use glam::Vec2;

use super::hardware::Hardware;
use super::{Controls, Key, Keyboard, Mouse, PadButton, PadStick, Typed, UpdatePhase};

#[derive(Default)]
pub(crate) struct InputState {
    pub keyboard: Keyboard,
    pub mouse: Mouse,
    pub controls: Controls,
}

impl InputState {
    pub fn set_key(&mut self, key: Key, is_down: bool) {
        self.keyboard.keys.set(key, is_down);
        self.controls.change(|state| state.set_button(None, key.into(), is_down));
        if is_down && !self.controls.has_swallowed(key.into()) {
            self.keyboard.add_stroke(Typed::Key(key));
        }
    }

    pub fn type_in(&mut self, stroke: Typed) {
        self.keyboard.add_stroke(stroke);
    }

    pub fn set_button(&mut self, pad: u32, button: PadButton, is_down: bool) {
        self.controls.change(|state| state.set_button(Some(pad), button.into(), is_down));
    }

    pub fn set_stick(&mut self, pad: u32, stick: PadStick, position: Vec2) {
        self.controls.change(|state| state.set_stick(pad, stick, position));
    }

    pub fn lose_pad(&mut self, pad: u32) {
        self.controls.change(|state| state.lose_pad(pad));
    }

    pub fn set_tilt(&mut self, tilt: Vec2) {
        self.controls.change(|state| state.tilt = Some(tilt));
    }

    pub fn release_all(&mut self) {
        self.keyboard.keys.release_all();
        self.mouse.held = [false; 2];
        self.controls.change(Hardware::release_all);
    }

    pub fn set_muted(&mut self, is_muted: bool) {
        self.keyboard.keys.is_muted = is_muted;
        self.controls.presses.is_muted = is_muted;
    }

    /// Keeps a press that was meant for one screen from reaching the next.
    pub fn forget_edges(&mut self) {
        self.keyboard.keys.forget_edges();
        self.keyboard.typed.clear();
        self.controls.presses.forget_edges();
    }

    pub fn begin(&mut self, phase: UpdatePhase) {
        self.keyboard.hides_typed = false;
        self.keyboard.keys.begin(phase);
        self.controls.presses.begin(phase);
    }

    /// Shows nothing as pressed or released until the next `begin`.
    pub fn hide_edges(&mut self) {
        self.keyboard.hides_typed = true;
        self.keyboard.keys.hide_edges();
        self.controls.presses.hide_edges();
    }

    pub fn end_frame(&mut self) {
        self.keyboard.keys.end_frame();
        self.keyboard.typed.clear();
        self.controls.presses.end_frame();
    }
}
