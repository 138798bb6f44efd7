//! Hands a [`Value`] to serde. It takes the forms of both RON and JSON.

use std::iter;

use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, IntoDeserializer, Visitor};

use super::references::{ENTITY, OPAQUE, stash};
use super::{Invalid, Value};
use crate::scene::EntityId;

type Result<T> = std::result::Result<T, Invalid>;
type Names = &'static [&'static str];

static NOTHING: Value = Value::None;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    value: &'a Value,
    /// Its name in the struct that it is in, and the names that that has.
    field: Option<(&'a str, Names)>,
}

impl<'a> Reader<'a> {
    pub fn new(value: &'a Value) -> Self {
        Self { value, field: None }
    }

    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self).map_err(|error| error.at(self.value))
    }

    /// The name of a variant, and what that holds.
    fn choice(self) -> Option<(&'a str, Option<&'a Value>)> {
        match self.value {
            Value::None => Some(("None", None)),
            Value::Text(name) => Some((name, None)),
            Value::Choice(name, held) => Some((name, held.as_deref())),
            Value::Record(fields) if fields.len() == 1 => Some((&fields[0].0, Some(&fields[0].1))),
            Value::Map(entries) => match &entries[..] {
                [(Value::Text(name), held)] => Some((name, Some(held))),
                _ => None,
            },
            _ => None,
        }
    }

    /// RON lets a type's name stand before its brackets.
    fn without_name(self, name: &str) -> Self {
        match self.value {
            Value::Choice(own, Some(held)) if own == name => Self::new(held),
            _ => self,
        }
    }

    fn is_empty(self) -> bool {
        match self.value {
            Value::Tuple(items) | Value::List(items) => items.is_empty(),
            Value::Record(fields) => fields.is_empty(),
            _ => false,
        }
    }

    fn refuse<T>(self, expected: &dyn de::Expected) -> Result<T> {
        Err(Invalid::mismatch(expected, self.value))
    }

    fn visit_map<'de, V: Visitor<'de>>(self, known: Names, visitor: V) -> Result<V::Value> {
        visitor.visit_map(Entries { parent: self.value, known, next: 0, last: Self::new(&NOTHING) })
    }

    fn visit_seq<'de, V: Visitor<'de>>(items: &'a [Value], visitor: V) -> Result<V::Value> {
        let mut rest = Items(items.iter());
        let read = visitor.visit_seq(&mut rest)?;
        let refuse = |extra| Err(Invalid::new("there are too many values here").at(extra));
        rest.0.next().map_or(Ok(read), refuse)
    }
}

/// An entity or an opaque value, as the map that their own `Deserialize` knows.
fn escape<'de, V: Visitor<'de>>(key: &str, number: u64, visitor: V) -> Result<V::Value> {
    visitor.visit_map(MapDeserializer::new(iter::once((key, number))))
}

macro_rules! scalars {
    ($($method:ident)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            match *self.value {
                Value::Bool(flag) => visitor.visit_bool(flag),
                Value::F32(number) => visitor.visit_f32(number),
                Value::F64(number) => visitor.visit_f64(number),
                Value::Int(number) => visit_integer(number, visitor),
                _ => self.refuse(&visitor),
            }
        }
    )*};
}

/// They take a whole number however it is held.
macro_rules! integers {
    ($($method:ident)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            match *self.value {
                Value::F32(number) if number.fract() == 0.0 => visit_integer(number as i128, visitor),
                Value::F64(number) if number.fract() == 0.0 => visit_integer(number as i128, visitor),
                _ => self.deserialize_f64(visitor),
            }
        }
    )*};
}

