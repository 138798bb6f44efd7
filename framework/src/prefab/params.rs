//! Reads a record's fields, which can come from several files, as a game's own type.

use std::{error, fmt, slice};

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, Visitor};

use super::record::Record;
use super::source::Span;
use crate::error::{Error, Result, suggestion};

/// `also_known` are the fields that the caller has taken, which a misspelt one may have meant.
pub(super) fn read<P: DeserializeOwned>(record: &Record, also_known: &[&str]) -> Result<P> {
    record.fields.iter().try_for_each(|(_, value)| refuse_non_finite(value))?;
    let params = Params { record, also_known, fields: record.fields.iter(), value: None };
    P::deserialize(params).map_err(|failure| match failure {
        Failure::Placed(error) => error,
        Failure::Unplaced(cause) => record.span.error(format!("`{}` {cause}", record.kind)),
    })
}

/// RON has `inf` and `NaN`, and nothing in a scene has a use for them.
pub(super) fn refuse_non_finite(span: &Span) -> Result<()> {
    let mut waiting = vec![span.parse::<ron::Value>()?];
    while let Some(value) = waiting.pop() {
        match value {
            ron::Value::Number(number) if !(number.into_f64() as f32).is_finite() => {
                return Err(span.error("a number here is too large, or is not a number"));
            }
            ron::Value::Seq(items) => waiting.extend(items),
            ron::Value::Map(map) => waiting.extend(map.into_iter().map(|(_, value)| value)),
            ron::Value::Option(Some(inner)) => waiting.push(*inner),
            _ => {}
        }
    }
    Ok(())
}

struct Params<'a> {
    record: &'a Record,
    also_known: &'a [&'a str],
    fields: slice::Iter<'a, (String, Span)>,
    value: Option<&'a (String, Span)>,
}

impl Params<'_> {
    fn refuse_all_but(&self, known: &[&str]) -> Result<(), Failure> {
        let Some((name, value)) =
            self.record.fields.iter().find(|(name, _)| !known.contains(&name.as_str()))
        else {
            return Ok(());
        };
        let hint = suggestion(name, known.iter().chain(self.also_known).copied());
        Err(Failure::Placed(
            value.error(format!("`{}` has no field `{name}`{hint}", self.record.kind)),
        ))
    }
}

impl<'de> de::Deserializer<'de> for Params<'de> {
    type Error = Failure;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        visitor.visit_map(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        known: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, Failure> {
        self.refuse_all_but(known)?;
        visitor.visit_map(self)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        self.refuse_all_but(&[])?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Failure> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Failure> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de> MapAccess<'de> for Params<'de> {
    type Error = Failure;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Failure> {
        self.value = self.fields.next();
        self.value.map(|(name, _)| seed.deserialize(StrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Failure> {
        let (name, value) = self.value.expect("serde asks for the key first");
        value
            .parse_with(seed)
            .map_err(|error| Failure::Placed(error.followed_by(format!(" (in `{name}`)"))))
    }
}

#[derive(Debug)]
enum Failure {
    Placed(Error),
    /// It is about the record as a whole.
    Unplaced(String),
}

impl de::Error for Failure {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::Unplaced(format!("is not right: {cause}"))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Unplaced(format!("needs the field `{field}`"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Placed(error) => error.fmt(f),
            Self::Unplaced(cause) => cause.fmt(f),
        }
    }
}

impl error::Error for Failure {}
