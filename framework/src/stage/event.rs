use glam::{UVec2, Vec2};

use crate::draw::Insets;
use crate::input::{Key, PointerId, TouchPhase};

/// Something that a platform reports to a [`Stage`](crate::Stage).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum StageEvent {
    /// A finger or the mouse went down, moved, came up or was taken away.
    Touch {
        /// Which one.
        pointer: PointerId,
        /// What it did.
        phase: TouchPhase,
        /// Where, in pixels from the window's top left.
        pixel: Vec2,
    },
    /// A key went down. Repeats of a held key are ignored.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// Android's Back, or Escape.
    Back,
    /// The game went to the background. Touches are cancelled and keys released.
    Pause,
    /// The game came back.
    Resume,
    /// The system is short of memory.
    LowMemory,
    /// The window has another size or density. A size of zero, as a minimised window reports, is
    /// ignored.
    Resize {
        /// Its size, up to 8,192 a side.
        pixels: UVec2,
        /// Pixels per density-independent pixel.
        density: f32,
    },
    /// Notches or system bars cover other edges of the window.
    Insets(Insets),
}

impl StageEvent {
    pub(super) fn is_input(self) -> bool {
        matches!(self, Self::Touch { .. } | Self::KeyDown(_) | Self::KeyUp(_) | Self::Back)
    }
}
