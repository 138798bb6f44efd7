//! The broad phase: every fixture in the world, filed by place.

use std::mem;

use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;

use super::fixture::RigidBody;
use super::path::Path;
use super::service::Collisions;
use super::track::{Moment, Track};
use super::{Fixture, SolidChanged, Solidity};
use crate::geometry::{Grid, Rect};
use crate::scene::{Context, EntityId, EntityMap, MoveKind, Scene};

/// The watcher of bodies, as `Index` is of colliders.
struct Bodies;

#[derive(Default)]
pub(crate) struct Index {
    /// By the grid's slots.
    fixtures: Vec<Option<Fixture>>,
    tracks: Vec<Track>,
    /// Of those that have gone so far in this step that they could have passed through something.
    paths: FxHashMap<EntityId, Path>,
    free_slots: Vec<usize>,
    /// Those of colliders, and those of bodies.
    slots: [EntityMap<usize>; 2],
    /// The second has the bodies that are always solved, which need not look for each other.
    grids: [Grid; 2],
    /// Those bodies are left out until a trigger or a query can find them, so that a heap of them costs nothing here.
    wants_all_bodies: bool,
    has_all_bodies: bool,
    /// The slots that have changed in this step.
    changed: Vec<usize>,
    step: u64,
    /// Has physics take up what the game has done to bodies.
    pub sync_bodies: Option<fn(&mut Context)>,
    /// What the scene has yet to be told.
    pub(super) changed_solids: Vec<SolidChanged>,
    spare_areas: Vec<(u64, Rect, u32, bool)>,
    spare_ids: Vec<EntityId>,
}

impl Index {
    pub fn install(cx: &mut Context) {
        if cx.try_resource::<Self>().is_none() {
            cx.install(|cx| {
                cx.set_resource(Self::default());
                Collisions::install(cx);
            });
        }
    }

    /// Files the running entity's new collider or body, which starts out from where the entity is now.
    pub fn enter(cx: &mut Context, is_body: bool) {
        Self::install(cx);
        let (me, to_world) = (cx.me(), cx.world_transform(cx.me()).unwrap_or_default());
        if is_body {
            cx.watch::<Bodies>(me)
        } else {
            cx.watch::<Self>(me)
        }
        cx.resource_mut::<Self>().add(me, is_body, to_world);
    }

    pub fn leave(cx: &mut Context, is_body: bool) {
        let me = cx.me();
        if is_body {
            cx.unwatch::<Bodies>(me)
        } else {
            cx.unwatch::<Self>(me)
        }
        cx.resource_mut::<Self>().remove(me, is_body);
    }

    /// Looks again at a body whose settings have changed, and which may have been left out.
    #[cfg(feature = "physics")]
    pub fn review_body(entity: EntityId, scene: &mut Scene) {
        scene.watch::<Bodies>(entity);
    }

