//! Keeps the ground of the loaded area in step with the scene's solids. Only what changes is looked at.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::ground::Ground;
use super::placed_layer::PlacedLayer;
use super::plan::Plan;
use super::{Npc, World};
use crate::gameplay::{Collider, Moving, RigidBody, extent_of};
use crate::geometry::{Rect, Shape};
use crate::scene::{Context, EntityExt, EntityId, Handle};
use crate::world::tiled::{MapData, MapRoot};
use crate::world::{MapObject, Parallax, TileMap};

pub(super) struct SolidTracker {
    plan: Arc<Plan>,
    area: usize,
    map: Handle<MapRoot>,
    version: Arc<MapData>,
    player: EntityId,
    /// The map's tile layers, as the floor has them.
    layers: BTreeMap<EntityId, PlacedLayer>,
    /// Everything else that is in the way.
    obstacles: BTreeMap<EntityId, Obstacle>,
}

struct Obstacle {
    solids: Vec<Shape>,
    /// The id of the map's object that it is a part of.
    object: Option<u32>,
    moves: bool,
}

impl SolidTracker {
    /// Looks at all of an area whose entities have been attached.
    pub fn begin(
        area: usize,
        map: Handle<MapRoot>,
        player: EntityId,
        cx: &mut Context,
    ) -> Option<Self> {
        let (spawned, plan) = (&cx.get(map)?.spawned, Arc::clone(&cx.shared::<World>().plan));
        let layers =
            PlacedLayer::all_of(&spawned.version).map(|(id, layer)| (spawned.layers[&id], layer));
        let (layers, version) = (layers.collect(), Arc::clone(&spawned.version));
        let mut ground = Ground::of(&plan.areas[area]);
        ground.grid = Arc::clone(&ground.floor);
        let mut tracker =
            Self { plan, area, map, version, player, layers, obstacles: BTreeMap::new() };
        tracker.redraw(ground, &tracker.everything(cx), cx);
        Some(tracker)
    }

    /// It is not once the map's file has been saved again.
    pub fn is_current(&self, cx: &Context) -> bool {
        cx.get(self.map).is_some_and(|map| Arc::ptr_eq(&map.spawned.version, &self.version))
    }

    /// For when the changes have yet to be told.
    pub fn everything(&self, cx: &Context) -> BTreeSet<EntityId> {
        let known = self.layers.keys().chain(self.obstacles.keys()).copied();
        known.chain(cx.all_with::<Collider>()).chain(cx.all_with::<dyn RigidBody>()).collect()
    }

    pub fn update(&mut self, changed: &BTreeSet<EntityId>, cx: &mut Context) {
        let ground = cx.shared::<World>().terrain.ground(self.area);
        if !changed.is_empty() || !self.removed_doors(cx).eq(ground.removed_doors.iter().copied()) {
            self.redraw(ground.clone(), changed, cx);
        }
    }

    /// The solids of each of the map's objects, but for those that move by themselves.
    pub fn solids_by_object(&self) -> BTreeMap<u32, Vec<Shape>> {
        let mut all = BTreeMap::<u32, Vec<Shape>>::new();
        for obstacle in self.obstacles.values().filter(|obstacle| !obstacle.moves) {
            if let Some(id) = obstacle.object {
                all.entry(id).or_default().extend_from_slice(&obstacle.solids);
            }
        }
        all
    }

    fn redraw(&mut self, mut ground: Ground, changed: &BTreeSet<EntityId>, cx: &mut Context) {
        let (mut of_tiles, mut of_obstacles) = (Vec::new(), Vec::new());
        for &entity in changed {
            match self.layers.get_mut(&entity) {
                Some(layer) => layer.sync(entity, &mut of_tiles, cx),
                None => self.sync(entity, &mut of_obstacles, cx),
            }
        }
        if !of_tiles.is_empty() {
            let floor = ground.floor.with_tiles(&self.version, self.layers.values(), &of_tiles);
            ground.floor = floor.into();
        }
        of_obstacles.append(&mut of_tiles);
        if !of_obstacles.is_empty() {
            let grid =
                ground.grid.redrawn(&ground.floor, &of_obstacles, |near| self.solids_in(near, cx));
            ground.grid = grid.into();
            ground.bar_doors(&self.plan, self.area, |near| self.solids_in(near, cx));
        }
        ground.removed_doors = self.removed_doors(cx).collect();
        cx.shared_mut::<World>().set_ground(self.area, ground);
    }

