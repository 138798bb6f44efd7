//! What has changed in an area, by the ids that its map gives to objects and layers.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::loaded_area::AreaRoot;
use super::placed_layer::PlacedLayer;
use super::prop::is_alike;
use super::{Npc, World};
use crate::geometry::Shape;
use crate::scene::{Context, EntityId, Handle};
use crate::world::NavGrid;
use crate::world::tiled::{MapData, MapRoot};
use crate::world::tiles::MAX_CELL;
use crate::world::{MapObject, Tile, TileMap};

/// Whose memory holds what NPCs remember, by their names. No area can have this name.
const NPCS: &str = "/";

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
    /// In order, the objects whose solids were last seen not to be those that they are spawned with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    solids: Vec<(u32, Vec<SavedShape>)>,
}

/// Its corners and radius.
type SavedShape = (Vec<Vec2>, f32);

impl Memory {
    /// Notes which objects are gone and which tiles differ.
    pub fn note(&mut self, map: Handle<MapRoot>, player: EntityId, cx: &Context) {
        let Some(MapRoot { spawned, .. }) = cx.get(map) else { return };
        let is_there =
            |id| spawned.entity_of(id).is_some_and(|entity| stays(entity, map, player, cx));
        self.removed = spawned.objects.keys().copied().filter(|id| !is_there(*id)).collect();
        self.tilesets.clone_from(&spawned.version.tileset_starts);
        self.tiles.clear();
        for layer in &spawned.version.layers {
            let Some(original) = layer.tiles() else { continue };
            let Ok(now) = cx.try_get(spawned.layers[&layer.id].cast::<TileMap>()) else { continue };
            for (cell, tile) in now.layer().cells.changes_from(&original.cells) {
                self.tiles.push((layer.id, cell.x, cell.y, tile.map_or(0, Tile::bits)));
            }
        }
    }

    /// Makes the changes to a map that was spawned before they were noted.
    pub fn apply(&self, map: Handle<MapRoot>, player: EntityId, cx: &mut Context) {
        let Some(MapRoot { spawned, .. }) = cx.get(map) else { return };
        let removed = self.removed.iter().filter_map(|id| spawned.entity_of(*id));
        for entity in Vec::from_iter(removed.filter(|entity| stays(*entity, map, player, cx))) {
            cx.remove(entity);
        }
        self.restore_tiles(map, cx);
    }

    /// Takes each object's id, the solids that it has and those that it is spawned with.
    pub fn note_solids(&mut self, objects: impl Iterator<Item = (u32, Vec<Shape>, Vec<Shape>)>) {
        let changed = objects.filter(|(id, seen, usual)| {
            let is_usual =
                seen.len() == usual.len() && seen.iter().zip(usual).all(|(a, b)| is_alike(a, b));
            !is_usual && !self.removed.contains(id)
        });
        let saved = |shape: &Shape| (shape.corners().to_vec(), shape.radius());
        self.solids = changed.map(|(id, seen, _)| (id, seen.iter().map(saved).collect())).collect();
        self.solids.sort_unstable_by_key(|(id, _)| *id);
    }

    /// `None` for an object that has those that it is spawned with.
    pub fn solids_of(&self, object: u32) -> Option<Vec<Shape>> {
        let place = self.solids.binary_search_by_key(&object, |(id, _)| *id).ok()?;
        let shapes = self.solids[place].1.iter().map(|(corners, radius)| match corners[..] {
            [center] => Shape::circle(center, *radius),
            [from, to] => Shape::capsule(from, to, *radius),
            _ => Shape::polygon(corners.iter().copied()),
        });
        Some(shapes.collect())
    }

    pub fn restore_tiles(&self, map: Handle<MapRoot>, cx: &mut Context) {
        let version = Arc::clone(&cx[map].spawned.version);
        for (layer, cell, tile) in self.edits(&version) {
            let layer = cx[map].spawned.layers.get(&layer).map(|layer| layer.cast::<TileMap>());
            if let Some(layer) = layer.and_then(|layer| cx.get_mut(layer)) {
                layer.set_tile(cell, tile);
            }
        }
    }

    pub fn has_edited_tiles(&self) -> bool {
        !self.tiles.is_empty()
    }

