use serde::{Deserialize, Serialize};

/// Tells one finger, or the mouse, from the others for as long as it is down.
///
/// ```
/// # use footlight::{PointerId, prelude::*};
/// let mut controls = Controls::new().with_action("fire", [Key::Space.into()]);
/// // An on-screen control passes the pointer of its touch.
/// controls.hold(PointerId::Finger(0), "fire");
/// assert!(controls.is_down("fire"));
/// controls.release(PointerId::Finger(0));
/// assert!(!controls.is_down("fire"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PointerId {
    /// The mouse, while its left button is held.
    Mouse,
    /// A finger, by the platform's number for it.
    Finger(u64),
}

/// Whether a touch has begun, moved, ended or been cancelled. Every `Down` is followed by exactly one `Up` or
/// `Cancel`.
///
/// ```
/// # use footlight::prelude::*;
/// let mut game = Harness::new(App::new("Bell", |_: &mut Context| {}));
/// let bell = game.with_context(|cx| cx.add(Button::new("Ring", |bell, _| bell.set_text("Ding")).at(vec2(200.0, 120.0))));
///
/// game.touch(0, TouchPhase::Down, vec2(200.0, 120.0));
/// game.touch(0, TouchPhase::Cancel, vec2(200.0, 120.0));
/// assert_eq!(game.scene()[bell].text(), "Ring");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TouchPhase {
    /// The pointer was put down.
    Down,
    /// It moved while down.
    Move,
    /// It was lifted.
    Up,
    /// It was taken away, and must have no effect.
    Cancel,
}
