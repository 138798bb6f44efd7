//! Takes a value apart at its brackets, and leaves what they hold unread.

use std::{fmt, iter};

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::source::Span;
use crate::error::Result;

const A_RECORD: &str = "a kind with named fields, such as `Health(max: 10)`";

impl Span {
    pub fn items(&self) -> Result<Vec<Self>> {
        if let Some(Value::Array(items)) = self.property() {
            return Ok(items.iter().map(|item| self.inner_property(item)).collect());
        }
        let list = self.as_ron().unwrap_or(self.clone());
        Ok(list.parse::<Vec<&RawValue>>()?.into_iter().map(|raw| list.inner(raw)).collect())
    }

    /// Those of `Kind(name: value, ...)`, of `{"name": value, ...}` or of a map's class property, with
    /// any repeats.
    pub(super) fn fields(&self) -> Result<Vec<(String, Self)>> {
        let unnamed = "each value needs the name of its field, as in `Health(max: 10)`";
        let named = |(name, value): (Option<_>, Self)| match name {
            Some(name) => Ok((name, value)),
            None => Err(value.error(unnamed)),
        };
        let member = |(name, value): (&String, _)| (name.clone(), self.inner_property(value));
        match self.property() {
            None => self.split()?.into_iter().map(named).collect(),
            Some(Value::Object(members)) => Ok(members.iter().map(member).collect()),
            Some(_) => Err(self.error(format!("expected {A_RECORD}"))),
        }
    }

    #[cfg(feature = "paths")]
    pub fn entries(&self) -> Result<Vec<(String, Self)>> {
        if !self.text().starts_with('{') {
            return Err(self.error(r#"expected entries such as `{"key": "value"}`"#));
        }
        self.fields()
    }

    /// What `Some(…)` holds, or else itself.
    pub(super) fn without_some(&self) -> Self {
        let brackets = self
            .text()
            .strip_prefix("Some")
            .filter(|_| self.property().is_none())
            .map(|rest| self.part(rest));
        let held = brackets.and_then(|brackets| brackets.split::<String>().ok()?.pop());
        held.map(|(_, held)| held)
            .or_else(|| Self::of_text(self.file_name(), self.as_ron()?.text().into(), false).ok())
            .unwrap_or(self.clone())
    }

    fn inner_property(&self, value: &Value) -> Self {
        Self::of_property(self.file_name(), value)
    }

    /// What is between the brackets of a slice of RON, with any keys as `K`.
    pub(super) fn split<'a, K: Deserialize<'a>>(&'a self) -> Result<Vec<(Option<K>, Self)>> {
        let Entries(entries) = self.parse()?;
        Ok(entries.into_iter().map(|(key, raw)| (key, self.inner(raw))).collect())
    }
}

struct Entries<'a, K>(Vec<(Option<K>, &'a RawValue)>);

impl<'de, K: Deserialize<'de>> Deserialize<'de> for Entries<'de, K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de, K: Deserialize<'de>> Visitor<'de> for Entries<'de, K> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(A_RECORD)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self, A::Error> {
        let items = iter::from_fn(|| seq.next_element().transpose());
        items.map(|item| Ok((None, item?))).collect::<Result<_, _>>().map(Self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.0.push((Some(key), value));
        }
        Ok(self)
    }
}