    /// Brings the scene's index up to date, if it has had any collider or body.
    pub fn current<'a>(cx: &'a mut Context) -> Option<&'a mut Self> {
        Self::catch_up::<Self>(cx, false, Fixture::of_collider)?;
        Self::catch_up::<Bodies>(cx, true, Fixture::of_body)?;
        let index = cx.try_resource_mut::<Self>()?;
        if index.wants_all_bodies && !mem::replace(&mut index.has_all_bodies, true) {
            for entity in Vec::from_iter(cx.all_with::<dyn RigidBody>()) {
                cx.watch::<Bodies>(entity);
            }
            Self::catch_up::<Bodies>(cx, true, Fixture::of_body)?;
        }
        cx.try_resource_mut::<Self>()
    }

    /// Like `current`, for a game's query, which may need every body.
    pub(super) fn for_query(cx: &mut Context, needs_all_bodies: bool) {
        if let Some(index) = cx.try_resource_mut::<Self>() {
            index.wants_all_bodies |= needs_all_bodies;
            index.sync_bodies.inspect(|sync| sync(cx));
            Self::current(cx);
        }
    }

    fn catch_up<W: 'static>(
        scene: &mut Scene,
        is_body: bool,
        read: impl Fn(EntityId, &Scene) -> Option<Fixture>,
    ) -> Option<()> {
        let mut ids = mem::take(&mut scene.try_resource_mut::<Self>()?.spare_ids);
        scene.take_changed::<W>(&mut ids);
        for id in ids.drain(..) {
            let (fixture, move_kind) = (read(id, scene), scene.take_move_kind::<W>(id));
            let index = scene.try_resource_mut::<Self>()?;
            match fixture {
                Some(fixture) if index.wants_all_bodies || !fixture.is_always_solved() => {
                    index.put(fixture, move_kind)
                }
                Some(_) => {
                    index.remove(id, is_body);
                    scene.unwatch::<W>(id);
                }
                None => index.remove(id, is_body),
            }
        }
        scene.try_resource_mut::<Self>()?.spare_ids = ids;
        Some(())
    }

    /// Its collider's, or else its body's.
    pub(in crate::gameplay) fn get(&self, entity: EntityId) -> Option<&Fixture> {
        self.fixtures_of(entity).next()
    }

    fn fixtures_of(&self, entity: EntityId) -> impl Iterator<Item = &Fixture> {
        self.slots_of(entity).filter_map(|slot| self.fixtures[slot].as_ref())
    }

    fn slots_of(&self, entity: EntityId) -> impl Iterator<Item = usize> {
        self.slots.iter().filter_map(move |slots| slots.get(entity))
    }

    /// In no set order.
    pub(in crate::gameplay) fn near<'a>(&'a self, area: Rect, mut found: impl FnMut(&'a Fixture)) {
        self.slots_near(area, true, |slot| self.fixtures[slot].iter().for_each(&mut found));
    }

    /// Like `near`, with each that is made of parts taken apart.
    pub(super) fn pieces_near(&self, area: Rect, mut found: impl FnMut(&Fixture)) {
        self.near(area, |fixture| fixture.pieces_near(area, |piece| found(&piece)));
    }

    #[inline]
    fn slots_near(&self, area: Rect, with_solved: bool, mut found: impl FnMut(usize)) {
        let count = if with_solved && !self.slots[1].is_empty() { 2 } else { 1 };
        for grid in &self.grids[..count] {
            grid.query(area, |slot| found(slot as usize));
        }
    }

    /// How far it moved in this step or the last.
    pub(in crate::gameplay) fn recent_shift(&self, fixture: &Fixture) -> Vec2 {
        if fixture.changed_in_step + 1 >= self.step { fixture.last_shift } else { Vec2::ZERO }
    }

    /// Whether it has lately gone far and has yet to be swept, which will shove what it has met.
    pub(in crate::gameplay) fn is_rushing(&self, solid: &Fixture) -> bool {
        let slot = self.slots[usize::from(solid.is_body())].get(solid.entity).expect("it is filed");
        let whole = self.fixtures[slot].as_ref().filter(|_| solid.changed_in_step + 1 >= self.step);
        whole.is_some_and(|whole| self.tracks[slot].awaits_sweep(whole))
    }

    /// Takes the word of what has moved an entity for the way that it went.
    pub(in crate::gameplay) fn set_path(&mut self, entity: EntityId, path: Path) {
        self.paths.insert(entity, path);
    }

    pub(super) fn path(&self, entity: EntityId) -> Option<&Path> {
        if self.paths.is_empty() { None } else { self.paths.get(&entity) }
    }

    /// Works out the paths of those that have moved fast and have not been given one.
    pub(super) fn trace_paths(&mut self, now: Moment, with_bodies: bool) {
        for &slot in &self.changed {
            let fixture = self.fixtures[slot].as_ref();
            let Some(fixture) = fixture.filter(|of| with_bodies || !of.is_body()) else { continue };
            let known = self.paths.get(&fixture.entity);
            if let Some(path) = self.tracks[slot].follow(fixture, now, known) {
                self.paths.insert(fixture.entity, path);
            }
        }
        self.file_paths();
    }

    /// Has each that has a path found all along it.
    pub(super) fn file_paths(&mut self) {
        for (entity, path) in &self.paths {
            for slot in self.slots.iter().filter_map(|slots| slots.get(*entity)) {
                if let Some(fixture) = &self.fixtures[slot] {
                    let grid = &mut self.grids[usize::from(fixture.is_always_solved())];
                    grid.file(slot, path.area_of(fixture));
                }
            }
        }
    }

    /// The solids with a path that they have yet to shove things out of, in no set order.
    pub(super) fn rushing_solids(&self) -> impl Iterator<Item = (&Fixture, &Path)> {
        let paths = self.paths.iter().filter(|(_, path)| !path.has_shoved);
        paths.flat_map(|(entity, path)| {
            let solids = self.fixtures_of(*entity).filter(|fixture| fixture.can_be_solid());
            solids.map(move |solid| (solid, path))
        })
    }

    pub(super) fn end_shoves(&mut self) {
        self.paths.values_mut().for_each(|path| path.has_shoved = true);
    }

    /// Whether it has a fixture, and nothing of it has changed in this step.
    pub(super) fn is_still(&self, entity: EntityId) -> bool {
        self.get(entity).is_some_and(|fixture| fixture.changed_in_step != self.step)
    }

    /// Reports, at least once, each pair that is close and of which one has changed in this step.
    pub(super) fn new_pairs(&mut self, mut found: impl FnMut(&Self, &Fixture, &Fixture)) {
        let mut areas = mem::take(&mut self.spare_areas);
        areas.extend(self.changed.iter().filter_map(|&slot| {
            let fixture = self.fixtures[slot].as_ref()?;
            let area = self
                .path(fixture.entity)
                .map_or(fixture.shape.reach(), |path| path.area_of(fixture));
            Some((Grid::search_order(area), area, slot as u32, fixture.is_always_solved()))
        }));
        areas.sort_unstable_by_key(|(order, ..)| *order);
        for (_, area, slot, is_always_solved) in areas.drain(..) {
            let slot = slot as usize;
            self.slots_near(area, !is_always_solved, |near| {
                // Most find only themselves, and so read no fixture. Of two that have both changed, one finds the pair.
                if near != slot
                    && let (Some(fixture), Some(other)) =
                        (&self.fixtures[slot], &self.fixtures[near])
                    && (slot < near || other.changed_in_step != self.step)
                {
                    found(self, fixture, other);
                }
            });
        }
        self.spare_areas = areas;
    }

    pub(super) fn end_step(&mut self) {
        self.changed.clear();
        self.paths.clear();
        self.step += 1;
    }

    fn remove(&mut self, entity: EntityId, is_body: bool) {
        if let Some(slot) = self.slots[usize::from(is_body)].remove(entity) {
            self.grids.iter_mut().for_each(|grid| grid.remove(slot));
            self.changed_solids.extend(self.fixtures[slot].take().and_then(|old| old.as_change()));
            self.free_slots.push(slot);
            self.mark_twin(entity, is_body);
        }
    }

    /// Gives a new fixture its slot, and notes where it is before its first move.
    fn add(&mut self, entity: EntityId, is_body: bool, to_world: Affine2) -> usize {
        let slots = &mut self.slots[usize::from(is_body)];
        let slot = slots.get(entity).or_else(|| self.free_slots.pop()).unwrap_or_else(|| {
            self.fixtures.push(None);
            self.tracks.push(Track::at(to_world));
            self.fixtures.len() - 1
        });
        slots.insert(entity, slot);
        self.tracks[slot] = Track::at(to_world);
        slot
    }

    fn put(&mut self, mut new: Fixture, move_kind: MoveKind) {
        let (entity, is_body) = (new.entity, new.is_body());
        let known =
            self.slots[usize::from(is_body)].get(entity).filter(|_| move_kind != MoveKind::Jump);
        let slot = known.unwrap_or_else(|| self.add(entity, is_body, new.to_world));
        self.tracks[slot].note(move_kind);
        let old = self.fixtures[slot].as_ref();
        if old.is_some_and(|old| old.is_like(&new)) {
            return;
        }
        if (new.can_be_solid() || old.is_some_and(Fixture::can_be_solid))
            && old.is_none_or(|old| !old.blocks_as(&new))
        {
            self.changed_solids
                .extend(old.into_iter().chain([&new]).filter_map(Fixture::as_change));
        }
        if old.is_none_or(|old| old.changed_in_step != self.step) {
            self.changed.push(slot);
        }
        if let Some(old) = old {
            new.last_shift = new.to_world.translation - old.to_world.translation;
            new.has_moved = old.has_moved || old.to_world != new.to_world;
            if old.is_always_solved() != new.is_always_solved() {
                self.grids[usize::from(old.is_always_solved())].remove(slot);
            }
        }
        new.changed_in_step = self.step;
        self.wants_all_bodies |= new.solidity == Solidity::None || new.layers == 0;
        self.grids[usize::from(new.is_always_solved())].file(slot, new.shape.reach());
        self.fixtures[slot] = Some(new);
        self.mark_twin(entity, is_body);
    }

    /// An entity's collider and body count as changed together, since its overlaps are kept or dropped together.
    fn mark_twin(&mut self, entity: EntityId, is_body: bool) {
        if let Some(slot) = self.slots[usize::from(!is_body)].get(entity)
            && let Some(twin) = &mut self.fixtures[slot]
            && mem::replace(&mut twin.changed_in_step, self.step) != self.step
        {
            twin.last_shift = Vec2::ZERO;
            self.changed.push(slot);
        }
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    /// An entity, whether its fixture is a body, and its track.
    type Tracked = (EntityId, bool, Track);

    impl Index {
        /// Those that a sweep may follow from. The others begin afresh to no effect.
        fn fast_tracks(&self) -> Vec<Tracked> {
            let tracked = self.fixtures.iter().zip(&self.tracks).filter_map(|(fixture, track)| {
                let fixture = fixture.as_ref().filter(|fixture| track.is_fast(fixture))?;
                Some((fixture.entity, fixture.is_body(), *track))
            });
            let mut tracked = Vec::from_iter(tracked);
            tracked.sort_unstable_by_key(|(entity, is_body, _)| (*entity, *is_body));
            tracked
        }
    }

    impl Inspect for Index {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::<Self>::existing(), |index| {
                /// How the fast colliders have lately moved.
                state tracks: Vec<Tracked> = Vec::new() => index.fast_tracks(), for (entity, is_body, track) in tracks {
                    if let Some(slot) = index.slots[usize::from(is_body)].get(entity) {
                        index.tracks[slot] = track;
                    }
                };
            })
        }
    }
}
