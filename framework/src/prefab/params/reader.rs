//! One reading of a record as a type.

use std::cell::RefCell;

use serde::de::{self, DeserializeOwned, Deserializer, Visitor};

use super::entries::Change;
use super::error::{ReadError, Result};
use super::tree::Tree;
use super::value::{Names, Value};

pub(super) struct Reader<'a> {
    pub tree: &'a Tree,
    /// Fields of the record that are left out, unless the type asks for them by name.
    pub shared: &'a [&'a str],
    pub change: Option<Change>,
    /// The nodes that serde has copied, to read later.
    pub buffered: RefCell<Vec<usize>>,
}

impl Reader<'_> {
    pub fn read<P: DeserializeOwned>(&self) -> Result<P> {
        P::deserialize(Params(Value::of_record(self)))
    }
}

/// The record, whose fields are all that a type can be read from.
struct Params<'de>(Value<'de>);

impl<'de> Deserializer<'de> for Params<'de> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.0.visit_map(&[], visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        known: Names,
        visitor: V,
    ) -> Result<V::Value> {
        self.0.visit_map(known, visitor)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.0.visit_map(&[], de::IgnoredAny)?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        seq tuple tuple_struct map enum identifier ignored_any
    }
}
