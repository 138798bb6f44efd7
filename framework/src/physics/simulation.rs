//! rapier's world, and the entities that have joined it.

use std::collections::BTreeSet;
use std::mem;

use glam::{Affine2, Vec2};
use rapier2d::prelude as rapier;
use rustc_hash::FxHashMap;

use super::body::Commands;
use super::joint::Joints;
use super::member::{Member, Placement};
use super::piece::ContactRules;
use super::riding::Platforms;
use super::solids::Solids;
use super::sweep::Sweeps;
use super::{Body, BodyKind, Physics};
use crate::gameplay::{Index, is_fast};
use crate::scene::{Collision, Context, EntityId, MoveKind};

#[derive(Default)]
pub(super) struct Simulation {
    pub world: rapier::PhysicsWorld,
    /// By the index of the body's handle.
    members: Vec<Option<Member>>,
    slots: FxHashMap<EntityId, usize>,
    pub solids: Solids,
    pub platforms: Platforms,
    pub joints: Joints,
    pub sweeps: Sweeps,
    /// Those whose collisions are listened to.
    pub heard: BTreeSet<usize>,
    /// Those that the game has changed since the last step.
    pub fresh: BTreeSet<usize>,
    /// Dynamic ones whose parents can move under them.
    nested: BTreeSet<usize>,
    /// Those that the last step moved, and those that this one has.
    awake: [Vec<usize>; 2],
    are_contacts_outdated: bool,
    /// Whether the service that steps it has been added.
    pub is_installed: bool,
    spare_ids: Vec<EntityId>,
}

pub(super) fn slot_of(handle: rapier::RigidBodyHandle) -> usize {
    handle.into_raw_parts().0 as usize
}

#[inline]
fn is_sound(body: &rapier::RigidBody) -> bool {
    let facing = *body.rotation() * Vec2::X;
    [body.translation(), body.linvel(), facing].iter().all(|vector| vector.is_finite())
        && body.angvel().is_finite()
}

impl Simulation {
    pub fn member(&self, slot: usize) -> Option<&Member> {
        self.members.get(slot)?.as_ref()
    }

    pub fn body_count(&self) -> usize {
        self.slots.len()
    }

    pub fn member_for(&self, entity: EntityId) -> Option<&Member> {
        self.member(*self.slots.get(&entity)?)
    }

    /// The entity that a collider stands for.
    pub fn owner(&self, collider: rapier::ColliderHandle) -> Option<EntityId> {
        match self.world.colliders.get(collider)?.parent() {
            Some(body) => Some(self.member(slot_of(body))?.entity),
            None => self.solids.owner(collider),
        }
    }

    /// rapier files what is new or has been moved only in its next step.
    pub fn unfiled_colliders(&self) -> impl Iterator<Item = rapier::ColliderHandle> {
        let fresh = self.fresh.iter().filter_map(|slot| self.member(*slot));
        fresh.flat_map(|member| self.world.bodies[member.handle].colliders()).copied()
    }

    pub fn remove(&mut self, entity: EntityId, cx: &Context) {
        let Some(slot) = self.slots.remove(&entity) else { return };
        if let Some(member) = self.members[slot].take() {
            self.world.remove_body(member.handle);
        }
        for set in [&mut self.heard, &mut self.fresh, &mut self.nested] {
            set.remove(&slot);
        }
        self.solids.let_go(slot);
        self.solids.outdate_collider_of(entity, cx);
        self.joints.outdate();
        self.are_contacts_outdated = true;
    }

    /// Takes up whatever the game has done to the bodies and their entities.
    pub fn catch_up(&mut self, cx: &mut Context) {
        let mut ids = mem::take(&mut self.spare_ids);
        cx.take_changed::<Physics>(&mut ids);
        let mut last_parent = None::<(EntityId, Affine2)>;
        for entity in ids.drain(..) {
            let (Ok(found), Some(parent)) = (cx.try_get(entity), cx.parent(entity)) else {
                // It is in its own callback, and is looked at next time.
                cx.watch::<Physics>(entity);
                continue;
            };
            let local =
                found.as_transformable().map(|placed| placed.transform()).unwrap_or_default();
            last_parent.take_if(|(last, _)| *last != parent);
            let (_, parent_to_world) = *last_parent
                .get_or_insert_with(|| (parent, cx.world_transform(parent).unwrap_or_default()));
            let has_jumped = cx.take_move_kind::<Physics>(entity) == MoveKind::Jump;
            if self.follow(entity, Placement { parent, parent_to_world, local }, has_jumped, cx)
                == Some(true)
            {
                self.write_back(self.slots[&entity], cx);
                cx.skip_interpolation(entity);
                cx.take_move_kind::<Physics>(entity);
            }
        }
        self.spare_ids = ids;
    }

