//! A value as one line of RON.

use std::fmt::{self, Display, Formatter};

use super::Value;

pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

fn list<T>(
    f: &mut Formatter<'_>,
    [open, close]: [&str; 2],
    items: &[T],
    write: impl Fn(&mut Formatter<'_>, &T) -> fmt::Result,
) -> fmt::Result {
    f.write_str(open)?;
    for (index, item) in items.iter().enumerate() {
        f.write_str(if index > 0 { ", " } else { "" })?;
        write(f, item)?;
    }
    f.write_str(close)
}

/// A whole number has no point, as people write it.
fn number(f: &mut Formatter<'_>, number: impl fmt::Debug) -> fmt::Result {
    let text = format!("{number:?}");
    f.write_str(text.strip_suffix(".0").filter(|whole| *whole != "-0").unwrap_or(&text))
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let item = |f: &mut Formatter<'_>, item: &Self| write!(f, "{item}");
        match self {
            Self::None => f.write_str("None"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Int(whole) => write!(f, "{whole}"),
            Self::F32(single) => number(f, single),
            Self::F64(double) => number(f, double),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Vec2(pair) => write!(f, "({}, {})", Self::F32(pair.x), Self::F32(pair.y)),
            Self::Tuple(items) => list(f, ["(", ")"], items, item),
            Self::List(items) => list(f, ["[", "]"], items, item),
            Self::Record(fields) if fields.iter().all(|(name, _)| is_identifier(name)) => {
                list(f, ["(", ")"], fields, |f, (name, value)| write!(f, "{name}: {value}"))
            }
            Self::Record(fields) => {
                list(f, ["{", "}"], fields, |f, (name, value)| write!(f, "{name:?}: {value}"))
            }
            Self::Map(entries) => {
                list(f, ["{", "}"], entries, |f, (key, value)| write!(f, "{key}: {value}"))
            }
            Self::Choice(name, None) if !is_identifier(name) => write!(f, "{name:?}"),
            Self::Choice(name, Some(held)) if !is_identifier(name) => {
                write!(f, "{{{name:?}: {held}}}")
            }
            Self::Choice(name, None) => f.write_str(name),
            Self::Choice(name, Some(held)) if held.shares_brackets() => write!(f, "{name}{held}"),
            Self::Choice(name, Some(held)) => write!(f, "{name}({held})"),
            Self::Entity(entity) => write!(f, "{entity:?}"),
            Self::Node(id) => write!(f, "{id}"),
            Self::Opaque(opaque) => write!(f, "<{opaque}>"),
        }
    }
}

impl Value {
    /// Whether its own brackets serve as those of a choice that holds it.
    fn shares_brackets(&self) -> bool {
        match self {
            Self::Vec2(_) => true,
            Self::Tuple(items) => items.len() != 1,
            Self::Record(fields) => fields.iter().all(|(name, _)| is_identifier(name)),
            _ => false,
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
