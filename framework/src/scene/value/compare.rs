//! When two values stand for the same thing. JSON does not tell a tuple from a list, or a name from a string.

use super::Value;

/// Up to so many entries can be in any order, as those of a hash map are.
const MOST_UNORDERED: usize = 32;

#[derive(PartialEq)]
enum Key<'a> {
    Name(&'a str),
    Other(&'a Value),
}

impl Value {
    fn name(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Choice(name, None) => Some(name),
            _ => None,
        }
    }

    fn entry_count(&self) -> Option<usize> {
        match self {
            Self::Record(fields) => Some(fields.len()),
            Self::Map(entries) => Some(entries.len()),
            Self::Choice(_, Some(_)) => Some(1),
            _ => None,
        }
    }

    fn entry(&self, index: usize) -> Option<(Key<'_>, &Self)> {
        match self {
            Self::Record(fields) => fields.get(index).map(|(name, value)| (Key::Name(name), value)),
            Self::Map(entries) => {
                let (key, value) = entries.get(index)?;
                Some((key.name().map_or(Key::Other(key), Key::Name), value))
            }
            Self::Choice(name, held) => Some((Key::Name(name), held.as_deref()?)),
            _ => None,
        }
    }

    fn has_same_entries(&self, other: &Self) -> bool {
        let Some(count) = self.entry_count().filter(|count| other.entry_count() == Some(*count))
        else {
            return false;
        };
        (0..count).all(|index| {
            let own = self.entry(index);
            own == other.entry(index)
                || (count <= MOST_UNORDERED && (0..count).any(|place| own == other.entry(place)))
        })
    }
}

/// Unlike `==`, it tells 0 from -0 and takes NaN for itself.
fn is_same(a: f64, b: f64) -> bool {
    a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        use Value::*;
        match (self, other) {
            (None, None) => true,
            (Bool(a), Bool(b)) => a == b,
            (Int(a), Int(b)) => a == b,
            (F32(a), F32(b)) => is_same((*a).into(), (*b).into()),
            (F64(a), F64(b)) => is_same(*a, *b),
            (F32(a), F64(b)) | (F64(b), F32(a)) => is_same((*a).into(), (*b as f32).into()),
            (F32(a), Int(b)) | (Int(b), F32(a)) => is_same((*a).into(), (*b as f32).into()),
            (F64(a), Int(b)) | (Int(b), F64(a)) => is_same(*a, *b as f64),
            (Vec2(a), Vec2(b)) => {
                is_same(a.x.into(), b.x.into()) && is_same(a.y.into(), b.y.into())
            }
            (Vec2(pair), Tuple(items) | List(items)) | (Tuple(items) | List(items), Vec2(pair)) => {
                *items == [F32(pair.x), F32(pair.y)]
            }
            (Tuple(a) | List(a), Tuple(b) | List(b)) => a == b,
            (Entity(a), Entity(b)) => a == b,
            (Node(a), Node(b)) => a == b,
            (Opaque(a), Opaque(b)) => a == b,
            (Text(_) | Choice(_, Option::None), _) => self.name() == other.name(),
            _ => self.has_same_entries(other),
        }
    }
}
