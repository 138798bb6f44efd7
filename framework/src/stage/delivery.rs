//! Hands each event to the part of the stage that it is for.

use glam::UVec2;

use super::{Screen, Stage, StageEvent, screen};
use crate::draw::Viewport;

impl Stage {
    /// Platforms repeat themselves, which would swell a replay.
    pub(super) fn is_news(&self, event: &StageEvent) -> bool {
        let (viewport, in_background) = (&self.stack.viewport, self.stack.host.in_background);
        event.is_sound()
            && match *event {
                StageEvent::Resize { pixels, density } => {
                    (pixels, density) != (viewport.pixel_size, viewport.density)
                }
                StageEvent::Insets(insets) => insets != viewport.insets,
                StageEvent::Pause => !in_background,
                StageEvent::Resume => in_background,
                StageEvent::Hover(_) => self.overlay.is_shown(),
                _ => true,
            }
    }

    pub(super) fn deliver_input(&mut self) {
        while let Some(event) = self.input.pop_front() {
            if !(event.is_input() && self.stack.host.in_background) {
                let was_going_back = self.is_going_back();
                self.overlay.follow(&event);
                self.deliver(event);
                if self.is_going_back() && !was_going_back {
                    self.deliver(StageEvent::Back);
                }
            }
        }
    }

    fn is_going_back(&self) -> bool {
        self.stack.host.input.controls.is_down("ui.back")
    }

    fn deliver(&mut self, event: StageEvent) {
        let (stack, time) = (&mut self.stack, self.elapsed);
        match event {
            StageEvent::Touch { .. } | StageEvent::Wheel { .. } | StageEvent::Back
                if stack.transition.is_some() => {}
            StageEvent::Touch { pointer, phase, pixel } => {
                stack.with_top(|scene| scene.route_touch(pointer, phase, pixel, time));
            }
            StageEvent::Hover(_) => {}
            StageEvent::Wheel { pixel, notches } => {
                stack.with_top(|scene| scene.route_wheel(pixel, notches));
            }
            StageEvent::KeyDown(key) => stack.host.input.set_key(key, true),
            StageEvent::KeyUp(key) => stack.host.input.set_key(key, false),
            StageEvent::Char(letter) => stack.host.input.type_char(letter),
            StageEvent::PadButton { pad, button, is_down } => {
                stack.host.input.set_button(pad, button, is_down)
            }
            StageEvent::PadStick { pad, stick, position } => {
                stack.host.input.set_stick(pad, stick, position)
            }
            StageEvent::PadLost(pad) => stack.host.input.lose_pad(pad),
            StageEvent::Tilt(tilt) => stack.host.input.set_tilt(tilt),
            StageEvent::Back => {
                stack.with_top(|scene| screen::call(scene, Screen::on_back));
            }
            StageEvent::LowMemory => {
                self.list.note_low_memory();
                stack.call_all(Screen::on_low_memory);
            }
            StageEvent::Pause => stack.set_in_background(true),
            StageEvent::Resume => stack.set_in_background(false),
            StageEvent::Resize { pixels, density } => {
                let pixel_size = pixels.min(UVec2::splat(Viewport::MAX_SIDE));
                stack.set_viewport(Viewport { pixel_size, density, ..stack.viewport });
            }
            StageEvent::Insets(insets) => stack.set_viewport(Viewport { insets, ..stack.viewport }),
        }
    }
}
