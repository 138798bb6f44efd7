//! Text with a caret and a selection, edited by grapheme, and the steps that can be undone.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// Bounds a grapheme too, which could otherwise take marks without end.
const MAX_BYTES: usize = 16 * 1024;
const MAX_UNDO_STEPS: usize = 100;

#[derive(Debug, Default)]
pub(super) struct Editor {
    now: State,
    /// In graphemes.
    pub max_length: usize,
    pub is_multiline: bool,
    undone: Vec<State>,
    earlier: Vec<State>,
    /// Another edit of this sort is the same step.
    run: Option<Run>,
}

#[derive(Clone, Debug, Default)]
struct State {
    text: String,
    /// In bytes. The selection lies between the two.
    caret: usize,
    anchor: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Run {
    Typing,
    Deleting,
}

impl Editor {
    pub fn new(max_length: usize) -> Self {
        Self { max_length, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.now.text
    }

    pub fn caret(&self) -> usize {
        self.now.caret
    }

    pub fn selection(&self) -> Range<usize> {
        self.now.caret.min(self.now.anchor)..self.now.caret.max(self.now.anchor)
    }

    /// Keeps as much as fits, and forgets what could be undone.
    pub fn set_text(&mut self, text: &str) {
        self.now = State::default();
        self.replace_selection(text, None);
        (self.earlier, self.undone) = Default::default();
    }

    /// As if that had been typed in place of the last edit.
    pub fn amend(&mut self, text: &str) {
        let (from_end, kept) =
            (self.text().len() - self.caret(), (std::mem::take(&mut self.earlier), self.run));
        self.set_text(text);
        self.move_to(self.text().len().saturating_sub(from_end), false);
        (self.earlier, self.run) = kept;
    }

    pub fn move_to(&mut self, byte: usize, selects: bool) {
        let caret = self.text().floor_char_boundary(byte);
        (self.now.caret, self.run) = (caret, None);
        self.now.anchor = if selects { self.now.anchor } else { caret };
    }

    pub fn select(&mut self, bytes: Range<usize>) {
        self.move_to(bytes.start, false);
        self.move_to(bytes.end, true);
    }

    /// The next place for the caret: past a grapheme, or to the far end of a word.
    pub fn step(&self, is_forward: bool, by_word: bool) -> usize {
        let (text, caret) = (self.text(), self.caret());
        let found = match (is_forward, by_word) {
            (true, false) => text[caret..].graphemes(true).next().map(|next| caret + next.len()),
            (false, false) => {
                text.grapheme_indices(true).map(|(start, _)| start).rfind(|start| *start < caret)
            }
            (true, true) => text
                .unicode_word_indices()
                .map(|(start, word)| start + word.len())
                .find(|end| *end > caret),
            (false, true) => {
                text.unicode_word_indices().map(|(start, _)| start).rfind(|start| *start < caret)
            }
        };
        found.unwrap_or(if is_forward { text.len() } else { 0 })
    }

    pub fn word_at(&self, byte: usize) -> Range<usize> {
        let parts =
            self.text().split_word_bound_indices().map(|(start, part)| start..start + part.len());
        let near = Vec::from_iter(parts.filter(|part| (part.start..=part.end).contains(&byte)));
        let is_word =
            |part: &&Range<usize>| self.text()[(*part).clone()].contains(char::is_alphanumeric);
        near.iter().find(is_word).or(near.last()).cloned().unwrap_or(byte..byte)
    }

    /// The selection, or else what the caret would step over.
    pub fn delete(&mut self, is_forward: bool, by_word: bool) {
        let before = self.now.clone();
        if self.selection().is_empty() {
            self.now.caret = self.step(is_forward, by_word);
        }
        self.splice("", before, Some(Run::Deleting));
    }

    /// With as much as fits.
    pub fn replace_selection(&mut self, text: &str, run: Option<Run>) {
        let (Range { start, end }, mut text) = (self.selection(), self.cleaned(text));
        let (head, tail) = (&self.text()[..start], &self.text()[end..]);
        text.truncate(text.floor_char_boundary(MAX_BYTES - head.len() - tail.len()));
        // A mark joins the letter before it, and so can fit in a field that is full.
        let excess =
            [head, &text, tail].concat().graphemes(true).count().saturating_sub(self.max_length);
        let cut = text
            .grapheme_indices(true)
            .rev()
            .take(excess)
            .last()
            .map_or(text.len(), |(start, _)| start);
        // Each word is a step of its own.
        self.run.take_if(|_| text.starts_with(char::is_whitespace));
        self.splice(&text[..cut], self.now.clone(), run);
    }

    pub fn undo(&mut self) {
        self.undone.extend(self.earlier.pop().map(|state| std::mem::replace(&mut self.now, state)));
        self.run = None;
    }

    pub fn redo(&mut self) {
        self.earlier.extend(self.undone.pop().map(|state| std::mem::replace(&mut self.now, state)));
        self.run = None;
    }

    fn splice(&mut self, text: &str, before: State, run: Option<Run>) {
        let selection = self.selection();
        self.now.text.replace_range(selection.clone(), text);
        (self.now.caret, self.now.anchor) =
            (selection.start + text.len(), selection.start + text.len());
        if self.now.text != before.text {
            if std::mem::replace(&mut self.run, run) != run || run.is_none() {
                self.earlier.drain(..(self.earlier.len() + 1).saturating_sub(MAX_UNDO_STEPS));
                self.earlier.push(before);
            }
            self.undone.clear();
        }
    }

    /// Without control characters, apart from the line breaks of a field of several lines.
    fn cleaned(&self, text: &str) -> String {
        let text = text[..text.floor_char_boundary(2 * MAX_BYTES)].replace("\r\n", "\n");
        let kept = |letter| match letter {
            '\n' | '\r' | '\u{2028}' | '\u{2029}' => self.is_multiline.then_some('\n'),
            _ => (!letter.is_control()).then_some(letter),
        };
        text.chars().filter_map(kept).collect()
    }
}
