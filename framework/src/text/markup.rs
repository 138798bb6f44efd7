//! Text with tags, and the style that they give each part of it.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::PlacedGlyph;
use crate::assets::Image;
use crate::color::Color;
use crate::random::Random;

/// What stands in the text for an icon.
const OBJECT: char = '\u{fffc}';
const MAX_TAG_BYTES: usize = 256;
const MAX_WORD_BYTES: usize = 64;
const MAX_OPEN_TAGS: usize = 64;
const SCALES: (f32, f32) = (0.1, 16.0);
/// How far a letter strays from its place, in ems.
pub(super) const MOTION_REACH: f32 = 0.12;
const SHAKES_PER_SECOND: f32 = 20.0;

/// Rich text: words with tags that a translator can move. It is shaped and wrapped as one paragraph.
///
/// | Tag | Effect |
/// | --- | --- |
/// | `<b>…</b>` | Bold: the font's [own](crate::Font::with_bold), or else thickened |
/// | `<color=ffcc33>…</color>` | A colour, in six or eight digits |
/// | `<size=1.5>…</size>` | So many times the size, from 0.1 to 16 |
/// | `<link=shop>…</link>` | Underlined, and [found](crate::TextLayout::link_at) by that name |
/// | `<wave>…</wave>`, `<shake>…</shake>` | Each letter moves |
/// | `<icon=coin>` | A [picture](Self::with_icon), as high as the letters |
///
/// `<<` is one `<`. Any other tag shows as it is written.
///
/// ```
/// # use footlight::prelude::*;
/// let name = "<b>";
/// let greeting = Markup::new(format!("Hail, <wave>{}</wave>!", Markup::escape(name)));
/// assert_eq!(greeting.text(), "Hail, <b>!");
/// ```
///
/// A tag can stand anywhere, even within an Arabic word. In right-to-left text, `<wave>` and `<shake>` move whole
/// words.
#[derive(Clone, Debug, Default)]
#[doc(alias("RichText", "BBCode", "Spannable"))]
pub struct Markup {
    source: String,
    text: String,
    /// Each holds from its byte of the text to the next one's.
    styles: Vec<(usize, Style)>,
    /// Those of links and icons.
    names: Vec<String>,
    pub(crate) icons: Vec<(String, Image)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub color: Option<Color>,
    pub scale: f32,
    pub is_bold: bool,
    waves: bool,
    shakes: bool,
    /// Each is a place among the names.
    pub link: Option<usize>,
    icon: Option<usize>,
}

#[derive(Clone, Copy)]
enum Tag {
    Bold,
    Color(Color),
    Size(f32),
    Link(usize),
    Wave,
    Shake,
}

impl Markup {
    /// Reads the tags. Put a player's words through [`escape`](Self::escape) first, as `Context::tr_markup` does.
    pub fn new(source: impl AsRef<str>) -> Self {
        let source = source.as_ref();
        let (mut markup, mut open) =
            (Self { source: source.into(), ..Self::default() }, Vec::new());
        let mut rest = source;
        while let Some((words, after)) = rest.split_once('<') {
            markup.text += words;
            let near = &after[..after.floor_char_boundary(MAX_TAG_BYTES)];
            let tag = near.split_once('>').map(|(tag, _)| tag).filter(|tag| !tag.contains('<'));
            rest = match tag.filter(|tag| markup.apply(tag, &mut open).is_some()) {
                Some(tag) => &after[tag.len() + 1..],
                None => {
                    markup.text.push('<');
                    after.strip_prefix('<').unwrap_or(after)
                }
            };
        }
        markup.text += rest;
        markup
    }

    /// The source that shows this text as it is.
    pub fn escape(text: &str) -> String {
        text.replace('<', "<<")
    }

    /// Gives `<icon=name>` its picture. A [`Label`](crate::Label) also has those of its theme.
    #[must_use]
    #[track_caller]
    pub fn with_icon(mut self, name: impl Into<String>, image: impl Into<Image>) -> Self {
        self.icons.push((name.into(), image.into()));
        self
    }

