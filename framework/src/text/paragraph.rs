//! One paragraph, as runs of one direction, script and font.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};
use unicode_bidi::{BidiInfo, Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::markup::Style;
use super::shaping::{Cut, PlacedGlyph, Run, is_invisible, shape};
use super::{Font, Markup};

pub(super) const SOFT_HYPHEN: char = '\u{ad}';

pub(super) struct Paragraph<'a> {
    pub font: &'a Font,
    pub text: &'a str,
    /// By its first letter.
    pub is_rtl: bool,
    /// In the order of the text.
    runs: SmallVec<[Run; 2]>,
}

/// The part of a paragraph that is on one line.
#[derive(Clone)]
pub(super) struct Span {
    pub text: Range<usize>,
    /// Whether it was cut at a soft hyphen, which then shows.
    pub is_hyphenated: bool,
}

impl From<Range<usize>> for Span {
    fn from(text: Range<usize>) -> Self {
        Self { text, is_hyphenated: false }
    }
}

impl<'a> Paragraph<'a> {
    /// `markup` comes with the byte of it at which the paragraph begins.
    pub fn new(font: &'a Font, text: &'a str, markup: Option<(&Markup, usize)>) -> Self {
        if !text.is_empty()
            && markup.is_none()
            && font.has_printable_ascii()
            && text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
        {
            let run = Run {
                range: 0..text.len(),
                level: Level::ltr(),
                script: Script::Latin,
                face: 0,
                cut: Cut::PLAIN,
            };
            return Self { font, text, is_rtl: false, runs: smallvec![run] };
        }
        let bidi = (!text.is_ascii()).then(|| ParagraphBidiInfo::new(text, None));
        let mut runs = SmallVec::<[Run; 2]>::new();
        for (start, grapheme) in text.grapheme_indices(true) {
            let range = start..start + grapheme.len();
            let level = bidi.as_ref().map_or(Level::ltr(), |bidi| bidi.levels[start]);
            let script = grapheme.chars().map(script_of).find(|script| *script != Script::Common);
            let script = script.unwrap_or(Script::Common);
            let style =
                markup.map_or(Style::PLAIN, |(markup, first)| markup.style_at(first + start));
            let icon = markup
                .and_then(|(markup, _)| markup.icon(style))
                .map(|icon| icon.size().x / icon.size().y);
            let cut = Cut { scale: style.scale, is_bold: style.is_bold, icon };
            let last = runs.last_mut().filter(|run| {
                (run.level, run.cut, icon) == (level, cut, None)
                    && grapheme != "\t"
                    && &text[run.range.clone()] != "\t"
            });
            let face = match &last {
                // A joiner or a mark of direction belongs with what it follows.
                Some(last) if grapheme.chars().all(is_invisible) => last.face,
                _ if icon.is_some() => 0,
                _ => font.face_for(grapheme, style.is_bold),
            };
            let suits =
                |other: Script| other == script || [other, script].contains(&Script::Common);
            match last.filter(|run| run.face == face && suits(run.script)) {
                Some(last) => {
                    last.range.end = range.end;
                    last.script = if script == Script::Common { last.script } else { script };
                }
                None => runs.push(Run { range, level, script, face, cut }),
            }
        }
        Self { font, text, is_rtl: bidi.is_some_and(|bidi| bidi.paragraph_level.is_rtl()), runs }
    }

    /// Appends the glyphs of a line from left to right, and moves the pen on.
    pub fn shape_line(&self, span: &Span, pen: &mut f32, glyphs: &mut Vec<PlacedGlyph>) {
        let line = &span.text;
        let runs = &self.runs[self.runs.partition_point(|run| run.range.end <= line.start)..];
        let runs = &runs[..runs.partition_point(|run| run.range.start < line.end)];
        let mut shape_run = |run: &Run| {
            let range = run.range.start.max(line.start)..run.range.end.min(line.end);
            let run = Run { range, ..*run };
            let is_hyphenated = span.is_hyphenated && run.range.end == line.end;
            match is_hyphenated.then(|| self.hyphen()).flatten() {
                Some(hyphen) => self.shape_hyphenated(&run, hyphen, pen, glyphs),
                None => shape(self.font, self.text, &run, pen, glyphs),
            }
        };
        if runs.iter().any(|run| run.level.is_rtl()) {
            let levels = Vec::from_iter(runs.iter().map(|run| run.level));
            BidiInfo::reorder_visual(&levels).into_iter().for_each(|index| shape_run(&runs[index]));
        } else {
            runs.iter().for_each(shape_run);
        }
    }

    /// `None` if the font has none.
    fn hyphen(&self) -> Option<&'static str> {
        let is_in_font = |hyphen: &&str| hyphen.chars().all(|sign| self.font.has_glyph(sign));
        ["-", "\u{2010}"].into_iter().find(is_in_font)
    }

    /// Shapes a run with a hyphen in place of the soft one that ends it, so that the two are kerned.
    fn shape_hyphenated(
        &self,
        run: &Run,
        hyphen: &str,
        pen: &mut f32,
        glyphs: &mut Vec<PlacedGlyph>,
    ) {
        let word = self.text[run.range.clone()].trim_end_matches(SOFT_HYPHEN);
        let (text, face, first) =
            ([word, hyphen].concat(), self.font.face_for(hyphen, run.cut.is_bold), glyphs.len());
        let split = if face == run.face { 0 } else { word.len() };
        let mut parts =
            [Run { range: 0..split, ..*run }, Run { range: split..text.len(), face, ..*run }];
        parts.rotate_left(run.level.is_rtl().into());
        for part in parts.iter().filter(|part| !part.range.is_empty()) {
            shape(self.font, &text, part, pen, glyphs);
        }
        glyphs[first..].iter_mut().for_each(|glyph| glyph.cluster += run.range.start as u32);
    }
}

/// `Common` for all that takes its neighbours'.
fn script_of(character: char) -> Script {
    match character {
        'a'..='z' | 'A'..='Z' => Script::Latin,
        '\0'..='\x7f' => Script::Common,
        other => match other.script() {
            Script::Inherited | Script::Unknown => Script::Common,
            // Fonts have the two under one tag.
            Script::Katakana => Script::Hiragana,
            script => script,
        },
    }
}
