//! What has changed in an area, by the ids that its map gives to objects and layers.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::World;
use super::visit::AreaRoot;
use crate::scene::{Context, EntityId, Handle};
use crate::world::tiled::{Content, MapRoot};
use crate::world::tiles::MAX_CELL;
use crate::world::{MapObject, Tile, TileMap};

/// Lists and not maps by id, since some formats allow only text as a key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Memory {
    pub removed: BTreeSet<u32>,
    /// Layer, x, y and the tile as Tiled writes it.
    tiles: Vec<(u32, i32, i32, u32)>,
    /// As JSON, by `object/key`.
    values: BTreeMap<String, String>,
}

impl Memory {
    /// Notes which objects are gone and which tiles differ.
    pub fn note(&mut self, map: Handle<MapRoot>, cx: &Context) {
        let Some(MapRoot { made, .. }) = cx.get(map) else { return };
        let gone = made
            .objects
            .iter()
            .filter(|(_, (_, entity))| !entity.is_some_and(|it| cx.contains(it)));
        self.removed = gone.map(|(id, _)| *id).collect();
        self.tiles.clear();
        for layer in &made.version.layers {
            if let (Content::Tiles(original), Ok(now)) =
                (&layer.content, cx.try_get(made.layers[&layer.id].typed::<TileMap>()))
            {
                let changes = now.changes_from(original).into_iter();
                self.tiles
                    .extend(changes.map(|(cell, tile)| {
                        (layer.id, cell.x, cell.y, tile.map_or(0, Tile::bits))
                    }));
            }
        }
    }

    /// Passes over what the map no longer has.
    pub fn restore_tiles(&self, map: Handle<MapRoot>, cx: &mut Context) {
        for &(layer, x, y, bits) in &self.tiles {
            let (cell, tile) = (IVec2::new(x, y), Tile::from_bits(bits));
            let layer = cx[map].made.layers.get(&layer).map(|layer| layer.typed::<TileMap>());
            if let Some(layer) = layer.and_then(|layer| cx.get_mut(layer))
                && tile.is_none_or(|tile| layer.tileset().get(tile.number()).is_some())
                && cell.as_vec2().abs().max_element() <= MAX_CELL as f32
            {
                layer.set_tile(cell, tile);
            }
        }
    }
}

/// # What an area remembers
/// These need the feature `paths`. Removed objects and edited tiles are remembered without being asked.
impl Context<'_> {
    /// Keeps a value for one of an area's objects, for its next visit and for saves. It does nothing
    /// for any other entity.
    ///
    /// # Panics
    /// If the value cannot be written as JSON, as a map whose keys are tuples cannot.
    #[track_caller]
    pub fn remember(&mut self, entity: impl Into<EntityId>, key: &str, value: impl Serialize) {
        let Some((area, key)) = self.memory_key(entity.into(), key) else { return };
        match serde_json::to_string(&value) {
            Ok(json) => {
                _ = self
                    .shared_mut::<World>()
                    .memories
                    .entry(area)
                    .or_default()
                    .values
                    .insert(key, json)
            }
            Err(cause) => panic!("`{key}` cannot be remembered: {cause}"),
        }
    }

    /// What was [remembered](Self::remember) for an object. One that is not a `T` is logged, and gives
    /// `None`.
    pub fn recall<T: DeserializeOwned>(&self, entity: impl Into<EntityId>, key: &str) -> Option<T> {
        let (area, key) = self.memory_key(entity.into(), key)?;
        let json = self.shared::<World>().memories.get(&area)?.values.get(&key)?;
        serde_json::from_str(json)
            .inspect_err(|cause| log::error!("{area}: cannot recall `{key}`: {cause}"))
            .ok()
    }

    /// By way of the tree, since an area that is being left is no longer the world's current one.
    fn memory_key(&self, entity: EntityId, key: &str) -> Option<(String, String)> {
        let object = self.component::<MapObject>(entity)?.id();
        let mut lineage = std::iter::successors(Some(entity), |it| self.parent(*it));
        let area = lineage.find_map(|it| self.component::<AreaRoot>(it))?;
        Some((area.name.clone(), format!("{object}/{key}")))
    }
}
