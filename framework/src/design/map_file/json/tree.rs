//! JSON, as values that keep every byte.

use super::super::syntax::{Scalar, Style, line_break};

#[derive(Clone)]
pub(in crate::design::map_file) struct Json {
    /// The space before it, or before its key. One that is new is laid out as its siblings are.
    lead: Option<String>,
    /// Its key, and that as it is written, up to its value.
    key: Option<(String, Option<String>)>,
    pub(super) body: Body,
    /// The space between it and its comma, or the end of the file.
    trail: String,
}

#[derive(Clone)]
pub(super) enum Body {
    /// A plain value, or a list of numbers, as it is written.
    Raw(String),
    /// With the space before the closing one.
    Brackets { pair: [char; 2], entries: Vec<Json>, tail: Option<String> },
}

fn take_space<'a>(text: &mut &'a str) -> &'a str {
    take(text, text.len() - text.trim_start().len())
}

fn take<'a>(text: &mut &'a str, length: usize) -> &'a str {
    let taken;
    (taken, *text) = text.split_at(length);
    taken
}

fn take_plain<'a>(text: &mut &'a str) -> Option<&'a str> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>();
    values.next()?.ok()?;
    Some(take(text, values.byte_offset()))
}

impl Json {
    pub(super) fn new(body: Body) -> Self {
        Self { lead: None, key: None, body, trail: String::new() }
    }

    pub(super) fn object() -> Self {
        Self::new(Body::Brackets { pair: ['{', '}'], entries: Vec::new(), tail: None })
    }

    pub(super) fn list() -> Self {
        Self::new(Body::Brackets { pair: ['[', ']'], entries: Vec::new(), tail: None })
    }

    pub(super) fn plain(value: Scalar) -> Self {
        Self::new(Body::Raw(match value {
            Scalar::Text(text) => serde_json::Value::from(text).to_string(),
            other => other.into_words(),
        }))
    }

    /// Reads one entry, and the space after it.
    pub(super) fn read(text: &mut &str, has_key: bool) -> Option<Self> {
        let (lead, mut key) = (Some(take_space(text).into()), None);
        if has_key {
            let (start, name) = (*text, serde_json::from_str(take_plain(text)?).ok()?);
            *text = text.trim_start().strip_prefix(':')?.trim_start();
            key = Some((name, Some(start[..start.len() - text.len()].into())));
        }
        let holds_numbers = text
            .get(1..)?
            .trim_start()
            .starts_with(|letter: char| letter.is_ascii_digit() || letter == '-');
        let body = match text.chars().next()? {
            '{' => Self::read_brackets(text, ['{', '}'])?,
            '[' if !holds_numbers => Self::read_brackets(text, ['[', ']'])?,
            _ => Body::Raw(take_plain(text)?.into()),
        };
        Some(Self { lead, key, body, trail: take_space(text).into() })
    }

    fn read_brackets(text: &mut &str, pair: [char; 2]) -> Option<Body> {
        let mut entries = Vec::<Self>::new();
        while text.starts_with([pair[0], ',']) {
            take(text, 1);
            if !text.trim_start().starts_with(pair[1]) {
                entries.push(Self::read(text, pair[0] == '{')?);
            }
        }
        let tail = entries
            .last_mut()
            .map_or_else(|| take_space(text).into(), |last| std::mem::take(&mut last.trail));
        *text = text.strip_prefix(pair[1])?;
        Some(Body::Brackets {
            pair,
            tail: Some(tail).filter(|tail| !tail.is_empty() || !entries.is_empty()),
            entries,
        })
    }

    pub(super) fn print_root(&self, style: &Style) -> String {
        let mut text = self.lead.clone().unwrap_or_default();
        self.write(&mut text, style.newline, style);
        text
    }

    /// `own` is the line break before it.
    fn write(&self, text: &mut String, own: &str, style: &Style) {
        match &self.key {
            Some((_, Some(written))) => text.push_str(written),
            Some((name, None)) => {
                text.extend([&serde_json::Value::from(&**name).to_string(), style.colon])
            }
            None => {}
        }
        match &self.body {
            Body::Raw(raw) => text.push_str(raw),
            Body::Brackets { pair, entries, tail } => {
                let usual = entries.iter().rev().find_map(|entry| entry.lead.clone());
                let usual = usual.unwrap_or_else(|| style.deeper(own));
                text.push(pair[0]);
                for (place, entry) in entries.iter().enumerate() {
                    let lead = entry.lead.as_deref().unwrap_or(&usual);
                    text.extend([if place > 0 { "," } else { "" }, lead]);
                    entry.write(
                        text,
                        Some(line_break(lead)).filter(|found| !found.is_empty()).unwrap_or(own),
                        style,
                    );
                }
                text.push_str(tail.as_deref().unwrap_or(if entries.is_empty() { "" } else { own }));
                text.push(pair[1]);
            }
        }
        text.push_str(&self.trail);
    }

    pub(super) fn key(&self) -> &str {
        self.key.as_ref().map_or("", |(name, _)| name)
    }

    pub(super) fn is_object(&self) -> bool {
        matches!(self.body, Body::Brackets { pair: ['{', _], .. })
    }

    /// As serde reads it, if it is plain.
    pub(super) fn value(&self) -> Option<serde_json::Value> {
        if let Body::Raw(raw) = &self.body { serde_json::from_str(raw).ok() } else { None }
    }

    pub(super) fn entries(&self) -> &[Self] {
        if let Body::Brackets { entries, .. } = &self.body { entries } else { &[] }
    }

    pub(super) fn entries_mut(&mut self) -> &mut [Self] {
        if let Body::Brackets { entries, .. } = &mut self.body { entries } else { &mut [] }
    }

    /// Of two with one key, readers take the last.
    pub(super) fn member(&self, key: &str) -> Option<&Self> {
        self.entries().iter().rfind(|entry| entry.key() == key)
    }

    pub(super) fn member_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.entries_mut().iter_mut().rfind(|entry| entry.key() == key)
    }

    /// One that is missing or null becomes `blank`.
    pub(super) fn member_or(&mut self, key: &str, blank: Self) -> &mut Self {
        match self.member_mut(key) {
            Some(old) if matches!(&old.body, Body::Raw(raw) if raw == "null") => {
                old.body = blank.body
            }
            Some(_) => {}
            None => self.add(usize::MAX, vec![Self { key: Some((key.into(), None)), ..blank }]),
        }
        self.member_mut(key).expect("this is an object")
    }

    pub(super) fn add(&mut self, place: usize, new: Vec<Self>) {
        if let Body::Brackets { entries, .. } = &mut self.body {
            let place = place.min(entries.len());
            entries.splice(
                place..place,
                new.into_iter().map(|entry| Self { lead: None, trail: String::new(), ..entry }),
            );
        }
    }

    pub(super) fn extract(&mut self, mut picks: impl FnMut(&Self) -> bool) -> Vec<Self> {
        let Body::Brackets { entries, tail, .. } = &mut self.body else { return Vec::new() };
        let opening = entries.first().map(|first| first.lead.clone());
        let taken = Vec::from_iter(entries.extract_if(.., |entry| picks(entry)));
        match (entries.first_mut(), opening) {
            (Some(first), Some(Some(lead))) => first.lead = Some(lead),
            (None, Some(_)) => *tail = None,
            _ => {}
        }
        taken
    }
}
