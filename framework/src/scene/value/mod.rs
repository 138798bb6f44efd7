//! Any value that serde can write, held in memory.

mod compare;
mod display;
mod escapes;
mod invalid;
mod read;
mod references;
mod write;

use std::borrow::Cow;

use glam::Vec2;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[cfg(feature = "prefab")]
pub(crate) use display::is_identifier;
pub(crate) use invalid::Invalid;
#[cfg(feature = "prefab")]
pub(crate) use invalid::mismatch;
pub use references::Opaque;
#[cfg(feature = "prefab")]
pub(crate) use references::with_links;

use super::EntityId;
use crate::error::{Error, ErrorKind, Result};

/// A value of any type that serde knows, such as a field of an entity or the payload of a
/// [`Signal`](crate::Signal). It prints as RON.
///
/// Two are equal if they stand for the same thing, so `(1, 2)` equals `[1.0, 2.0]`.
///
/// ```
/// # use footlight::{Value, prelude::*};
/// let value = Value::of(&(vec2(1.5, 2.0), Filter::Nearest))?;
/// assert_eq!(value.to_string(), "((1.5, 2), Nearest)");
/// assert_eq!(Value::of(&value)?.to_string(), value.to_string());
/// assert_eq!(value.to::<(Vec2, Filter)>()?.0.x, 1.5);
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
#[doc(alias("Variant", "Bundle"))]
pub enum Value {
    /// An `Option` that is empty. One that is not is the value that it holds.
    #[default]
    None,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i128),
    /// A number of single precision.
    F32(f32),
    /// A number of double precision.
    F64(f64),
    /// A string. Colours are written as one, and so are the paths of assets.
    Text(String),
    /// A point, a size or a direction.
    Vec2(Vec2),
    /// A fixed number of values.
    Tuple(Vec<Value>),
    /// Any number of values.
    List(Vec<Value>),
    /// A struct's fields.
    Record(Vec<(Cow<'static, str>, Value)>),
    /// Keys with their values.
    Map(Vec<(Value, Value)>),
    /// A variant of an enum, with what it holds.
    Choice(Cow<'static, str>, Option<Box<Value>>),
    /// An entity of a scene.
    Entity(EntityId),
    /// The entity of the same document that has this id.
    Node(u64),
    /// What no file can hold, such as a closure or an image that has no path.
    Opaque(Opaque),
}

impl Value {
    /// Takes a value apart.
    ///
    /// # Errors
    /// If its own `Serialize` fails.
    pub fn of(value: &(impl Serialize + ?Sized)) -> Result<Self> {
        Self::write(value).map_err(|cause| Error::new(ErrorKind::InvalidData, "a value", cause))
    }

    /// Puts it together as a `T`.
    ///
    /// # Errors
    /// If it does not have that type's form.
    pub fn to<T: DeserializeOwned>(&self) -> Result<T> {
        self.read().map_err(|cause| Error::new(ErrorKind::InvalidData, "a value", cause))
    }

    pub(crate) fn write(value: &(impl Serialize + ?Sized)) -> Result<Self, Invalid> {
        references::allowed(|| value.serialize(write::Writer))
    }

    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, Invalid> {
        references::allowed(|| T::deserialize(read::Reader::new(self)))
            .map_err(|error| error.at(self))
    }
}

#[cfg(feature = "prefab")]
impl Value {
    /// Whether it is a plain value that holds no others.
    #[inline]
    pub(crate) fn is_flat(&self) -> bool {
        matches!(
            self,
            Self::None
                | Self::Bool(_)
                | Self::Int(_)
                | Self::F32(_)
                | Self::F64(_)
                | Self::Text(_)
                | Self::Vec2(_)
        )
    }

    /// The first of itself and all that it holds, outermost first, that `test` picks.
    pub(crate) fn find<'a>(&'a self, test: &mut dyn FnMut(&Self) -> bool) -> Option<&'a Self> {
        match self {
            _ if test(self) => Some(self),
            Self::Tuple(items) | Self::List(items) => items.iter().find_map(|item| item.find(test)),
            Self::Record(fields) => fields.iter().find_map(|(_, value)| value.find(test)),
            Self::Map(entries) => {
                entries.iter().find_map(|(key, value)| key.find(test).or_else(|| value.find(test)))
            }
            Self::Choice(_, Some(held)) => held.find(test),
            _ => None,
        }
    }

    /// Hands each reference to an entity in it to `change`.
    pub(crate) fn for_each_reference(&mut self, change: &mut dyn FnMut(&mut Self)) {
        match self {
            Self::Entity(_) | Self::Node(_) => change(self),
            Self::Tuple(items) | Self::List(items) => {
                items.iter_mut().for_each(|item| item.for_each_reference(change));
            }
            Self::Record(fields) => {
                fields.iter_mut().for_each(|(_, value)| value.for_each_reference(change));
            }
            Self::Map(entries) => {
                for (key, value) in entries {
                    key.for_each_reference(change);
                    value.for_each_reference(change);
                }
            }
            Self::Choice(_, Some(held)) => held.for_each_reference(change),
            _ => {}
        }
    }

    pub(crate) fn has_reference(&self) -> bool {
        self.find(&mut |value| matches!(value, Self::Entity(_) | Self::Node(_))).is_some()
    }

    /// The first part of it that no file can hold.
    pub(crate) fn opaque(&self) -> Option<&Opaque> {
        match self.find(&mut |value| matches!(value, Self::Opaque(_)))? {
            Self::Opaque(opaque) => Some(opaque),
            _ => None,
        }
    }

    /// How many brackets its innermost part is in.
    pub(crate) fn depth(&self) -> usize {
        let deepest =
            |inner: &mut dyn Iterator<Item = &Self>| 1 + inner.map(Self::depth).max().unwrap_or(0);
        match self {
            Self::Tuple(items) | Self::List(items) => deepest(&mut items.iter()),
            Self::Record(fields) => deepest(&mut fields.iter().map(|(_, value)| value)),
            // JSON may need it as a list of pairs.
            Self::Map(entries) => {
                2 + deepest(&mut entries.iter().flat_map(|(key, value)| [key, value]))
            }
            Self::Choice(_, Some(held)) => 1 + held.depth(),
            _ => 0,
        }
    }

    /// Whether it has a part that only the game's code can make again.
    #[inline]
    pub(crate) fn needs_code(&self) -> bool {
        !self.is_flat()
            && self
                .find(&mut |value| matches!(value, Self::Opaque(opaque) if opaque.is_empty()))
                .is_some()
    }
}
