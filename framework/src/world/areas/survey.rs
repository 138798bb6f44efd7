//! Keeps the ground of the loaded area in step with the scene's solids. Only what changes is looked at.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

use glam::Affine2;

use super::ground::Ground;
use super::plan::Plan;
use super::{Npc, World};
use crate::gameplay::{Collider, Moving, RigidBody, SolidChanged, extent_of};
use crate::geometry::{Rect, Shape};
use crate::scene::{Context, EntityExt, EntityId, Handle};
use crate::world::tiled::{Content, MapData, MapRoot};
use crate::world::tiles::TileLayer;
use crate::world::{MapObject, Parallax, TileMap};

/// The entities whose solids have changed since they were last taken.
#[derive(Default)]
pub(super) struct Changes(BTreeSet<EntityId>);

impl Changes {
    pub fn install(cx: &mut Context) {
        cx.set_resource(Self::default());
        cx.with_context(|cx| {
            cx.listen_to(cx.root(), i32::MAX, |change: &mut SolidChanged, cx| {
                cx.resource_mut::<Self>().0.insert(change.entity);
            })
        });
    }

    pub fn take(cx: &mut Context) -> BTreeSet<EntityId> {
        cx.try_resource_mut::<Self>().map(|it| mem::take(&mut it.0)).unwrap_or_default()
    }
}

pub(super) struct Survey {
    plan: Arc<Plan>,
    area: usize,
    map: Handle<MapRoot>,
    version: Arc<MapData>,
    player: EntityId,
    /// The map's tile layers, as the floor has them.
    layers: BTreeMap<EntityId, Layer>,
    /// Everything else that is in the way.
    things: BTreeMap<EntityId, Thing>,
}

struct Layer {
    tiles: TileLayer,
    /// `None` while it has no collider.
    placement: Option<Affine2>,
}

struct Thing {
    solids: Vec<Shape>,
    /// The id of the map's object that it is a part of.
    object: Option<u32>,
    moves: bool,
}

impl Survey {
    /// Looks at all of an area whose entities have been attached.
    pub fn begin(
        area: usize,
        map: Handle<MapRoot>,
        player: EntityId,
        cx: &mut Context,
    ) -> Option<Self> {
        let (made, plan) = (&cx.get(map)?.made, Arc::clone(&cx.shared::<World>().plan));
        let layers = made.version.layers.iter().filter_map(|layer| {
            let Content::Tiles(tiles) = &layer.content else { return None };
            let placement =
                tiles.has_solids().then(|| Affine2::from_translation(layer.total_offset));
            Some((made.layers[&layer.id], Layer { tiles: tiles.clone(), placement }))
        });
        let (layers, version) = (layers.collect(), Arc::clone(&made.version));
        let mut ground = Ground::of(&plan.areas[area]);
        ground.grid = Arc::clone(&ground.floor);
        let mut survey = Self { plan, area, map, version, player, layers, things: BTreeMap::new() };
        survey.redraw(ground, &survey.everything(cx), cx);
        Some(survey)
    }

    /// It is not once the map's file has been saved again.
    pub fn is_current(&self, cx: &Context) -> bool {
        cx.get(self.map).is_some_and(|it| Arc::ptr_eq(&it.made.version, &self.version))
    }

    /// For when the changes have yet to be told.
    pub fn everything(&self, cx: &Context) -> BTreeSet<EntityId> {
        let known = self.layers.keys().chain(self.things.keys()).copied();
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
        for thing in self.things.values().filter(|it| !it.moves) {
            thing
                .object
                .into_iter()
                .for_each(|id| all.entry(id).or_default().extend_from_slice(&thing.solids));
        }
        all
    }

    fn redraw(&mut self, mut ground: Ground, changed: &BTreeSet<EntityId>, cx: &mut Context) {
        let (mut of_tiles, mut of_things) = (Vec::new(), Vec::new());
        for &entity in changed {
            match self.layers.get_mut(&entity) {
                Some(layer) => layer.catch_up(entity, &mut of_tiles, cx),
                None => self.catch_up(entity, &mut of_things, cx),
            }
        }
        if !of_tiles.is_empty() {
            let layers = self.layers.values().filter_map(|it| Some((&it.tiles, it.placement?)));
            ground.floor =
                ground.floor.with_tiles(&self.version, &Vec::from_iter(layers), &of_tiles).into();
        }
        of_things.append(&mut of_tiles);
        if !of_things.is_empty() {
            let grid =
                ground.grid.redrawn(&ground.floor, &of_things, |near| self.solids_in(near, cx));
            ground.grid = grid.into();
            ground.bar_doors(&self.plan, self.area, |near| self.solids_in(near, cx));
        }
        ground.removed_doors = self.removed_doors(cx).collect();
        cx.shared_mut::<World>().reshape(self.area, ground);
    }

