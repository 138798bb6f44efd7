//! From the `tiled` crate's map to ours, with every place in pixels.

use std::collections::BTreeMap;
use std::mem;

use glam::{Affine2, BVec2, IVec2, Vec2, uvec2, vec2};
use tiled::{DrawOrder, LayerType, Orientation, RenderOrder, StaggerAxis, StaggerIndex};

use super::map::{Content, Format, Layer, MapData};
use super::outline::isometric_projection;
use super::prepare::Prepared;
use super::properties::color;
use super::tilesets::Tilesets;
use super::{MapObject, Properties};
use crate::assets::Reading;
use crate::color::Color;
use crate::draw::BlendMode;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Anchor, Rect};
use crate::world::tiles::{CellRange, Cells, MAX_CELL, Solidity, TileLayer};
use crate::world::{Stagger, TileLayout, Tileset};

pub(super) fn read(file: &Reading) -> Result<MapData> {
    let mut prepared = Prepared::read(file)?;
    let map = prepared.documents.parse_map(file.path())?;
    let layout = layout(&map).map_err(|cause| file.invalid(cause))?;
    let cells = mem::take(&mut prepared.cells);
    let range = cell_range(&map, &cells)
        .map_err(|cause| Error::new(ErrorKind::TooLarge, file.name(), cause))?;

    let mut tilesets = Tilesets::new(&prepared, uvec2(map.tile_width, map.tile_height).as_vec2());
    let firsts = prepared.first_ids.iter().map(|id| id.saturating_sub(1));
    let mut numbered = Vec::from_iter(firsts.zip(map.tilesets().iter().map(|it| &**it)));
    numbered.sort_by_key(|(first, _)| *first);
    let tileset = merge_tilesets(&numbered, &mut tilesets);
    let blank = TileLayer { order: render_order(&map), ..TileLayer::new(tileset.clone(), layout) };
    let mut converter = Converter {
        name: file.name(),
        prepared: &prepared,
        tilesets,
        blank,
        cells,
        layers: Vec::new(),
    };
    map.layers().try_for_each(|layer| converter.add(layer, None))?;

    Ok(MapData {
        name: file.name().into(),
        layout,
        tileset,
        tileset_starts: tileset_starts(&numbered, &prepared),
        cells: range,
        bounds: bounds(&map, layout, range),
        background: map.background_color.map(color),
        parallax_origin: vec2(map.parallax_origin_x, map.parallax_origin_y),
        layers: converter.layers,
        properties: Properties::new(file.name(), &map.properties),
        images: prepared.images,
        format: Format {
            orientation: map.orientation.to_string(),
            is_infinite: map.infinite(),
            encodings: prepared.encodings,
        },
    })
}

fn layout(map: &tiled::Map) -> Result<TileLayout, String> {
    let size = uvec2(map.tile_width, map.tile_height);
    // Tiled makes staggered cells even, so that half of one is a whole number of pixels.
    let is_staggered = matches!(map.orientation, Orientation::Staggered | Orientation::Hexagonal);
    let cell_size = if is_staggered { size & !1 } else { size }.as_vec2();
    if cell_size.min_element() == 0.0 {
        return Err(format!("a tile cannot be {}×{} pixels", size.x, size.y));
    }
    let stagger = match (map.stagger_axis, map.stagger_index) {
        (StaggerAxis::Y, StaggerIndex::Odd) => Stagger::OddRows,
        (StaggerAxis::Y, StaggerIndex::Even) => Stagger::EvenRows,
        (StaggerAxis::X, StaggerIndex::Odd) => Stagger::OddColumns,
        (StaggerAxis::X, StaggerIndex::Even) => Stagger::EvenColumns,
    };
    Ok(match map.orientation {
        Orientation::Orthogonal => TileLayout::orthogonal(cell_size),
        Orientation::Isometric => {
            TileLayout::isometric_from(cell_size, (map.height as f32 * cell_size.x / 2.0).floor())
        }
        Orientation::Staggered => TileLayout::staggered(cell_size, stagger),
        Orientation::Hexagonal => TileLayout::hexagonal(
            cell_size,
            (map.hex_side_length.unwrap_or(0) & !1) as f32,
            stagger,
        ),
        Orientation::Oblique => return Err("oblique maps are not supported".into()),
    })
}

fn cell_range(map: &tiled::Map, layers: &BTreeMap<u32, Cells>) -> Result<CellRange, String> {
    let size = uvec2(map.width, map.height);
    if size.max_element() > MAX_CELL as u32 {
        return Err(format!("a map can be at most {MAX_CELL} cells a side"));
    }
    let used = layers.values().filter_map(|cells| cells.range).reduce(CellRange::union);
    let last = if map.infinite() { IVec2::ZERO } else { (size.as_ivec2() - 1).max(IVec2::ZERO) };
    Ok(used.filter(|_| map.infinite()).unwrap_or(CellRange { first: IVec2::ZERO, last }))
}

fn bounds(map: &tiled::Map, layout: TileLayout, range: CellRange) -> Rect {
    let Rect { min, mut max } = layout.box_around(range);
    // Tiled rounds a hexagon's slopes down where its side is odd.
    if map.orientation == Orientation::Hexagonal
        && map.hex_side_length.is_some_and(|side| side % 2 == 1)
    {
        max[usize::from(map.stagger_axis == StaggerAxis::Y)] -= 1.0;
    }
    Anchor::TOP_LEFT.place((max - min).floor()).moved_by(min.ceil())
}

