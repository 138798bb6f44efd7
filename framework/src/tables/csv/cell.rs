//! Reads a cell's text as the type that its field has. What has brackets is RON.

use std::iter;
use std::str::FromStr;

use serde::de::value::{BorrowedStrDeserializer, SeqDeserializer};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error as _, IgnoredAny, Visitor};

use super::Read;
use super::columns::Column;
use crate::prefab::notation::{ReadError, explanation, read_ron};
use crate::tables::names::{self, Names};
use crate::tables::strict::Strict;

#[derive(Clone, Copy)]
pub(super) struct Cell<'de> {
    pub text: &'de str,
    pub line: usize,
    pub column: &'de Column<'de>,
}

impl<'de> Cell<'de> {
    pub fn read<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self).map_err(|error| {
            let cause =
                if self.text.is_empty() { "the cell is empty".into() } else { error.to_string() };
            match self.column.name {
                "" => ReadError::custom(cause).at(self.line),
                name => ReadError::custom(format!("{cause} (in `{name}`)")).at(self.line),
            }
        })
    }

    pub fn trimmed(self) -> Self {
        Self { text: self.text.trim(), ..self }
    }

    fn expected(self, what: &str) -> ReadError {
        ReadError::custom(format!("expected {what}, not `{}`", self.text.trim()))
    }

    fn is_any_of(self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.trim().eq_ignore_ascii_case(word))
    }

    fn integer<T: FromStr>(self) -> Read<T> {
        let text = self.text.trim();
        let number = self.column.notation.whole(text).and_then(|digits| digits.parse().ok());
        number.ok_or_else(|| ReadError::not_an_integer::<T>(text))
    }

    fn float<T: FromStr + Into<f64> + Copy>(self) -> Read<T> {
        let plain = self.column.notation.real(self.text.trim()).map_err(ReadError::custom)?;
        let number = plain.and_then(|plain| plain.parse::<T>().ok());
        number
            .filter(|number| (*number).into().is_finite())
            .ok_or_else(|| self.expected("a plain number"))
    }

    /// `form` is what an error says was expected, if the cell has none of its brackets.
    fn ron<T>(
        self,
        form: &str,
        read: impl FnOnce(Strict<&mut ron::Deserializer<'de>>) -> ron::Result<T>,
    ) -> Read<T> {
        if !self.text.contains(['(', '[', '{']) {
            return Err(self.expected(form));
        }
        read_ron(self.text, |ron| read(Strict::new(ron))).map_err(|error| match error.code {
            ron::Error::Eof => ReadError::custom("the cell ends too soon"),
            other => ReadError::custom(explanation(&other)),
        })
    }
}

macro_rules! numbers {
    ($read:ident: $($method:ident $visit:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            visitor.$visit(self.$read()?)
        }
    )*};
}

macro_rules! texts {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            visitor.visit_borrowed_str(self.text)
        }
    )*};
}

impl<'de> Deserializer<'de> for Cell<'de> {
    type Error = ReadError;

    numbers! {
        integer: deserialize_i8 visit_i8, deserialize_i16 visit_i16, deserialize_i32 visit_i32,
        deserialize_i64 visit_i64, deserialize_i128 visit_i128, deserialize_u8 visit_u8,
        deserialize_u16 visit_u16, deserialize_u32 visit_u32, deserialize_u64 visit_u64,
        deserialize_u128 visit_u128,
    }
    numbers! { float: deserialize_f32 visit_f32, deserialize_f64 visit_f64, }
    texts! {
        deserialize_char deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf
        deserialize_identifier deserialize_ignored_any
    }

    /// With no type to go by, it is what it looks like.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let text = self.text.trim();
        if matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]) {
            self.deserialize_str(visitor)
        } else if self.is_any_of(&["true", "false"]) {
            self.deserialize_bool(visitor)
        } else if let Ok(number) = text.parse() {
            visitor.visit_u64(number)
        } else if let Ok(number) = text.parse() {
            visitor.visit_i64(number)
        } else if let Ok(number) = self.float() {
            visitor.visit_f64(number)
        } else if is_bracketed(text) && read_ron(text, |ron| IgnoredAny::deserialize(ron)).is_ok() {
            self.ron("", |ron| ron.deserialize_any(visitor))
        } else {
            self.deserialize_str(visitor)
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let is_true = self.is_any_of(&["true", "yes", "y", "1"]);
        if !is_true && !self.is_any_of(&["false", "no", "n", "0"]) {
            return Err(self.expected("TRUE or FALSE, yes or no, or 1 or 0"));
        }
        visitor.visit_bool(is_true)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.text.is_empty() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.text.is_empty() {
            return visitor.visit_seq(SeqDeserializer::new(iter::empty::<()>()));
        }
        self.ron("a list such as `[1, 2]`", |ron| ron.deserialize_seq(visitor))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_tuple_struct("", length, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        length: usize,
        visitor: V,
    ) -> Read<V::Value> {
        self.ron("values in brackets, such as `(4, 8)`", |ron| {
            ron.deserialize_tuple_struct(name, length, visitor)
        })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.ron(r#"entries such as `{"fire": 2}`"#, |ron| ron.deserialize_map(visitor))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Read<V::Value> {
        self.ron("fields such as `(max: 10)`", |ron| ron.deserialize_struct(name, fields, visitor))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        choices: Names,
        visitor: V,
    ) -> Read<V::Value> {
        let text = self.text.trim();
        match names::find(text, choices) {
            None if text.contains('(') => {
                self.ron("", |ron| ron.deserialize_enum(name, choices, visitor))
            }
            found => visitor.visit_enum(BorrowedStrDeserializer::new(found.unwrap_or(text))),
        }
    }
}

/// `(4, 8)`, `[1, 2]` or `Circle(radius: 5)`, and not `Bow (long)`.
fn is_bracketed(text: &str) -> bool {
    text.trim_start_matches(char::is_alphanumeric).starts_with(['(', '[', '{'])
}
