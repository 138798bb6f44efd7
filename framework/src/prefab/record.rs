//! `Kind(field: value, ...)`, with the values left unread.

use serde::de::DeserializeOwned;

use super::source::Span;
use crate::error::Result;

#[derive(Clone)]
pub(crate) struct Record {
    /// Empty if the brackets have no name before them.
    pub kind: String,
    /// Where the kind was named.
    pub span: Span,
    pub fields: Vec<(String, Span)>,
}

/// Far more than any type has, and few enough to search by name.
const MAX_FIELDS: usize = 1_000;

impl Record {
    pub fn read(span: &Span) -> Result<Self> {
        let is_past_name = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let kind = span.text().split(is_past_name).next().unwrap_or_default();
        Self::new(kind, span, span.fields()?)
    }

    pub(super) fn new(kind: &str, span: &Span, fields: Vec<(String, Span)>) -> Result<Self> {
        if fields.len() > MAX_FIELDS {
            return Err(span.too_large(format!("there are more than {MAX_FIELDS} fields here")));
        }
        for (index, (name, value)) in fields.iter().enumerate() {
            if fields[..index].iter().any(|(earlier, _)| earlier == name) {
                return Err(value.error(format!("`{name}` is given twice")));
            }
        }
        Ok(Self { kind: kind.into(), span: span.clone(), fields })
    }

    pub fn get(&self, name: &str) -> Option<&Span> {
        self.fields.iter().find(|(field, _)| field == name).map(|(_, value)| value)
    }

    #[cfg(feature = "paths")]
    pub fn require(&self, name: &str) -> Result<&Span> {
        self.get(name).ok_or_else(|| self.span.error(format!("the field `{name}` is missing")))
    }

    #[cfg(feature = "paths")]
    pub fn refuse_all_but(&self, known: &[&str]) -> Result<()> {
        match self.fields.iter().find(|(name, _)| !known.contains(&name.as_str())) {
            Some((name, value)) => Err(value.error(crate::error::no_such("field", name, known))),
            None => Ok(()),
        }
    }

    pub fn take(&mut self, name: &str) -> Option<Span> {
        let position = self.fields.iter().position(|(field, _)| field == name)?;
        Some(self.fields.remove(position).1)
    }

    pub fn take_items(&mut self, name: &str) -> Result<Vec<Span>> {
        self.take(name).map_or(Ok(Vec::new()), |list| list.items())
    }

    pub fn parse<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.get(name).map(Span::parse).transpose()
    }

    /// Lays another record over this one, field by field.
    pub fn override_with(&mut self, other: Self) {
        if !other.kind.is_empty() {
            (self.kind, self.span) = (other.kind, other.span);
        }
        self.fields.retain(|(name, _)| other.fields.iter().all(|(newer, _)| newer != name));
        self.fields.extend(other.fields);
    }

    /// What it says, in whatever order.
    pub fn contents(&self) -> (&str, Vec<(&str, &str)>) {
        let mut fields =
            Vec::from_iter(self.fields.iter().map(|(name, value)| (&**name, value.text())));
        fields.sort_unstable();
        (&self.kind, fields)
    }

    pub fn text_bytes(&self) -> usize {
        self.kind.len()
            + self.fields.iter().map(|(name, value)| name.len() + value.text().len()).sum::<usize>()
    }
}
