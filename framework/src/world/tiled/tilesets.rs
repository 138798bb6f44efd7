//! From Tiled's tilesets to tiles.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2, ivec2, uvec2, vec2};
use tiled::{FillMode, TileRenderSize};

use super::Properties;
use super::outline::{Outline, isometric_projection};
use super::prepare::Prepared;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Rect, Shape};
use crate::world::tiles::{Solid, TileKind};

const MAX_TILES: usize = 262_144;

/// The tiles of each tileset that a map or its templates use.
pub(super) struct Tilesets<'a> {
    prepared: &'a Prepared,
    cell_size: Vec2,
    by_name: BTreeMap<String, BTreeMap<u32, TileKind>>,
    total: usize,
}

impl<'a> Tilesets<'a> {
    pub fn new(prepared: &'a Prepared, cell_size: Vec2) -> Self {
        Self { prepared, cell_size, by_name: BTreeMap::new(), total: 0 }
    }

    /// By their ids in the tileset.
    pub fn tiles_of(&mut self, tileset: &tiled::Tileset) -> Result<&BTreeMap<u32, TileKind>> {
        if !self.by_name.contains_key(&tileset.name) {
            let tiles = self.read(tileset)?;
            self.by_name.insert(tileset.name.clone(), tiles);
        }
        Ok(&self.by_name[&tileset.name])
    }

    fn read(&mut self, tileset: &tiled::Tileset) -> Result<BTreeMap<u32, TileKind>> {
        let notes = self.prepared.notes(tileset);
        let size = uvec2(tileset.tile_width, tileset.tile_height);
        let sheet = tileset.image.as_ref().map(|image| self.prepared.image(image));
        let cut = sheet.map(|image| TileKind::cut(image, size, tileset.margin, tileset.spacing));
        self.total += cut.as_ref().map_or(tileset.tiles().len(), ExactSizeIterator::len);
        if self.total > MAX_TILES {
            let cause = format!("a map's tilesets can have at most {MAX_TILES} tiles");
            return Err(Error::new(ErrorKind::TooLarge, &notes.name, cause));
        }

        let mut tiles = BTreeMap::from_iter((0..).zip(cut.into_iter().flatten()));
        for (id, tile) in tileset.tiles() {
            if let Some((image, rect)) = tile.image.as_ref().zip(tile.image_rect) {
                let part =
                    Rect::new(rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32);
                tiles.insert(id, TileKind::new(self.prepared.image(image), part));
            }
            if let Some(kind) = tiles.get_mut(&id) {
                let properties =
                    Properties::new(&format!("{}: tile {id}", notes.name), &tile.properties);
                describe(kind, &tile, properties, notes.isometric_grid);
            }
        }
        for (id, kind) in &tiles {
            if let Some((frame, _)) =
                kind.frames.iter().find(|(frame, _)| !tiles.contains_key(frame))
            {
                let cause =
                    format!("the animation of tile {id} shows tile {frame}, which is not there");
                return Err(Error::new(ErrorKind::InvalidData, &notes.name, cause));
            }
        }
        for kind in tiles.values_mut() {
            if tileset.tile_render_size == TileRenderSize::Grid {
                let stretch = self.cell_size / kind.part.size().max(Vec2::ONE);
                let keeps_shape = tileset.fill_mode == FillMode::PreserveAspectFit;
                (kind.room, kind.scale) = (
                    self.cell_size,
                    if keeps_shape { Vec2::splat(stretch.min_element()) } else { stretch },
                );
            }
            kind.offset = ivec2(tileset.offset_x, tileset.offset_y).as_vec2() * kind.scale;
        }
        Ok(tiles)
    }
}

fn describe(
    kind: &mut TileKind,
    tile: &tiled::Tile,
    properties: Properties,
    isometric_grid: Option<Vec2>,
) {
    kind.frames =
        tile.animation.iter().flatten().map(|frame| (frame.tile_id, frame.duration)).collect();

    // An isometric grid stands on the picture's bottom edge.
    let top =
        isometric_grid.map_or(Vec2::ZERO, |grid| vec2(grid.x / 2.0, kind.part.size().y - grid.y));
    let projection = isometric_grid.map_or(Mat2::IDENTITY, isometric_projection);
    let (is_solid, is_one_way) =
        (properties.flag("solid"), properties.flag("one_way") == Some(true));
    for object in tile.collision.iter().flat_map(|shapes| shapes.object_data()) {
        let own = Properties::new("", &object.properties);
        if own.flag("solid").or(is_solid) != Some(false) {
            let position = top + projection * vec2(object.x, object.y);
            let placement = Affine2::from_angle_translation(object.rotation.to_radians(), position);
            let is_one_way = own.flag("one_way").unwrap_or(is_one_way);
            let pieces = Outline::new(&object.shape, projection).pieces().into_iter();
            kind.solids
                .extend(pieces.map(|shape| Solid { shape, is_one_way }.transformed(placement)));
        }
    }
    if kind.solids.is_empty() && (is_solid == Some(true) || is_one_way) {
        kind.solids.push(Solid {
            shape: Shape::rect(Rect::from_corners(Vec2::ZERO, kind.part.size())),
            is_one_way,
        });
    }
    if !tile.user_type.is_empty() || !tile.properties.is_empty() {
        kind.labels = Some(Arc::new((tile.user_type.clone(), properties)));
    }
}
