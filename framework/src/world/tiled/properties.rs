use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tiled::PropertyValue;

use crate::color::Color;
use crate::error::{Error, ErrorKind, Result, suggestion};
use crate::world::{Tile, Tileset};

/// The custom properties of a [`TiledMap`](crate::TiledMap), or of one of its layers, objects or tiles.
///
/// A colour reads as a [`Color`], a file as its path among the assets, an object as its id, a class as
/// a struct and a list as a `Vec`.
#[derive(Clone, PartialEq)]
pub struct Properties {
    /// What messages call their owner.
    pub(crate) owner: Arc<str>,
    pub(crate) values: Arc<Map<String, Value>>,
}

impl Properties {
    pub(super) fn new(owner: &str, properties: &tiled::Properties) -> Self {
        Self { owner: owner.into(), values: Arc::new(to_map(properties)) }
    }

    /// With those of `base` that it lacks.
    pub(super) fn over(self, base: &Self) -> Self {
        let values = base
            .values
            .iter()
            .chain(&*self.values)
            .map(|(name, value)| (name.clone(), value.clone()));
        Self { values: Arc::new(values.collect()), ..self }
    }

    /// A property's value. Ask for an `Option` if it may be missing.
    ///
    /// # Errors
    /// If it is missing or of another type, naming the map and the property's owner.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let value = self.values.get(name);
        T::deserialize(value.unwrap_or(&Value::Null)).map_err(|cause| match value {
            Some(_) => self.error(format!("the property `{name}` is not right: {cause}")),
            None => self
                .error(format!("there is no property `{name}`{}", suggestion(name, self.names()))),
        })
    }

    /// Their names, in no set order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    /// A game can have a property of the same name and another type, for a purpose of its own.
    pub(crate) fn flag(&self, name: &str) -> Option<bool> {
        let value = self.values.get(name)?;
        value.as_bool().or_else(|| value.as_str()?.parse().ok())
    }

    pub(crate) fn error(&self, cause: impl fmt::Display) -> Error {
        Error::new(ErrorKind::InvalidData, &self.owner, cause)
    }
}

/// # From Tiled
impl Tileset {
    /// A tile's class, if it has one.
    pub fn class(&self, tile: Tile) -> Option<&str> {
        self.get(tile.number())?.labels.as_ref().map(|it| &*it.0).filter(|class| !class.is_empty())
    }

    /// A tile's properties, if it has any or a class.
    pub fn properties(&self, tile: Tile) -> Option<&Properties> {
        self.get(tile.number())?.labels.as_ref().map(|it| &it.1)
    }

    /// The first tile of a class.
    pub fn find(&self, class: &str) -> Option<Tile> {
        let matching =
            self.kinds().filter(|(_, kind)| kind.labels.as_ref().is_some_and(|it| it.0 == class));
        matching.map(|(number, _)| number).min().map(Tile::new)
    }
}

pub(super) fn color(tiled::Color { red, green, blue, alpha }: tiled::Color) -> Color {
    Color::from_bytes([red, green, blue, alpha])
}

fn to_map(properties: &tiled::Properties) -> Map<String, Value> {
    let mut sorted = Vec::from_iter(properties);
    sorted.sort_unstable_by_key(|(name, _)| *name);
    sorted.into_iter().map(|(name, value)| (name.clone(), to_value(value))).collect()
}

fn to_value(value: &PropertyValue) -> Value {
    match value {
        PropertyValue::BoolValue(it) => (*it).into(),
        // By way of its digits, or 0.1 would become 0.10000000149.
        PropertyValue::FloatValue(it) => it.to_string().parse().unwrap_or_default(),
        PropertyValue::IntValue(it) => (*it).into(),
        PropertyValue::ObjectValue(it) => (*it).into(),
        PropertyValue::ColorValue(it) => {
            format!("#{:08x}", u32::from_be_bytes(color(*it).to_bytes())).into()
        }
        PropertyValue::StringValue(it) | PropertyValue::FileValue(it) => it.clone().into(),
        PropertyValue::ListValue(items) => items.iter().map(to_value).collect(),
        PropertyValue::ClassValue { properties, .. } => to_map(properties).into(),
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.values.iter().map(|(name, value)| (name, value.to_string())))
            .finish()
    }
}
