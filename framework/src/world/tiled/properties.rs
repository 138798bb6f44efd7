use std::fmt;
use std::sync::Arc;

use glam::IVec2;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::attributes::parse_color;
use crate::assets::path;
use crate::assets::xml::Element;
use crate::error::no_such;
use crate::error::{Error, ErrorKind, Result};
use crate::world::{Tile, TileMap, Tileset};

/// The custom properties of a [`TiledMap`](crate::TiledMap), or of one of its layers, objects or tiles.
///
/// A colour reads as a [`Color`](crate::Color), a file as its path among the assets, an object as its id, a class as
/// a struct and a list as a `Vec`.
#[derive(Clone, PartialEq)]
pub struct Properties {
    /// What messages call their owner.
    pub(crate) owner: Arc<str>,
    pub(crate) values: Arc<Values>,
}

pub(super) type Values = Map<String, Value>;

impl Properties {
    pub(super) fn new(owner: &str, values: Values) -> Self {
        Self { owner: owner.into(), values: Arc::new(values) }
    }

    /// With those of `base` that it lacks.
    pub(super) fn over(self, base: &Self) -> Self {
        let mut values = Values::clone(&base.values);
        values.extend(Arc::unwrap_or_clone(self.values));
        Self { values: Arc::new(values), owner: self.owner }
    }

    /// A property's value. Ask for an `Option` if it may be missing.
    ///
    /// # Errors
    /// If it is missing or of another type, naming the map and the property's owner.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let value = self.values.get(name);
        T::deserialize(value.unwrap_or(&Value::Null)).map_err(|cause| match value {
            Some(_) => self.error(format!("the property `{name}` is not right: {cause}")),
            None => self.error(no_such("property", name, self.names())),
        })
    }

    /// Their names, in no set order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    pub(crate) fn flag(&self, name: &str) -> Option<bool> {
        flag(&self.values, name)
    }

    pub(crate) fn error(&self, cause: impl fmt::Display) -> Error {
        Error::new(ErrorKind::InvalidData, &self.owner, cause)
    }
}

/// # From Tiled
impl Tileset {
    /// A tile's class, if it has one.
    pub fn class(&self, tile: Tile) -> Option<&str> {
        let (class, _) = self.get(tile.number())?.labels.as_deref()?;
        (!class.is_empty()).then_some(class)
    }

    /// A tile's properties, if it has any or a class.
    pub fn properties(&self, tile: Tile) -> Option<&Properties> {
        self.get(tile.number())?.labels.as_deref().map(|(_, properties)| properties)
    }

    /// The first tile of a class.
    pub fn find(&self, class: &str) -> Option<Tile> {
        let matching = self
            .kinds()
            .filter(|(_, kind)| kind.labels.as_deref().is_some_and(|(own, _)| own == class));
        matching.map(|(number, _)| number).min().map(Tile::new)
    }
}

/// # From Tiled
impl TileMap {
    /// A custom property of the tile in a cell, or `None` if the cell is empty or its tile has no such property.
    ///
    /// # Errors
    /// If the property is of another type, naming the file and the tile.
    pub fn tile_property<T: DeserializeOwned>(&self, cell: IVec2, name: &str) -> Result<Option<T>> {
        let tileset = self.tileset();
        let properties = self.tile(cell).and_then(|tile| tileset.properties(tile));
        properties.map_or(Ok(None), |properties| properties.get(name))
    }
}

/// What an object, a tile or a tile's shape says of stopping things.
#[derive(Clone, Copy, Default)]
pub(super) struct SolidFlags {
    pub is_solid: Option<bool>,
    pub is_one_way: Option<bool>,
}

impl SolidFlags {
    pub fn of(values: &Values) -> Self {
        Self { is_solid: flag(values, "solid"), is_one_way: flag(values, "one_way") }
    }
}

/// A game can have a property of the same name and another type, for a purpose of its own.
fn flag(values: &Values, name: &str) -> Option<bool> {
    let value = values.get(name)?;
    value.as_bool().or_else(|| value.as_str()?.parse().ok())
}

/// Those of an element of the file at `from`.
pub(super) fn read(owner: &Element, from: &str) -> Result<Values> {
    let all = owner.children_named("properties").flat_map(|all| all.children_named("property"));
    all.map(|property| Ok((property.require("name")?.into(), value(property, from)?))).collect()
}

fn value(property: &Element, from: &str) -> Result<Value> {
    const TYPES: [&str; 9] =
        ["string", "bool", "int", "float", "color", "file", "object", "class", "list"];
    let kind = property.get("type").unwrap_or("string");
    let text = property.get("value").unwrap_or(&property.text);
    let parsed = match kind {
        "string" => Some(text.into()),
        // One that is not set.
        "color" | "file" if text.is_empty() => Some(text.into()),
        "bool" => text.parse::<bool>().ok().map(Value::from),
        "int" => text.parse::<i32>().ok().map(Value::from),
        "object" => text.parse::<u32>().ok().map(Value::from),
        // By way of its digits, so that 0.1 does not become 0.10000000149, and 2.0 suits an integer.
        "float" => {
            text.parse::<f32>().ok().map(|number| number.to_string().parse().unwrap_or_default())
        }
        "color" => parse_color(text)
            .map(|color| format!("#{:08x}", u32::from_be_bytes(color.to_bytes())).into()),
        "file" => Some(path::join(from, text).unwrap_or(text.into()).into()),
        "class" => Some(read(property, from)?.into()),
        "list" => return property.children_named("item").map(|item| value(item, from)).collect(),
        _ => return Err(property.bad_value("type", TYPES)),
    };
    parsed.ok_or_else(|| {
        property.place.error(format!("a property of the type `{kind}` cannot be {text:?}"))
    })
}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.values.iter().map(|(name, value)| (name, value.to_string())))
            .finish()
    }
}