fn render_order(map: &tiled::Map) -> Vec2 {
    match map.render_order {
        _ if map.orientation != Orientation::Orthogonal => Vec2::ONE,
        RenderOrder::RightDown => Vec2::ONE,
        RenderOrder::RightUp => vec2(1.0, -1.0),
        RenderOrder::LeftDown => vec2(-1.0, 1.0),
        RenderOrder::LeftUp => Vec2::NEG_ONE,
    }
}

/// Tiled lets two tilesets have one name, so the later are numbered.
fn tileset_starts(all: &[(u32, &tiled::Tileset)], prepared: &Prepared) -> Vec<(String, u32)> {
    let mut counts = BTreeMap::<&str, u32>::new();
    Vec::from_iter(all.iter().map(|(first, tileset)| {
        let title = &prepared.notes(tileset).title;
        match *counts.entry(title).and_modify(|count| *count += 1).or_insert(1) {
            1 => (title.clone(), *first),
            count => (format!("{title}#{count}"), *first),
        }
    }))
}

/// Where two tilesets claim an id, the one that starts later has it.
fn merge_tilesets(all: &[(u32, &tiled::Tileset)], tilesets: &mut Tilesets) -> Tileset {
    let mut merged = BTreeMap::new();
    for &(first, tileset) in all {
        merged.split_off(&first);
        for (id, kind) in tilesets.tiles_of(tileset) {
            let mut kind = kind.clone();
            kind.frames.iter_mut().for_each(|(frame, _)| *frame = frame.saturating_add(first));
            merged.insert(id.saturating_add(first), kind);
        }
    }
    Tileset::from_kinds(merged)
}

struct Converter<'a> {
    name: &'a str,
    prepared: &'a Prepared,
    tilesets: Tilesets<'a>,
    blank: TileLayer,
    cells: BTreeMap<u32, Cells>,
    layers: Vec<Layer>,
}

impl Converter<'_> {
    /// `group` is a place among the layers.
    fn add(&mut self, layer: tiled::Layer, group: Option<usize>) -> Result<()> {
        let properties =
            Properties::new(&format!("{}: layer {:?}", self.name, layer.name), &layer.properties);
        let blend_mode = match &*layer.blend_mode {
            "normal" => BlendMode::Normal,
            "add" => BlendMode::Add,
            "multiply" => BlendMode::Multiply,
            "screen" => BlendMode::Screen,
            other => {
                log::warn!("{}: the blend mode {other:?} is drawn as normal", properties.owner);
                BlendMode::Normal
            }
        };
        let content = self.content(layer, &properties)?;
        let (offset, group) =
            (vec2(layer.offset_x, layer.offset_y), group.map(|place| &self.layers[place]));
        self.layers.push(Layer {
            id: layer.id(),
            name: layer.name.clone(),
            parent: group.map(|it| it.id),
            offset,
            total_offset: offset + group.map_or(Vec2::ZERO, |it| it.total_offset),
            total_parallax: vec2(layer.parallax_x, layer.parallax_y)
                * group.map_or(Vec2::ONE, |it| it.total_parallax),
            opacity: layer.opacity,
            tint: layer.tint_color.map_or(Color::WHITE, color),
            blend_mode,
            is_visible: layer.visible,
            properties,
            content,
        });
        let place = self.layers.len() - 1;
        layer
            .as_group_layer()
            .iter()
            .flat_map(|it| it.layers())
            .try_for_each(|it| self.add(it, Some(place)))
    }

    fn content(&mut self, layer: tiled::Layer, properties: &Properties) -> Result<Content> {
        Ok(match layer.layer_type() {
            LayerType::Group(_) => Content::Group,
            LayerType::Tiles(_) => Content::Tiles(self.tiles(layer.id(), properties)?),
            LayerType::Image(it) => Content::Image {
                image: it.image.as_ref().map(|image| self.prepared.image(image).clone()),
                repeats: BVec2::new(it.repeat_x, it.repeat_y),
            },
            LayerType::Objects(it) => {
                let layout = self.blank.layout;
                let projection = if layer.map().orientation == Orientation::Isometric {
                    let top = layout.box_of(IVec2::ZERO).point(Anchor::TOP);
                    Affine2::from_mat2_translation(isometric_projection(layout.cell_size()), top)
                } else {
                    Affine2::IDENTITY
                };
                let objects = it
                    .objects()
                    .map(|it| MapObject::read(&it, self.name, projection, &mut self.tilesets));
                Content::Objects {
                    objects: objects.collect::<Result<_>>()?,
                    is_y_sorted: it.draw_order == DrawOrder::TopDown,
                }
            }
        })
    }

    fn tiles(&mut self, id: u32, properties: &Properties) -> Result<TileLayer> {
        let cells = self.cells.remove(&id).unwrap_or_default();
        let (mut has_animations, mut unknown) = (false, None);
        if let Some(range) = cells.range {
            cells.for_each_in(range, |cell, tile| match self.blank.tileset.get(tile.number()) {
                Some(kind) => has_animations |= !kind.frames.is_empty(),
                None => _ = unknown.get_or_insert((cell, tile.number() + 1)),
            });
        }
        if let Some((IVec2 { x, y }, id)) = unknown {
            return Err(
                properties.error(format!("no tileset has the tile {id} that is at {x}, {y}"))
            );
        }
        let solidity = match properties.flag("solid") {
            Some(true) => Solidity::EveryCell,
            Some(false) => Solidity::None,
            None => Solidity::OfTiles,
        };
        Ok(TileLayer { cells, solidity, has_animations, ..self.blank.clone() })
    }
}
