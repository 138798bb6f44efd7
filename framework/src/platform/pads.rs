//! Turns readings of a whole gamepad into events for what has changed.

use glam::Vec2;

use crate::input::{PadButton, PadStick};
use crate::stage::StageEvent;

#[derive(Clone, Default)]
pub(super) struct Reading {
    pub held: Vec<PadButton>,
    /// The left one first.
    pub sticks: [Vec2; 2],
}

/// The last reading of each pad.
#[derive(Default)]
pub(super) struct Pads(Vec<(u32, Reading)>);

impl Pads {
    /// With no reading, the pad is gone.
    pub fn update(&mut self, pad: u32, reading: Option<Reading>, send: &mut dyn FnMut(StageEvent)) {
        let old = self.0.iter().position(|it| it.0 == pad).map(|place| self.0.remove(place).1);
        let Some(new) = reading else {
            return old.into_iter().for_each(|_| send(StageEvent::PadLost(pad)));
        };
        let old = old.unwrap_or_default();
        for (these, those, is_down) in [(&old.held, &new.held, false), (&new.held, &old.held, true)]
        {
            for &button in these.iter().filter(|it| !those.contains(it)) {
                send(StageEvent::PadButton { pad, button, is_down });
            }
        }
        for (place, stick) in [PadStick::Left, PadStick::Right].into_iter().enumerate() {
            if new.sticks[place] != old.sticks[place] {
                send(StageEvent::PadStick { pad, stick, position: new.sticks[place] });
            }
        }
        self.0.push((pad, new));
    }
}
