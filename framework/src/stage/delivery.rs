//! Hands each event to the part of the stage that it is for.

use glam::UVec2;

use super::stack::Stack;
use super::{Screen, Stage, StageEvent, screen};
use crate::draw::Viewport;
use crate::input::{PointerId, Typed};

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
                StageEvent::Layout(ref layout) => *layout != self.stack.host.input.controls.layout,
                StageEvent::Pause => !in_background,
                StageEvent::Resume => in_background,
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
        follow_pointers(&event, stack);
        match event {
            StageEvent::Touch { .. }
            | StageEvent::Hover(_)
            | StageEvent::MouseButton { .. }
            | StageEvent::Wheel { .. }
            | StageEvent::Assist { .. }
            | StageEvent::Back
                if stack.transition.is_some() => {}
            StageEvent::Touch { pointer, phase, pixel } => {
                stack.with_top(|scene| scene.route_touch(pointer, phase, pixel, time));
            }
            StageEvent::Hover(pixel) => _ = stack.with_top(|scene| scene.route_hover(Some(pixel))),
            StageEvent::MouseButton { button, is_down, pixel } => {
                stack.with_top(|scene| scene.route_click(button, is_down, pixel));
            }
            StageEvent::Wheel { pixel, notches } => {
                stack.with_top(|scene| scene.route_wheel(pixel, notches));
            }
            StageEvent::KeyDown(key) => stack.host.input.set_key(key, true),
            StageEvent::KeyUp(key) => stack.host.input.set_key(key, false),
            StageEvent::Char(letter) => stack.host.input.type_in(Typed::Char(letter)),
            StageEvent::Paste(text) => stack.host.input.type_in(Typed::Paste(text)),
            StageEvent::Composing(text) => stack.host.input.type_in(Typed::Composing(text)),
            StageEvent::Layout(layout) => stack.host.input.controls.layout = layout,
            StageEvent::Message { name, json } => stack.host.device.inbox.add(name, json),
            StageEvent::Task(event) => {
                let owner = stack.scenes().position(|scene| scene.waits_for(event.task));
                if let Some(index) = owner.or(stack.entries.len().checked_sub(1)) {
                    stack.with_screen(index, |scene| scene.hear_task(event));
                }
            }
            StageEvent::Assist { node, action } => {
                stack.with_top(|scene| scene.with_context(|cx| action.apply(node, cx)));
            }
            StageEvent::PadButton { pad, button, is_down } => {
                stack.host.input.set_button(pad, button, is_down)
            }
            StageEvent::PadStick { pad, stick, position } => {
                stack.host.input.set_stick(pad, stick, position)
            }
            StageEvent::PadLost(pad) => stack.host.input.lose_pad(pad),
            StageEvent::Tilt(tilt) => stack.host.input.set_tilt(tilt),
            StageEvent::Back => {
                if stack.with_top(|scene| scene.offer_back()) != Some(true) {
                    stack.with_top(|scene| screen::call(scene, Screen::on_back));
                }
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

/// Before the event itself, so that a first touch finds the on-screen controls there.
fn follow_pointers(event: &StageEvent, stack: &mut Stack) {
    let input = &mut stack.host.input;
    match *event {
        StageEvent::Hover(pixel) | StageEvent::Touch { pointer: PointerId::Mouse, pixel, .. } => {
            input.mouse.position = Some(stack.viewport.pixel_to_screen(pixel));
        }
        StageEvent::Touch { .. } => input.mouse.position = None,
        StageEvent::MouseButton { button, is_down, .. } => {
            input.mouse.held[button as usize] = is_down
        }
        _ => {}
    }
    if let Some(is_by_touch) = event.is_by_touch()
        && std::mem::replace(&mut input.controls.is_using_touch, is_by_touch) != is_by_touch
    {
        stack.with_top(|scene| scene.follow_input_change());
    }
}