    /// Returns whether it has been teleported.
    #[inline]
    fn follow(
        &mut self,
        entity: EntityId,
        placement: Placement,
        has_jumped: bool,
        cx: &mut Context,
    ) -> Option<bool> {
        let body = cx.component::<Body>(entity)?;
        let is_stopped = cx.time_scale(entity) == 0.0 && cx.time_scale(cx.root()) > 0.0;
        let kind = if is_stopped || cx.is_paused(entity) { BodyKind::Fixed } else { body.kind() };
        let (slot, is_new) = match self.slots.get(&entity) {
            Some(slot) => (*slot, false),
            None => {
                let member = Member::new(entity, body, placement, &mut self.world)?;
                (self.join(member, cx), true)
            }
        };
        let member = self.members[slot].as_mut()?;
        let is_heard = cx.is_heard::<Collision>(entity);
        if mem::replace(&mut member.is_heard, is_heard) != is_heard {
            _ = if is_heard { self.heard.insert(slot) } else { self.heard.remove(&slot) };
            self.are_contacts_outdated = true;
        }
        if !is_new && member.agrees_with(body, kind, &placement) {
            return Some(false);
        }

        let old = member.placement;
        let has_body_above = || cx.lineage(placement.parent).any(|id| cx.has_component::<Body>(id));
        if is_new || old.parent != placement.parent {
            _ = if has_body_above() { self.nested.insert(slot) } else { self.nested.remove(&slot) };
        } else if old.parent_to_world != placement.parent_to_world {
            self.nested.insert(slot);
        }
        let has_new_settings = member.settings != body.settings;
        let commands = member.follow(body, kind, placement, has_jumped, &mut self.world);
        if has_new_settings {
            Index::review_body(entity, cx);
        }
        self.fresh.insert(slot);
        let is_moved = kind == BodyKind::Dynamic && old.local.position != placement.local.position;
        Some(is_moved || commands.destination.is_some() || !placement.local.rotation.is_finite())
    }

    fn join(&mut self, member: Member, cx: &Context) -> usize {
        let slot = slot_of(member.handle);
        self.members.resize_with(self.members.len().max(slot + 1), || None);
        self.slots.insert(member.entity, slot);
        self.solids.outdate_collider_of(member.entity, cx);
        self.joints.outdate();
        self.members[slot] = Some(member);
        slot
    }

    /// Returns whether it can have changed what touches what.
    pub fn step(&mut self, cx: &mut Context) -> bool {
        self.catch_up(cx);
        self.carry_riders(cx);
        // So that the sweep of this step's travel starts from where a teleport has ended.
        Index::current(cx);
        let (dt, mut joints) = (cx.dt_at(cx.time_scale(cx.root())), mem::take(&mut self.joints));
        let has_new_joints = joints.catch_up(self, cx);
        self.joints = joints;

        for &slot in &self.fresh {
            let Some(Member { handle, target, start, .. }) = &mut self.members[slot] else {
                continue;
            };
            let body = &mut self.world.bodies[*handle];
            *start = body.translation();
            if let Some(target) = target {
                let center = *target * body.local_center_of_mass();
                body.set_linvel((center - body.center_of_mass()) / dt, true);
                body.set_angvel((target.rotation * body.rotation().inverse()).angle() / dt, true);
            }
        }
        self.world.integration_parameters.dt = dt;
        let has_new_solids = self.load_solids(cx);
        if has_new_solids {
            self.note_platforms(cx);
        }
        let is_stirred = mem::take(&mut self.are_contacts_outdated)
            || has_new_joints
            || has_new_solids
            || !self.fresh.is_empty()
            || self.world.active_bodies().next().is_some();
        if is_stirred {
            let rules = ContactRules { fast: self.world.integration_parameters.length_unit };
            debug_assert!(self.is_finite(), "a number that is not finite has reached the step");
            self.world.step_with_events(&rules, &());
            self.finish_commands();
        }
        self.write_back_all(cx);
        if is_stirred {
            self.write_back_nested(cx);
        }
        self.sweep_fast_bodies(cx);
        is_stirred
    }

