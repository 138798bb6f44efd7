use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Where the mouse is, and which of its other buttons are down. The left one is a [touch](crate::Touchable).
///
/// To hear it over one entity, listen for [`Hover`](crate::Hover) and [`Click`](crate::Click).
#[derive(Clone, Debug, Default)]
pub struct Mouse {
    pub(crate) position: Option<Vec2>,
    pub(crate) held: [bool; 2],
}

/// A button of the mouse that is not a touch.
///
/// ```
/// # use footlight::{MouseButton, prelude::*};
/// fn is_aiming(cx: &Context) -> bool {
///     cx.mouse().is_down(MouseButton::Right)
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MouseButton {
    /// The one for a menu.
    Right,
    /// The wheel.
    Middle,
}

impl Mouse {
    /// Where it is on screen, in logical units. `None` until it has moved, and once a finger has touched.
    pub fn screen_position(&self) -> Option<Vec2> {
        self.position
    }

    /// Whether a button is down now.
    pub fn is_down(&self, button: MouseButton) -> bool {
        self.held[button as usize]
    }
}
