//! How rectangles, shapes and anchors are written in files. Each comes back to the last bit.

use std::fmt;

use glam::Vec2;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Error as _, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Anchor, Rect, Shape};

#[derive(Clone, Copy, Serialize)]
#[serde(transparent)]
pub(crate) struct Positive(pub f32);

impl<'de> Deserialize<'de> for Positive {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f32::deserialize(deserializer)?;
        if number > 0.0 {
            Ok(Self(number))
        } else {
            Err(D::Error::custom(format!("it must be above 0, not {number}")))
        }
    }
}

/// As `(x, y)`.
impl Serialize for Anchor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fraction().serialize(serializer)
    }
}

/// From `(x, y)`, each from 0 to 1.
impl<'de> Deserialize<'de> for Anchor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(x, y)| Self::new(x, y))
    }
}

/// As `(x, y, width, height)`, or as its two corners if it is empty or that would not be exact.
impl Serialize for Rect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (&Self { min, max }, size) = (self, self.size());
        if size.min_element() > 0.0 && min + size == max && size.is_finite() {
            (min.x, min.y, size.x, size.y).serialize(serializer)
        } else {
            (min, max).serialize(serializer)
        }
    }
}

/// From either form that it is written in.
impl<'de> Deserialize<'de> for Rect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(4, RectVisitor)
    }
}

struct RectVisitor;

impl<'de> Visitor<'de> for RectVisitor {
    type Value = Rect;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a tuple of size 4")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut seq: A) -> Result<Rect, A::Error> {
        let short = |count| A::Error::invalid_length(count, &self);
        match seq.next_element_seed(FirstVisitor)?.ok_or_else(|| short(0))? {
            First::Corner(min) => {
                Ok(Rect { min, max: seq.next_element()?.ok_or_else(|| short(1))? })
            }
            First::X(x) => {
                let y = seq.next_element()?.ok_or_else(|| short(1))?;
                let Positive(width) = seq.next_element()?.ok_or_else(|| short(2))?;
                let Positive(height) = seq.next_element()?.ok_or_else(|| short(3))?;
                Ok(Rect::new(x, y, width, height))
            }
        }
    }
}

/// A rectangle's first value, which tells its form.
enum First {
    X(f32),
    Corner(Vec2),
}

struct FirstVisitor;

impl<'de> de::DeserializeSeed<'de> for FirstVisitor {
    type Value = First;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<First, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for FirstVisitor {
    type Value = First;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("f32")
    }

    fn visit_f64<E>(self, x: f64) -> Result<First, E> {
        Ok(First::X(x as f32))
    }

    fn visit_i64<E>(self, x: i64) -> Result<First, E> {
        Ok(First::X(x as f32))
    }

    fn visit_u64<E>(self, x: u64) -> Result<First, E> {
        Ok(First::X(x as f32))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, seq: A) -> Result<First, A::Error> {
        Vec2::deserialize(SeqAccessDeserializer::new(seq)).map(First::Corner)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Shape", deny_unknown_fields)]
enum ShapeForm {
    Circle {
        radius: Positive,
        #[serde(default, skip_serializing_if = "is_origin")]
        center: Vec2,
    },
    Capsule {
        from: Vec2,
        to: Vec2,
        radius: Positive,
    },
    Rect(Rect),
    Polygon(Vec<Vec2>),
    /// Any other: a point, nothing, or a polygon that has been turned.
    Exact {
        corners: Vec<Vec2>,
        radius: f32,
    },
}

pub(super) fn is_origin(point: &Vec2) -> bool {
    *point == Vec2::ZERO
}

/// As a `Circle`, `Capsule`, `Rect` or `Polygon`, or else by its `Exact` corners and radius.
impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (corners, radius) = (self.corners(), Positive(self.radius()));
        let has_area = !self.bounds().is_empty();
        match *corners {
            [center] if has_area => ShapeForm::Circle { radius, center },
            [from, to] if radius.0 > 0.0 && from != to => ShapeForm::Capsule { from, to, radius },
            [_, _, _, _] if Self::rect(self.bounds()) == *self => ShapeForm::Rect(self.bounds()),
            _ if has_area && Self::polygon(corners.iter().copied()) == *self => {
                ShapeForm::Polygon(corners.into())
            }
            _ => ShapeForm::Exact { corners: corners.into(), radius: radius.0 },
        }
        .serialize(serializer)
    }
}

/// From `Circle(radius: r, center: (x, y))`, whose centre can be left out,
/// `Capsule(from: (x, y), to: (x, y), radius: r)`, `Rect(x, y, width, height)` or `Polygon([(x, y), ...])`.
impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let shape = match ShapeForm::deserialize(deserializer)? {
            ShapeForm::Circle { radius, center } => Self::circle(center, radius.0),
            ShapeForm::Capsule { from, to, radius } => Self::capsule(from, to, radius.0),
            ShapeForm::Rect(rect) => Self::rect(rect),
            ShapeForm::Polygon(points) => Self::polygon(points),
            ShapeForm::Exact { corners, radius } => {
                let cause = "its corners and radius must be finite, and the radius not below 0";
                return Self::exact(corners, radius).ok_or_else(|| D::Error::custom(cause));
            }
        };
        if shape.bounds().is_empty() {
            Err(D::Error::custom("the shape has no area"))
        } else {
            Ok(shape)
        }
    }
}
