//! Finds what fast bodies have passed through in a step.
//!
//! rapier stops a fast body at fixed ones. Here one is put back to where it met another that moves, for the
//! next step to solve.

use glam::Vec2;
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d::parry::query::{ShapeCastOptions, cast_shapes, contact};
use rapier2d::prelude as rapier;

use super::member::MARGIN;
use super::piece;
use super::simulation::{Simulation, slot_of};
use crate::gameplay::SolidSwept;
use crate::geometry::{Grid, Rect};
use crate::scene::Context;

#[derive(Default)]
pub(super) struct Sweeps {
    /// The bodies that have gone far in this step, by slot, each with its shift.
    pub fast: Vec<(usize, Vec2)>,
    /// The colliders of the fast, filed by all that they have covered.
    grid: Grid,
    colliders: Vec<(rapier::ColliderHandle, Aabb)>,
    impacts: Vec<([rapier::ColliderHandle; 2], Impact)>,
}

#[derive(Clone, Copy)]
struct Impact {
    /// As a part of the step.
    time: f32,
    /// Away from the second.
    normal: Vec2,
    /// How much further they have gone into each other since.
    overshoot: f32,
}

/// A shape where it is now, and how far it has come.
struct SweptShape<'a> {
    shape: &'a dyn rapier::Shape,
    pose: rapier::Pose,
    shift: Vec2,
}

impl SweptShape<'_> {
    fn start(&self) -> rapier::Pose {
        rapier::Pose { translation: self.pose.translation - self.shift, ..self.pose }
    }

    fn area(&self) -> Aabb {
        self.shape.compute_aabb(&self.pose).merged(&self.shape.compute_aabb(&self.start()))
    }

    fn meet(&self, other: &SweptShape) -> Option<Impact> {
        let [own, theirs] = [self, other].map(SweptShape::start);
        // A cast cannot be trusted between two that start out touching.
        let slop = 1e-2 * (self.shape.ccd_thickness() + other.shape.ccd_thickness());
        let (time, normal) = match contact(&own, self.shape, &theirs, other.shape, slop).ok()? {
            Some(touch) => (0.0, touch.normal2),
            None => {
                let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                let hit = cast_shapes(
                    &own,
                    self.shift,
                    self.shape,
                    &theirs,
                    other.shift,
                    other.shape,
                    options,
                )
                .ok()??;
                (hit.time_of_impact, own.rotation * -hit.normal1)
            }
        };
        let overshoot = (other.shift - self.shift).dot(normal) * (1.0 - time);
        (overshoot > 0.0).then_some(Impact { time, normal, overshoot })
    }
}

impl Simulation {
    pub fn sweep_fast_bodies(&mut self, cx: &mut Context) {
        self.sweeps.fast.sort_unstable_by_key(|(slot, _)| *slot);
        self.find_impacts();
        let mut impacts = std::mem::take(&mut self.sweeps.impacts);
        impacts.sort_by(|a, b| {
            a.1.time.total_cmp(&b.1.time).then(
                a.0.map(|handle| handle.into_raw_parts())
                    .cmp(&b.0.map(|handle| handle.into_raw_parts())),
            )
        });
        let mut stopped = rustc_hash::FxHashSet::default();
        for (pair, impact) in impacts.drain(..) {
            let slots = pair.map(|handle| self.world.colliders[handle].parent().map(slot_of));
            if slots.iter().flatten().any(|slot| stopped.contains(slot)) {
                continue;
            }
            let are_dynamic =
                pair.map(|handle| self.body_of(handle).is_some_and(|body| body.is_dynamic()));
            for (side, sign) in [(0, 1.0), (1, -1.0)] {
                let Some(slot) = slots[side].filter(|_| are_dynamic[side]) else { continue };
                // What only the game moves cannot be put back, so the other stays ahead of it.
                let way = match are_dynamic[1 - side] {
                    true => self.shift_of(slot) * (impact.time - 1.0),
                    false => impact.normal * impact.overshoot * sign,
                };
                if way != Vec2::ZERO {
                    stopped.insert(slot);
                    self.displace(slot, way, cx);
                }
            }
        }
        self.sweeps.impacts = impacts;
        self.sweeps.fast.clear();
    }

