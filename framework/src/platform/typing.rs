//! Keeps a platform's input method in step with the game's text field.
//!
//! Phones, browsers and macOS type only into a field of their own. They get a hidden one, which is seeded with the text before
//! the caret so that autocorrect can read it. Each change to it is turned into the strokes that make the same change.

use serde::Deserialize;
use unicode_segmentation::UnicodeSegmentation;

use super::crash;
use super::system::System;
use crate::geometry::Rect;
use crate::input::Key;
use crate::stage::{Stage, StageEvent};
use crate::ui::TextField;

/// A seed that gives Backspace something to take, and autocorrect nothing.
const BLANK: &str = " ";

/// Where typing goes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Caret {
    /// In pixels: its line, from the caret on.
    pub area: Rect,
    pub is_multiline: bool,
}

/// All that is in a hidden field.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub(super) struct FieldText {
    pub settled: String,
    /// It follows what is settled.
    pub composing: String,
    /// Whether this is the game's own seed, coming back in its turn among the player's changes.
    pub is_seed: bool,
}

#[derive(Default)]
pub(super) struct Typing {
    /// Whether the game has asked for a keyboard, which it can do with no field.
    pub is_asked_for: bool,
    caret: Option<Caret>,
    hidden: FieldText,
    awaits_seed: bool,
    last_noted: String,
}

impl Typing {
    /// Call it after a frame, when the game has seen all strokes so far.
    pub fn follow<S: System>(&mut self, stage: &Stage, system: &mut S) {
        let scene = stage.front().scene().filter(|_| stage.controls().is_typing);
        let field = scene.and_then(TextField::focused_in);
        let caret = field.map(|(field, area)| Caret {
            area: area.transformed(stage.viewport().screen_to_pixels()),
            is_multiline: field.is_multiline(),
        });
        let caret = caret.or(self.is_asked_for.then(Caret::default));
        let before = std::mem::replace(&mut self.caret, caret);
        if before != caret {
            system.set_caret(caret);
        }
        if let Some((field, _)) = field.filter(|(field, _)| field.text() != self.last_noted) {
            field.text().clone_into(&mut self.last_noted);
            crash::note_typed(field.text());
        }
        let seed = match field {
            Some((field, _)) => field.text_before_caret().unwrap_or(BLANK),
            None if before.is_none() || self.hidden.settled.is_empty() => BLANK,
            None => return,
        };
        // A seed would end a composition.
        let is_busy = self.awaits_seed || !self.hidden.composing.is_empty();
        let is_stale = before.is_none() || (seed != self.hidden.settled && !is_busy);
        if S::HAS_HIDDEN_FIELD && caret.is_some() && is_stale {
            self.awaits_seed = true;
            system.seed_field(seed);
        }
    }

    /// The strokes that lead to what the hidden field holds now.
    pub fn strokes_for(&mut self, mut now: FieldText, is_by_touch: bool) -> Vec<StageEvent> {
        // A phone composes every word, to correct it. The game should not have to wait for a space to see its letters.
        if is_by_touch && !now.composing.contains(needs_converting) {
            now.settled += &std::mem::take(&mut now.composing);
        }
        self.awaits_seed &= !now.is_seed;
        let old = std::mem::replace(&mut self.hidden, now.clone());
        let mut strokes = Vec::new();
        let is_edited = old.settled != now.settled && !now.is_seed;
        if !old.composing.is_empty() && (is_edited || now.composing.is_empty()) {
            strokes.push(StageEvent::Composing(String::new()));
        }
        if is_edited {
            let pairs = old.settled.graphemes(true).zip(now.settled.graphemes(true));
            let kept: usize = pairs.take_while(|(a, b)| a == b).map(|(same, _)| same.len()).sum();
            strokes.extend(old.settled[kept..].graphemes(true).flat_map(|_| press(Key::Backspace)));
            for letter in now.settled[kept..].chars() {
                match letter {
                    '\n' => strokes.extend(press(Key::Enter)),
                    _ => strokes.push(StageEvent::Char(letter)),
                }
            }
        }
        strokes.extend((!now.composing.is_empty()).then_some(StageEvent::Composing(now.composing)));
        strokes
    }
}

