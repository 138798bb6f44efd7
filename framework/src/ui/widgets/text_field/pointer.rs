//! What fingers and the mouse do to a text field.

use glam::Vec2;

use super::TextField;
use crate::input::{PointerId, TouchPhase};
use crate::scene::{Context, Propagation, Touch, Touchable};
use crate::ui::gestures::LONG_PRESS_SECONDS;
use crate::ui::{FINGER_SIZE, focus, runs_along};

const DOUBLE_TAP_SECONDS: f64 = 0.3;

#[derive(Debug, Default)]
pub(super) struct Contact {
    /// When the pointer went down, and at which byte.
    down: (f64, usize),
    last_tap: Option<(f64, usize)>,
}

impl TextField {
    fn byte_under(&self, touch: &Touch) -> usize {
        self.shown.byte_at(touch.position() - self.text_corner())
    }

    fn on_tap(&mut self, byte: usize, touch: &Touch, cx: &mut Context) {
        let now = cx.elapsed();
        let is_held = touch.pointer() != PointerId::Mouse
            && now - self.contact.down.0 >= LONG_PRESS_SECONDS.into();
        let is_second = self
            .contact
            .last_tap
            .replace((now, byte))
            .is_some_and(|(then, at)| at == byte && now - then < DOUBLE_TAP_SECONDS);
        if !is_held && !is_second {
            self.editor.move_to(byte, false);
        } else if is_second || !self.editor.selection().contains(&byte) {
            self.editor.select(self.editor.word_at(byte));
        }
        if is_held {
            self.open_menu(cx);
        } else if self.has_focus() {
            self.show_keyboard(true, cx);
        }
    }
}

impl Touchable for TextField {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        let byte = self.byte_under(touch);
        match touch.phase() {
            TouchPhase::Down => self.contact.down = (cx.elapsed(), byte),
            TouchPhase::Up if touch.is_tap() && self.is_enabled() && self.composing.is_empty() => {
                self.on_tap(byte, touch, cx);
                focus::follow_touch(cx, true);
            }
            TouchPhase::Move if self.keeps(touch) && self.composing.is_empty() => {
                self.editor.select(self.contact.down.1..byte);
                focus::follow_touch(cx, true);
            }
            _ => {}
        }
        self.show_caret();
        Propagation::Stop
    }

    /// A finger scrolls what is around it, until the field has the focus.
    fn keeps(&self, touch: &Touch) -> bool {
        let is_for_text = self.has_focus() && (self.lines > 1 || runs_along(touch, Vec2::X));
        self.is_enabled() && touch.is_drag() && (touch.pointer() == PointerId::Mouse || is_for_text)
    }

    fn min_target_size(&self) -> f32 {
        FINGER_SIZE
    }
}
