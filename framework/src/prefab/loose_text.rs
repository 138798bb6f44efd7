//! A map's text property, which stands for whatever its parameter needs.
//!
//! Tiled has no vectors or shapes, and writes its enums as text. So `Nearest` or `(4, 8)` is read as
//! RON where the parameter is no string, and is never read as RON where it is one.

use ron::{Deserializer as Ron, Error};
use serde::de::{Deserializer, Visitor};

pub(super) struct LooseText<'a>(pub &'a str);

impl<'a> LooseText<'a> {
    /// A raw string, so that the text stays one slice of its file.
    #[cfg(feature = "tiled")]
    pub fn quote(text: &str) -> String {
        let longest_run = text.split(|it| it != '#').map(str::len).max().unwrap_or(0);
        let fence = "#".repeat(longest_run + 1);
        format!("r{fence}\"{text}\"{fence}")
    }

    pub fn unquote(quoted: &'a str) -> Option<Self> {
        Some(Self(
            quoted.strip_prefix("r#")?.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?,
        ))
    }
}

macro_rules! read_as_ron {
    ($($method:ident($($argument:ident: $ty:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $ty,)* visitor: V) -> Result<V::Value, Error> {
            let mut ron = Ron::from_str_with_options(self.0, &super::source::options()).map_err(|it| it.code)?;
            let value = ron.$method($($argument,)* visitor)?;
            ron.end().map(|()| value)
        }
    )*};
}

impl<'de> Deserializer<'de> for LooseText<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_borrowed_str(self.0)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    read_as_ron! {
        deserialize_bool() deserialize_f32() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64()
        deserialize_seq() deserialize_map() deserialize_tuple(length: usize)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_struct(name: &'static str, fields: &'static [&'static str])
        deserialize_enum(name: &'static str, variants: &'static [&'static str])
    }

    serde::forward_to_deserialize_any! { char str string bytes byte_buf unit unit_struct identifier ignored_any }
}
