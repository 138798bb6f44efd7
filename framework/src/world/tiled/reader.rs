//! Reads a map and its layers.

use std::collections::BTreeSet;

use glam::{BVec2, IVec2, Vec2};

use super::grid::Grid;
use super::loader::Loader;
use super::map::{Content, Format, Layer, MapData};
use super::object_def::ObjectDef;
use super::tileset_list::TilesetList;
use super::{MapObject, Properties, properties, tile_data};
use crate::assets::Reading;
use crate::assets::xml::Element;
use crate::color::Color;
use crate::draw::BlendMode;
use crate::error::Result;
use crate::world::Tileset;
use crate::world::tiles::{CellRange, Solidity, TileLayer};

const MAX_OBJECTS: usize = 100_000;
const MAX_LAYERS: usize = 1_000;
/// Where the ids start that are given to layers and objects that lack one of their own.
const SPARE_IDS: u32 = 1 << 30;

pub(super) fn read(file: &Reading) -> Result<MapData> {
    let mut loader = Loader::new(file);
    let map = loader.parse(file.bytes(), "map")?;
    tile_data::check_size(&map)?;
    let grid = Grid::read(&map)?;
    let tilesets = TilesetList::read(&map, &mut loader)?;
    let tileset = tilesets.merged(grid.tile_size).of_map(file.name());
    let mut reader = LayerReader {
        map_name: file.name(),
        loader: &mut loader,
        grid: &grid,
        tilesets: &tilesets,
        tileset: &tileset,
        layer_ids: BTreeSet::new(),
        object_ids: BTreeSet::new(),
        layers: Vec::new(),
    };
    reader.add_children(&map, None)?;
    let layers = reader.layers;
    let tile_layers = map.descendants().filter(|element| element.name == "layer");
    let encodings = tile_layers.filter_map(tile_data::encoding).collect();

    let is_infinite = map.get("infinite") == Some("1");
    let cells = if is_infinite { used_cells(&layers) } else { grid.cells };
    Ok(MapData {
        name: file.name().into(),
        layout: grid.layout,
        tileset,
        tileset_starts: tilesets.starts(),
        cells,
        #[cfg(feature = "design")]
        projection: grid.projection,
        bounds: grid.bounds(cells),
        background: map.color("backgroundcolor")?,
        parallax_origin: map.vec2_or("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?,
        layers,
        object_places: Default::default(),
        properties: Properties::new(file.name(), properties::read(&map, file.path())?),
        images: loader.images,
        format: Format { orientation: map.require("orientation")?.into(), is_infinite, encodings },
    })
}

fn used_cells(layers: &[Layer]) -> CellRange {
    let ranges = layers.iter().filter_map(|layer| layer.tiles()?.cells.range);
    ranges.reduce(CellRange::union).unwrap_or(CellRange { first: IVec2::ZERO, last: IVec2::ZERO })
}

struct LayerReader<'a, 'file> {
    map_name: &'a str,
    loader: &'a mut Loader<'file>,
    grid: &'a Grid,
    tilesets: &'a TilesetList,
    tileset: &'a Tileset,
    layer_ids: BTreeSet<u32>,
    object_ids: BTreeSet<u32>,
    layers: Vec<Layer>,
}

impl LayerReader<'_, '_> {
    /// `group` is the index of `parent` among the layers, unless that is the map.
    fn add_children(&mut self, parent: &Element, group: Option<usize>) -> Result<()> {
        for child in &parent.children {
            if matches!(&*child.name, "layer" | "objectgroup" | "imagelayer" | "group") {
                self.add(child, group)?;
            }
            if child.name == "group" {
                self.add_children(child, Some(self.layers.len() - 1))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, layer: &Element, group: Option<usize>) -> Result<()> {
        let id = unique_id(layer, &mut self.layer_ids, MAX_LAYERS, "layers")?;
        let name = layer.get("name").unwrap_or_default();
        let owner = format!("{}: layer {name:?}", self.map_name);
        let properties = Properties::new(&owner, properties::read(layer, self.loader.path())?);
        let content = match &*layer.name {
            "layer" => Content::Tiles(self.tiles(layer, &properties)?),
            "objectgroup" => Content::Objects {
                objects: self.objects(layer)?,
                is_y_sorted: layer.choice("draworder", &[("topdown", true), ("index", false)])?,
            },
            "imagelayer" => Content::Image {
                image: self.loader.image(layer)?,
                repeats: BVec2::new(
                    layer.flag_or("repeatx", false)?,
                    layer.flag_or("repeaty", false)?,
                ),
            },
            _ => Content::Group,
        };
        let (offset, group) = (offset(layer)?, group.map(|index| &self.layers[index]));
        // Tiled ignores a tint with no `#`.
        let has_tint = layer.get("tintcolor").is_some_and(|tint| tint.starts_with('#'));
        let tint = if has_tint { layer.color("tintcolor")? } else { None };
        self.layers.push(Layer {
            id,
            name: name.into(),
            parent: group.map(|group| group.id),
            offset,
            total_offset: offset + group.map_or(Vec2::ZERO, |group| group.total_offset),
            total_parallax: layer.vec2_or("parallaxx", "parallaxy", Vec2::ONE)?
                * group.map_or(Vec2::ONE, |group| group.total_parallax),
            opacity: layer.number_or("opacity", 1.0)?,
            tint: tint.unwrap_or(Color::WHITE),
            blend_mode: blend_mode(layer, &owner),
            is_visible: layer.flag_or("visible", true)?,
            properties,
            content,
        });
        Ok(())
    }

    fn objects(&mut self, layer: &Element) -> Result<Vec<MapObject>> {
        // All are counted before any takes memory.
        let ids = layer
            .children_named("object")
            .map(|object| unique_id(object, &mut self.object_ids, MAX_OBJECTS, "objects"))
            .collect::<Result<Vec<_>>>()?;
        let objects = layer.children_named("object").zip(ids).map(|(object, id)| {
            let def = ObjectDef::read(object, self.tilesets, self.loader)?;
            MapObject::new(id, def, self.map_name, self.grid.projection)
        });
        objects.collect()
    }

    fn tiles(&mut self, layer: &Element, properties: &Properties) -> Result<TileLayer> {
        let cells = tile_data::read(layer)?;
        let (mut has_animations, mut unknown) = (false, None);
        if let Some(range) = cells.range {
            cells.for_each_in(range, |cell, tile| match self.tileset.get(tile.number()) {
                Some(kind) => has_animations |= !kind.frames.is_empty(),
                None => _ = unknown.get_or_insert((cell, tile.number() + 1)),
            });
        }
        if let Some((IVec2 { x, y }, id)) = unknown {
            let cause = format!("no tileset has the tile {id} that is at {x}, {y}");
            return Err(properties.error(cause));
        }
        let solidity = match properties.flag("solid") {
            Some(true) => Solidity::EveryCell,
            Some(false) => Solidity::None,
            None => Solidity::OfTiles,
        };
        let blank = TileLayer::new(self.tileset.clone(), self.grid.layout);
        Ok(TileLayer { cells, solidity, has_animations, order: self.grid.order, ..blank })
    }
}

/// Its own, unless that is missing or taken.
fn unique_id(
    element: &Element,
    taken: &mut BTreeSet<u32>,
    limit: usize,
    what: &str,
) -> Result<u32> {
    if taken.len() == limit {
        return Err(element.place.too_large(format!("a map can have at most {limit} {what}")));
    }
    let own = element.optional_number("id")?;
    let own = own.filter(|id| (1..SPARE_IDS).contains(id) && !taken.contains(id));
    let id = own.unwrap_or(SPARE_IDS + taken.len() as u32);
    taken.insert(id);
    Ok(id)
}

fn offset(layer: &Element) -> Result<Vec2> {
    // Before Tiled 0.15 an image had a position instead.
    if layer.name == "imagelayer" && layer.get("offsetx").or(layer.get("offsety")).is_none() {
        layer.vec2_or("x", "y", Vec2::ZERO)
    } else {
        layer.vec2_or("offsetx", "offsety", Vec2::ZERO)
    }
}

fn blend_mode(layer: &Element, owner: &str) -> BlendMode {
    match layer.get("mode").unwrap_or("normal") {
        "normal" => BlendMode::Normal,
        "add" => BlendMode::Add,
        "multiply" => BlendMode::Multiply,
        "screen" => BlendMode::Screen,
        other => {
            log::warn!("{owner}: the blend mode {other:?} is drawn as normal");
            BlendMode::Normal
        }
    }
}
