//! How Footlight's own types are written in a prefab.

use std::cell::RefCell;

use glam::Vec2;
use serde::Deserialize;
use serde::de::{Deserializer, Error as _};

use crate::assets::{Asset, Assets, Image, SpriteSheet};
use crate::color::Color;
use crate::error::Result;
use crate::geometry::{Anchor, Rect, Shape};
use crate::text::Font;

thread_local! {
    /// serde gives a type no way to be handed anything while it is read.
    static ASSETS: RefCell<Option<Assets>> = const { RefCell::new(None) };
}

pub(crate) fn with_assets<R>(assets: &Assets, read: impl FnOnce() -> R) -> R {
    let outer = ASSETS.replace(Some(assets.clone()));
    let result = read();
    ASSETS.set(outer);
    result
}

fn asset<'de, T: Asset, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let path = String::deserialize(deserializer)?;
    let assets = ASSETS.with_borrow(Option::clone);
    let assets =
        assets.ok_or_else(|| D::Error::custom("an asset can be named only in a prefab"))?;
    assets.load(&path).map_err(D::Error::custom)
}

macro_rules! from_its_path {
    ($($kind:ty),*) => {$(
        /// From its path among the assets, while a [`Factory`](crate::Factory) reads a prefab.
        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                asset(deserializer)
            }
        }
    )*};
}

from_its_path!(Image, Font, SpriteSheet);
#[cfg(feature = "audio")]
from_its_path!(crate::audio::Sound);

/// From `"#rrggbb"` or `"#rrggbbaa"`.
impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let digits = text.trim().trim_start_matches('#');
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
        match (number, digits.len()) {
            (Some(rgb), 6) => Ok(Self::hex(rgb)),
            (Some(rgba), 8) => Ok(Self::from_bytes(rgba.to_be_bytes())),
            _ => Err(D::Error::custom(format!("{text:?} is not a colour such as \"#ffb347\""))),
        }
    }
}

/// From `(x, y)`, each from 0 to 1.
impl<'de> Deserialize<'de> for Anchor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(x, y)| Self::new(x, y))
    }
}

/// From `(x, y, width, height)`.
impl<'de> Deserialize<'de> for Rect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer)
            .map(|(x, y, Positive(width), Positive(height))| Self::new(x, y, width, height))
    }
}

/// From `Circle(radius: r, center: (x, y))`, whose centre can be left out, `Rect(x, y, width, height)`
/// or `Polygon([(x, y), ...])`.
impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Shape", deny_unknown_fields)]
        enum ShapeParams {
            Circle {
                radius: Positive,
                #[serde(default)]
                center: Vec2,
            },
            Capsule {
                from: Vec2,
                to: Vec2,
                radius: Positive,
            },
            Rect(Rect),
            Polygon(Vec<Vec2>),
        }
        let shape = match ShapeParams::deserialize(deserializer)? {
            ShapeParams::Circle { radius, center } => Self::circle(center, radius.0),
            ShapeParams::Capsule { from, to, radius } => Self::capsule(from, to, radius.0),
            ShapeParams::Rect(rect) => Self::rect(rect),
            ShapeParams::Polygon(points) => Self::polygon(points),
        };
        if shape.bounds().is_empty() {
            Err(D::Error::custom("the shape has no area"))
        } else {
            Ok(shape)
        }
    }
}

#[derive(Clone, Copy)]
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
