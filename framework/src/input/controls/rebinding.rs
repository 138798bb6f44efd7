use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Capture, Controls, PRESS_AT};
use crate::input::Input;

/// The bindings that a player has changed, to keep in a [`Save`](crate::Save). The default changes none.
///
/// ```
/// # use footlight::{Bindings, prelude::*};
/// let mut controls = Controls::new().with_action("jump", [Key::Space.into()]);
/// controls.rebind("jump", Key::J.into());
/// let saved = controls.bindings();
///
/// controls.set_bindings(&Bindings::default());
/// assert_eq!(controls.inputs("jump"), [Input::Key(Key::Space)]);
/// controls.set_bindings(&saved);
/// assert_eq!(controls.inputs("jump"), [Input::Key(Key::J)]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<String, Vec<Input>>);

/// # Rebinding
impl Controls {
    /// The names of all actions, in the order they were declared.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        self.actions.iter().map(|action| &*action.name)
    }

    /// The names of all directions.
    pub fn directions(&self) -> impl Iterator<Item = &str> {
        self.directions.iter().map(|direction| &*direction.0)
    }

    /// What an action is bound to.
    #[track_caller]
    pub fn inputs(&self, action: &str) -> &[Input] {
        &self.actions[self.place_of(action)].inputs
    }

    /// Has the next key, button or push of a stick do nothing but wait for [`take_captured`](Self::take_captured), for a
    /// screen that asks for one. Closing a screen calls it off.
    pub fn capture(&mut self) {
        self.capture = Capture::Waiting;
    }

    /// Calls off a [`capture`](Self::capture).
    pub fn cancel_capture(&mut self) {
        self.capture = Capture::Off;
    }

    /// Gives what was [captured](Self::capture), once.
    pub fn take_captured(&mut self) -> Option<Input> {
        let Capture::Caught(input) = self.capture else { return None };
        self.capture = Capture::Off;
        Some(input)
    }

    /// Puts an input in place of those that an action has on the same kind of device, and keeps the others.
    #[track_caller]
    pub fn rebind(&mut self, action: &str, input: Input) {
        let others = Vec::from_iter(
            self.inputs(action).iter().copied().filter(|old| !old.shares_device_with(input)),
        );
        self.bind(action, others.into_iter().chain([input]));
    }

    /// Binds an action to these inputs alone. One that is held already does not count as a press.
    #[track_caller]
    pub fn bind(&mut self, action: &str, inputs: impl IntoIterator<Item = Input>) {
        let place = self.place_of(action);
        self.actions[place].inputs = inputs.into_iter().collect();
        self.follow_bindings();
    }

    /// The bindings that differ from the defaults.
    pub fn bindings(&self) -> Bindings {
        let changed = self.actions.iter().filter(|action| action.inputs != action.defaults);
        Bindings(changed.map(|action| (action.name.clone(), action.inputs.clone())).collect())
    }

    /// Takes these bindings, and the defaults for the rest. Actions that the game no longer has are passed over.
    pub fn set_bindings(&mut self, bindings: &Bindings) {
        for action in &mut self.actions {
            action.inputs.clone_from(bindings.0.get(&action.name).unwrap_or(&action.defaults));
        }
        self.follow_bindings();
    }

    /// Takes the way that the phone is held now as level. At first, that is flat on its back.
    pub fn center_tilt(&mut self) {
        self.change(|state| state.tilt_center = state.tilt.unwrap_or(state.tilt_center));
    }

    fn follow_bindings(&mut self) {
        for place in 0..self.actions.len() {
            if self.pushed(place) >= PRESS_AT && !self.presses.held.contains(&place) {
                self.presses.held.push(place);
            }
        }
        self.refresh();
    }
}
