//! Colours.

use std::ops::Mul;

use glam::Vec4;
use serde::de::{Deserialize, Deserializer, Error as _};
use serde::{Serialize, Serializer};

/// An sRGB colour with straight (not premultiplied) alpha. Channels run from 0 to 1.
///
/// ```
/// # use footlight::Color;
/// const EMBER: Color = Color::hex(0xff8000);
/// assert_eq!(EMBER.with_alpha(0.2).to_bytes(), [255, 128, 0, 51]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

impl Color {
    /// Opaque white. As a tint it changes nothing.
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);
    /// `#ff0000`.
    pub const RED: Self = Self::rgb(1.0, 0.0, 0.0);
    /// `#00ff00`, as on Android.
    pub const GREEN: Self = Self::rgb(0.0, 1.0, 0.0);
    /// `#0000ff`.
    pub const BLUE: Self = Self::rgb(0.0, 0.0, 1.0);
    /// `#ffff00`.
    pub const YELLOW: Self = Self::rgb(1.0, 1.0, 0.0);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);

    /// An opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self::rgba(r, g, b, 1.0)
    }

    /// A colour with an opacity.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour written as `0xRRGGBB`.
    ///
    /// # Panics
    /// If the number has more than six hexadecimal digits.
    pub const fn hex(rgb: u32) -> Self {
        let [excess, r, g, b] = rgb.to_be_bytes();
        assert!(excess == 0, "write 0xRRGGBB, then `with_alpha` for opacity");
        Self::from_bytes([r, g, b, 255])
    }

    /// A colour from red, green, blue and alpha bytes.
    pub const fn from_bytes([r, g, b, a]: [u8; 4]) -> Self {
        const MAX: f32 = 255.0;
        Self::rgba(r as f32 / MAX, g as f32 / MAX, b as f32 / MAX, a as f32 / MAX)
    }

    /// Red, green, blue and alpha as the nearest bytes.
    pub fn to_bytes(self) -> [u8; 4] {
        quantize(self.channels())
    }

    /// The same colour with another opacity.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The colour that lies `t` of the way from this one to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let [r, g, b, a] = self.channels().lerp(other.channels(), t).to_array();
        Self { r, g, b, a }
    }

    #[inline]
    pub(crate) fn premultiplied(self) -> [u8; 4] {
        if self == Self::WHITE {
            return [255; 4];
        }
        let straight = self.channels().clamp(Vec4::ZERO, Vec4::ONE);
        quantize(straight.with_w(1.0) * straight.w)
    }

    /// As it looks with nothing behind it.
    pub(crate) fn over_black(self) -> Self {
        Self::from_bytes(self.premultiplied()).with_alpha(1.0)
    }

    #[inline]
    pub(crate) fn channels(self) -> Vec4 {
        Vec4::new(self.r, self.g, self.b, self.a)
    }

    #[inline]
    pub(crate) fn from_channels(channels: Vec4) -> Self {
        Self { r: channels.x, g: channels.y, b: channels.z, a: channels.w }
    }
}

/// Tints one colour by another, channel by channel.
impl Mul for Color {
    type Output = Self;

    #[inline]
    fn mul(self, tint: Self) -> Self {
        let [r, g, b, a] = (self.channels() * tint.channels()).to_array();
        Self { r, g, b, a }
    }
}

/// As `"#rrggbb"` or `"#rrggbbaa"`. One that lies between those is written as in CSS: `"color(srgb r g b / a)"`.
impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self { r, g, b, a }, bytes) = (*self, self.to_bytes());
        if *self == Self::WHITE {
            serializer.serialize_str("#ffffff")
        } else if Self::from_bytes(bytes) != *self {
            serializer.serialize_str(&format!("color(srgb {r} {g} {b} / {a})"))
        } else if a == 1.0 {
            serializer.serialize_str(&format!("#{:06x}", u32::from_be_bytes(bytes) >> 8))
        } else {
            serializer.serialize_str(&format!("#{:08x}", u32::from_be_bytes(bytes)))
        }
    }
}

/// From any form that it is written in.
impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let cause = || D::Error::custom(format!("{text:?} is not a colour such as \"#ffb347\""));
        from_hex(text.trim()).or_else(|| from_css(text.trim())).ok_or_else(cause)
    }
}

pub(crate) fn from_hex(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    match (u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?, digits.len())
    {
        (rgb, 6) => Some(Color::hex(rgb)),
        (rgba, 8) => Some(Color::from_bytes(rgba.to_be_bytes())),
        _ => None,
    }
}

fn from_css(text: &str) -> Option<Color> {
    let inside = text.strip_prefix("color(srgb ")?.strip_suffix(')')?;
    let (rgb, alpha) = inside.split_once('/').unwrap_or((inside, "1"));
    let numbers = rgb.split_whitespace().chain([alpha.trim()]).map(|number| number.parse().ok());
    let [r, g, b, a] = numbers.collect::<Option<Vec<f32>>>()?.try_into().ok()?;
    Some(Color { r, g, b, a })
}

#[inline]
fn quantize(channels: Vec4) -> [u8; 4] {
    (channels * 255.0 + 0.5).to_array().map(|value| value as u8)
}

/// The product of two bytes that stand for 0 to 1, rounded to nearest.
#[inline]
pub(crate) fn multiply_bytes(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_the_round_trip() {
        for byte in 0..=255 {
            assert_eq!(Color::from_bytes([byte; 4]).to_bytes(), [byte; 4]);
        }
    }

    #[test]
    fn premultiplying_clamps_first() {
        assert_eq!(Color::rgba(2.0, 0.5, -1.0, 0.4).premultiplied(), [102, 51, 0, 102]);
    }
}
