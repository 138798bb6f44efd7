//! How far each key, button, stick and tilt is pushed.

use glam::Vec2;

use super::{Input, PadStick, Side};

/// A worn stick rests this far from its middle.
const STICK_DEAD_ZONE: f32 = 0.2;
/// Sines of the angle: nothing below 3°, and all there is from 24°.
const TILT_DEAD_ZONE: f32 = 0.05;
const FULL_TILT: f32 = 0.4;

#[derive(Clone, Debug, Default)]
pub(super) struct Hardware {
    /// Keys and buttons, with the number of the pad if there is one.
    held: Vec<(Option<u32>, Input)>,
    /// Those that are out of their dead zones.
    sticks: Vec<(u32, PadStick, Vec2)>,
    pub tilt: Option<Vec2>,
    pub tilt_center: Vec2,
}

impl Hardware {
    pub fn set_button(&mut self, pad: Option<u32>, input: Input, is_down: bool) {
        self.held.retain(|held| *held != (pad, input));
        self.held.extend(is_down.then_some((pad, input)));
    }

    pub fn set_stick(&mut self, pad: u32, stick: PadStick, position: Vec2) {
        let push = beyond(position, STICK_DEAD_ZONE, 1.0);
        self.sticks.retain(|old| (old.0, old.1) != (pad, stick));
        self.sticks.extend((push != Vec2::ZERO).then_some((pad, stick, push)));
    }

    pub fn lose_pad(&mut self, pad: u32) {
        self.held.retain(|held| held.0 != Some(pad));
        self.sticks.retain(|old| old.0 != pad);
    }

    pub fn release_all(&mut self) {
        *self = Self { tilt_center: self.tilt_center, ..Self::default() };
    }

    pub fn buttons(&self) -> impl Iterator<Item = Input> {
        self.held.iter().map(|held| held.1)
    }

    /// From 0 to 1.
    pub fn strength(&self, input: Input) -> f32 {
        let towards = |side: Side, push: Vec2| push.dot(side.vector()).max(0.0);
        match input {
            Input::Key(_) | Input::Pad(_) => self.held.iter().any(|held| held.1 == input).into(),
            Input::Stick(stick, side) => self
                .sticks
                .iter()
                .filter(|known| known.1 == stick)
                .fold(0.0, |most, known| towards(side, known.2).max(most)),
            Input::Tilt(side) => self.tilt.map_or(0.0, |tilt| {
                towards(side, beyond(tilt - self.tilt_center, TILT_DEAD_ZONE, FULL_TILT))
            }),
        }
    }
}

/// Keeps the direction, and maps lengths from `dead` to `full` onto 0 to 1.
fn beyond(push: Vec2, dead: f32, full: f32) -> Vec2 {
    push.normalize_or_zero() * ((push.length() - dead) / (full - dead)).clamp(0.0, 1.0)
}
