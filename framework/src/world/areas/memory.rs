//! What has changed in an area, by the ids that its map gives to objects and layers.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;
use std::rc::Rc;

use glam::IVec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::World;
use super::visit::AreaRoot;
use crate::scene::{Context, EntityId, Handle};
use crate::world::tiled::{Content, MapData, MapRoot};
use crate::world::tiles::MAX_CELL;
use crate::world::{MapObject, Tile, TileMap};

/// Lists and not maps by id, since some formats allow only text as a key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Memory {
    pub removed: BTreeSet<u32>,
    /// Layer, x, y and the tile as Tiled writes it.
    tiles: Vec<(u32, i32, i32, u32)>,
    /// The name and first number of each tileset, as they were for `tiles`.
    tilesets: Vec<(String, u32)>,
    /// As JSON, by `object/key`.
    values: BTreeMap<String, String>,
}

impl Memory {
    /// Notes which objects are gone and which tiles differ.
    pub fn note(&mut self, map: Handle<MapRoot>, player: EntityId, cx: &Context) {
        let Some(MapRoot { made, .. }) = cx.get(map) else { return };
        let gone = made
            .objects
            .iter()
            .filter(|(_, (_, entity))| !entity.is_some_and(|it| stays(it, map, player, cx)));
        self.tilesets.clone_from(&made.version.tileset_starts);
        self.removed = gone.map(|(id, _)| *id).collect();
        self.tiles.clear();
        for layer in &made.version.layers {
            if let (Content::Tiles(original), Ok(now)) =
                (&layer.content, cx.try_get(made.layers[&layer.id].cast::<TileMap>()))
            {
                let changes = now.layer().cells.changes_from(&original.cells).into_iter();
                self.tiles
                    .extend(changes.map(|(cell, tile)| {
                        (layer.id, cell.x, cell.y, tile.map_or(0, Tile::bits))
                    }));
            }
        }
    }

    /// Makes the changes to a map that was spawned before they were noted.
    pub fn apply(&self, map: Handle<MapRoot>, player: EntityId, cx: &mut Context) {
        let Some(MapRoot { made, .. }) = cx.get(map) else { return };
        let removed = self.removed.iter().filter_map(|id| made.objects.get(id)?.1);
        for entity in Vec::from_iter(removed.filter(|it| stays(*it, map, player, cx))) {
            cx.remove(entity);
        }
        self.restore_tiles(map, cx);
    }

    /// Passes over what the map no longer has.
    pub fn restore_tiles(&self, map: Handle<MapRoot>, cx: &mut Context) {
        for &(layer, x, y, bits) in &self.tiles {
            let made = &cx[map].made;
            let (cell, old) = (IVec2::new(x, y), Tile::from_bits(bits));
            let tile = old.and_then(|tile| self.renumber(tile, &made.version));
            let layer = made.layers.get(&layer).map(|layer| layer.cast::<TileMap>());
            if let Some(layer) = layer.and_then(|layer| cx.get_mut(layer))
                && tile.is_some() == old.is_some()
                && cell.as_vec2().abs().max_element() <= MAX_CELL as f32
            {
                layer.set_tile(cell, tile);
            }
        }
    }

    /// Tiled numbers a map's tiles afresh when one of its tilesets grows.
    fn renumber(&self, tile: Tile, map: &MapData) -> Option<Tile> {
        let (name, old_start) = self.tilesets.iter().rfind(|(_, start)| *start <= tile.number())?;
        let mut starts = map.tileset_starts.iter().skip_while(|(it, _)| it != name);
        let number = starts.next()?.1.checked_add(tile.number() - old_start)?;
        let is_there = starts.next().is_none_or(|(_, next)| number < *next)
            && map.tileset.get(number).is_some();
        is_there.then(|| Tile::from_bits(tile.bits() - tile.number() + number))?
    }
}

/// Whether an entity goes when its map does. What the player carries does not.
fn stays(entity: EntityId, map: Handle<MapRoot>, player: EntityId, cx: &Context) -> bool {
    let mut lineage = successors(Some(entity), |it| cx.parent(*it));
    cx.contains(entity) && lineage.find(|it| [player, map.id()].contains(it)) == Some(map.id())
}

/// # What an area remembers
/// These need the feature `paths`. Removed objects and edited tiles are remembered without being asked.
impl Context<'_> {
    /// Keeps a value for one of an area's objects, for its next visit and for saves. It does nothing
    /// for any other entity, such as an NPC.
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
        let mut lineage = successors(Some(entity), |it| self.parent(*it));
        let area = lineage.find_map(|it| self.component::<AreaRoot>(it))?;
        Rc::ptr_eq(&area.playthrough, &self.shared::<World>().playthrough)
            .then(|| (area.name.clone(), format!("{object}/{key}")))
    }
}
