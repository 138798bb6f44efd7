//! Turns a mouse's moves and buttons into events.

use glam::Vec2;

use crate::input::{MouseButton, PointerId, TouchPhase};
use crate::stage::StageEvent;

#[derive(Default)]
pub(super) struct Mouse {
    pub pixel: Vec2,
    is_down: bool,
}

impl Mouse {
    pub fn move_to(&mut self, pixel: Vec2) -> StageEvent {
        self.pixel = pixel;
        if self.is_down { self.touch(TouchPhase::Move) } else { StageEvent::Hover(pixel) }
    }

    /// `None` is the left one, which touches.
    pub fn set_button(&mut self, button: Option<MouseButton>, is_down: bool) -> StageEvent {
        let Some(button) = button else {
            self.is_down = is_down;
            return self.touch(if is_down { TouchPhase::Down } else { TouchPhase::Up });
        };
        StageEvent::MouseButton { button, is_down, pixel: self.pixel }
    }

    /// Notches count towards the right and the bottom of a page.
    pub fn turn_wheel(&self, notches: Vec2) -> StageEvent {
        StageEvent::Wheel { pixel: self.pixel, notches }
    }

    fn touch(&self, phase: TouchPhase) -> StageEvent {
        StageEvent::Touch { pointer: PointerId::Mouse, phase, pixel: self.pixel }
    }
}