    /// The words without their tags, and with U+FFFC for each icon.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it was made from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// `None` if it is no tag, or closes one that is not open.
    fn apply<'a>(&mut self, tag: &'a str, open: &mut Vec<(&'a str, Tag)>) -> Option<()> {
        if let Some(name) = tag.strip_prefix('/') {
            open.remove(open.iter().rposition(|(own, _)| *own == name.trim())?);
        } else {
            let (name, value) = tag.split_once('=').unwrap_or((tag, ""));
            // Fluent puts marks of direction around a value.
            let value = value.trim_matches([' ', '"', '\u{2068}', '\u{2069}']);
            let parsed = match (name.trim_end(), value) {
                ("b", "") => Tag::Bold,
                ("wave", "") => Tag::Wave,
                ("shake", "") => Tag::Shake,
                (_, "") => return None,
                ("color", _) => Tag::Color(crate::color::from_hex(value)?),
                ("size", _) => Tag::Size(value.parse().ok().filter(|size| *size > 0.0)?),
                ("link", _) => Tag::Link(self.add_name(value)),
                ("icon", _) => {
                    let icon = Some(self.add_name(value));
                    self.styles.push((self.text.len(), Style { icon, ..Style::of(open) }));
                    self.text.push(OBJECT);
                    self.styles.push((self.text.len(), Style::of(open)));
                    return Some(());
                }
                _ => return None,
            };
            (open.len() < MAX_OPEN_TAGS).then(|| open.push((name.trim_end(), parsed)))?;
        }
        self.styles.push((self.text.len(), Style::of(open)));
        Some(())
    }

    fn add_name(&mut self, name: &str) -> usize {
        self.names.push(name.into());
        self.names.len() - 1
    }

    pub(super) fn style_at(&self, byte: usize) -> Style {
        let later = self.styles.partition_point(|(start, _)| *start <= byte);
        later.checked_sub(1).map_or(Style::PLAIN, |place| self.styles[place].1)
    }

    pub(super) fn icon(&self, style: Style) -> Option<&Image> {
        let name = &self.names[style.icon?];
        Some(&self.icons.iter().find(|(own, _)| own == name)?.1)
    }

    /// How far a glyph has strayed, in ems. Arabic letters are joined, so from right to left a word moves as one.
    pub(super) fn motion(&self, style: Style, glyph: &PlacedGlyph, seconds: f32) -> Vec2 {
        if !glyph.is_rtl || !(style.waves || style.shakes) {
            return style.motion(glyph.cluster, glyph.pen.x, seconds);
        }
        let before = &self.text.as_bytes()[..self.text.len().min(glyph.cluster as usize)];
        let word = before.len()
            - before
                .iter()
                .rev()
                .take(MAX_WORD_BYTES)
                .take_while(|byte| !byte.is_ascii_whitespace())
                .count();
        style.motion(word as u32, word as f32 / 4.0, seconds)
    }

    pub(super) fn moves(&self) -> bool {
        self.styles.iter().any(|(_, style)| style.waves || style.shakes)
    }

    /// The name and the bytes of each, in order.
    pub(super) fn links(&self) -> Vec<(&str, Range<usize>)> {
        let ends = self.styles.iter().skip(1).map(|(start, _)| *start).chain([self.text.len()]);
        let mut links = Vec::<(usize, Range<usize>)>::new();
        for ((start, style), end) in self.styles.iter().zip(ends) {
            match (links.last_mut(), style.link) {
                (Some((last, bytes)), Some(link)) if *last == link => bytes.end = end,
                (_, Some(link)) => links.push((link, *start..end)),
                (_, None) => {}
            }
        }
        links.into_iter().map(|(link, bytes)| (&*self.names[link], bytes)).collect()
    }
}

impl Style {
    pub const PLAIN: Self = Self {
        color: None,
        scale: 1.0,
        is_bold: false,
        waves: false,
        shakes: false,
        link: None,
        icon: None,
    };

    fn of(open: &[(&str, Tag)]) -> Self {
        open.iter().fold(Self::PLAIN, |style, (_, tag)| match *tag {
            Tag::Bold => Self { is_bold: true, ..style },
            Tag::Color(color) => Self { color: Some(color), ..style },
            Tag::Size(size) => {
                Self { scale: (style.scale * size).clamp(SCALES.0, SCALES.1), ..style }
            }
            Tag::Link(link) => Self { link: Some(link), ..style },
            Tag::Wave => Self { waves: true, ..style },
            Tag::Shake => Self { shakes: true, ..style },
        })
    }

    /// How far the letter of this byte has strayed from `x`, in ems.
    fn motion(self, byte: u32, x: f32, seconds: f32) -> Vec2 {
        let mut motion = Vec2::ZERO;
        if self.waves {
            motion.y = (std::f32::consts::TAU * seconds - 1.5 * x).sin();
        }
        if self.shakes {
            let mut random =
                Random::new(u64::from(byte) << 32 | (seconds * SHAKES_PER_SECOND) as u64);
            motion += vec2(random.range(-0.5..0.5), random.range(-0.5..0.5));
        }
        motion.clamp(Vec2::NEG_ONE, Vec2::ONE) * MOTION_REACH
    }
}