    /// Keeps bodies ahead of a solid collider that has run into them.
    pub fn sweep_solid(&mut self, solid: &SolidSwept, cx: &mut Context) {
        let Some(shape) =
            piece::solid_of(&solid.shape, MARGIN * self.world.integration_parameters.length_unit)
        else {
            return;
        };
        let mover =
            SweptShape { shape: &*shape, pose: piece::placement(&solid.shape), shift: solid.shift };
        let near = self.world.intersect_aabb_conservative(mover.area(), rapier::QueryFilter::new());
        let mut pushes = Vec::new();
        for handle in near.map(|(handle, _)| handle).chain(self.unfiled_colliders()) {
            let collider = &self.world.colliders[handle];
            if collider.collision_groups().test(piece::solid_groups(solid.layers))
                && self.body_of(handle).is_some_and(rapier::RigidBody::is_dynamic)
                && let Some(impact) = self.swept_shape(handle).meet(&mover)
                && (!solid.is_one_way || impact.normal.y < 0.0)
            {
                pushes.extend(collider.parent().map(|body| (slot_of(body), impact)));
            }
        }
        pushes.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.overshoot.total_cmp(&a.1.overshoot)));
        pushes.dedup_by_key(|(slot, _)| *slot);
        for (slot, impact) in pushes {
            self.displace(slot, impact.normal * impact.overshoot, cx);
        }
    }

    fn find_impacts(&mut self) {
        let mut colliders = std::mem::take(&mut self.sweeps.colliders);
        let members = self.sweeps.fast.iter().filter_map(|(slot, _)| self.member(*slot));
        let handles = members.flat_map(|member| self.world.bodies[member.handle].colliders());
        colliders.extend(handles.map(|handle| (*handle, self.swept_shape(*handle).area())));

        let mut impacts = std::mem::take(&mut self.sweeps.impacts);
        let as_rect = |area: Aabb| Rect { min: area.mins, max: area.maxs };
        for (place, &(handle, area)) in colliders.iter().enumerate() {
            let mut try_with = |other| {
                impacts.extend(self.impact([handle, other]).map(|impact| ([handle, other], impact)))
            };
            // rapier has filed each where it is, which for a slow one is about where it was.
            let near = self.world.intersect_aabb_conservative(area, rapier::QueryFilter::new());
            let is_slow = |collider: &rapier::Collider| {
                collider.parent().is_none_or(|body| self.shift_of(slot_of(body)) == Vec2::ZERO)
            };
            near.filter(|(_, collider)| is_slow(collider)).for_each(|(other, _)| try_with(other));
            self.sweeps
                .grid
                .query(as_rect(area), |earlier| try_with(colliders[earlier as usize].0));
            self.sweeps.grid.file(place, as_rect(area));
        }
        (0..colliders.len()).for_each(|place| self.sweeps.grid.remove(place));
        colliders.clear();
        (self.sweeps.colliders, self.sweeps.impacts) = (colliders, impacts);
    }

    /// One that rapier has missed.
    fn impact(&self, pair: [rapier::ColliderHandle; 2]) -> Option<Impact> {
        let [a, b] = pair.map(|handle| &self.world.colliders[handle]);
        if a.parent() == b.parent() || !a.collision_groups().test(b.collision_groups()) {
            return None;
        }
        let [own, other] = pair.map(|handle| self.swept_shape(handle));
        let bodies = [self.body_of(pair[0])?, self.body_of(pair[1])?];
        // The solver parts two that are no deeper than this, and each to its own side.
        let depth = (own.shape.ccd_thickness() + other.shape.ccd_thickness()) / 2.0;
        let can_pass = !bodies.iter().any(|body| body.is_fixed())
            && bodies.iter().any(|body| body.is_dynamic())
            && own.shift.distance(other.shift) > depth;
        let impact =
            can_pass.then(|| own.meet(&other))?.filter(|impact| impact.overshoot > depth)?;
        let is_tied =
            self.world.impulse_joints.joints_between(a.parent()?, b.parent()?).next().is_some();
        // One that runs along a body's pieces would catch on the next.
        let is_on_it = self.world.contact_pairs_with(pair[0]).any(|contacts| {
            let touched = [contacts.collider1, contacts.collider2]
                .map(|handle| self.world.colliders.get(handle));
            contacts.has_any_active_contact()
                && touched.iter().flatten().any(|other| other.parent() == b.parent())
        });
        (!is_tied && !is_on_it).then_some(impact)
    }

    fn swept_shape(&self, handle: rapier::ColliderHandle) -> SweptShape<'_> {
        let collider = &self.world.colliders[handle];
        // A collider's own place lags behind that of a body which has been moved by hand.
        let on_body = self.body_of(handle).zip(collider.position_wrt_parent());
        SweptShape {
            shape: collider.shape(),
            pose: on_body.map_or(*collider.position(), |(body, local)| body.position() * local),
            shift: collider.parent().map_or(Vec2::ZERO, |body| self.shift_of(slot_of(body))),
        }
    }

    fn body_of(&self, collider: rapier::ColliderHandle) -> Option<&rapier::RigidBody> {
        self.world.bodies.get(self.world.colliders[collider].parent()?)
    }

    fn shift_of(&self, slot: usize) -> Vec2 {
        let fast = &self.sweeps.fast;
        fast.binary_search_by_key(&slot, |entry| entry.0).map_or(Vec2::ZERO, |place| fast[place].1)
    }
}