    /// What the edits make of a map's `floor`.
    pub fn edited_floor(&self, floor: &NavGrid, map: &MapData) -> NavGrid {
        let mut layers = BTreeMap::from_iter(PlacedLayer::all_of(map));
        let edited = Vec::from_iter(self.edits(map).filter_map(|(layer, cell, tile)| {
            let PlacedLayer { tiles, placement } = layers.get_mut(&layer)?;
            tiles.cells.set(cell, tile);
            Some(tiles.reach_of(cell).transformed((*placement)?))
        }));
        floor.with_tiles(map, layers.values(), &edited)
    }

    /// Each with its layer. It passes over the tiles that the map no longer has.
    fn edits(&self, map: &MapData) -> impl Iterator<Item = (u32, IVec2, Option<Tile>)> {
        self.tiles.iter().filter_map(|&(layer, x, y, bits)| {
            let (cell, old) = (IVec2::new(x, y), Tile::from_bits(bits));
            let tile = old.and_then(|tile| self.renumber(tile, map));
            let is_near = cell.as_vec2().abs().max_element() <= MAX_CELL as f32;
            (is_near && tile.is_some() == old.is_some()).then_some((layer, cell, tile))
        })
    }

    /// Tiled numbers a map's tiles afresh when one of its tilesets grows.
    fn renumber(&self, tile: Tile, map: &MapData) -> Option<Tile> {
        let (name, old_start) = self.tilesets.iter().rfind(|(_, start)| *start <= tile.number())?;
        let mut starts = map.tileset_starts.iter().skip_while(|(own, _)| own != name);
        let number = starts.next()?.1.checked_add(tile.number() - old_start)?;
        let is_there = starts.next().is_none_or(|(_, next)| number < *next)
            && map.tileset.get(number).is_some();
        is_there.then(|| Tile::from_bits(tile.bits() - tile.number() + number))?
    }
}

/// Whether an entity goes when its map does. What the player carries does not.
fn stays(entity: EntityId, map: Handle<MapRoot>, player: EntityId, cx: &Context) -> bool {
    let mut lineage = cx.lineage(entity);
    cx.contains(entity) && lineage.find(|id| [player, map.id()].contains(id)) == Some(map.id())
}

/// # What an area remembers
/// These need the feature `paths`. Removed objects and edited tiles are remembered without being asked.
impl Context<'_> {
    /// Keeps a value for an NPC or for one of an area's objects, for when it next has an entity and for
    /// saves. Any other entity is never made again, so nothing is kept for it.
    ///
    /// # Panics
    /// If the value cannot be written as JSON, as a map whose keys are tuples cannot.
    #[track_caller]
    pub fn remember(&mut self, entity: impl Into<EntityId>, key: &str, value: impl Serialize) {
        let Some((area, key)) = self.memory_key(entity.into(), key) else { return };
        let json = match serde_json::to_string(&value) {
            Ok(json) => json,
            Err(cause) => panic!("`{key}` cannot be remembered: {cause}"),
        };
        self.shared_mut::<World>().memories.entry(area).or_default().values.insert(key, json);
    }

    /// What was [remembered](Self::remember) for an entity. One that is not a `T` is logged, and gives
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
        let mut lineage = self.lineage(entity);
        let area = lineage.find_map(|id| self.component::<AreaRoot>(id))?;
        let (memory, owner) = match self.component::<Npc>(entity) {
            Some(npc) => (NPCS, format!("{:?}", npc.name)),
            None => (&*area.name, self.object_id(entity)?.to_string()),
        };
        area.playthrough
            .as_ref()
            .is_none_or(|own| Rc::ptr_eq(own, &self.shared::<World>().playthrough))
            .then(|| (memory.into(), format!("{owner}/{key}")))
    }

    /// `None` for one from another map, such as the player has carried in, whose id means another object here.
    fn object_id(&self, entity: EntityId) -> Option<u32> {
        let id = self.component::<MapObject>(entity)?.id();
        let lineage = self.lineage(entity);
        let map = lineage.filter_map(|id| self.try_get(id.cast::<MapRoot>()).ok()).last();
        map.is_none_or(|map| map.spawned.entity_of(id) == Some(entity)).then_some(id)
    }
}
