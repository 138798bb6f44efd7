//! Where a paragraph is cut to fit a width.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::paragraph::{Paragraph, SOFT_HYPHEN, Span};

/// In ems, so that text fits a width that was measured from it.
const TOLERANCE: f64 = 1e-3;
/// Letters beside a cut lose their kerning and their joined forms, so a line this many ems from full is shaped
/// to be sure, unless it has more bytes than a screen has room for. It is also more than a hyphen takes.
const RESHAPE_MARGIN: f64 = 1.5;
const MAX_RESHAPED_BYTES: usize = 512;

pub(super) struct LineBreaker<'a> {
    paragraph: &'a Paragraph<'a>,
    text: &'a str,
    /// The width of all that comes before each byte.
    widths: Vec<f64>,
}

impl<'a> LineBreaker<'a> {
    pub fn new(paragraph: &'a Paragraph<'a>) -> Self {
        let (text, mut glyphs) = (paragraph.text, Vec::new());
        paragraph.shape_line(&(0..text.len()).into(), &mut 0.0, &mut glyphs);
        let mut widths = vec![0.0; text.len() + 1];
        for glyph in glyphs {
            widths[glyph.cluster as usize + 1] += f64::from(glyph.advance);
        }
        (1..widths.len()).for_each(|byte| widths[byte] += widths[byte - 1]);
        Self { paragraph, text, widths }
    }

    /// By Unicode's rules, and within a word only if that is too long for a line of its own. The spaces at a
    /// cut are in neither line.
    pub fn lines(&self, width: f32) -> Vec<Span> {
        // `cuts` are the places since `start` where the line can end.
        let (mut lines, mut start, mut cuts) = (Vec::new(), 0, Vec::new());
        for cut in self.cuts() {
            // Within the word, or each of many spaces in a row would be passed again.
            let end = self.trimmed(cuts.last().copied().unwrap_or(start)..cut).end;
            while !self.fits(start..end, width) {
                let (line, next) = (self.cut_between_words(start, &cuts, width))
                    .unwrap_or_else(|| self.cut_within_word(start..end, width));
                if next == end && cuts.last() != Some(&next) {
                    break;
                }
                lines.push(line);
                start = next;
                cuts.retain(|cut| *cut > start);
            }
            cuts.push(cut);
        }
        let all = start..self.text.len();
        lines.push(if self.fits(all.clone(), width) { all } else { self.trimmed(all) }.into());
        lines
    }

    /// Where a line can end. Unicode's rules leave out a soft hyphen after a Hebrew letter.
    fn cuts(&self) -> impl Iterator<Item = usize> {
        let mut last_cut = 0;
        unicode_linebreak::linebreaks(self.text).flat_map(move |(cut, _)| {
            let start = std::mem::replace(&mut last_cut, cut);
            let hyphens = self.text[start..cut].match_indices(SOFT_HYPHEN);
            let ends = hyphens.map(move |(at, hyphen)| start + at + hyphen.len());
            ends.filter(move |end| self.text[*end..cut].starts_with(char::is_alphabetic))
                .chain([cut])
        })
    }

    /// The longest line that has room for any hyphen that it needs, and the start of the next.
    fn cut_between_words(&self, start: usize, cuts: &[usize], width: f32) -> Option<(Span, usize)> {
        cuts.iter().rev().find_map(|&cut| {
            let is_hyphenated = self.text[..cut].ends_with(SOFT_HYPHEN);
            let line = Span { text: self.trimmed(start..cut), is_hyphenated };
            (!is_hyphenated || self.fits(line.clone(), width)).then_some((line, cut))
        })
    }

    /// A line of at least one grapheme, and the start of the next.
    fn cut_within_word(&self, word: Range<usize>, width: f32) -> (Span, usize) {
        let rest = &self.text[word.clone()];
        let after_first =
            rest[rest.graphemes(true).next().map_or(0, str::len)..].trim_start_matches(SOFT_HYPHEN);
        let end = self.most_that_fits(word.clone(), width).end.max(word.end - after_first.len());
        ((word.start..end).into(), end)
    }

    /// In whole graphemes.
    pub fn most_that_fits(&self, Range { start, end }: Range<usize>, width: f32) -> Range<usize> {
        let graphemes = self.text[start..end].grapheme_indices(true);
        let ends = graphemes.map(|(at, grapheme)| start + at + grapheme.len());
        start..ends.take_while(|end| self.fits(start..*end, width)).last().unwrap_or(start)
    }

    pub fn trimmed(&self, line: Range<usize>) -> Range<usize> {
        line.start..line.start + self.text[line].trim_end_matches([' ', '\t', '\u{3000}']).len()
    }

    fn fits(&self, span: impl Into<Span>, width: f32) -> bool {
        let span = span.into();
        let line = &span.text;
        let limit = f64::from(width) + TOLERANCE;
        // From right to left, a soft hyphen is in one cluster with the next letter.
        let text = &self.text[line.clone()];
        let end = line.start + text.strip_suffix(SOFT_HYPHEN).unwrap_or(text).len();
        let spare = limit - (self.widths[end] - self.widths[line.start]);
        if !(0.0..RESHAPE_MARGIN).contains(&spare) || line.len() > MAX_RESHAPED_BYTES {
            return spare >= if span.is_hyphenated { RESHAPE_MARGIN } else { 0.0 };
        }
        let mut shaped = 0.0;
        self.paragraph.shape_line(&span, &mut shaped, &mut Vec::new());
        f64::from(shaped) <= limit
    }
}
