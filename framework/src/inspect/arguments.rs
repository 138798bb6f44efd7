use std::any::{Any, type_name};
use std::fmt;

use smallvec::SmallVec;

use super::builder::Constructor;
use super::{FieldValue, Fields, Inspect, Kind, get};
use crate::scene::Value;

/// The fields that an object of some kind is being made from. Those that its constructor does not take are set
/// afterwards.
pub struct Arguments<'a> {
    pub(super) kind: &'a Kind,
    pub(super) given: &'a Fields,
    /// They come from a snapshot, which can be older than a field.
    pub(super) is_stored: bool,
    pub(super) taken: SmallVec<[&'static str; 16]>,
    /// The factory, whose type is not known here.
    pub(crate) factory: &'a dyn Any,
}

impl Arguments<'_> {
    /// A field's value, or else its default.
    ///
    /// # Errors
    /// If it has neither, or that is not a `V`.
    ///
    /// # Panics
    /// If the kind has no such field.
    pub fn take<V: FieldValue>(&mut self, name: &'static str) -> Result<V, String> {
        self.value(name)?.read().map_err(|cause| format!("{cause} (in `{name}`)"))
    }

    fn value(&mut self, name: &'static str) -> Result<&Value, String> {
        self.taken.push(name);
        if let Some(given) = get(self.given, name) {
            return Ok(given);
        }
        let Some(field) = self.kind.field(name) else {
            panic!("`{}` takes `{name}`, which is not among its fields", self.kind.name())
        };
        let fallback = field.fallback.as_deref().filter(|_| self.is_stored).map(|value| &**value);
        field.default_value().or(fallback).ok_or_else(|| format!("it needs the field `{name}`"))
    }

    /// The base, made from its own fields.
    ///
    /// # Errors
    /// If those are not right.
    ///
    /// # Panics
    /// If the kind has no such [base](crate::KindBuilder::base).
    pub fn base<B: Inspect>(&mut self) -> Result<B, String> {
        let kind = self.kind;
        match kind.constructors.iter().find_map(|any| any.downcast_ref::<Constructor<B>>()) {
            Some(construct) => construct(self),
            None => panic!("`{}` has no base `{}`", kind.name(), type_name::<B>()),
        }
    }
}

impl fmt::Debug for Arguments<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.given.iter().map(|(name, value)| (name, value))).finish()
    }
}