/// The scripts of China, Japan and Korea, which start here in Unicode.
fn needs_converting(letter: char) -> bool {
    letter >= '\u{2e80}'
}

fn press(key: Key) -> [StageEvent; 2] {
    [StageEvent::KeyDown(key), StageEvent::KeyUp(key)]
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;
    use crate::input::{CalendarTime, DeviceRequest};
    use crate::{App, Context};

    /// A phone's hidden field, and the reports that the game has yet to read.
    #[derive(Default)]
    struct Phone {
        text: String,
        is_composing: bool,
        reports: Vec<FieldText>,
    }

    impl System for Phone {
        const HAS_HIDDEN_FIELD: bool = true;

        fn pixel_size(&self) -> UVec2 {
            UVec2::ONE
        }
        fn density(&self) -> f32 {
            1.0
        }
        fn locale(&self) -> Option<String> {
            None
        }
        fn calendar_time(&self) -> CalendarTime {
            CalendarTime::default()
        }
        fn carry_out(&mut self, _: DeviceRequest) -> Option<StageEvent> {
            None
        }
        fn set_caret(&mut self, _: Option<Caret>) {}

        fn seed_field(&mut self, text: &str) {
            assert!(!self.is_composing, "a seed would end the composition");
            self.text = text.into();
            self.reports.push(FieldText {
                settled: text.into(),
                is_seed: true,
                ..FieldText::default()
            });
        }
    }

    /// Each edit takes so many bytes off the hidden field's end, adds some, and composes others.
    fn text_after(field: fn() -> TextField, edits: &[(usize, &str, &str)]) -> String {
        let mut stage = Stage::from(App::new("Typing", move |cx: &mut Context| {
            let field = cx.add(field());
            cx.focus(field);
        }));
        let (mut typing, mut phone) = (Typing::default(), Phone::default());
        for (removed, added, composing) in [(0, "", "")].iter().chain(edits) {
            phone.text.replace_range(phone.text.len() - removed.., added);
            phone.is_composing = !composing.is_ascii();
            let (settled, composing) = (phone.text.clone(), composing.to_string());
            phone.reports.push(FieldText { settled, composing, is_seed: false });
            for _ in 0..3 {
                let strokes = phone.reports.drain(..).flat_map(|now| typing.strokes_for(now, true));
                strokes.for_each(|stroke| stage.send(stroke));
                stage.advance(0.1);
                typing.follow(&stage, &mut phone);
            }
        }
        TextField::focused_in(stage.scene().unwrap()).unwrap().0.text().into()
    }

    #[test]
    fn autocorrect_reaches_back_into_what_was_there() {
        assert_eq!(
            text_after(|| TextField::new("so teh"), &[(3, "", "teh"), (0, "the ", "")]),
            "so the "
        );
    }

    #[test]
    fn a_word_counts_while_it_is_spelt_but_not_while_it_waits_to_be_converted() {
        let empty = || TextField::new("");
        assert_eq!(text_after(empty, &[(0, "", "Zo"), (0, "", "Zoë")]), "Zoë");
        assert_eq!(text_after(empty, &[(0, "a", "にほん")]), "a");
        assert_eq!(
            text_after(empty, &[(0, "a", "にほん"), (0, "日本", "ご"), (0, "語", "")]),
            "a日本語"
        );
    }

    #[test]
    fn letters_that_a_full_field_has_refused_are_not_deleted_from_it() {
        let short = || TextField::new("ab").with_max_length(3);
        assert_eq!(text_after(short, &[(0, "cdef", ""), (1, "", "")]), "ab");
    }

    #[test]
    fn a_selection_is_deleted_and_no_more() {
        let selected = || {
            let mut field = TextField::new("one two three");
            field.select(4..7);
            field
        };
        assert_eq!(text_after(selected, &[(1, "", ""), (0, "2", "")]), "one 2 three");
        assert_eq!(text_after(selected, &[(0, "한", "그"), (0, "글", "")]), "one 한글 three");
    }
}
