mod rebinding;

use glam::Vec2;
pub use rebinding::Bindings;

use super::hardware::Hardware;
use super::presses::{Edge, Presses};
use super::{Input, Key, PadButton, PointerId, Side};
use crate::error::suggestion;

/// An action goes down at one strength and up at a lesser, so that a trembling stick presses once.
const PRESS_AT: f32 = 0.5;
const RELEASE_AT: f32 = 0.4;
const SIDE_NAMES: [&str; 4] = ["left", "right", "up", "down"];

/// A game's actions by name, over keys, gamepads, tilt and on-screen controls alike.
///
/// Give them to [`App::with_controls`](crate::App::with_controls), and read them through
/// [`Context::controls`](crate::Context::controls). As with the [`Keyboard`](crate::Keyboard), each press is
/// seen in exactly one frame and one fixed step. Going to the background releases everything, and
/// losing a pad releases what it held.
///
/// ```
/// # use footlight::prelude::*;
/// let controls = Controls::new()
///     .with_direction("walk", [Input::ARROWS, Input::LEFT_STICK])
///     .with_action("jump", [Key::Space.into(), PadButton::South.into()]);
/// let mut game = Harness::new(App::new("Hop", |_: &mut Context| {}).with_controls(controls));
///
/// game.key_down(Key::Left);
/// assert_eq!(game.with_context(|cx| cx.controls().direction("walk")), vec2(-1.0, 0.0));
/// ```
///
/// # Panics
/// Each method that takes an action's name panics if there is no such action, and suggests one.
#[derive(Clone, Debug)]
#[doc(alias("InputMap", "InputAction"))]
pub struct Controls {
    actions: Vec<Action>,
    /// Each with the places of its four actions.
    directions: Vec<(String, [usize; 4])>,
    /// By the actions' places.
    pub(super) presses: Presses<usize>,
    capture: Capture,
    /// What was captured, for as long as it stays pushed.
    swallowed: Option<Input>,
    /// While it is, keys work only the menus' actions.
    pub(crate) is_typing: bool,
    /// What keys type without Shift, where that differs from the US.
    pub(crate) layout: Vec<(Key, char)>,
    pub(crate) is_using_touch: bool,
    pub(crate) always_shows_touch: bool,
    hardware: Hardware,
    /// What on-screen controls hold, and how strongly.
    holds: Vec<(PointerId, usize, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Capture {
    Off,
    Waiting,
    Caught(Input),
}

#[derive(Clone, Debug)]
struct Action {
    name: String,
    defaults: Vec<Input>,
    inputs: Vec<Input>,
    strength: f32,
}

/// # Declaring
impl Controls {
    /// Only what menus need, which a game can bind afresh like its own:
    ///
    /// | Name | Bound to | Effect |
    /// | --- | --- | --- |
    /// | `ui`, a direction | The arrow keys, and a pad's cross and left stick | Moves the focus |
    /// | `ui.confirm` | Enter, Space and [`PadButton::South`] | Activates what has the focus |
    /// | `ui.back` | [`PadButton::Select`] | Acts as Back |
    pub fn new() -> Self {
        let none = Self {
            actions: Vec::new(),
            directions: Vec::new(),
            presses: Presses::default(),
            capture: Capture::Off,
            swallowed: None,
            is_typing: false,
            layout: Vec::new(),
            is_using_touch: true,
            always_shows_touch: false,
            hardware: Hardware::default(),
            holds: Vec::new(),
        };
        none.with_direction("ui", [Input::ARROWS, Input::DPAD, Input::LEFT_STICK])
            .with_action(
                "ui.confirm",
                [
                    Key::Enter.into(),
                    Key::NumpadEnter.into(),
                    Key::Space.into(),
                    PadButton::South.into(),
                ],
            )
            .with_action("ui.back", [PadButton::Select.into()])
    }

    /// Adds an action, or gives one other defaults.
    #[must_use]
    pub fn with_action(mut self, name: &str, inputs: impl IntoIterator<Item = Input>) -> Self {
        let inputs = Vec::from_iter(inputs);
        let action = Action { name: name.into(), defaults: inputs.clone(), inputs, strength: 0.0 };
        match self.actions.iter_mut().find(|known| known.name == name) {
            Some(old) => *old = action,
            None => self.actions.push(action),
        }
        self
    }

    /// Adds a [`direction`](Self::direction) from sets of inputs for left, right, up and down, such as
    /// [`Input::ARROWS`]. It is made of four actions: `walk` has `walk.left`, `walk.right`, `walk.up` and `walk.down`.
    #[must_use]
    pub fn with_direction(
        mut self,
        name: &str,
        sets: impl IntoIterator<Item = [Input; 4]>,
    ) -> Self {
        let (sets, names) = (Vec::from_iter(sets), SIDE_NAMES.map(|side| format!("{name}.{side}")));
        for (side, name) in names.iter().enumerate() {
            self = self.with_action(name, sets.iter().map(|set| set[side]));
        }
        self.directions.retain(|known| known.0 != name);
        let places = names.map(|name| self.place_of(&name));
        self.directions.push((name.into(), places));
        self
    }
}

/// # Reading
impl Controls {
    /// Whether an action is held, by at least half its strength.
    #[track_caller]
    pub fn is_down(&self, action: &str) -> bool {
        self.presses.is_down(self.place_of(action))
    }

    /// Whether it went down since the last frame or, in a fixed step, since the last step.
    #[track_caller]
    pub fn was_pressed(&self, action: &str) -> bool {
        self.presses.edges().contains(&Edge::Pressed(self.place_of(action)))
    }

    /// Whether it came up since the last frame or, in a fixed step, since the last step.
    #[track_caller]
    pub fn was_released(&self, action: &str) -> bool {
        self.presses.edges().contains(&Edge::Released(self.place_of(action)))
    }

    /// How far the strongest of its inputs is pushed, from 0 to 1.
    #[track_caller]
    pub fn strength(&self, action: &str) -> f32 {
        self.strength_at(self.place_of(action))
    }

    /// Where a direction points: a vector of length 1 at most.
    #[track_caller]
    pub fn direction(&self, name: &str) -> Vec2 {
        let pushes = self
            .places_of(name)
            .into_iter()
            .zip(Side::ALL)
            .map(|(place, side)| side.vector() * self.strength_at(place));
        pushes.sum::<Vec2>().clamp_length_max(1.0)
    }

    fn strength_at(&self, place: usize) -> f32 {
        if self.presses.is_muted { 0.0 } else { self.actions[place].strength }
    }

    #[track_caller]
    fn place_of(&self, name: &str) -> usize {
        match self.actions.iter().position(|known| known.name == name) {
            Some(place) => place,
            None => panic!("there is no action `{name}`{}", suggestion(name, self.actions())),
        }
    }

    #[track_caller]
    fn places_of(&self, name: &str) -> [usize; 4] {
        match self.directions.iter().find(|known| known.0 == name) {
            Some(direction) => direction.1,
            None => panic!(
                "there is no direction `{name}`{}",
                suggestion(name, self.directions.iter().map(|known| &*known.0))
            ),
        }
    }
}

/// # On-screen controls
/// What a [`VirtualStick`](crate::VirtualStick) or an [`ActionButton`](crate::ActionButton) calls.
impl Controls {
    /// Has a pointer hold an action until it is [released](Self::release).
    #[track_caller]
    pub fn hold(&mut self, pointer: PointerId, action: &str) {
        self.set_hold(pointer, self.place_of(action), 1.0);
        self.refresh();
    }

    /// Has a pointer push a direction, by a vector of length 1 at most.
    #[track_caller]
    pub fn hold_direction(&mut self, pointer: PointerId, name: &str, push: Vec2) {
        for (place, side) in self.places_of(name).into_iter().zip(Side::ALL) {
            self.set_hold(pointer, place, push.dot(side.vector()).clamp(0.0, 1.0));
        }
        self.refresh();
    }

    /// Ends all that a pointer holds.
    pub fn release(&mut self, pointer: PointerId) {
        self.holds.retain(|hold| hold.0 != pointer);
        self.refresh();
    }

    fn set_hold(&mut self, pointer: PointerId, place: usize, strength: f32) {
        self.holds.retain(|hold| (hold.0, hold.1) != (pointer, place));
        self.holds.push((pointer, place, strength));
    }
}

impl Controls {
    /// Whether the accelerometer is needed.
    #[cfg(target_os = "android")]
    pub(crate) fn uses_tilt(&self) -> bool {
        self.actions
            .iter()
            .flat_map(|action| &action.inputs)
            .any(|input| matches!(input, Input::Tilt(_)))
    }

    pub(crate) fn set_typing(&mut self, is_typing: bool) {
        self.is_typing = is_typing;
        self.refresh();
    }

    /// Whether the player last used a finger, and not a mouse, keys or a pad. It is true until they have used any.
    pub fn is_using_touch(&self) -> bool {
        self.is_using_touch
    }

    /// Has every [`VirtualStick`](crate::VirtualStick) and [`ActionButton`](crate::ActionButton) stay on screen, so
    /// that the mouse can work them too.
    #[must_use]
    pub fn with_on_screen_controls_always(self) -> Self {
        Self { always_shows_touch: true, ..self }
    }

    pub(super) fn change(&mut self, change: impl FnOnce(&mut Hardware)) {
        let before = (self.capture == Capture::Waiting).then(|| self.hardware.clone());
        change(&mut self.hardware);
        let sticks = Input::LEFT_STICK.into_iter().chain(Input::RIGHT_STICK);
        let is_new = |input: &Input| {
            before.as_ref().is_some_and(|before| {
                before.strength(*input) < PRESS_AT && self.hardware.strength(*input) >= PRESS_AT
            })
        };
        if let Some(input) = self.hardware.buttons().chain(sticks).find(is_new) {
            (self.capture, self.swallowed) = (Capture::Caught(input), Some(input));
        }
        self.swallowed.take_if(|input| self.hardware.strength(*input) == 0.0);
        self.refresh();
    }

    pub(super) fn has_swallowed(&self, input: Input) -> bool {
        self.swallowed == Some(input)
    }

    fn pushed(&self, place: usize) -> f32 {
        let held = self.holds.iter().filter(|hold| hold.1 == place).map(|hold| hold.2);
        let action = &self.actions[place];
        let takes_keys = !self.is_typing || action.name.starts_with("ui.");
        action
            .inputs
            .iter()
            .filter(|input| {
                !self.has_swallowed(**input) && (takes_keys || !matches!(input, Input::Key(_)))
            })
            .map(|input| self.hardware.strength(*input))
            .chain(held)
            .fold(0.0, f32::max)
    }

    fn refresh(&mut self) {
        for place in 0..self.actions.len() {
            self.actions[place].strength = self.pushed(place);
            let least = if self.presses.held.contains(&place) { RELEASE_AT } else { PRESS_AT };
            self.presses.set(place, self.actions[place].strength >= least);
        }
    }
}

impl Default for Controls {
    fn default() -> Self {
        Self::new()
    }
}
