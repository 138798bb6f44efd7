//! Takes entities and opaque values through serde, which knows neither.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::ser::{self, Serialize, Serializer};

use super::Value;
use crate::scene::{EntityId, Handle};

pub(super) const ENTITY: &str = "$entity";
pub(super) const OPAQUE: &str = "$opaque";

const NO_PLACE: &str =
    "an entity's id means nothing outside its scene; keep its name, or use a snapshot";

thread_local! {
    // serde gives a type no way to be handed anything while it is read or written.
    /// How many values are being converted, one inside another.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    static HAS_STASH: Cell<bool> = const { Cell::new(false) };
    static STASH: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
    static LINKS: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Runs a conversion to or from a `Value`, which is the only place where these can stand.
#[inline]
pub(super) fn allowed<R>(convert: impl FnOnce() -> R) -> R {
    DEPTH.set(DEPTH.get() + 1);
    let result = convert();
    DEPTH.set(DEPTH.get() - 1);
    if HAS_STASH.get() && DEPTH.get() == 0 {
        HAS_STASH.set(false);
        STASH.take();
    }
    result
}

pub(super) fn is_allowed() -> bool {
    DEPTH.get() > 0
}

/// Keeps a value until the conversion ends, and returns the number that stands for it.
pub(super) fn stash(value: Value) -> u64 {
    HAS_STASH.set(true);
    STASH.with_borrow_mut(|all| {
        all.push(value);
        all.len() as u64 - 1
    })
}

pub(super) fn unstash(number: u64) -> Option<Value> {
    STASH.with_borrow(|all| all.get(usize::try_from(number).ok()?).cloned())
}

/// A [`Value`] that no file can hold. It prints as what it is, such as `a closure`.
#[derive(Clone)]
pub struct Opaque {
    label: Arc<str>,
    /// The thing itself, if it can be shared.
    #[cfg_attr(not(feature = "prefab"), expect(dead_code))]
    handle: Option<Arc<AssertUnwindSafe<Box<dyn Any + Send + Sync>>>>,
}

impl Opaque {
    pub(crate) fn named(label: &str) -> Self {
        Self { label: label.into(), handle: None }
    }
}

#[cfg(feature = "prefab")]
impl Opaque {
    pub(crate) fn holding(label: &str, handle: impl Any + Send + Sync) -> Self {
        Self { label: label.into(), handle: Some(Arc::new(AssertUnwindSafe(Box::new(handle)))) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.handle.is_none()
    }

    /// What it holds, for a visitor that has been given the map that stands for it.
    pub(crate) fn read<'de, T: Any + Clone, A: de::MapAccess<'de>>(
        mut map: A,
        expected: &dyn de::Expected,
    ) -> Result<T, A::Error> {
        let entry = map.next_entry::<String, u64>().ok().flatten();
        let stashed =
            entry.filter(|(key, _)| key == OPAQUE).and_then(|(_, number)| unstash(number));
        let held = match stashed {
            Some(Value::Opaque(Self { handle: Some(handle), .. })) => {
                handle.0.downcast_ref().cloned()
            }
            _ => None,
        };
        held.ok_or_else(|| de::Error::invalid_type(de::Unexpected::Map, expected))
    }
}

impl PartialEq for Opaque {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

impl fmt::Display for Opaque {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}

impl fmt::Debug for Opaque {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Opaque({self})")
    }
}

/// Only into a [`Value`].
impl Serialize for Opaque {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !is_allowed() {
            return Err(ser::Error::custom(format_args!("{self} cannot be stored")));
        }
        serializer.serialize_newtype_variant(
            "Value",
            0,
            OPAQUE,
            &stash(Value::Opaque(self.clone())),
        )
    }
}

/// Lets entities be named while `read` runs. Each is read as [`EntityId::nobody`], numbered from 1 by its place
/// in `links`.
#[cfg(feature = "prefab")]
pub(crate) fn with_links<R>(links: &mut Vec<String>, read: impl FnOnce() -> R) -> R {
    let outer = LINKS.replace(Some(std::mem::take(links)));
    let result = read();
    *links = LINKS.replace(outer).unwrap_or_default();
    result
}

/// Only into a [`Value`], as in a snapshot or a signal's payload.
impl Serialize for EntityId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !is_allowed() {
            return Err(ser::Error::custom(NO_PLACE));
        }
        serializer.serialize_newtype_variant("Value", 0, ENTITY, &self.to_bits())
    }
}

/// Only from a [`Value`]. A prefab gives the entity's name.
impl<'de> Deserialize<'de> for EntityId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(IdVisitor)
    }
}

struct IdVisitor;

impl IdVisitor {
    fn link<E: de::Error>(link: String) -> Result<EntityId, E> {
        let number = LINKS.with_borrow_mut(|links| {
            let links = links.as_mut().filter(|_| is_allowed())?;
            links.push(link);
            Some(links.len() as u64)
        });
        let cause = "only a field of a kind that derives `Inspect` can name an entity";
        number.map(EntityId::nobody).ok_or_else(|| E::custom(cause))
    }
}

impl<'de> Visitor<'de> for IdVisitor {
    type Value = EntityId;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the name of an entity")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<EntityId, E> {
        Self::link(name.into())
    }

    /// Tiled's own way to refer to an object.
    fn visit_u64<E: de::Error>(self, object: u64) -> Result<EntityId, E> {
        Self::link(format!("#{object}"))
    }

    fn visit_i64<E: de::Error>(self, object: i64) -> Result<EntityId, E> {
        Self::link(format!("#{object}"))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<EntityId, A::Error> {
        let entry = map.next_entry::<String, u64>()?;
        let bits = entry.filter(|(key, _)| key == ENTITY && is_allowed()).map(|(_, bits)| bits);
        bits.and_then(EntityId::from_bits)
            .ok_or_else(|| de::Error::invalid_type(de::Unexpected::Map, &self))
    }
}

/// As its [`EntityId`].
impl<T: ?Sized> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.id().serialize(serializer)
    }
}

/// As an [`EntityId`].
impl<'de, T: ?Sized> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        EntityId::deserialize(deserializer).map(EntityId::cast)
    }
}
