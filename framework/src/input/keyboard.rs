use super::Key;
use super::presses::{Edge, Presses};

/// Which keys are down, and which have just gone down or up.
///
/// Each press and release is seen in exactly one frame, and in exactly one fixed step, however
/// those fall. Two presses within one frame are seen in that frame and the next.
/// A held key's automatic repeats are not presses. What a player should also be able to do by touch or by pad
/// is an action of the [`Controls`](crate::Controls).
///
/// ```
/// # use footlight::prelude::*;
/// fn toggle(map: &mut Sprite, cx: &Context) {
///     if cx.keyboard().was_pressed(Key::M) {
///         map.set_visible(!map.is_visible());
///     }
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    pub(super) keys: Presses<Key>,
    pub(super) typed: Vec<Typed>,
    /// What was held for each of those.
    pub(crate) modifiers: Vec<Modifiers>,
    /// In the parts of a frame before its last.
    pub(super) hides_typed: bool,
}

/// One piece of typing: a character, a key, a paste or text that is being composed. See [`Keyboard::typed`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Typed {
    /// A character, as the player's keyboard layout gives it. It is never a control character.
    Char(char),
    /// A key went down, or repeated because it is held.
    Key(Key),
    /// What the clipboard holds, in answer to [`Device::paste`](crate::Device::paste).
    Paste(String),
    /// All the text that an input method is still composing. What it settles on comes as characters.
    Composing(String),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Modifiers {
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
    pub command: bool,
}

impl Keyboard {
    pub(super) fn add_stroke(&mut self, stroke: Typed) {
        let held = |left, right| self.is_down(left) || self.is_down(right);
        let modifiers = Modifiers {
            shift: held(Key::LeftShift, Key::RightShift),
            control: held(Key::LeftControl, Key::RightControl),
            alt: held(Key::LeftAlt, Key::RightAlt),
            command: held(Key::LeftSuper, Key::RightSuper),
        };
        self.modifiers.truncate(self.typed.len());
        self.modifiers.push(modifiers);
        self.typed.push(stroke);
    }

    /// Whether the key is down now.
    pub fn is_down(&self, key: Key) -> bool {
        self.keys.is_down(key)
    }

    /// Whether the key went down since the last frame or, in a fixed step, since the last step.
    pub fn was_pressed(&self, key: Key) -> bool {
        self.keys.edges().contains(&Edge::Pressed(key))
    }

    /// Whether the key came up since the last frame or, in a fixed step, since the last step.
    pub fn was_released(&self, key: Key) -> bool {
        self.keys.edges().contains(&Edge::Released(key))
    }

    /// What has been typed since the last frame, in order. Read it in `update`, not in a fixed step.
    pub fn typed(&self) -> &[Typed] {
        if self.keys.is_muted || self.hides_typed { &[] } else { &self.typed }
    }
}
