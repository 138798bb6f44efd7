//! `Kind(field: value, ...)`, with the values left unread.

use std::fmt;

use ron::value::RawValue;
use serde::de::{
    Deserialize, DeserializeOwned, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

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
        let text = span.text();
        let kind =
            text.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default();
        let Fields(raw_fields) = span.parse()?;
        if raw_fields.len() > MAX_FIELDS {
            return Err(span.too_large(format!("there are more than {MAX_FIELDS} fields here")));
        }
        let mut fields = Vec::<(String, Span)>::new();
        for (name, raw) in raw_fields {
            if fields.iter().any(|(earlier, _)| *earlier == name) {
                return Err(span.inner(raw).error(format!("`{name}` is given twice")));
            }
            fields.push((name, span.inner(raw)));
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
        let unknown = self.fields.iter().find(|(name, _)| !known.contains(&name.as_str()));
        unknown.map_or(Ok(()), |(name, value)| {
            let hint = crate::error::suggestion(name, known.iter().copied());
            Err(value.error(format!("there is no field `{name}`{hint}")))
        })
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

    pub fn text_bytes(&self) -> usize {
        self.kind.len()
            + self.fields.iter().map(|(name, value)| name.len() + value.text().len()).sum::<usize>()
    }
}

#[cfg(feature = "paths")]
impl Span {
    /// Those of `{"key": value, ...}`, repeats included.
    pub fn entries(&self) -> Result<Vec<(String, Self)>> {
        if !self.text().starts_with('{') {
            return Err(self.error(r#"expected entries such as `{"key": "value"}`"#));
        }
        let Fields(entries) = self.parse()?;
        Ok(entries.into_iter().map(|(key, raw)| (key, self.inner(raw))).collect())
    }
}

struct Fields<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Fields(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a kind with named fields, such as `Health(max: 10)`")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    /// RON takes empty brackets for a tuple.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        match items.next_element::<IgnoredAny>()? {
            None => Ok(self),
            Some(_) => Err(serde::de::Error::custom(
                "each value needs the name of its field, as in `Health(max: 10)`",
            )),
        }
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
