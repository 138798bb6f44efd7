//! Why a value is not of a type, in the words of someone who writes prefabs.

use std::{error, fmt, ptr};

use serde::de::{self, Expected, Unexpected};
use serde::ser;

use super::Value;
use crate::error::no_such;

/// It is boxed, since nearly every result is no error.
#[derive(Debug)]
pub(crate) struct Invalid(Box<(String, Option<usize>)>);

impl Invalid {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new((cause.to_string(), None)))
    }

    /// Blames a value, unless one inside it has been.
    pub fn at(mut self, value: &Value) -> Self {
        self.0.1.get_or_insert(ptr::from_ref(value).addr());
        self
    }

    #[cfg(feature = "prefab")]
    pub fn is_at(&self, value: &Value) -> bool {
        self.0.1 == Some(ptr::from_ref(value).addr())
    }

    /// Whether a value was of another sort than was wanted, as against of that sort and wrong.
    #[cfg(feature = "prefab")]
    pub fn is_mismatch(&self) -> bool {
        self.0.0.starts_with("expected ") || self.0.0.starts_with("there is no choice")
    }

    pub(super) fn mismatch(expected: &dyn Expected, found: &dyn fmt::Display) -> Self {
        const LONGEST: usize = 80;
        let found = String::from_iter(found.to_string().chars().take(LONGEST));
        Self::new(mismatch(&expected.to_string(), &found))
    }
}

/// `expected` is as serde has it, which for a number is the name of its type.
pub(crate) fn mismatch(expected: &str, found: &str) -> String {
    let digits = found.trim_start_matches(['-', '+']);
    let is_whole = !digits.is_empty() && digits.chars().all(|letter| letter.is_ascii_digit());
    let expected = match (expected, range_of(expected)) {
        (_, Some((least, most))) if is_whole => format!("a whole number from {least} to {most}"),
        (_, Some(_)) if found.parse::<f64>().is_ok() => "a whole number with no point".into(),
        (_, Some(_)) => "a whole number".into(),
        ("f32" | "f64", _) => "a plain number".into(),
        _ if expected.starts_with("struct ") => {
            format!(
                "the fields of `{}` by name",
                expected.rsplit([' ', ':']).next().unwrap_or_default()
            )
        }
        _ => expected.into(),
    };
    format!("expected {expected}, not `{found}`")
}

fn range_of(integer: &str) -> Option<(i128, i128)> {
    let (sign, bits) = integer.split_at_checked(1)?;
    let bits = if bits == "size" { usize::BITS } else { bits.parse().ok()? };
    let count = (1..=64).contains(&bits).then(|| 1 << bits)?;
    match sign {
        "u" => Some((0, count - 1)),
        "i" => Some((-count / 2, count / 2 - 1)),
        _ => None,
    }
}

impl de::Error for Invalid {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(cause)
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        match found {
            Unexpected::Bool(flag) => Self::mismatch(expected, &flag),
            Unexpected::Signed(number) => Self::mismatch(expected, &number),
            Unexpected::Unsigned(number) => Self::mismatch(expected, &number),
            Unexpected::Float(number) => Self::mismatch(expected, &format_args!("{number:?}")),
            Unexpected::Str(text) => Self::mismatch(expected, &format_args!("{text:?}")),
            other => Self::mismatch(expected, &other),
        }
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(count: usize, expected: &dyn Expected) -> Self {
        Self::new(format_args!("expected {expected}, but the number of values is {count}"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(no_such("choice", name, known))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(no_such("field", name, known))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(format_args!("the field `{name}` is missing"))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::new(format_args!("`{name}` is given twice"))
    }
}

impl ser::Error for Invalid {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(cause)
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.0)
    }
}

impl error::Error for Invalid {}