fn visit_integer<'de, V: Visitor<'de>>(number: i128, visitor: V) -> Result<V::Value> {
    match (u64::try_from(number), i64::try_from(number)) {
        (Ok(number), _) => visitor.visit_u64(number),
        (_, Ok(number)) => visitor.visit_i64(number),
        _ => visitor.visit_i128(number),
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Invalid;

    scalars! { deserialize_bool deserialize_f32 deserialize_f64 }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value {
            Value::None => visitor.visit_none(),
            Value::Bool(_) | Value::Int(_) | Value::F32(_) | Value::F64(_) => {
                self.deserialize_f64(visitor)
            }
            Value::Text(text) => visitor.visit_str(text),
            Value::Choice(name, None) => visitor.visit_str(name),
            Value::Vec2(_) | Value::Tuple(_) | Value::List(_) => self.deserialize_seq(visitor),
            Value::Record(_) | Value::Map(_) | Value::Choice(..) => self.visit_map(&[], visitor),
            Value::Entity(entity) => escape(ENTITY, entity.to_bits(), visitor),
            // Apart from its document it names nothing.
            Value::Node(_) => escape(ENTITY, EntityId::nobody(1).to_bits(), visitor),
            Value::Opaque(_) => escape(OPAQUE, stash(self.value.clone()), visitor),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Opaque(_) => escape(OPAQUE, stash(self.value.clone()), visitor),
            _ => self.refuse(&visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match (self.value, self.choice()) {
            (Value::None, _) => visitor.visit_none(),
            (_, Some(("Some", Some(held)))) => visitor.visit_some(Self::new(held)),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_unit_struct("", visitor)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value> {
        let is_unit =
            self.is_empty() || [Some((name, None)), Some(("None", None))].contains(&self.choice());
        if is_unit { visitor.visit_unit() } else { self.refuse(&visitor) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_newtype_struct(match self.value {
            Value::Tuple(items) if items.len() == 1 => Self::new(&items[0]),
            _ => self.without_name(name),
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value {
            Value::Vec2(pair) => {
                let mut pair = SeqDeserializer::new(pair.to_array().into_iter());
                visitor.visit_seq(&mut pair).and_then(|read| pair.end().map(|()| read))
            }
            Value::Tuple(items) | Value::List(items) => Self::visit_seq(items, visitor),
            _ => self.refuse(&visitor),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.without_name(name).deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_struct("", &[], visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        known: Names,
        visitor: V,
    ) -> Result<V::Value> {
        match self.without_name(name) {
            all if all.is_empty() || matches!(all.value, Value::Record(_) | Value::Map(_)) => {
                all.visit_map(known, visitor)
            }
            Self { value: Value::Tuple(items), .. } => Err(Invalid::new(format_args!(
                "expected the name of a field or a choice, not `{}`",
                items[0]
            ))),
            _ => self.refuse(&visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: Names, visitor: V) -> Result<V::Value> {
        match self.choice() {
            Some((name, held)) => visitor.visit_enum(Choice { name, held }),
            None => self.refuse(&visitor),
        }
    }

    /// A field that the type would pass over in silence is refused.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.field {
            Some((name, known)) => Err(Invalid::unknown_field(name, known)),
            None => visitor.visit_unit(),
        }
    }

    serde::forward_to_deserialize_any! { char bytes byte_buf identifier }
}

struct Items<'a>(std::slice::Iter<'a, Value>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Invalid;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next().map(|item| Reader::new(item).read(seed)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

struct Entries<'a> {
    parent: &'a Value,
    known: Names,
    next: usize,
    last: Reader<'a>,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Invalid;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let index = self.next;
        self.next += 1;
        let (name, value): (&str, _) = match self.parent {
            Value::Record(fields) if index < fields.len() => (&fields[index].0, &fields[index].1),
            Value::Choice(name, Some(held)) if index == 0 => (name, &**held),
            Value::Map(entries) if index < entries.len() => match &entries[index] {
                (Value::Text(name), value) => (name, value),
                (key, value) => {
                    self.last = Reader::new(value);
                    return Reader::new(key).read(seed).map(Some);
                }
            },
            _ => return Ok(None),
        };
        self.last = Reader { value, field: Some((name, self.known)) };
        seed.deserialize(Key(name)).map(Some).map_err(|error| error.at(value))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.last.read(seed)
    }
}

/// A name, which can also stand for a variant or be wrapped in a type of the game's.
struct Key<'a>(&'a str);

impl<'de> Deserializer<'de> for Key<'_> {
    type Error = Invalid;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.0)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: Names, visitor: V) -> Result<V::Value> {
        visitor.visit_enum(self.0.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

struct Choice<'a> {
    name: &'a str,
    held: Option<&'a Value>,
}

impl<'a> Choice<'a> {
    fn held(&self) -> Result<Reader<'a>> {
        let missing = || Invalid::new(format_args!("`{}` needs values in brackets", self.name));
        self.held.map(Reader::new).ok_or_else(missing)
    }
}

impl<'de> de::EnumAccess<'de> for Choice<'_> {
    type Error = Invalid;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(StrDeserializer::<Invalid>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Choice<'_> {
    type Error = Invalid;

    fn unit_variant(self) -> Result<()> {
        let refuse = |_| Err(Invalid::new(format_args!("`{}` takes no brackets", self.name)));
        self.held.map_or(Ok(()), refuse)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.held()?.read(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.held()?.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, known: Names, visitor: V) -> Result<V::Value> {
        self.held()?.deserialize_struct("", known, visitor)
    }
}
