//! The broad phase: every collider's shape in the world, filed by place.

use std::mem;

use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;

use super::contacts::Contacts;
use super::path::Path;
use super::track::{Moment, Track};
use super::{Body, SolidChanged};
use crate::geometry::{Grid, Rect};
use crate::scene::{Context, Course, EntityId};

#[derive(Default)]
pub(in crate::gameplay) struct Index {
    /// By the grid's slots.
    bodies: Vec<Option<Body>>,
    tracks: Vec<Track>,
    /// Of those that have gone so far in this step that they could have passed through something.
    paths: FxHashMap<EntityId, Path>,
    free_slots: Vec<usize>,
    slots: FxHashMap<EntityId, usize>,
    grid: Grid,
    /// The slots that have changed in this step.
    changed: Vec<usize>,
    step: u64,
    /// What the scene has yet to be told.
    pub(super) changed_solids: Vec<SolidChanged>,
    spare_areas: Vec<(u64, Rect, u32)>,
    spare_ids: Vec<EntityId>,
}

impl Index {
    pub fn install(cx: &mut Context) {
        if cx.try_resource::<Self>().is_none() {
            cx.set_resource(Self::default());
            Contacts::install(cx);
        }
    }

    /// Brings the scene's index up to date, if it has had any collider.
    pub fn current<'a>(cx: &'a mut Context) -> Option<&'a mut Self> {
        let mut ids = mem::take(&mut cx.try_resource_mut::<Self>()?.spare_ids);
        cx.take_changed::<Self>(&mut ids);
        for id in ids.drain(..) {
            let (body, course) = (Body::of(id, cx), cx.take_course::<Self>(id));
            let index = cx.try_resource_mut::<Self>()?;
            match body {
                Some(body) => index.put(body, course),
                None => index.remove(id),
            }
        }
        let index = cx.try_resource_mut::<Self>()?;
        index.spare_ids = ids;
        Some(index)
    }

    pub fn get(&self, entity: EntityId) -> Option<&Body> {
        self.bodies[*self.slots.get(&entity)?].as_ref()
    }

    /// In no set order.
    pub fn near<'a>(&'a self, area: Rect, mut found: impl FnMut(&'a Body)) {
        self.grid.query(area, |slot| self.bodies[slot as usize].iter().for_each(&mut found));
    }

    /// How far it moved in this step or the last.
    pub fn recent_shift(&self, body: &Body) -> Vec2 {
        if body.changed_in_step + 1 >= self.step { body.last_shift } else { Vec2::ZERO }
    }

    /// Whether it has lately gone far and has yet to be swept, which will shove what it has met.
    pub fn is_rushing(&self, entity: EntityId) -> bool {
        let body = self.get(entity).filter(|body| body.changed_in_step + 1 >= self.step);
        body.is_some_and(|body| self.tracks[self.slots[&entity]].awaits_sweep(body))
    }

    /// Takes the word of what has moved an entity for the way that it went.
    pub fn set_path(&mut self, entity: EntityId, path: Path) {
        self.paths.insert(entity, path);
    }

    pub(super) fn path(&self, entity: EntityId) -> Option<&Path> {
        if self.paths.is_empty() { None } else { self.paths.get(&entity) }
    }

    /// Works out the paths of those that have moved fast and have not been given one.
    pub(super) fn trace_paths(&mut self, now: Moment) {
        for &slot in &self.changed {
            let Some(body) = &self.bodies[slot] else { continue };
            let known = self.paths.get(&body.entity);
            if let Some(path) = self.tracks[slot].follow(body, now, known) {
                self.paths.insert(body.entity, path);
            }
        }
        self.file_paths();
    }

    /// Has each that has a path found all along it.
    pub(super) fn file_paths(&mut self) {
        for (entity, path) in &self.paths {
            let Some(&slot) = self.slots.get(entity) else { continue };
            if let Some(body) = &self.bodies[slot] {
                self.grid.file(slot, path.area_of(body));
            }
        }
    }

    /// In no set order.
    pub(super) fn with_paths(&self) -> impl Iterator<Item = (&Body, &Path)> {
        self.paths.iter().filter_map(|(entity, path)| Some((self.get(*entity)?, path)))
    }

    pub(super) fn has_changed(&self, body: &Body) -> bool {
        body.changed_in_step == self.step
    }

    /// Reports, at least once, each pair that is close and of which one has changed in this step.
    pub(super) fn new_pairs(&mut self, mut found: impl FnMut(&Self, &Body, &Body)) {
        let mut areas = mem::take(&mut self.spare_areas);
        areas.extend(self.changed.iter().filter_map(|&slot| {
            let body = self.bodies[slot].as_ref()?;
            let area = self.path(body.entity).map_or(body.shape.reach(), |it| it.area_of(body));
            Some((Grid::search_order(area), area, slot as u32))
        }));
        areas.sort_unstable_by_key(|(order, ..)| *order);
        for (_, area, slot) in areas.drain(..) {
            self.grid.query(area, |near| {
                if near != slot
                    && let (Some(body), Some(other)) = (&self.bodies[slot as usize], &self.bodies[near as usize])
                    // Of two that have both changed, one finds the pair.
                    && (slot < near || !self.has_changed(other))
                {
                    found(self, body, other);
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

    pub(super) fn remove(&mut self, entity: EntityId) {
        if let Some(slot) = self.slots.remove(&entity) {
            self.grid.remove(slot);
            self.changed_solids.extend(self.bodies[slot].take().and_then(|it| it.as_change()));
            self.free_slots.push(slot);
        }
    }

    /// Gives a new collider its slot, and notes where it is before its first move.
    pub(super) fn add(&mut self, entity: EntityId, to_world: Affine2) -> usize {
        let slot = *self.slots.entry(entity).or_insert_with(|| {
            self.free_slots.pop().unwrap_or_else(|| {
                self.bodies.push(None);
                self.tracks.push(Track::at(to_world));
                self.bodies.len() - 1
            })
        });
        self.tracks[slot] = Track::at(to_world);
        slot
    }

    fn put(&mut self, mut body: Body, course: Course) {
        let known = self.slots.get(&body.entity).copied().filter(|_| course != Course::Jump);
        let slot = known.unwrap_or_else(|| self.add(body.entity, body.to_world));
        self.tracks[slot].note(course);
        let old = self.bodies[slot].as_ref();
        if old.is_some_and(|old| old.is_like(&body)) {
            return;
        }
        if body.as_change().or(old.and_then(Body::as_change)).is_some()
            && old.is_none_or(|old| !old.blocks_as(&body))
        {
            self.changed_solids.extend(old.into_iter().chain([&body]).filter_map(Body::as_change));
        }
        if old.is_none_or(|old| old.changed_in_step != self.step) {
            self.changed.push(slot);
        }
        body.last_shift =
            old.map_or(Vec2::ZERO, |old| body.to_world.translation - old.to_world.translation);
        body.changed_in_step = self.step;
        self.grid.file(slot, body.shape.reach());
        self.bodies[slot] = Some(body);
    }
}
