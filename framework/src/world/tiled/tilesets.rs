//! From Tiled's tilesets to tiles.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2, ivec2, uvec2, vec2};
use tiled::{FillMode, TileRenderSize};

use super::Properties;
use super::outline::{Outline, isometric_projection};
use super::prepare::Prepared;
use crate::geometry::{Rect, Shape};
use crate::world::tiles::{Fit, Solid, TileKind};

/// The tiles of each tileset that a map or its templates use.
pub(super) struct Tilesets<'a> {
    prepared: &'a Prepared,
    cell_size: Vec2,
    by_name: BTreeMap<String, BTreeMap<u32, TileKind>>,
}

/// What an object, a tile or a tile's shape says of stopping things.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Blocking {
    pub is_solid: Option<bool>,
    pub is_one_way: Option<bool>,
}

impl Blocking {
    pub fn of(properties: &Properties) -> Self {
        Self { is_solid: properties.flag("solid"), is_one_way: properties.flag("one_way") }
    }
}

impl<'a> Tilesets<'a> {
    pub fn new(prepared: &'a Prepared, cell_size: Vec2) -> Self {
        Self { prepared, cell_size, by_name: BTreeMap::new() }
    }

    /// By their ids in the tileset.
    pub fn tiles_of(&mut self, tileset: &tiled::Tileset) -> &BTreeMap<u32, TileKind> {
        if !self.by_name.contains_key(&tileset.name) {
            self.by_name.insert(tileset.name.clone(), self.read(tileset));
        }
        &self.by_name[&tileset.name]
    }

    /// In the pixels of a tile's picture, which has this size. An `object` that shows it has the last word.
    pub fn solids(
        &self,
        tileset: &tiled::Tileset,
        id: u32,
        size: Vec2,
        object: Blocking,
    ) -> Vec<Solid> {
        let tile = tileset.get_tile(id);
        let of = |properties| Blocking::of(&Properties::new("", properties));
        let whole = tile.as_ref().map_or(Blocking::default(), |it| of(&it.properties));
        let is_solid = object.is_solid.or(whole.is_solid);
        let is_one_way =
            |shape: Option<bool>| object.is_one_way.or(shape).or(whole.is_one_way) == Some(true);

        // An isometric grid stands on the picture's bottom edge.
        let grid = self.prepared.notes(tileset).isometric_grid;
        let top = grid.map_or(Vec2::ZERO, |grid| vec2(grid.x / 2.0, size.y - grid.y));
        let projection = grid.map_or(Mat2::IDENTITY, isometric_projection);
        let mut solids = Vec::new();
        for drawn in tile.iter().flat_map(|it| &it.collision).flat_map(|it| it.object_data()) {
            let own = of(&drawn.properties);
            if own.is_solid.or(is_solid) != Some(false) {
                let position = top + projection * vec2(drawn.x, drawn.y);
                let placement =
                    Affine2::from_angle_translation(drawn.rotation.to_radians(), position);
                let is_one_way = is_one_way(own.is_one_way);
                let pieces = Outline::new(&drawn.shape, projection).pieces().into_iter();
                solids
                    .extend(pieces.map(|shape| Solid { shape, is_one_way }.transformed(placement)));
            }
        }
        if solids.is_empty() && (is_solid == Some(true) || whole.is_one_way == Some(true)) {
            let shape = Shape::rect(Rect::from_corners(Vec2::ZERO, size));
            solids.push(Solid { shape, is_one_way: is_one_way(None) });
        }
        solids
    }

    fn read(&self, tileset: &tiled::Tileset) -> BTreeMap<u32, TileKind> {
        let size = uvec2(tileset.tile_width, tileset.tile_height);
        let sheet = tileset.image.as_ref().map(|image| self.prepared.image(image));
        let cut = sheet.map(|image| TileKind::cut(image, size, tileset.margin, tileset.spacing));
        let mut tiles = BTreeMap::from_iter((0..).zip(cut.into_iter().flatten()));
        for (id, tile) in tileset.tiles() {
            if let Some((image, rect)) = tile.image.as_ref().zip(tile.image_rect) {
                let part =
                    Rect::new(rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32);
                tiles.insert(id, TileKind::new(self.prepared.image(image), part));
            }
        }
        for (id, tile) in tileset.tiles() {
            // Tiled leaves a deleted tile in the animations that showed it.
            let frames =
                tile.animation.iter().flatten().filter(|it| tiles.contains_key(&it.tile_id));
            let frames = frames.map(|frame| (frame.tile_id, frame.duration)).collect();
            let Some(kind) = tiles.get_mut(&id) else { continue };
            kind.frames = frames;
            kind.solids = self.solids(tileset, id, kind.part.size(), Blocking::default());
            if !tile.user_type.is_empty() || !tile.properties.is_empty() {
                let owner = format!("{}: tile {id}", self.prepared.notes(tileset).name);
                let properties = Properties::new(&owner, &tile.properties);
                kind.labels = Some(Arc::new((tile.user_type.clone(), properties)));
            }
        }
        for kind in tiles.values_mut() {
            kind.fit = Fit {
                keeps_shape: tileset.fill_mode == FillMode::PreserveAspectFit,
                offset: ivec2(tileset.offset_x, tileset.offset_y).as_vec2(),
            };
            if tileset.tile_render_size == TileRenderSize::Grid {
                kind.room = self.cell_size;
            }
        }
        tiles
    }
}
