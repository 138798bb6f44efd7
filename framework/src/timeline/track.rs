//! The keys of one field, and what lies between two values.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use crate::animation::Easing;
use crate::color::Color;
use crate::scene::Value;

/// In order of time, and never empty.
#[derive(Deserialize)]
#[serde(try_from = "Vec<Key>")]
pub(super) struct Track(Vec<Key>);

struct Key {
    time: f32,
    value: Value,
    /// Of the way to it.
    easing: Easing,
}

impl Track {
    pub fn times(&self) -> impl Iterator<Item = f32> {
        self.0.iter().map(|key| key.time)
    }

    /// `model` is any value of the field. In a loop of `lap` seconds, the last key leads to the first.
    pub fn at(&self, time: f32, lap: Option<f32>, model: &Value) -> Value {
        let (next, first, last) =
            (self.0.partition_point(|key| key.time <= time), &self.0[0], &self.0[self.0.len() - 1]);
        let (from, start, to, end) = match (next.checked_sub(1), self.0.get(next), lap) {
            (Some(before), Some(to), _) => (&self.0[before], self.0[before].time, to, to.time),
            (None, _, Some(lap)) => (last, last.time - lap, first, first.time),
            (_, None, Some(lap)) => (last, last.time, first, first.time + lap),
            (None, _, None) => return first.value.clone(),
            (_, None, None) => return last.value.clone(),
        };
        mix(&from.value, &to.value, to.easing.apply((time - start) / (end - start)), model)
    }
}

/// Fractions, vectors, colours and whatever is made of those go smoothly. All else, whole numbers too, changes on arrival.
/// Only the model tells which, since a file has `1` for either.
pub(super) fn mix(from: &Value, to: &Value, way: f32, model: &Value) -> Value {
    let smoothly = || match model {
        Value::F32(_) | Value::F64(_) => {
            let (from, to) = (from.read::<f64>().ok()?, to.read::<f64>().ok()?);
            Some(Value::F64(from + (to - from) * f64::from(way)))
        }
        Value::Vec2(_) => {
            Some(Value::Vec2(from.read::<glam::Vec2>().ok()?.lerp(to.read().ok()?, way)))
        }
        Value::Text(text) if text.starts_with('#') => {
            Value::write(&from.read::<Color>().ok()?.lerp(to.read().ok()?, way)).ok()
        }
        Value::Tuple(models) => {
            let (from, to) = (items(from, models.len())?, items(to, models.len())?);
            let parts = from.iter().zip(to).zip(models);
            Some(Value::Tuple(parts.map(|((from, to), model)| mix(from, to, way, model)).collect()))
        }
        Value::Record(models) => {
            let parts = models.iter().map(|(name, model)| {
                Some((name.clone(), mix(field(from, name)?, field(to, name)?, way, model)))
            });
            parts.collect::<Option<_>>().map(Value::Record)
        }
        _ => None,
    };
    smoothly().unwrap_or_else(|| if way < 1.0 { from } else { to }.clone())
}

fn items(value: &Value, count: usize) -> Option<&[Value]> {
    match value {
        Value::Tuple(items) | Value::List(items) if items.len() == count => Some(items),
        _ => None,
    }
}

fn field<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    let Value::Record(fields) = value else { return None };
    fields.iter().find(|field| field.0 == name).map(|field| &field.1)
}

impl TryFrom<Vec<Key>> for Track {
    type Error = &'static str;

    fn try_from(keys: Vec<Key>) -> Result<Self, Self::Error> {
        match keys.is_sorted_by(|a, b| a.time <= b.time) {
            _ if keys.is_empty() => Err("a track needs a key"),
            true => Ok(Self(keys)),
            false => Err("a track's keys must be in order of time"),
        }
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(KeyVisitor)
    }
}

struct KeyVisitor;

impl<'de> Visitor<'de> for KeyVisitor {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key such as (0.5, 12) or (0.5, 12, QuadOut)")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Key, A::Error> {
        let time = parts.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let value = parts.next_element()?.ok_or_else(|| de::Error::invalid_length(1, &self))?;
        let easing = parts.next_element()?.unwrap_or_default();
        match parts.next_element::<de::IgnoredAny>()? {
            Some(_) => Err(de::Error::invalid_length(4, &self)),
            None => Ok(Key { time, value, easing }),
        }
    }
}