    fn is_finite(&self) -> bool {
        let (world, dt) = (&self.world, self.world.integration_parameters.dt);
        dt > 0.0
            && dt.is_finite()
            && world.bodies.iter().all(|(_, body)| is_sound(body) && body.mass().is_finite())
    }

    fn load_solids(&mut self, cx: &mut Context) -> bool {
        let step = &self.world.integration_parameters;
        for &slot in &self.fresh {
            let Some(member) = &self.members[slot] else { continue };
            if let Some(range) = member.range(&self.world.bodies[member.handle], step) {
                self.solids.hold(slot, range, step.length_unit);
            }
        }
        self.solids.catch_up(&mut self.world, cx)
    }

    fn finish_commands(&mut self) {
        for slot in mem::take(&mut self.fresh) {
            let Some(member) = &mut self.members[slot] else { continue };
            let body = &mut self.world.bodies[member.handle];
            body.reset_forces(false);
            body.reset_torques(false);
            if let Some(target) = member.target.take() {
                // In case it was further than the speed limit allows.
                if !body.translation().abs_diff_eq(target.translation, member.reach * 1e-2) {
                    body.set_position(target, true);
                }
                member.set_in_motion(Commands::default(), body);
            }
        }
    }

    fn write_back_all(&mut self, cx: &mut Context) {
        self.awake.swap(0, 1);
        self.awake[0].clear();
        let ([now, before], step) = (&mut self.awake, &self.world.integration_parameters);
        // Numbers that are each finite can still overflow together, as a vast restitution and gravity do.
        let mut runaways = Vec::new();
        for (handle, body) in self.world.active_bodies() {
            let Some(Some(member)) = self.members.get_mut(slot_of(handle)) else { continue };
            now.push(slot_of(handle));
            if !is_sound(body) {
                runaways.push(slot_of(handle));
                continue;
            }
            member.report(body);
            let shift = body.translation() - mem::replace(&mut member.start, body.translation());
            if is_fast(shift.length(), member.width) {
                self.sweeps.fast.push((slot_of(handle), shift));
                cx.note_move(member.entity, MoveKind::Travel(shift));
            }
            if let Some(range) = member.range(body, step) {
                self.solids.hold(slot_of(handle), range, step.length_unit);
            }
            let is_driven =
                body.is_dynamic() || body.linvel() != Vec2::ZERO || body.angvel() != 0.0;
            if is_driven && (self.nested.is_empty() || !self.nested.contains(&slot_of(handle))) {
                member.write_back(body.position(), cx);
            }
        }
        for slot in runaways {
            if let Some(member) = &mut self.members[slot] {
                member.stop_where_it_was(&mut self.world);
            }
        }
        if now != before {
            for &slot in &*before {
                let Some(member) = &self.members[slot] else { continue };
                member.report(&self.world.bodies[member.handle]);
            }
        }
    }

    fn write_back_nested(&mut self, cx: &mut Context) {
        let depth = |slot: &usize| self.member(*slot).map_or(0, |of| cx.lineage(of.entity).count());
        let mut nested = Vec::from_iter(self.nested.iter().copied());
        nested.sort_by_cached_key(depth);
        nested.into_iter().for_each(|slot| self.write_back_under_moved_parent(slot, cx));
    }

    fn write_back_under_moved_parent(&mut self, slot: usize, cx: &mut Context) {
        let Some(member) = &mut self.members[slot] else { return };
        if member.kind == BodyKind::Dynamic {
            member.placement.parent_to_world =
                cx.world_transform(member.placement.parent).unwrap_or_default();
            self.write_back(slot, cx);
        } else if member.kind == BodyKind::Kinematic
            && (member.link.velocity.get(), member.link.spin.get()) != (Vec2::ZERO, 0.0)
        {
            self.write_back(slot, cx);
        }
    }

    /// Moves a body and its entity, and leaves its velocity.
    pub fn displace(&mut self, slot: usize, way: Vec2, cx: &mut Context) {
        let Some(member) = &mut self.members[slot] else { return };
        let body = &mut self.world.bodies[member.handle];
        body.set_translation(body.translation() + way, true);
        cx.note_move(member.entity, MoveKind::Travel(way));
        self.fresh.insert(slot);
        self.write_back(slot, cx);
    }

    fn write_back(&mut self, slot: usize, cx: &mut Context) {
        if let Some(member) = &mut self.members[slot] {
            member.write_back(self.world.bodies[member.handle].position(), cx);
        }
    }
}
