//! Gathers a map's files, and makes of them what the `tiled` crate reads soundly.
//!
//! All that can reach a file, or take much memory, is done here. The crate gets numbers in its place:
//! an image's source and a tileset's name become indexes into [`Prepared`].

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, vec2};

use super::documents::Documents;
use super::{json, tile_count, tile_data};
use crate::assets::xml::Element;
use crate::assets::{Image, Reading, path, text};
use crate::error::Result;
use crate::world::tiles::Cells;

const MAX_OBJECTS: usize = 100_000;
const MAX_LAYERS: usize = 1_000;
/// Past this an `f32` cannot tell one pixel from the next.
const MAX_NUMBER: f32 = 16_777_216.0;
const NUMBERS: &str = "x y width height rotation opacity offsetx offsety parallaxx parallaxy tilewidth \
    tileheight margin spacing hexsidelength parallaxoriginx parallaxoriginy";
/// A map, a template, its tileset, and a template among that one's shapes.
const MAX_OPEN_FILES: usize = 4;
/// Where the ids start that are given to layers and objects that lack one of their own.
const SPARE_IDS: u32 = 1 << 30;

#[derive(Default)]
pub(super) struct Prepared {
    pub documents: Documents,
    pub images: Vec<Image>,
    pub tilesets: Vec<TilesetNotes>,
    /// Of the map's own tilesets, in order.
    pub first_ids: Vec<u32>,
    /// By layer id.
    pub cells: BTreeMap<u32, Cells>,
    pub encodings: BTreeSet<String>,
    layer_ids: BTreeSet<u32>,
    object_ids: BTreeSet<u32>,
    open: Vec<String>,
    /// The kinds of tile so far, and those of each tileset's file.
    tiles: usize,
    tiles_by_file: BTreeMap<String, usize>,
    /// The tilesets' files that the map has listed.
    listed: BTreeSet<String>,
}

pub(super) struct TilesetNotes {
    /// What messages call it.
    pub name: String,
    /// Its name in Tiled.
    pub title: String,
    /// The size of its grid, if its tiles' shapes are drawn on an isometric one.
    pub isometric_grid: Option<Vec2>,
}

impl Prepared {
    pub fn read(file: &Reading) -> Result<Self> {
        let mut prepared = Self::default();
        prepared.add_file(file, file.path(), file.bytes(), "map")?;
        Ok(prepared)
    }

    fn add_file(&mut self, file: &Reading, path: &str, bytes: &[u8], kind: &str) -> Result<()> {
        let name = file.assets().name_of(path);
        let source = text::decode(&name, bytes)?;
        let is_json = source.trim_start().starts_with('{');
        tile_count::check(self.tiles + tile_count::in_text(&source, is_json), &name)?;
        let mut root = if is_json {
            json::parse(&name, &source, kind)?
        } else {
            Element::parse(&name, &source)?
        };
        if root.name != kind {
            return Err(root
                .place
                .error(format!("this is not a Tiled {kind}, but a `{}`", root.name)));
        }
        tile_data::check_size(&root)?;
        self.open.push(path.into());
        self.mend(file, &mut root, "")?;
        self.open.pop();
        self.documents.insert(path, &root);
        Ok(())
    }

    fn mend(&mut self, file: &Reading, element: &mut Element, parent: &str) -> Result<()> {
        check_numbers(element)?;
        // The crate's defaults for templates know only the older name.
        element
            .attributes
            .iter_mut()
            .filter(|(name, _)| name == "class")
            .for_each(|(name, _)| *name = "type".into());
        // Tiled ignores a tint with no `#`.
        element.attributes.retain(|(name, value)| name != "tintcolor" || value.starts_with('#'));
        element.children.retain(|child| child.name != "wangsets" && !is_blank_image(child));
        let is_in_map = self.open.len() == 1 && parent != "tile";
        match &*element.name {
            "map" => set(element, "version", "1"),
            "tileset" => self.mend_tileset(file, element, parent)?,
            "image" => self.mend_image(file, element)?,
            "layer" | "objectgroup" | "imagelayer" | "group" if is_in_map => {
                self.mend_layer(element)?
            }
            "object" => self.follow(file, element, "template", "template")?,
            "polygon" | "polyline" => mend_points(element)?,
            "property" | "item" => mend_property(element, self.current()),
            _ => {}
        }
        let name = element.name.clone();
        element.children.iter_mut().try_for_each(|child| self.mend(file, child, &name))?;
        if name == "tileset" { self.count_tiles(element, parent) } else { Ok(()) }
    }

