//! One line of text and a caret, edited by grapheme.

use unicode_segmentation::UnicodeSegmentation;

use crate::input::Key;

/// Bounds a grapheme too, which could otherwise take marks without end.
const MAX_BYTES: usize = 16 * 1024;

#[derive(Debug)]
pub(super) struct Editor {
    pub text: String,
    /// In bytes.
    pub caret: usize,
    /// In graphemes.
    pub max_length: usize,
}

impl Editor {
    /// Keeps as much as fits, without line breaks and other control characters.
    pub fn set_text(&mut self, text: &str) {
        self.text = text[..text.floor_char_boundary(MAX_BYTES)].replace(is_unwanted, "");
        let end = self.stops().nth(self.max_length);
        self.text.truncate(end.unwrap_or(MAX_BYTES));
        self.caret = self.text.len();
    }

    /// The places that the caret can stand.
    pub fn stops(&self) -> impl Iterator<Item = usize> {
        self.text.grapheme_indices(true).map(|(start, _)| start).chain([self.text.len()])
    }

    pub fn insert(&mut self, letter: char) {
        let mut longer = self.text.clone();
        longer.insert(self.caret, letter);
        if !is_unwanted(letter)
            && longer.len() <= MAX_BYTES
            && longer.graphemes(true).count() <= self.max_length
        {
            (self.text, self.caret) = (longer, self.caret + letter.len_utf8());
        }
    }

    pub fn press(&mut self, key: Key, is_right_to_left: bool) {
        let before = self.stops().take_while(|stop| *stop < self.caret).last().unwrap_or(0);
        let after = self.stops().find(|stop| *stop > self.caret).unwrap_or(self.caret);
        match key {
            Key::Left | Key::Right => {
                self.caret = if (key == Key::Left) == is_right_to_left { after } else { before }
            }
            Key::Home => self.caret = 0,
            Key::End => self.caret = self.text.len(),
            Key::Backspace => {
                self.text.replace_range(before..self.caret, "");
                self.caret = before;
            }
            Key::Delete => self.text.replace_range(self.caret..after, ""),
            _ => {}
        }
    }
}

fn is_unwanted(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}')
}
