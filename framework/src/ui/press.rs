//! The one pointer that holds a button down.

use crate::input::{PointerId, TouchPhase};
use crate::scene::Touch;

#[derive(Debug, Default)]
pub(super) struct Press {
    pointer: Option<PointerId>,
    /// Whether lifting the pointer now would click.
    pub is_inside: bool,
}

impl Press {
    /// Returns whether the touch is a click.
    pub fn follow(&mut self, touch: &Touch) -> bool {
        if touch.phase() == TouchPhase::Down {
            self.pointer.get_or_insert(touch.pointer());
        }
        if self.pointer != Some(touch.pointer()) {
            return false;
        }
        let is_held = matches!(touch.phase(), TouchPhase::Down | TouchPhase::Move);
        self.is_inside = is_held && touch.is_inside();
        self.pointer.take_if(|_| !is_held);
        touch.phase() == TouchPhase::Up && touch.is_inside()
    }
}
