use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::draw::Insets;
use crate::input::{Key, Message, MouseButton, PadButton, PadStick, PointerId, TouchPhase, encode};
use crate::task::TaskEvent;
use crate::ui::Assist;

/// Something that a platform reports to a [`Stage`](crate::Stage).
///
/// ```
/// # use footlight::{StageEvent, prelude::*};
/// let controls = Controls::new().with_direction("roll", [Input::TILT]);
/// let mut game = Harness::new(App::new("Marble", |_: &mut Context| {}).with_controls(controls));
/// game.send(StageEvent::Tilt(vec2(0.5, 0.0)));
/// game.frame(1.0 / 60.0);
/// assert!(game.with_context(|cx| cx.controls().direction("roll")).x > 0.0);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The mouse moved with its left button up, to this pixel.
    Hover(Vec2),
    /// The mouse's wheel turned. See [`Wheel`](crate::Wheel).
    Wheel {
        /// Where the mouse is.
        pixel: Vec2,
        /// How far, positive towards the right and the bottom of a page.
        notches: Vec2,
    },
    /// A key went down. A held key's repeats count only as typing.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// A character was typed.
    Char(char),
    /// A gamepad's button went down or up.
    PadButton {
        /// Any number that tells the pad from others.
        pad: u32,
        /// Which button.
        button: PadButton,
        /// Whether it is down now.
        is_down: bool,
    },
    /// A gamepad's stick moved.
    PadStick {
        /// Any number that tells the pad from others.
        pad: u32,
        /// Which stick.
        stick: PadStick,
        /// From -1 to 1 each way, with y down.
        position: Vec2,
    },
    /// The gamepad of this number is gone, and what it held is released.
    PadLost(u32),
    /// The part of gravity that lies in the screen: (1, 0) if the picture's right edge points at the ground.
    Tilt(Vec2),
    /// Android's Back, or Escape.
    Back,
    /// The game went to the background. Touches are cancelled, and keys and pads released.
    Pause,
    /// The game came back.
    Resume,
    /// The system is short of memory. The next frame keeps only the glyphs that it shows.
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
    /// A button of the mouse, other than the left, went down or up. See [`Click`](crate::Click).
    MouseButton {
        /// Which one.
        button: MouseButton,
        /// Whether it is down now.
        is_down: bool,
        /// Where the mouse is.
        pixel: Vec2,
    },
    /// The clipboard's text, in answer to [`Device::paste`](crate::Device::paste).
    Paste(String),
    /// All the text that an input method is composing, which is empty once it has done.
    Composing(String),
    /// The keyboard's layout has changed. These are the keys that type something else than in the US.
    Layout(Vec<(Key, char)>),
    /// A [`Message`] has come. [`StageEvent::message`] makes one.
    Message {
        /// Its [`Message::NAME`].
        name: String,
        /// Its value.
        json: String,
    },
    /// A screen reader acts on the top screen.
    Assist {
        /// A place in the [accessibility tree](crate::Scene::accessibility_tree).
        node: usize,
        /// What it does there.
        action: Assist,
    },
    /// One of the game's [`Tasks`](crate::Tasks) has news.
    Task(TaskEvent),
}

impl StageEvent {
    /// The event that this message has come for the game to [receive](crate::Device::receive).
    pub fn message<M: Message>(message: &M) -> Self {
        let (name, json) = encode(message);
        Self::Message { name, json }
    }

    pub(super) fn is_input(&self) -> bool {
        !matches!(
            self,
            Self::Pause
                | Self::Resume
                | Self::LowMemory
                | Self::Resize { .. }
                | Self::Insets(_)
                | Self::Layout(_)
                | Self::Message { .. }
                | Self::Task(_)
        )
    }

    /// `None` if it says nothing of what the player is using.
    pub(super) fn is_by_touch(&self) -> Option<bool> {
        match *self {
            Self::Touch { pointer, .. } => Some(pointer != PointerId::Mouse),
            Self::PadStick { position, .. } if position.length() < 0.5 => None,
            Self::Hover(_) | Self::KeyDown(_) | Self::PadButton { .. } | Self::PadStick { .. } => {
                Some(false)
            }
            _ => None,
        }
    }

    /// Whether its values mean anything.
    pub(super) fn is_sound(&self) -> bool {
        match *self {
            Self::Touch { pixel: vector, .. }
            | Self::MouseButton { pixel: vector, .. }
            | Self::Hover(vector)
            | Self::Tilt(vector)
            | Self::PadStick { position: vector, .. } => vector.is_finite(),
            Self::Wheel { pixel, notches } => pixel.is_finite() && notches.is_finite(),
            Self::Resize { pixels, density } => {
                pixels.min_element() > 0 && density > 0.0 && density.is_finite()
            }
            Self::Char(letter) => !letter.is_control(),
            _ => true,
        }
    }
}
