//! Tells gestures apart, from the touches of one entity and the time between them.

use glam::Vec2;

use super::{Gesture, GestureKind};
use crate::input::{PointerId, TouchPhase};
use crate::scene::Touch;

/// Android's thresholds: in seconds, and in density-independent pixels.
pub(in crate::ui) const LONG_PRESS_SECONDS: f32 = 0.4;
const DOUBLE_TAP_SECONDS: f32 = 0.3;
const DOUBLE_TAP_SLOP: f32 = 100.0;
const MIN_FLING_SPEED: f32 = 50.0;

/// How many density-independent pixels a unit is.
#[derive(Clone, Copy)]
pub(super) struct Units {
    pub screen: f32,
    pub parent: f32,
}

#[derive(Default)]
pub(super) struct Recognizer {
    /// What has been recognised and not yet handled.
    pub found: Vec<(GestureKind, Gesture)>,
    pub detects_double_tap: bool,
    pub detects_long_press: bool,
    /// Each with its place on screen.
    fingers: Vec<(PointerId, Vec2)>,
    /// A lone finger that has not moved, and a tap that may yet be doubled.
    press: Option<Contact>,
    tap: Option<Contact>,
    is_long_pressing: bool,
    is_dragging: bool,
    /// Movement within the slop, which the first step of a drag makes up.
    unreported: Vec2,
    /// From the first finger to the second, when last reported.
    span: Option<Vec2>,
    is_pinching: bool,
    is_multi_touch: bool,
}

#[derive(Clone, Copy)]
struct Contact {
    place: Vec2,
    age: f32,
}

impl Recognizer {
    pub fn is_waiting(&self) -> bool {
        self.press.map_or(self.tap.is_some(), |_| self.detects_long_press)
    }

    pub fn advance(&mut self, dt: f32) {
        self.press.iter_mut().chain(&mut self.tap).for_each(|contact| contact.age += dt);
        if let Some(press) =
            self.press.take_if(|press| self.detects_long_press && press.age >= LONG_PRESS_SECONDS)
        {
            self.flush_tap();
            self.is_long_pressing = true;
            self.found.push((GestureKind::LongPress, Gesture::at(press.place, TouchPhase::Down)));
        }
        if self.press.is_none() && self.tap.is_some_and(|tap| tap.age > DOUBLE_TAP_SECONDS) {
            self.flush_tap();
        }
    }

    pub fn follow(&mut self, touch: &Touch, units: Units) {
        let known = self.fingers.iter().position(|(pointer, _)| *pointer == touch.pointer());
        match (touch.phase(), known) {
            (TouchPhase::Down, _) => self.on_down(touch, units),
            (TouchPhase::Move, Some(finger)) => self.on_move(finger, touch),
            (_, Some(finger)) => self.on_up(finger, touch, units),
            (_, None) => {}
        }
    }

    fn on_down(&mut self, touch: &Touch, units: Units) {
        let place = touch.screen_position();
        self.is_multi_touch = !self.fingers.is_empty();
        self.fingers.push((touch.pointer(), place));
        self.press = (!self.is_multi_touch).then_some(Contact { place, age: 0.0 });
        self.span = self.span.or(self.current_span());
        let is_far = |tap: Contact| tap.place.distance(place) * units.screen > DOUBLE_TAP_SLOP;
        if self.is_multi_touch || self.tap.is_some_and(is_far) {
            self.flush_tap();
        }
    }

    fn on_move(&mut self, finger: usize, touch: &Touch) {
        self.fingers[finger].1 = touch.screen_position();
        self.unreported += touch.delta() / self.fingers.len() as f32;
        if !(touch.is_drag() || self.is_dragging) {
            return;
        }
        self.press = None;
        self.flush_tap();
        let step = Gesture::at(self.middle(), next_phase(&mut self.is_dragging));
        let (delta, velocity) = (std::mem::take(&mut self.unreported), touch.velocity());
        self.found.push((GestureKind::Drag, Gesture { delta, velocity, ..step }));
        // Fingers on one point have no angle, and would make the next scale infinite.
        if finger < 2
            && let Some(now) = self.current_span()
            && let Some(before) = self.span.replace(now)
        {
            let phase = next_phase(&mut self.is_pinching);
            let (scale, angle) = (now.length() / before.length(), before.angle_to(now));
            self.report_pinch(Gesture { phase, scale, angle, ..step });
        }
    }

    fn on_up(&mut self, finger: usize, touch: &Touch, units: Units) {
        let is_up = touch.phase() == TouchPhase::Up;
        let velocity = if is_up { touch.velocity() } else { Vec2::ZERO };
        let end = Gesture { velocity, ..Gesture::at(self.middle(), touch.phase()) };
        self.fingers.remove(finger);
        self.span = self.current_span();
        if self.fingers.len() < 2 && std::mem::take(&mut self.is_pinching) {
            self.report_pinch(end);
        }
        if !self.fingers.is_empty() {
            return;
        }
        self.unreported = Vec2::ZERO;
        if std::mem::take(&mut self.is_long_pressing) {
            self.found.push((GestureKind::LongPressEnd, end));
        }
        if std::mem::take(&mut self.is_dragging) {
            self.found.push((GestureKind::Drag, end));
            if !self.is_multi_touch && end.velocity.length() * units.parent >= MIN_FLING_SPEED {
                self.found.push((GestureKind::Fling, end));
            }
        }
        if self.press.take().is_some() && is_up {
            if self.tap.take().is_some() {
                self.found.push((GestureKind::DoubleTap, end));
            } else {
                self.tap = Some(Contact { place: end.screen_position, age: 0.0 });
                if self.detects_double_tap {
                    return;
                }
            }
        }
        self.flush_tap();
    }

    /// Reports a waiting tap, which no second one will follow.
    fn flush_tap(&mut self) {
        self.found.extend(
            self.tap.take().map(|tap| (GestureKind::Tap, Gesture::at(tap.place, TouchPhase::Up))),
        );
    }

    fn report_pinch(&mut self, gesture: Gesture) {
        self.found.extend([(GestureKind::Pinch, gesture), (GestureKind::Rotate, gesture)]);
    }

    fn middle(&self) -> Vec2 {
        self.fingers.iter().map(|(_, place)| place).sum::<Vec2>() / self.fingers.len() as f32
    }

    fn current_span(&self) -> Option<Vec2> {
        Some(self.fingers.get(1)?.1 - self.fingers[0].1).filter(|span| span.length() > 1e-3)
    }
}

fn next_phase(is_under_way: &mut bool) -> TouchPhase {
    if std::mem::replace(is_under_way, true) { TouchPhase::Move } else { TouchPhase::Down }
}
