//! The broad phase: every collider's shape in the world, filed by place.

use std::borrow::Cow;
use std::mem;

use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;

use super::collider::{Parts, Test, is_same};
use super::contacts::Contacts;
use super::{Collider, SolidChanged, Solidity};
use crate::geometry::{Grid, Rect, Separation, Shape, invert};
use crate::scene::{Context, EntityId, Scene, Service};

#[derive(Default)]
pub(in crate::gameplay) struct Index {
    /// By the grid's slots.
    bodies: Vec<Option<Body>>,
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

#[derive(Clone)]
pub(in crate::gameplay) struct Body {
    pub entity: EntityId,
    pub shape: Shape,
    pub to_world: Affine2,
    pub layers: u32,
    pub mask: u32,
    pub solidity: Solidity,
    test: Option<Test>,
    parts: Option<Parts>,
    changed_in_step: u64,
    last_shift: Vec2,
}

impl Service for Index {}

impl Body {
    pub fn of(entity: EntityId, scene: &Scene) -> Option<Self> {
        let (collider, to_world) =
            (scene.component::<Collider>(entity)?, scene.world_transform(entity)?);
        Some(Self {
            entity,
            shape: collider.shape().transformed(to_world),
            to_world,
            layers: collider.layers(),
            mask: collider.mask(),
            solidity: collider.solidity,
            test: collider.test.clone(),
            parts: collider.parts.clone(),
            changed_in_step: 0,
            last_shift: Vec2::ZERO,
        })
    }

    pub fn has_parts(&self) -> bool {
        self.parts.is_some()
    }

    /// Reports itself or, if it is made of parts, those near an area of the world.
    pub fn pieces_near<'a>(&'a self, area: Rect, mut found: impl FnMut(Cow<'a, Self>)) {
        let Some(parts) = &self.parts else { return found(Cow::Borrowed(self)) };
        let Some(to_local) = invert(self.to_world) else { return };
        // Rounding would otherwise leave nothing of the area around a point.
        let margin = 1e-3 + 1e-6 * area.center().abs().max_element();
        parts(area.grown(margin).transformed(to_local), &mut |part| {
            let shape = part.shape().transformed(self.to_world);
            if shape.reach().overlaps(area) {
                found(Cow::Owned(Self {
                    shape,
                    solidity: part.solidity,
                    parts: None,
                    ..self.clone()
                }));
            }
        });
    }

    pub fn is_one_way(&self) -> bool {
        self.solidity == Solidity::OneWay
    }

    /// How near to a solid counts as touching it. Far from the origin, that must stay well above the
    /// spacing of floats.
    pub fn skin(&self) -> f32 {
        let bounds = self.shape.bounds();
        (bounds.size().min_element() * 2e-3)
            .max(bounds.center().abs().max_element() * 2e-6)
            .max(1e-4)
    }

    /// Whether it is no deeper in a solid than sliding leaves it.
    pub fn leans_on(&self, other: &Self, depth: f32) -> bool {
        // Of two solids, the smaller is taken for the slider.
        let may_slide = || self.solidity == Solidity::None || self.skin() <= other.skin();
        other.solidity != Solidity::None && may_slide() && depth <= self.skin()
    }

    pub fn minds(&self, other: &Self) -> bool {
        self.mask & other.layers != 0
    }

    /// The deepest overlap of its pieces with the other's among those that `counts` accepts, and
    /// where that is.
    pub fn overlap(
        &self,
        other: &Self,
        counts: impl Fn(&Self, &Self, f32) -> bool,
    ) -> Option<(Separation, Vec2)> {
        if self.has_parts() && other.has_parts() {
            return None;
        }
        let mut deepest = None::<(Separation, Vec2)>;
        self.pieces_near(other.shape.reach(), |mine| {
            other.pieces_near(self.shape.reach(), |theirs| {
                let separation = mine.shape.separation(Vec2::ZERO, &theirs.shape);
                if separation.gap < deepest.map_or(0.0, |(it, _)| it.gap)
                    && counts(&mine, &theirs, -separation.gap)
                    && mine.admits(&theirs.shape)
                    && theirs.admits(&mine.shape)
                {
                    deepest =
                        Some((separation, mine.shape.meeting_point(&theirs.shape, separation)));
                }
            });
        });
        deepest
    }

    /// What the game's own test says of a shape in the world.
    pub fn admits(&self, shape: &Shape) -> bool {
        self.test.as_ref().is_none_or(|test| test(&shape.transformed(self.to_world.inverse())))
    }

    /// The change that it makes by coming or going, if it can be solid.
    fn as_change(&self) -> Option<SolidChanged> {
        (self.solidity != Solidity::None || self.has_parts())
            .then(|| SolidChanged { entity: self.entity, area: self.shape.reach() })
    }

    fn blocks_as(&self, other: &Self) -> bool {
        (self.layers, self.solidity, self.to_world)
            == (other.layers, other.solidity, other.to_world)
            && self.shape == other.shape
            && is_same(&self.parts, &other.parts)
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.layers, self.mask, self.solidity) == (other.layers, other.mask, other.solidity)
            && self.shape == other.shape
            && [self, other].iter().all(|body| body.test.is_none() && !body.has_parts())
    }
}

impl Index {
    pub fn install(scene: &mut Scene) {
        if scene.service::<Self>().is_none() {
            scene.add_service(Self::default());
            scene.add_service(Contacts::default());
        }
    }

    /// Brings the scene's index up to date, if it has had any collider.
    pub fn current<'a>(cx: &'a mut Context) -> Option<&'a mut Self> {
        let mut ids = mem::take(&mut cx.service_mut::<Self>()?.spare_ids);
        cx.take_changed::<Self>(&mut ids);
        for id in ids.drain(..) {
            let body = Body::of(id, cx);
            let index = cx.service_mut::<Self>()?;
            match body {
                Some(body) => index.put(body),
                None => index.remove(id),
            }
        }
        let index = cx.service_mut::<Self>()?;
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

    pub(super) fn has_changed(&self, body: &Body) -> bool {
        body.changed_in_step == self.step
    }

    /// Reports, at least once, each pair that is close and of which one has changed in this step.
    pub(super) fn new_pairs(&mut self, mut found: impl FnMut(&Body, &Body)) {
        let mut areas = mem::take(&mut self.spare_areas);
        areas.extend(self.changed.iter().filter_map(|&slot| {
            let area = self.bodies[slot].as_ref()?.shape.reach();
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
                    found(body, other);
                }
            });
        }
        self.spare_areas = areas;
    }

    pub(super) fn end_step(&mut self) {
        self.changed.clear();
        self.step += 1;
    }

    pub(super) fn remove(&mut self, entity: EntityId) {
        if let Some(slot) = self.slots.remove(&entity) {
            self.grid.remove(slot);
            self.changed_solids.extend(self.bodies[slot].take().and_then(|it| it.as_change()));
            self.free_slots.push(slot);
        }
    }

    fn put(&mut self, mut body: Body) {
        let slot = *self.slots.entry(body.entity).or_insert_with(|| {
            self.free_slots.pop().unwrap_or_else(|| {
                self.bodies.push(None);
                self.bodies.len() - 1
            })
        });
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
