//! Where a paragraph is cut to fit a width.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::paragraph::Paragraph;

/// In ems, so that text fits a width that was measured from it.
const SLACK: f64 = 1e-3;
/// Letters beside a cut lose their kerning and their joined forms, so a line this many ems from full is shaped
/// to be sure, unless it has more bytes than a screen has room for.
const DOUBT: f64 = 1.5;
const MAX_DOUBTED_BYTES: usize = 512;

pub(super) struct Ruler<'a> {
    paragraph: &'a Paragraph<'a>,
    text: &'a str,
    /// The width of all that comes before each byte.
    widths: Vec<f64>,
}

impl<'a> Ruler<'a> {
    pub fn new(paragraph: &'a Paragraph<'a>) -> Self {
        let (text, mut glyphs) = (paragraph.text, Vec::new());
        paragraph.shape_line(0..text.len(), &mut 0.0, &mut glyphs);
        let mut widths = vec![0.0; text.len() + 1];
        glyphs.iter().for_each(|it| widths[it.cluster as usize + 1] += f64::from(it.advance));
        (1..widths.len()).for_each(|it| widths[it] += widths[it - 1]);
        Self { paragraph, text, widths }
    }

    /// By Unicode's rules, and within a word only if that is too long for a line of its own. The spaces at a
    /// cut are in neither line.
    pub fn lines(&self, width: f32) -> Vec<Range<usize>> {
        let (mut lines, mut start, mut last_cut) = (Vec::new(), 0, 0);
        for (cut, _) in unicode_linebreak::linebreaks(self.text) {
            // Within the word, or each of many spaces in a row would be passed again.
            let end = self.trimmed(last_cut..cut).end;
            if last_cut > start && !self.fits(start..end, width) {
                lines.push(self.trimmed(start..last_cut));
                start = last_cut;
            }
            while !self.fits(start..end, width) {
                let first = self.text[start..end].graphemes(true).next().map_or(0, str::len);
                match self.most_that_fits(start..end, width).end.max(start + first) {
                    all if all == end => break,
                    part => lines.push(std::mem::replace(&mut start, part)..part),
                }
            }
            last_cut = cut;
        }
        let all = start..self.text.len();
        lines.push(if self.fits(all.clone(), width) { all } else { self.trimmed(all) });
        lines
    }

    /// In whole graphemes.
    pub fn most_that_fits(&self, Range { start, end }: Range<usize>, width: f32) -> Range<usize> {
        let ends =
            self.text[start..end].grapheme_indices(true).map(|(at, it)| start + at + it.len());
        start..ends.take_while(|it| self.fits(start..*it, width)).last().unwrap_or(start)
    }

    pub fn trimmed(&self, line: Range<usize>) -> Range<usize> {
        line.start..line.start + self.text[line].trim_end_matches([' ', '\t', '\u{3000}']).len()
    }

    fn fits(&self, line: Range<usize>, width: f32) -> bool {
        let limit = f64::from(width) + SLACK;
        let spare = limit - (self.widths[line.end] - self.widths[line.start]);
        if !(0.0..DOUBT).contains(&spare) || line.len() > MAX_DOUBTED_BYTES {
            return spare >= 0.0;
        }
        let mut shaped = 0.0;
        self.paragraph.shape_line(line, &mut shaped, &mut Vec::new());
        f64::from(shaped) <= limit
    }
}
