//! How Tiled writes its values in an element.

use std::str::FromStr;

use glam::{Vec2, vec2};

use crate::assets::xml::Element;
use crate::color::Color;
use crate::error::{Error, Result, suggestion};

/// Past this an `f32` cannot tell one pixel from the next.
pub(super) const MAX_NUMBER: f32 = 16_777_216.0;
const NUMBERS: &str = "x y width height rotation opacity offsetx offsety parallaxx parallaxy tilewidth \
    tileheight margin spacing hexsidelength parallaxoriginx parallaxoriginy";

/// Bounds every measure in a file, so that no sum or product of them overflows later.
pub(super) fn check_numbers(root: &Element) -> Result<()> {
    let names = Vec::from_iter(NUMBERS.split(' '));
    for element in root.descendants() {
        for name in &names {
            if element.number_or(name, 0.0_f32)?.abs() > MAX_NUMBER {
                let cause = format!("`{name}` can be at most {MAX_NUMBER}");
                return Err(element.place.too_large(cause));
            }
        }
    }
    Ok(())
}

/// From `#rrggbb` or `#aarrggbb`, whose `#` can be left out.
pub(super) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let number = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(Color::hex(number)),
        8 => Some(Color::from_bytes(number.rotate_left(8).to_be_bytes())),
        _ => None,
    }
}

impl Element {
    pub(super) fn children_named(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Tiled 1.9 alone calls it `class`.
    pub(super) fn class(&self) -> Option<&str> {
        self.get("type").or(self.get("class"))
    }

    pub(super) fn number_or<T: FromStr>(&self, attribute: &str, default: T) -> Result<T> {
        Ok(self.optional_number(attribute)?.unwrap_or(default))
    }

    pub(super) fn vec2_or(&self, x: &str, y: &str, default: Vec2) -> Result<Vec2> {
        Ok(vec2(self.number_or(x, default.x)?, self.number_or(y, default.y)?))
    }

    pub(super) fn flag_or(&self, attribute: &str, default: bool) -> Result<bool> {
        Ok(self.number_or(attribute, i32::from(default))? == 1)
    }

    pub(super) fn color(&self, attribute: &str) -> Result<Option<Color>> {
        let parse = |text| parse_color(text).ok_or_else(|| self.bad_value(attribute, []));
        self.get(attribute).map(parse).transpose()
    }

    /// The first of `choices` is the default.
    pub(super) fn choice<T: Copy>(&self, attribute: &str, choices: &[(&str, T)]) -> Result<T> {
        let word = self.get(attribute).unwrap_or(choices[0].0);
        match choices.iter().find(|(name, _)| *name == word) {
            Some((_, chosen)) => Ok(*chosen),
            None => Err(self.bad_value(attribute, choices.iter().map(|(name, _)| *name))),
        }
    }

    pub(super) fn bad_value<'a>(
        &self,
        attribute: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Error {
        let text = self.get(attribute).unwrap_or_default();
        let hint = suggestion(text, known);
        self.place.error(format!("`{attribute}` of `{}` cannot be {text:?}{hint}", self.name))
    }
}
