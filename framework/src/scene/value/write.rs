//! Makes a [`Value`] of whatever serde writes.

use std::borrow::Cow;

use glam::vec2;
use serde::ser::{self, Serialize, Serializer};
use smallvec::SmallVec;

use super::{Invalid, Value, escapes};

type Result<T = Value> = std::result::Result<T, Invalid>;
type Name = &'static str;

pub(super) struct Writer;

/// What stands between a value's brackets.
pub(super) struct Items {
    /// Of the tuple struct, or of the variant.
    name: Name,
    items: SmallVec<[Value; 2]>,
}

pub(super) struct Fields {
    variant: Name,
    fields: Vec<(Cow<'static, str>, Value)>,
}

pub(super) struct Entries(Vec<(Value, Value)>);

fn choice(name: Name, held: Value) -> Value {
    Value::Choice(name.into(), Some(Box::new(held)))
}

macro_rules! plain_values {
    ($($method:ident($type:ty) => $variant:ident,)*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Result {
            Ok(Value::$variant(value.into()))
        }
    )*};
}

impl Serializer for Writer {
    type Ok = Value;
    type Error = Invalid;
    type SerializeSeq = Items;
    type SerializeTuple = Items;
    type SerializeTupleStruct = Items;
    type SerializeTupleVariant = Items;
    type SerializeMap = Entries;
    type SerializeStruct = Fields;
    type SerializeStructVariant = Fields;

    plain_values! {
        serialize_bool(bool) => Bool, serialize_f32(f32) => F32, serialize_f64(f64) => F64,
        serialize_i8(i8) => Int, serialize_i16(i16) => Int, serialize_i32(i32) => Int,
        serialize_i64(i64) => Int, serialize_i128(i128) => Int, serialize_u8(u8) => Int,
        serialize_u16(u16) => Int, serialize_u32(u32) => Int, serialize_u64(u64) => Int,
        serialize_char(char) => Text, serialize_str(&str) => Text,
    }

    fn serialize_u128(self, number: u128) -> Result {
        number.try_into().map(Value::Int).map_err(Invalid::new)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result {
        self.collect_seq(bytes)
    }

    #[inline]
    fn serialize_none(self) -> Result {
        Ok(Value::None)
    }

    /// `Some` is spelt out only where it could be taken for something else.
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        let value = value.serialize(self)?;
        let is_unclear = match &value {
            Value::None => true,
            Value::Choice(name, _) => name == "None" || name == "Some",
            _ => false,
        };
        Ok(if is_unclear { choice("Some", value) } else { value })
    }

    fn serialize_unit(self) -> Result {
        Ok(Value::Tuple(Vec::new()))
    }

    fn serialize_unit_struct(self, _: Name) -> Result {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result {
        Ok(Value::Choice(variant.into(), None))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result {
        let held = value.serialize(self)?;
        if escapes::is_escape(variant) {
            escapes::unescape(variant, held).map_err(Invalid::new)
        } else {
            Ok(choice(variant, held))
        }
    }

    #[inline]
    fn serialize_seq(self, length: Option<usize>) -> Result<Items> {
        self.serialize_tuple(length.unwrap_or(0))
    }

    #[inline]
    fn serialize_tuple(self, length: usize) -> Result<Items> {
        self.serialize_tuple_struct("", length)
    }

    #[inline]
    fn serialize_tuple_struct(self, name: Name, length: usize) -> Result<Items> {
        Ok(Items { name, items: SmallVec::with_capacity(length) })
    }

    fn serialize_tuple_variant(self, _: Name, _: u32, name: Name, length: usize) -> Result<Items> {
        self.serialize_tuple_struct(name, length)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Entries> {
        Ok(Entries(Vec::new()))
    }

    fn serialize_struct(self, name: Name, length: usize) -> Result<Fields> {
        self.serialize_struct_variant(name, 0, "", length)
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        length: usize,
    ) -> Result<Fields> {
        Ok(Fields { variant, fields: Vec::with_capacity(length) })
    }
}

macro_rules! items {
    ($($compound:ident::$method:ident => $end:expr;)*) => {$(
        impl ser::$compound for Items {
            type Ok = Value;
            type Error = Invalid;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                self.items.push(value.serialize(Writer)?);
                Ok(())
            }

            #[inline]
            fn end(self) -> Result {
                let end: fn(Name, SmallVec<[Value; 2]>) -> Value = $end;
                Ok(end(self.name, self.items))
            }
        }
    )*};
}

items! {
    SerializeSeq::serialize_element => |_, items| Value::List(items.into_vec());
    SerializeTuple::serialize_element => |_, items| Value::Tuple(items.into_vec());
    SerializeTupleStruct::serialize_field => |name, items| match (name, &*items) {
        ("Vec2", &[Value::F32(x), Value::F32(y)]) => Value::Vec2(vec2(x, y)),
        _ => Value::Tuple(items.into_vec()),
    };
    SerializeTupleVariant::serialize_field => |name, items| choice(name, Value::Tuple(items.into_vec()));
}

macro_rules! fields {
    ($($compound:ident)*) => {$(
        impl ser::$compound for Fields {
            type Ok = Value;
            type Error = Invalid;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: Name, value: &T) -> Result<()> {
                self.fields.push((name.into(), value.serialize(Writer)?));
                Ok(())
            }

            fn end(self) -> Result {
                let record = Value::Record(self.fields);
                Ok(if self.variant.is_empty() { record } else { choice(self.variant, record) })
            }
        }
    )*};
}

fields!(SerializeStruct SerializeStructVariant);

impl ser::SerializeMap for Entries {
    type Ok = Value;
    type Error = Invalid;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.0.push((key.serialize(Writer)?, Value::None));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let entry = self.0.last_mut().ok_or_else(|| Invalid::new("a value came before its key"))?;
        entry.1 = value.serialize(Writer)?;
        Ok(())
    }

    fn end(self) -> Result {
        Ok(Value::Map(self.0))
    }
}
