//! What keys, and the commands of its menu, do to a text field.

use glam::{Vec2, vec2};

use super::TextField;
use super::editor::Run;
use crate::geometry::Rect;
use crate::input::{Key, Modifiers, Typed};
use crate::scene::Context;
use crate::ui::widgets::menu::Menu;

/// The shortcut of each line of its menu.
pub(super) const MENU: [Key; 4] = [Key::X, Key::C, Key::V, Key::A];

impl TextField {
    /// Returns whether it took the stroke.
    pub(super) fn on_typed(&mut self, typed: &Typed, held: Modifiers, cx: &mut Context) -> bool {
        match typed {
            Typed::Char(letter) => {
                self.composing.clear();
                self.editor.replace_selection(letter.encode_utf8(&mut [0; 4]), Some(Run::Typing));
            }
            // On one line, a break still parts two words.
            Typed::Paste(text) if self.lines == 1 => self.editor.replace_selection(
                &text.trim_end_matches(['\r', '\n']).replace(['\n', '\t'], " "),
                None,
            ),
            Typed::Paste(text) => self.editor.replace_selection(&text.replace('\t', " "), None),
            Typed::Composing(text) => {
                self.composing =
                    text.chars().filter(|letter| !letter.is_control()).take(256).collect()
            }
            // They are the input method's.
            Typed::Key(_) if !self.composing.is_empty() => {}
            Typed::Key(Key::Tab) => return false,
            Typed::Key(Key::Enter | Key::NumpadEnter)
                if self.lines == 1 || held.control || held.command =>
            {
                self.submit(cx)
            }
            Typed::Key(Key::Enter | Key::NumpadEnter) => self.editor.replace_selection("\n", None),
            Typed::Key(key @ (Key::Up | Key::Down)) => {
                return self.change_line(*key == Key::Down, held.shift);
            }
            Typed::Key(key) => {
                self.press(*key, held);
                // Windows reports AltGr, which types, as Control with Alt.
                if (held.command || (held.control && !held.alt))
                    && let Some(key) = cx.controls().shortcut_key(*key)
                {
                    self.run_shortcut(
                        if (key, held.shift) == (Key::Z, true) { Key::Y } else { key },
                        cx,
                    );
                }
            }
        }
        true
    }

    pub(super) fn run_shortcut(&mut self, key: Key, cx: &mut Context) {
        match key {
            Key::A => self.editor.select(0..usize::MAX),
            Key::C | Key::X if !self.editor.selection().is_empty() => {
                cx.device_mut().copy(&self.text()[self.editor.selection()]);
                if key == Key::X {
                    self.editor.replace_selection("", None);
                }
            }
            Key::V => cx.device_mut().paste(),
            Key::Y => self.editor.redo(),
            Key::Z => self.editor.undo(),
            _ => {}
        }
    }

    pub(super) fn open_menu(&self, cx: &mut Context) {
        let caret = self.text_corner() + self.shown.caret(self.editor.caret());
        let beside = Rect::from_corners(caret, caret + vec2(1.0, self.line_height()));
        Menu::open(self.theme().edit_menu.to_vec(), None, beside, cx);
    }

    fn press(&mut self, key: Key, held: Modifiers) {
        let (by_word, selection) = (held.control || held.alt, self.editor.selection());
        let line = if by_word || self.lines == 1 {
            0..usize::MAX
        } else {
            self.shown.line_at(self.editor.caret())
        };
        match key {
            Key::Left | Key::Right => {
                let is_forward = (key == Key::Left) == self.shown.begins_from_the_right();
                let end = if is_forward { selection.end } else { selection.start };
                let leaves_selection = !selection.is_empty() && !held.shift && !by_word;
                self.editor.move_to(
                    if leaves_selection { end } else { self.editor.step(is_forward, by_word) },
                    held.shift,
                );
            }
            Key::Home => self.editor.move_to(line.start, held.shift),
            Key::End => self.editor.move_to(line.end, held.shift),
            Key::Backspace | Key::Delete => self.editor.delete(key == Key::Delete, by_word),
            _ => {}
        }
    }

    /// Returns whether there is a line that way.
    fn change_line(&mut self, is_down: bool, selects: bool) -> bool {
        let point = self.shown.caret(self.editor.caret())
            + Vec2::Y * self.line_height() * if is_down { 1.5 } else { -0.5 };
        let is_within = (0.0..self.shown.size().y).contains(&point.y);
        if is_within {
            self.editor.move_to(self.shown.byte_at(point), selects);
        }
        is_within
    }
}
