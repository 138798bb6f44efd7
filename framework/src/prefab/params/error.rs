//! What is wrong with a value, in the words of someone who writes prefabs.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::{error, fmt};

use rustc_hash::FxBuildHasher;
use serde::de::{self, Expected, Unexpected};

use crate::error::no_such;
use crate::scene::mismatch;

pub(super) type Result<T> = std::result::Result<T, ReadError>;

thread_local! {
    /// serde makes an error with no context, and drops it where it has something else to try.
    static TRACE: Cell<u64> = const { Cell::new(0) };
}

/// With a digest of every error on the way, also of those that were passed over.
pub(super) fn traced<R>(read: impl FnOnce() -> R) -> (R, u64) {
    let outer = TRACE.replace(0);
    (read(), TRACE.replace(outer))
}

#[derive(Debug)]
pub(crate) struct ReadError {
    pub cause: Cause,
    /// The innermost that was being read.
    pub node: Option<usize>,
}

#[derive(Debug, Hash, PartialEq)]
pub(crate) enum Cause {
    Missing(&'static str),
    /// A field, and those that there are.
    Unknown(String, &'static [&'static str]),
    Other(String),
}

impl ReadError {
    fn new(cause: Cause) -> Self {
        TRACE.set(FxBuildHasher.hash_one((TRACE.get(), &cause)));
        Self { cause, node: None }
    }

    pub fn at(self, node: usize) -> Self {
        Self { node: self.node.or(Some(node)), ..self }
    }

    /// Where `found` was given for a `T`, which is an integer.
    pub fn not_an_integer<T>(found: &str) -> Self {
        de::Error::custom(mismatch(std::any::type_name::<T>(), found))
    }
}

impl de::Error for ReadError {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(Cause::Other(cause.to_string()))
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(flag) => flag.to_string(),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            Unexpected::Float(number) => format!("{number:?}"),
            Unexpected::Str(text) => format!("{text:?}"),
            other => other.to_string(),
        };
        Self::custom(mismatch(&expected.to_string(), &found))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(count: usize, expected: &dyn Expected) -> Self {
        Self::custom(format!("expected {expected}, but the number of values is {count}"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::custom(no_such("choice", name, known))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(Cause::Unknown(name.into(), known))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(Cause::Missing(name))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::custom(format!("`{name}` is given twice"))
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(name) => write!(f, "the field `{name}` is missing"),
            Self::Unknown(name, known) => f.write_str(&no_such("field", name, *known)),
            Self::Other(cause) => f.write_str(cause),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl error::Error for ReadError {}