    fn removed_doors<'a>(&'a self, cx: &'a Context) -> impl Iterator<Item = usize> + 'a {
        let map = cx.get(self.map);
        let is_there = move |object| map.is_some_and(|map| map.spawned.has_object(object, cx));
        self.plan.doors.select(self.area, move |door| !is_there(door.object))
    }

    fn solids_in(&self, near: Rect, cx: &mut Context) -> Vec<Shape> {
        let solids = cx.solids_in(near).into_iter();
        let known = solids.filter(|(owner, _)| self.obstacles.contains_key(owner));
        known.map(|(_, solid)| solid.shape().clone()).collect()
    }

    /// Adds where it was and where it is to `outdated`.
    fn sync(&mut self, entity: EntityId, outdated: &mut Vec<Rect>, cx: &mut Context) {
        let (old, mut new) = (self.obstacles.remove(&entity), self.inspect(entity, cx));
        if let Some((old, new)) = old.as_ref().zip(new.as_mut()) {
            // One that is lent out cannot be asked.
            new.moves |= old.moves;
        }
        let [before, after] =
            [&old, &new].map(|state| state.as_ref().map(|obstacle| &obstacle.solids));
        if before != after {
            let around =
                |all: &Vec<Shape>| all.iter().map(Shape::bounds).fold(Rect::EMPTY, Rect::union);
            outdated.extend(before.into_iter().chain(after).map(around));
        }
        self.obstacles.extend(new.map(|obstacle| (entity, obstacle)));
    }

    /// `None` unless it is in the way, which the player and NPCs never are.
    fn inspect(&self, entity: EntityId, cx: &mut Context) -> Option<Obstacle> {
        let extent = extent_of(entity, cx)?;
        let lineage = || cx.lineage(entity);
        let is_someone = |id| id == self.player || cx.has_component::<Npc>(id);
        if lineage().any(is_someone) || lineage().last() != Some(cx.root()) {
            return None;
        }
        let spawned = &cx.get(self.map)?.spawned;
        let object = lineage().find_map(|ancestor| {
            let id = cx.component::<MapObject>(ancestor)?.id();
            (spawned.entity_of(id) == Some(ancestor)).then_some(id)
        });
        let moves = lineage()
            .any(|id| cx.try_get(id).is_ok_and(|entity| entity.behavior::<dyn Moving>().is_some()));

        // One that lies outside the grid can still be next to a door.
        let near = self.version.bounds.grown(self.version.layout.cell_size().max_element());
        let solids = cx.solids_in(extent.intersection(near)).into_iter();
        let own = solids.filter(|(owner, _)| *owner == entity);
        let solids = Vec::from_iter(own.map(|(_, solid)| solid.shape().clone()));
        (!solids.is_empty()).then_some(Obstacle { solids, object, moves })
    }
}

impl PlacedLayer {
    /// Adds where it differs to `outdated`.
    fn sync(&mut self, entity: EntityId, outdated: &mut Vec<Rect>, cx: &Context) {
        let tiles = cx.try_get(entity.cast::<TileMap>()).map(|map| map.layer().clone());
        let tiles = tiles.unwrap_or_else(|_| self.tiles.clone());
        // It only seems to move with the camera.
        let resting = self.placement.filter(|_| cx.has_component::<Parallax>(entity));
        let placement =
            resting.or(cx.world_transform(entity)).filter(|_| cx.has_component::<Collider>(entity));
        let is_alike = (self.tiles.layout, self.tiles.solidity) == (tiles.layout, tiles.solidity);
        match self.placement.zip(placement) {
            Some((old, new)) if is_alike && old.abs_diff_eq(new, 1e-3) => {
                let cells = tiles.cells.changes_from(&self.tiles.cells).into_iter();
                outdated.extend(cells.map(|(cell, _)| tiles.reach_of(cell).transformed(new)));
            }
            _ => {
                outdated.extend(self.placement.map(|old| self.tiles.bounds().transformed(old)));
                outdated.extend(placement.map(|new| tiles.bounds().transformed(new)));
            }
        }
        *self = Self { tiles, placement };
    }
}