    fn removed_doors<'a>(&'a self, cx: &'a Context) -> impl Iterator<Item = usize> + 'a {
        let map = cx.get(self.map);
        let is_there = move |object| map.is_some_and(|it| it.made.has_object(object, cx));
        self.plan
            .doors
            .of(self.area)
            .filter(move |(_, it)| !is_there(it.object))
            .map(|(door, _)| door)
    }

    fn solids_in(&self, near: Rect, cx: &mut Context) -> Vec<Shape> {
        let solids = cx.solids_in(near).into_iter();
        solids
            .filter(|(owner, _)| self.things.contains_key(owner))
            .map(|(_, it)| it.shape().clone())
            .collect()
    }

    /// Adds where it was and where it is to `outdated`.
    fn catch_up(&mut self, entity: EntityId, outdated: &mut Vec<Rect>, cx: &mut Context) {
        let (old, mut new) = (self.things.remove(&entity), self.look_at(entity, cx));
        if let Some((old, new)) = old.as_ref().zip(new.as_mut()) {
            // One that is lent out cannot be asked.
            new.moves |= old.moves;
        }
        let [before, after] = [&old, &new].map(|it| it.as_ref().map(|it| &it.solids));
        if before != after {
            let around =
                |all: &Vec<Shape>| all.iter().map(Shape::bounds).fold(Rect::EMPTY, Rect::union);
            outdated.extend(before.into_iter().chain(after).map(around));
        }
        self.things.extend(new.map(|thing| (entity, thing)));
    }

    /// `None` unless it is in the way, which the player and NPCs never are.
    fn look_at(&self, entity: EntityId, cx: &mut Context) -> Option<Thing> {
        let extent = extent_of(entity, cx)?;
        let lineage = || cx.lineage(entity);
        let is_someone = |it| it == self.player || cx.has_component::<Npc>(it);
        if lineage().any(is_someone) || lineage().last() != Some(cx.root()) {
            return None;
        }
        let made = &cx.get(self.map)?.made;
        let object = lineage().find_map(|it| {
            let id = cx.component::<MapObject>(it)?.id();
            (made.entity_of(id) == Some(it)).then_some(id)
        });
        let moves = lineage()
            .any(|it| cx.try_get(it).is_ok_and(|it| it.behavior::<dyn Moving>().is_some()));

        // One that lies outside the grid can still be next to a door.
        let near = self.version.bounds.grown(self.version.layout.cell_size().max_element());
        let solids = cx.solids_in(extent.intersection(near)).into_iter();
        let solids =
            Vec::from_iter(solids.filter(|it| it.0 == entity).map(|it| it.1.shape().clone()));
        (!solids.is_empty()).then_some(Thing { solids, object, moves })
    }
}

impl Layer {
    /// Adds where it differs to `outdated`.
    fn catch_up(&mut self, entity: EntityId, outdated: &mut Vec<Rect>, cx: &Context) {
        let tiles = cx.try_get(entity.cast::<TileMap>()).map(|it| it.layer().clone());
        let tiles = tiles.unwrap_or_else(|_| self.tiles.clone());
        // It only seems to move with the camera.
        let resting = self.placement.filter(|_| cx.has_component::<Parallax>(entity));
        let placement =
            resting.or(cx.world_transform(entity)).filter(|_| cx.has_component::<Collider>(entity));
        match self.placement.zip(placement) {
            Some((old, new))
                if old.abs_diff_eq(new, 1e-3)
                    && (self.tiles.layout, self.tiles.solidity)
                        == (tiles.layout, tiles.solidity) =>
            {
                let cells = tiles.cells.changes_from(&self.tiles.cells).into_iter();
                outdated.extend(cells.map(|(cell, _)| tiles.reach_of(cell).transformed(new)));
            }
            _ => {
                outdated.extend(self.placement.map(|it| self.tiles.bounds().transformed(it)));
                outdated.extend(placement.map(|it| tiles.bounds().transformed(it)));
            }
        }
        *self = Self { tiles, placement };
    }
}
