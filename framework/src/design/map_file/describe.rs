//! A map, a layer or an object as a document, with the fields that its file can hold.

use glam::Vec2;

use super::json::Json;
use super::syntax::{List, Syntax};
use super::xml::Xml;
use super::{MapFile, find_layer, is_json};
use crate::design::reading::gone;
use crate::design::source::Item;
use crate::design::{Design, Source};
use crate::document::name_references;
use crate::error::Result;
use crate::inspect::Document;
use crate::prefab::{Recipe, Recipes, is_parameter};
use crate::scene::Value;
use crate::world::{MapObject, Properties};

/// The components that stand for what only a map has.
pub(super) const OBJECT: &str = "Object";
pub(super) const PROPERTIES: &str = "Properties";

pub(in crate::design) fn describe(design: &Design, source: &Source) -> Result<Document> {
    let map = design.map(source.file())?;
    let data = map.data();
    let (document, properties) = match source.item {
        Item::Object(id) => {
            return describe_object(design, data.object(id).ok_or_else(|| gone(source))?);
        }
        Item::Layer(_) => {
            let layer = find_layer(data, source)?.1;
            let named = Document::new(if layer.tiles().is_some() { "TileMap" } else { "Group" })
                .with("name", &layer.name);
            let placed = named.with("position", layer.offset);
            (
                placed
                    .with("alpha", layer.opacity)
                    .with("tint", layer.tint)
                    .with("visible", layer.is_visible),
                &layer.properties,
            )
        }
        Item::Map | Item::Node(_) => (Document::new("MapRoot"), &data.properties),
    };
    Ok(document.with_component(listed(properties, |_| true)))
}

fn listed(properties: &Properties, picks: impl Fn(&str) -> bool) -> Document {
    let values = properties.values.iter().filter(|(name, _)| picks(name));
    values.fold(Document::new(PROPERTIES), |all, (name, value)| all.with(name, value))
}

/// What its class and properties make of an object, before the map places that. A plain object has nothing.
pub(super) fn unplaced(design: &Design, object: &MapObject) -> Result<Option<Document>> {
    let properties = object.properties();
    let key = format!("{} {:?}", object.class(), properties.values);
    if let Some(known) = design.cache().objects.get(&key) {
        return Ok(known.clone());
    }
    let document = match Recipes::new(&design.factory).get(
        &properties.owner,
        object.class(),
        &properties.values,
    )? {
        Recipe::Prefab(prefab) => {
            let mut document = prefab.document();
            name_references(&mut document);
            document.children.clear();
            Some(document)
        }
        Recipe::Plain(_) => None,
    };
    Ok(design.cache().objects.entry(key).or_insert(document).clone())
}

fn describe_object(design: &Design, object: &MapObject) -> Result<Document> {
    let (data, made) = (&*object.0, unplaced(design, object)?);
    let is_plain = made.is_none();
    let mut document = made.unwrap_or_else(|| {
        let plain = Document::new("Sprite")
            .with("name", "")
            .with("position", Vec2::ZERO)
            .with("rotation", 0.0_f32);
        match data.tile_pose() {
            Some((scale, [x, y])) => Document {
                kind: "ImageSprite".into(),
                ..plain
                    .with("scale", scale)
                    .with("visible", true)
                    .with("flip_x", x)
                    .with("flip_y", y)
            },
            None if object.points().is_empty() => plain.with("visible", true),
            None => plain.with("scale", Vec2::ONE).with("visible", true),
        }
    });
    if !object.name().is_empty() {
        document.set("name", object.name());
    }
    if let Ok((position, rotation)) = document
        .get::<Vec2>("position")
        .and_then(|position| Ok((position, document.get::<f32>("rotation")?)))
    {
        document = document
            .with("position", position + data.position)
            .with("rotation", rotation + data.rotation);
    }
    if let Ok(is_visible) = document.get::<bool>("visible") {
        document.set("visible", is_visible && data.is_visible);
    }
    let mut own = Document::new(OBJECT).with("class", object.class());
    match data.outline.is_closed_run() {
        Some(is_closed) => own = own.with("points", object.points()).with("closed", is_closed),
        None if data.tile_pose().is_none() && object.size() != Vec2::ZERO => {
            own.set("size", object.size())
        }
        None => {}
    }
    let is_own = |name: &str| is_plain || !(is_parameter(object.class(), name) || name == "drone");
    document.components.extend([own, listed(object.properties(), is_own)]);
    Ok(document)
}

pub(in crate::design) fn overrides(design: &Design, source: &Source) -> Result<Vec<String>> {
    let (path, document) = (source.file(), describe(design, source)?);
    let text = design.factory.assets().text(path)?;
    let names = match is_json(&text) {
        true => MapFile::<Json>::open(design, path, &text)?.own_properties(source)?,
        false => MapFile::<Xml>::open(design, path, &text)?.own_properties(source)?,
    };
    let plain = document.components().last().into_iter().flat_map(Document::fields);
    let plain = Vec::from_iter(plain.map(|(name, _): (&str, &Value)| name));
    Ok(names
        .into_iter()
        .map(|name| if plain.contains(&&*name) { format!("{PROPERTIES}.{name}") } else { name })
        .collect())
}

impl<S: Syntax> MapFile<'_, S> {
    fn own_properties(&mut self, source: &Source) -> Result<Vec<String>> {
        let mut all = self.root.properties();
        let (layer, place) = match source.item {
            Item::Object(id) => self
                .data
                .place_of(id)
                .map(|(layer, place)| (layer, Some(place)))
                .ok_or_else(|| gone(source))?,
            Item::Layer(_) => (find_layer(&self.data, source)?.0, None),
            Item::Map | Item::Node(_) => (usize::MAX, None),
        };
        self.with_layer(layer, |layer| {
            all = match place {
                Some(place) => layer.items(List::Objects)[place].properties(),
                None => layer.properties(),
            };
            Ok(())
        })?;
        Ok(all.into_iter().map(|(name, _)| name).collect())
    }
}
