//! Finds out what a type wants of a table, by starting to read it from nothing.

use serde::de::value::Error;
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor,
};

use crate::tables::names::Names;

#[derive(Clone, Copy, Default)]
pub(super) struct Outline {
    /// It is a map from each row's first cell.
    pub is_keyed: bool,
    /// Those of a row. serde tells none for a map, a tagged enum or a struct with a flattened field.
    pub fields: Names,
}

impl Outline {
    pub fn of<T: DeserializeOwned>() -> Self {
        let mut outline = Self::default();
        _ = T::deserialize(Asker { outline: &mut outline, is_row: false });
        outline
    }
}

struct Asker<'a> {
    outline: &'a mut Outline,
    is_row: bool,
}

impl Asker<'_> {
    fn row<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(Asker { outline: self.outline, is_row: true })
    }
}

impl<'de> Deserializer<'de> for Asker<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.is_row { Err(Error::custom("")) } else { visitor.visit_seq(self) }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.outline.is_keyed |= !self.is_row;
        if self.is_row { Err(Error::custom("")) } else { visitor.visit_map(self) }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: Names,
        _: V,
    ) -> Result<V::Value, Error> {
        if self.is_row {
            self.outline.fields = fields;
        }
        Err(Error::custom(""))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct seq tuple tuple_struct enum identifier ignored_any
    }
}

impl<'de> SeqAccess<'de> for Asker<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        // A row that makes itself up would otherwise be asked for without end.
        self.row(seed).map(|_| None)
    }
}

impl<'de> MapAccess<'de> for Asker<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, _: S) -> Result<Option<S::Value>, Error> {
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.row(seed)
    }

    /// No key could be made up for every type, so it goes straight to the value.
    fn next_entry_seed<K: DeserializeSeed<'de>, S: DeserializeSeed<'de>>(
        &mut self,
        _: K,
        seed: S,
    ) -> Result<Option<(K::Value, S::Value)>, Error> {
        self.row(seed).map(|_| None)
    }
}
