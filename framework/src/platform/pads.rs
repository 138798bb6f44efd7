//! Turns readings of a whole gamepad into events for what has changed.

use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::input::{PadButton, PadStick};
use crate::stage::StageEvent;

#[derive(Clone, Default)]
pub(super) struct PadState {
    pub held: Vec<PadButton>,
    /// The left one first.
    pub sticks: [Vec2; 2],
}

/// The last reading of each pad.
#[derive(Default)]
pub(super) struct Pads(FxHashMap<u32, PadState>);

impl Pads {
    /// With no reading, the pad is gone.
    pub fn update(&mut self, pad: u32, reading: Option<PadState>) -> Vec<StageEvent> {
        let old = self.0.remove(&pad);
        let Some(new) = reading else {
            return Vec::from_iter(old.map(|_| StageEvent::PadLost(pad)));
        };
        let (old, mut events) = (old.unwrap_or_default(), Vec::new());
        for (these, those, is_down) in [(&old, &new, false), (&new, &old, true)] {
            let changed = these.held.iter().filter(|button| !those.held.contains(button));
            events.extend(changed.map(|&button| StageEvent::PadButton { pad, button, is_down }));
        }
        for (index, stick) in [PadStick::Left, PadStick::Right].into_iter().enumerate() {
            if new.sticks[index] != old.sticks[index] {
                events.push(StageEvent::PadStick { pad, stick, position: new.sticks[index] });
            }
        }
        self.0.insert(pad, new);
        events
    }
}
