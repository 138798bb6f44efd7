//! Recognises what the player has typed, also where a game has cut it, joined it to other text or changed its case.

use std::collections::BTreeSet;

use crate::input::Key;
use crate::stage::StageEvent;

/// So many characters in a row give a word away.
const RUN: usize = 3;
/// How far Backspace is followed.
const MOST_RECENT: usize = 256;

/// It is kept only in memory.
pub(super) struct TypedText {
    /// Every run, every shorter word, and every character beyond ASCII, padded with NULs.
    pieces: BTreeSet<[char; RUN]>,
    recent: Vec<char>,
}

impl TypedText {
    pub const fn new() -> Self {
        Self { pieces: BTreeSet::new(), recent: Vec::new() }
    }

    pub fn follow(&mut self, event: &StageEvent) {
        match event {
            StageEvent::Char(letter) if !letter.is_control() => {
                self.recent.drain(..self.recent.len().saturating_sub(MOST_RECENT));
                self.recent.push(*letter);
                let tail = &self.recent[self.recent.len().saturating_sub(RUN)..];
                self.add(&String::from_iter(tail));
            }
            StageEvent::KeyDown(Key::Backspace) => _ = self.recent.pop(),
            StageEvent::KeyDown(Key::Enter | Key::Tab) | StageEvent::Touch { .. } => {
                self.recent.clear()
            }
            StageEvent::Paste(text) | StageEvent::Composing(text) => self.add(text),
            _ => {}
        }
    }

    pub fn add(&mut self, text: &str) {
        self.pieces.extend(text.split_whitespace().flat_map(pieces_of));
    }

    pub fn hide_in(&self, text: &str) -> String {
        let is_typed = |word: &str| {
            let parts = word.split(|letter: char| !letter.is_alphanumeric()).chain([word]);
            parts.flat_map(pieces_of).any(|piece| self.pieces.contains(&piece))
        };
        let words = text.split_inclusive(char::is_whitespace).flat_map(|spaced| {
            let (word, space) = spaced.split_at(spaced.trim_end().len());
            [if is_typed(word) { "…" } else { word }, space]
        });
        words.collect()
    }
}

fn pieces_of(word: &str) -> Vec<[char; RUN]> {
    let letters = Vec::from_iter(word.chars().flat_map(char::to_lowercase));
    let runs = letters.windows(letters.len().clamp(1, RUN));
    let rare = letters.chunks(1).filter(|one| !one[0].is_ascii());
    let padded =
        |piece: &[char]| std::array::from_fn(|place| piece.get(place).copied().unwrap_or('\0'));
    runs.chain(rare).map(padded).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_was_typed_is_hidden_and_the_rest_stays() {
        let mut typed = TypedText::new();
        for letter in "hunx\x08ter2 Al p#1".chars() {
            typed.follow(&match letter {
                '\x08' => StageEvent::KeyDown(Key::Backspace),
                _ => StageEvent::Char(letter),
            });
        }
        typed.follow(&StageEvent::Paste("zoe@mail.example".into()));
        typed.follow(&StageEvent::Composing("花子".into()));
        for (text, expected) in [
            ("bad password \"HUNTER2\" in level 7", "bad password … in level 7"),
            ("saves/unt.save:\nname=Al, code p#1", "…\n… code …"),
            ("to <zoe@mail.example> failed", "to … …"),
            ("inside '花' of `花子`", "inside … of …"),
        ] {
            assert_eq!(typed.hide_in(text), expected);
        }
    }
}
