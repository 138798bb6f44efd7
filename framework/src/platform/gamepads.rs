//! A desktop's gamepads, through gilrs.

use gilrs::{Axis, Button, Event, EventType, Gilrs};
use glam::vec2;

use crate::input::{PadButton, PadStick};
use crate::stage::StageEvent;

pub(super) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn new() -> Self {
        Self(Gilrs::new().inspect_err(|cause| log::warn!("gamepads cannot be read: {cause}")).ok())
    }

    pub fn poll(&mut self, send: &mut dyn FnMut(StageEvent)) {
        let Some(gilrs) = &mut self.0 else { return };
        while let Some(Event { id, event, .. }) = gilrs.next_event() {
            let (pad, gamepad) = (usize::from(id) as u32, gilrs.gamepad(id));
            translate(pad, event, |axis| gamepad.value(axis)).into_iter().for_each(&mut *send);
        }
    }
}

fn translate(pad: u32, event: EventType, value: impl Fn(Axis) -> f32) -> Option<StageEvent> {
    // gilrs has y up.
    let stick =
        |stick, x, y| StageEvent::PadStick { pad, stick, position: vec2(value(x), -value(y)) };
    let press =
        |theirs, is_down| Some(StageEvent::PadButton { pad, button: button(theirs)?, is_down });
    Some(match event {
        EventType::ButtonPressed(button, _) => press(button, true)?,
        EventType::ButtonReleased(button, _) => press(button, false)?,
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            stick(PadStick::Left, Axis::LeftStickX, Axis::LeftStickY)
        }
        EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
            stick(PadStick::Right, Axis::RightStickX, Axis::RightStickY)
        }
        EventType::Disconnected => StageEvent::PadLost(pad),
        _ => return None,
    })
}

fn button(theirs: Button) -> Option<PadButton> {
    Some(match theirs {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}