    /// A file's tiles count again each further time that the map lists it, since they get new numbers.
    fn count_tiles(&mut self, tileset: &Element, parent: &str) -> Result<()> {
        match tileset.get("source").filter(|_| !parent.is_empty()) {
            Some(address) if parent == "map" && !self.listed.insert(address.into()) => {
                self.tiles += self.tiles_by_file.get(address).unwrap_or(&0);
            }
            Some(_) => {}
            None => {
                let image = tileset.children.iter().rfind(|it| it.name == "image");
                let index = image.and_then(|it| it.get("source")?[1..].parse::<usize>().ok());
                let count = tile_count::in_tileset(tileset, index.map(|it| &self.images[it]))?;
                self.tiles_by_file.insert(Documents::address(self.current()), count);
                self.tiles += count;
            }
        }
        tile_count::check(self.tiles, &tileset.place)
    }

    fn current(&self) -> &str {
        self.open.last().expect("a file is being read")
    }

    /// Prepares the file that an attribute names, if it is there.
    fn follow(
        &mut self,
        file: &Reading,
        element: &mut Element,
        attribute: &str,
        kind: &str,
    ) -> Result<()> {
        let Some(reference) = element.get(attribute) else { return Ok(()) };
        let place = element.place.clone();
        let path = path::join(self.current(), reference).and_then(|it| file.find(&it));
        let path = path.map_err(|error| error.within(&place))?;
        if self.open.contains(&path) || self.open.len() == MAX_OPEN_FILES {
            return Err(place
                .error(format!("{path} leads back to itself, or through too many other files")));
        }
        if !self.documents.contains(&path) {
            let bytes = file.assets().bytes(&path).map_err(|error| error.within(&place))?;
            self.add_file(file, &path, &bytes, kind)?;
        }
        set(element, attribute, Documents::address(&path));
        Ok(())
    }

    fn mend_tileset(&mut self, file: &Reading, tileset: &mut Element, parent: &str) -> Result<()> {
        if parent == "map" {
            self.first_ids.push(tileset.number("firstgid")?);
        }
        if !parent.is_empty() && tileset.get("source").is_some() {
            tileset.attributes.retain(|(name, _)| name == "source" || name == "firstgid");
            (tileset.children, tileset.text) = Default::default();
            return self.follow(file, tileset, "source", "tileset");
        }
        let grid = tileset
            .children
            .iter()
            .find(|it| it.name == "grid" && it.get("orientation") == Some("isometric"));
        let size =
            |grid: &Element| Ok(vec2(grid.number("width")?, grid.number("height")?).max(Vec2::ONE));
        let title = String::from(tileset.get("name").unwrap_or_default());
        let name = format!("{}: tileset {title:?}", tileset.place.0);
        let isometric_grid = grid.map(size).transpose()?;
        self.tilesets.push(TilesetNotes { name, title, isometric_grid });
        set(tileset, "name", self.tilesets.len() - 1);
        // Tiled counts them in the image as it is now.
        ["tilecount", "columns"].into_iter().for_each(|name| set(tileset, name, 0));
        // The crate would report a mistake in these as a missing `source`.
        for name in ["tilewidth", "tileheight", "margin", "spacing"] {
            set(tileset, name, tileset.optional_number::<u32>(name)?.unwrap_or(0));
        }
        Ok(())
    }

    fn mend_image(&mut self, file: &Reading, element: &mut Element) -> Result<()> {
        let embedded =
            || element.place.error("an image inside a map is not supported; save it as a file");
        let path = path::join(self.current(), element.get("source").ok_or_else(embedded)?);
        let image = path.and_then(|path| file.assets().load::<Image>(&file.find(&path)?));
        let mut image = image.map_err(|error| error.within(&element.place))?;
        if let Some(Ok(tiled::Color { red, green, blue, .. })) =
            element.get("trans").map(str::parse)
        {
            image = image
                .mapped(move |pixel| if pixel == [red, green, blue, 255] { [0; 4] } else { pixel });
        }
        element.attributes.clear();
        set(element, "source", Documents::address(&self.images.len().to_string()));
        set(element, "width", image.width());
        set(element, "height", image.height());
        self.images.push(image);
        Ok(())
    }

