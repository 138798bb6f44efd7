//! Gathers a gamepad's keys and axes, which Android sends apart and which can name the same button.

use glam::vec2;
use ndk_sys::*;
use rustc_hash::FxHashMap;

use crate::input::PadButton::{self, *};
use crate::platform::pads::{PadState, Pads};
use crate::stage::StageEvent;

#[derive(Default)]
pub(super) struct Gamepads {
    reported: Pads,
    /// By pad, the buttons that its keys hold, and what its axes say.
    inputs: FxHashMap<u32, (Vec<PadButton>, PadState)>,
}

/// A keyboard's arrows have the codes of a pad's cross.
pub(super) fn button(code: u32, source: u32) -> Option<PadButton> {
    let is_pad = source & AINPUT_SOURCE_GAMEPAD == AINPUT_SOURCE_GAMEPAD;
    Some(match code {
        AKEYCODE_BUTTON_A => South,
        AKEYCODE_BUTTON_B => East,
        AKEYCODE_BUTTON_X => West,
        AKEYCODE_BUTTON_Y => North,
        AKEYCODE_BUTTON_L1 => LeftShoulder,
        AKEYCODE_BUTTON_R1 => RightShoulder,
        AKEYCODE_BUTTON_L2 => LeftTrigger,
        AKEYCODE_BUTTON_R2 => RightTrigger,
        AKEYCODE_BUTTON_SELECT => Select,
        AKEYCODE_BUTTON_START => Start,
        AKEYCODE_BUTTON_THUMBL => LeftStick,
        AKEYCODE_BUTTON_THUMBR => RightStick,
        AKEYCODE_DPAD_UP if is_pad => Up,
        AKEYCODE_DPAD_DOWN if is_pad => Down,
        AKEYCODE_DPAD_LEFT if is_pad => Left,
        AKEYCODE_DPAD_RIGHT if is_pad => Right,
        _ => return None,
    })
}

pub(super) fn read_axes(axis: impl Fn(u32) -> f32) -> PadState {
    let hat = vec2(axis(AMOTION_EVENT_AXIS_HAT_X), axis(AMOTION_EVENT_AXIS_HAT_Y));
    let pushes = [
        (Left, -hat.x),
        (Right, hat.x),
        (Up, -hat.y),
        (Down, hat.y),
        (LeftTrigger, axis(AMOTION_EVENT_AXIS_LTRIGGER).max(axis(AMOTION_EVENT_AXIS_BRAKE))),
        (RightTrigger, axis(AMOTION_EVENT_AXIS_RTRIGGER).max(axis(AMOTION_EVENT_AXIS_GAS))),
    ];
    PadState {
        held: pushes.iter().filter(|(_, push)| *push >= 0.5).map(|(button, _)| *button).collect(),
        sticks: [
            vec2(axis(AMOTION_EVENT_AXIS_X), axis(AMOTION_EVENT_AXIS_Y)),
            vec2(axis(AMOTION_EVENT_AXIS_Z), axis(AMOTION_EVENT_AXIS_RZ)),
        ],
    }
}

impl Gamepads {
    pub fn set_key(&mut self, pad: u32, button: PadButton, is_down: bool) -> Vec<StageEvent> {
        let (keys, _) = self.inputs.entry(pad).or_default();
        keys.retain(|held| *held != button);
        keys.extend(is_down.then_some(button));
        self.report(pad)
    }

    pub fn set_axes(&mut self, pad: u32, axes: PadState) -> Vec<StageEvent> {
        self.inputs.entry(pad).or_default().1 = axes;
        self.report(pad)
    }

    fn report(&mut self, pad: u32) -> Vec<StageEvent> {
        let (keys, mut whole) = self.inputs[&pad].clone();
        whole.held.extend(keys);
        self.reported.update(pad, Some(whole))
    }
}
