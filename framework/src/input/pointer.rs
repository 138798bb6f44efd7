use serde::{Deserialize, Serialize};

/// Tells one finger, or the mouse, from the others for as long as it is down.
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
