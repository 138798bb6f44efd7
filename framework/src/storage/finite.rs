//! Finds the numbers that `serde_json` would write as `null`, which an `Option` reads back as `None`.

use serde::ser::{self, Error as _, Serialize, Serializer};
use serde_json::{Error, Result};

pub(super) fn check(value: &(impl Serialize + ?Sized)) -> Result<()> {
    value.serialize(Checker)
}

struct Checker;

/// Methods that have nothing to look at.
macro_rules! accept {
    ($($method:ident($($argument:ty),*))* => $result:ty = $value:expr) => {$(
        fn $method(self, $(_: $argument),*) -> Result<$result> {
            Ok($value)
        }
    )*};
}

/// Methods whose last argument is a value to look into.
macro_rules! descend {
    ($this:ty: $($method:ident($($argument:ty),*))*) => {$(
        fn $method<T: Serialize + ?Sized>(self: $this, $(_: $argument,)* value: &T) -> Result<()> {
            check(value)
        }
    )*};
}

macro_rules! compounds {
    ($($compound:ident { $($methods:tt)* })*) => {$(
        impl ser::$compound for Checker {
            type Ok = ();
            type Error = Error;

            descend!(&mut Self: $($methods)*);
            accept!(end() => () = ());
        }
    )*};
}

type Name = &'static str;

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(Name) }
    SerializeStructVariant { serialize_field(Name) }
}

impl Serializer for Checker {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn serialize_f32(self, number: f32) -> Result<()> {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Result<()> {
        if number.is_finite() {
            Ok(())
        } else {
            Err(Error::custom(format!("JSON has no {number}")))
        }
    }

    descend! {
        Self: serialize_some() serialize_newtype_struct(Name) serialize_newtype_variant(Name, u32, Name)
    }

    accept! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_none() serialize_unit() serialize_unit_struct(Name) serialize_unit_variant(Name, u32, Name)
        => () = ()
    }

    accept! {
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_tuple_struct(Name, usize) serialize_tuple_variant(Name, u32, Name, usize)
        serialize_struct(Name, usize) serialize_struct_variant(Name, u32, Name, usize)
        => Self = Self
    }
}