    fn mend_layer(&mut self, layer: &mut Element) -> Result<()> {
        let id = give_id(layer, &mut self.layer_ids, MAX_LAYERS, "layers")?;
        for object in layer.children.iter_mut().filter(|child| child.name == "object") {
            give_id(object, &mut self.object_ids, MAX_OBJECTS, "objects")?;
        }
        if layer.name == "layer" {
            self.cells.insert(id, tile_data::read(layer)?);
            self.encodings.extend(tile_data::encoding(layer));
            layer.children.retain(|child| child.name != "data");
            ["width", "height"].into_iter().for_each(|name| set(layer, name, 0));
        }
        // Before Tiled 0.15 an image had a position instead.
        if layer.name == "imagelayer" && layer.get("offsetx").or(layer.get("offsety")).is_none() {
            for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
                set(layer, new, layer.optional_number::<f32>(old)?.unwrap_or(0.0));
            }
        }
        Ok(())
    }

    pub fn image(&self, image: &tiled::Image) -> &Image {
        let index = image.source.file_name().and_then(|name| name.to_str()?.parse::<usize>().ok());
        &self.images[index.expect("every image was given its index")]
    }

    pub fn notes(&self, tileset: &tiled::Tileset) -> &TilesetNotes {
        &self.tilesets[tileset.name.parse::<usize>().expect("every tileset was given its index")]
    }
}

fn set(element: &mut Element, attribute: &str, value: impl ToString) {
    element.attributes.retain(|(name, _)| name != attribute);
    element.attributes.push((attribute.into(), value.to_string()));
}

fn is_blank_image(element: &Element) -> bool {
    element.name == "image"
        && element.children.is_empty()
        && element.get("source").is_none_or(str::is_empty)
}

fn check_numbers(element: &Element) -> Result<()> {
    for (name, _) in
        element.attributes.iter().filter(|(name, _)| NUMBERS.split(' ').any(|it| it == name))
    {
        if element.number::<f32>(name)?.abs() > MAX_NUMBER {
            return Err(element.place.too_large(format!("`{name}` can be at most {MAX_NUMBER}")));
        }
    }
    Ok(())
}

/// Keeps its own, unless that is missing or taken.
fn give_id(
    element: &mut Element,
    taken: &mut BTreeSet<u32>,
    limit: usize,
    what: &str,
) -> Result<u32> {
    if taken.len() == limit {
        return Err(element.place.too_large(format!("a map can have at most {limit} {what}")));
    }
    let own = element
        .optional_number("id")?
        .filter(|id| (1..SPARE_IDS).contains(id) && !taken.contains(id));
    let id = own.unwrap_or(SPARE_IDS + taken.len() as u32);
    taken.insert(id);
    set(element, "id", id);
    Ok(id)
}

fn mend_points(element: &mut Element) -> Result<()> {
    const MAX_POINTS: usize = 10_000;
    let points = Vec::from_iter(element.require("points")?.split_whitespace());
    let mut numbers = points.iter().flat_map(|point| point.split(','));
    if points.len() > MAX_POINTS {
        return Err(element
            .place
            .too_large(format!("a shape can have at most {MAX_POINTS} points")));
    }
    if let Some(bad) = numbers.find(|it| !it.parse::<f32>().is_ok_and(|it| it.abs() <= MAX_NUMBER))
    {
        return Err(element.place.error(format!("{bad:?} cannot be in a list of points")));
    }
    let points = if points.is_empty() { "0,0".into() } else { points.join(" ") };
    set(element, "points", points);
    Ok(())
}

fn mend_property(property: &mut Element, from: &str) {
    let value = property.get("value").unwrap_or_default();
    match property.get("type") {
        // One that is not set.
        Some("color") if value.is_empty() => set(property, "type", "string"),
        Some("file") if !value.is_empty() => {
            set(property, "value", path::join(from, value).unwrap_or(value.into()))
        }
        _ => {}
    }
}
