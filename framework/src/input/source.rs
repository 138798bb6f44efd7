//! The things that an action can be bound to.

use std::fmt;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Key;

/// A button of a gamepad, by its place. `South` is A on an Xbox pad and the cross on a PlayStation's.
///
/// ```
/// # use footlight::prelude::*;
/// let controls = Controls::new().with_action("dash", [PadButton::RightShoulder.into()]);
/// let mut game = Harness::new(App::new("Dash", |_: &mut Context| {}).with_controls(controls));
/// game.pad_down(PadButton::RightShoulder);
/// assert!(game.with_context(|cx| cx.controls().is_down("dash")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PadButton {
    /// The lowest of the four under the right thumb.
    South,
    /// The one on their right.
    East,
    /// The one on their left.
    West,
    /// The highest of them.
    North,
    /// The upper one under the left forefinger.
    LeftShoulder,
    /// The upper one under the right forefinger.
    RightShoulder,
    /// The left trigger, once it is half pulled.
    LeftTrigger,
    /// The right trigger, once it is half pulled.
    RightTrigger,
    /// Select, Back, View or Share.
    Select,
    /// Start, Menu or Options.
    Start,
    /// The left stick, pushed in.
    LeftStick,
    /// The right stick, pushed in.
    RightStick,
    /// Up on the cross of directions.
    Up,
    /// Down on it.
    Down,
    /// Left on it.
    Left,
    /// Right on it.
    Right,
}

/// One of a gamepad's two sticks.
///
/// ```
/// # use footlight::{PadStick, StageEvent, prelude::*};
/// let controls = Controls::new().with_direction("aim", [Input::RIGHT_STICK]);
/// let mut game = Harness::new(App::new("Turret", |_: &mut Context| {}).with_controls(controls));
/// game.send(StageEvent::PadStick { pad: 0, stick: PadStick::Right, position: Vec2::X });
/// game.frame(1.0 / 60.0);
/// assert_eq!(game.with_context(|cx| cx.controls().direction("aim")), Vec2::X);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PadStick {
    /// The left one.
    Left,
    /// The right one.
    Right,
}

/// One of the four ways that a stick, a tilt or the focus can go.
///
/// ```
/// # use footlight::{PadStick, Side, prelude::*};
/// let pull_down = Input::Stick(PadStick::Left, Side::Down);
/// let controls = Controls::new().with_action("duck", [pull_down]);
/// assert_eq!(Side::Down.vector(), vec2(0.0, 1.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Side {
    /// Towards smaller x.
    Left,
    /// Towards greater x.
    Right,
    /// Towards smaller y.
    Up,
    /// Towards greater y.
    Down,
}

impl Side {
    /// All four, in the order that a direction's inputs are given.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The vector of length 1 that points this way.
    pub const fn vector(self) -> Vec2 {
        match self {
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
            Self::Up => Vec2::NEG_Y,
            Self::Down => Vec2::Y,
        }
    }
}

/// Something that an action of the [`Controls`](crate::Controls) can be bound to.
///
/// ```
/// # use footlight::prelude::*;
/// let controls = Controls::new()
///     .with_direction("walk", [Input::WASD, Input::LEFT_STICK])
///     .with_action("fire", [Input::Key(Key::F), Input::Pad(PadButton::West)]);
/// assert_eq!(controls.inputs("walk.up")[0], Input::Key(Key::W));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Input {
    /// A key.
    Key(Key),
    /// A button of any gamepad.
    Pad(PadButton),
    /// A stick of any gamepad, pushed one way.
    ///
    /// A stick has a round dead zone of 0.2. On the web, up to 4 pads are read, each as if it had the standard layout.
    Stick(PadStick, Side),
    /// An Android phone, tilted so that this edge of the picture is lower.
    ///
    /// Its strength runs from 0 at about 3° from level to 1 at about 24°. The sensor is on only while an action is
    /// bound to a tilt.
    Tilt(Side),
}

impl Input {
    /// The arrow keys.
    pub const ARROWS: [Self; 4] =
        [Self::Key(Key::Left), Self::Key(Key::Right), Self::Key(Key::Up), Self::Key(Key::Down)];
    /// The keys where a US keyboard has A, D, W and S.
    pub const WASD: [Self; 4] =
        [Self::Key(Key::A), Self::Key(Key::D), Self::Key(Key::W), Self::Key(Key::S)];
    /// A gamepad's cross of directions.
    pub const DPAD: [Self; 4] = [
        Self::Pad(PadButton::Left),
        Self::Pad(PadButton::Right),
        Self::Pad(PadButton::Up),
        Self::Pad(PadButton::Down),
    ];
    /// A gamepad's left stick.
    pub const LEFT_STICK: [Self; 4] = Self::sides_of(PadStick::Left);
    /// A gamepad's right stick.
    pub const RIGHT_STICK: [Self; 4] = Self::sides_of(PadStick::Right);
    /// Tilting the phone.
    pub const TILT: [Self; 4] = [
        Self::Tilt(Side::Left),
        Self::Tilt(Side::Right),
        Self::Tilt(Side::Up),
        Self::Tilt(Side::Down),
    ];

    pub(super) fn shares_device_with(self, other: Self) -> bool {
        let is_pad = |input: Self| matches!(input, Self::Pad(_) | Self::Stick(..));
        is_pad(self) && is_pad(other)
            || std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    const fn sides_of(stick: PadStick) -> [Self; 4] {
        [
            Self::Stick(stick, Side::Left),
            Self::Stick(stick, Side::Right),
            Self::Stick(stick, Side::Up),
            Self::Stick(stick, Side::Down),
        ]
    }
}

/// A short English name, such as `Space`, `Pad South` or `Left stick Up`. For a prompt, use
/// [`Controls::label`](crate::Controls::label).
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key:?}"),
            Self::Pad(button) => write!(f, "Pad {button:?}"),
            Self::Stick(stick, side) => write!(f, "{stick:?} stick {side:?}"),
            Self::Tilt(side) => write!(f, "Tilt {side:?}"),
        }
    }
}

impl From<Key> for Input {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<PadButton> for Input {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}
