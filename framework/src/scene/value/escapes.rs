//! A [`Value`] in other formats. What JSON lacks is an object with one key that starts with `$`.

use std::any::type_name;
use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::ser::{Serialize, Serializer};

use super::references::{self, ENTITY, OPAQUE};
use super::write::Writer;
use super::{Opaque, Value};
use crate::scene::EntityId;

const NODE: &str = "$node";
/// An infinity or NaN, as text.
const FLOAT: &str = "$float";
/// A whole number of more than 64 bits, as text.
const INT: &str = "$int";
/// A list of pairs, for keys that are not plain text.
const MAP: &str = "$map";
/// The label of an opaque value.
const CODE: &str = "$code";

pub(super) fn is_escape(key: &str) -> bool {
    key.starts_with('$') && [ENTITY, OPAQUE, NODE, FLOAT, INT, MAP, CODE].contains(&key)
}

pub(super) fn unescape(key: &str, held: Value) -> Result<Value, String> {
    let number = if let Value::Int(number) = held { u64::try_from(number).ok() } else { None };
    let pair = |entry| match entry {
        Value::Tuple(pair) | Value::List(pair) => <[Value; 2]>::try_from(pair).ok().map(Into::into),
        _ => None,
    };
    let value = match (key, held) {
        (ENTITY, _) if references::is_allowed() => {
            number.and_then(EntityId::from_bits).map(Value::Entity)
        }
        (OPAQUE, _) => number.and_then(references::unstash),
        (NODE, _) => number.map(Value::Node),
        (FLOAT, Value::Text(text)) => text.parse().ok().map(Value::F64),
        (INT, Value::Text(text)) => text.parse().ok().map(Value::Int),
        (CODE, Value::Text(label)) => Some(Value::Opaque(Opaque::named(&label))),
        (MAP, Value::List(entries)) => {
            entries.into_iter().map(pair).collect::<Option<_>>().map(Value::Map)
        }
        _ => None,
    };
    value.ok_or_else(|| format!("the value of `{key}` is damaged"))
}

fn escape<S: Serializer>(
    serializer: S,
    key: &'static str,
    held: &impl Serialize,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_variant("Value", 0, key, held)
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_plain = |key: &Self| matches!(key, Self::Text(text) if !is_escape(text));
        // serde takes only static names, so on its way into another value a record would become a map, and a choice a text.
        let is_into_a_value = || type_name::<S>() == type_name::<Writer>();
        match self {
            Self::Vec2(_)
            | Self::Tuple(_)
            | Self::List(_)
            | Self::Record(_)
            | Self::Map(_)
            | Self::Choice(..)
                if is_into_a_value() =>
            {
                escape(serializer, OPAQUE, &references::stash(self.clone()))
            }
            Self::None => serializer.serialize_none(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Int(number) => match (i64::try_from(*number), u64::try_from(*number)) {
                (Ok(number), _) => serializer.serialize_i64(number),
                (_, Ok(number)) => serializer.serialize_u64(number),
                _ => escape(serializer, INT, &number.to_string()),
            },
            Self::F32(number) if number.is_finite() => serializer.serialize_f32(*number),
            Self::F64(number) if number.is_finite() => serializer.serialize_f64(*number),
            Self::F32(number) => escape(serializer, FLOAT, &number.to_string()),
            Self::F64(number) => escape(serializer, FLOAT, &number.to_string()),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Vec2(pair) if pair.is_finite() => pair.serialize(serializer),
            Self::Vec2(pair) => serializer.collect_seq(pair.to_array().map(Self::F32)),
            Self::Tuple(items) | Self::List(items) => serializer.collect_seq(items),
            Self::Record(fields) => {
                serializer.collect_map(fields.iter().map(|(name, value)| (name, value)))
            }
            Self::Map(entries) if entries.iter().all(|(key, _)| is_plain(key)) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
            Self::Map(entries) => escape(serializer, MAP, entries),
            Self::Choice(name, None) => serializer.serialize_str(name),
            Self::Choice(name, Some(held)) => serializer.collect_map([(name, held)]),
            Self::Entity(entity) => entity.serialize(serializer),
            Self::Node(id) => escape(serializer, NODE, id),
            Self::Opaque(opaque) if references::is_allowed() => opaque.serialize(serializer),
            Self::Opaque(opaque) => escape(serializer, CODE, &opaque.to_string()),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

macro_rules! plain_values {
    ($($method:ident($type:ty) => $variant:ident,)*) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(Value::$variant(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    plain_values! {
        visit_bool(bool) => Bool, visit_i64(i64) => Int, visit_u64(u64) => Int, visit_i128(i128) => Int,
        visit_f32(f32) => F32, visit_f64(f64) => F64, visit_str(&str) => Text,
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::None)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::None)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        Value::deserialize(deserializer)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        // Most are points.
        let mut items = Vec::with_capacity(2);
        while let Some(item) = seq.next_element()? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = map.next_entry()? {
            match entry {
                (Value::Text(key), held) if is_escape(&key) => {
                    return unescape(&key, held).map_err(de::Error::custom);
                }
                other => entries.push(other),
            }
        }
        if !entries.iter().all(|(key, _)| matches!(key, Value::Text(_))) {
            return Ok(Value::Map(entries));
        }
        let field = |(key, value)| match key {
            Value::Text(name) => Some((Cow::Owned(name), value)),
            _ => None,
        };
        Ok(Value::Record(entries.into_iter().filter_map(field).collect()))
    }
}
