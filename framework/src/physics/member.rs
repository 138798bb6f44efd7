//! Keeps one entity and its rigid body in step.

use std::rc::Rc;

use glam::{Affine2, Mat2, Vec2};
use rapier2d::prelude as rapier;

use super::body::{Commands, Link, Settings};
use super::{Body, BodyKind, Physics, piece};
use crate::geometry::{Rect, Shape, Transform, invert};
use crate::scene::{Context, EntityId};

/// The thinnest shape, in metres.
pub(super) const MARGIN: f32 = 0.002;
/// From the origin. Further off, floats are too coarse to simulate with.
pub(super) const MAX_DISTANCE: f32 = 1e9;

pub(super) struct Member {
    pub entity: EntityId,
    pub handle: rapier::RigidBodyHandle,
    pub link: Rc<Link>,
    pub settings: Settings,
    /// The settings' kind, but fixed while it is paused or its time is stopped.
    pub kind: BodyKind,
    /// Where the entity was when it last agreed with the body.
    pub placement: Placement,
    /// Where a kinematic one has been moved to, for the next step to take it there.
    pub target: Option<rapier::Pose>,
    /// From its origin to the furthest point of its shapes.
    pub reach: f32,
    /// That of its thinnest shape.
    pub width: f32,
    /// Where the body stood as the step began.
    pub start: Vec2,
    pub is_heard: bool,
    shapes: Rc<[Shape]>,
    /// What is left of the entity's transform in the world, without the body's.
    stretch: Mat2,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Placement {
    pub parent: EntityId,
    pub parent_to_world: Affine2,
    pub local: Transform,
}

impl Placement {
    /// `None` if it is not finite or too far off.
    fn pose(&self) -> Option<rapier::Pose> {
        let facing = self.parent_to_world.matrix2 * Vec2::from_angle(self.local.rotation);
        let position = self.parent_to_world.transform_point2(self.local.position);
        (facing.is_finite() && position.is_finite() && position.abs().max_element() < MAX_DISTANCE)
            .then(|| rapier::Pose::new(position, facing.to_angle()))
    }
}

impl Member {
    /// It is of no use until it has `follow`ed its entity.
    pub fn new(
        entity: EntityId,
        body: &Body,
        placement: Placement,
        world: &mut rapier::PhysicsWorld,
    ) -> Option<Self> {
        Some(Self {
            entity,
            handle: world.insert_body(rapier::RigidBodyBuilder::fixed().pose(placement.pose()?)),
            link: Rc::clone(&body.link),
            settings: body.settings,
            kind: BodyKind::Fixed,
            placement,
            target: None,
            reach: 0.0,
            width: 0.0,
            start: Vec2::ZERO,
            is_heard: false,
            shapes: Rc::clone(&body.shapes),
            stretch: Mat2::NAN,
        })
    }

    #[inline]
    pub fn agrees_with(&self, body: &Body, kind: BodyKind, placement: &Placement) -> bool {
        self.placement == *placement
            && self.kind == kind
            && Rc::ptr_eq(&self.link, &body.link)
            && self.settings == body.settings
            && self.link.commands.get().is_none()
    }

    /// Takes up what the game has changed, and returns its orders.
    pub fn follow(
        &mut self,
        body: &Body,
        kind: BodyKind,
        placement: Placement,
        has_jumped: bool,
        world: &mut rapier::PhysicsWorld,
    ) -> Commands {
        let mut is_remade = !Rc::ptr_eq(&self.link, &body.link)
            || self.settings != body.settings
            || self.kind != kind;
        (self.link, self.shapes) = (Rc::clone(&body.link), Rc::clone(&body.shapes));
        (self.settings, self.kind) = (body.settings, kind);
        let commands = self.link.commands.take();
        self.place(
            placement,
            commands.and_then(|given| given.destination),
            has_jumped,
            &mut world.bodies[self.handle],
        );

        if let Some(pose) = placement.pose() {
            let back = Mat2::from_angle(-pose.rotation.angle());
            let stretch =
                back * placement.parent_to_world.matrix2 * placement.local.matrix().matrix2;
            let size = stretch.x_axis.length().max(stretch.y_axis.length());
            if stretch.is_finite() && !stretch.abs_diff_eq(self.stretch, 1e-3 * size) {
                (self.stretch, is_remade) = (stretch, true);
            }
        }
        if is_remade {
            self.remake(world);
        }
        if is_remade || commands.is_some() {
            self.set_in_motion(commands.unwrap_or_default(), &mut world.bodies[self.handle]);
        }
        commands.unwrap_or_default()
    }

    fn place(
        &mut self,
        placement: Placement,
        destination: Option<Vec2>,
        has_jumped: bool,
        body: &mut rapier::RigidBody,
    ) {
        let old = std::mem::replace(&mut self.placement, placement);
        let mut pose = self.target.unwrap_or(*body.position());
        if let Some(wanted) = placement.pose() {
            // A dynamic body is not carried by its parent.
            let is_carried = placement.parent != old.parent
                || (self.settings.kind != BodyKind::Dynamic
                    && placement.parent_to_world != old.parent_to_world);
            if is_carried || placement.local.position != old.local.position {
                pose.translation = wanted.translation;
            }
            if is_carried || placement.local.rotation != old.local.rotation {
                pose.rotation = wanted.rotation;
            }
        }
        let destination = destination.filter(|point| point.abs().max_element() < MAX_DISTANCE);
        pose.translation = destination.unwrap_or(pose.translation);
        let is_swept = self.kind == BodyKind::Kinematic
            && destination.is_none()
            && !has_jumped
            && placement.parent == old.parent;
        self.target = Some(pose).filter(|pose| is_swept && pose != body.position());
        if !is_swept && pose != *body.position() {
            body.set_position(pose, true);
        }
    }

    pub fn stop_where_it_was(&mut self, world: &mut rapier::PhysicsWorld) {
        let body = &mut world.bodies[self.handle];
        body.set_position(self.placement.pose().unwrap_or_default(), true);
        body.set_linvel(Vec2::ZERO, true);
        body.set_angvel(0.0, true);
        // Its contacts remember their impulses.
        self.remake(world);
    }

    fn remake(&mut self, world: &mut rapier::PhysicsWorld) {
        let (settings, body) = (self.settings, &mut world.bodies[self.handle]);
        let kind = match self.kind {
            BodyKind::Dynamic => rapier::RigidBodyType::Dynamic,
            BodyKind::Kinematic => rapier::RigidBodyType::KinematicVelocityBased,
            BodyKind::Fixed => rapier::RigidBodyType::Fixed,
        };
        body.set_body_type(kind, true);
        body.lock_rotations(settings.is_upright, true);
        body.enable_ccd(settings.is_bullet);
        body.set_gravity_scale(settings.gravity_scale, true);
        let is_damped = f32::from(self.kind == BodyKind::Dynamic);
        body.set_linear_damping(settings.damping * is_damped);
        body.set_angular_damping(settings.spin_damping * is_damped);
        for old in Vec::from(body.colliders()) {
            world.remove_collider(old);
        }

        let margin = MARGIN * world.integration_parameters.length_unit;
        let shapes = Vec::from_iter(
            self.shapes.iter().map(|shape| shape.transformed(Affine2::from_mat2(self.stretch))),
        );
        let bounds = Vec::from_iter(shapes.iter().map(Shape::bounds));
        let pieces = Vec::from_iter(shapes.iter().filter_map(|shape| {
            let is_filled = |point, _| {
                let mut near =
                    shapes.iter().zip(&bounds).filter(|(_, bounds)| bounds.contains(point));
                near.any(|(other, _)| other.overlaps(&Shape::point(point)))
            };
            Some(piece::simplified(shape, piece::collider(shape, margin, false, is_filled)?))
        }));
        let area: f32 = pieces.iter().map(|piece| piece.shape.mass_properties(1.0).mass()).sum();
        let corners = shapes.iter().flat_map(|shape| {
            shape.corners().iter().map(|corner| corner.length() + shape.radius())
        });
        self.reach = corners.fold(0.0, f32::max);
        self.width = shapes.iter().map(Shape::width).fold(f32::INFINITY, f32::min);
        for piece in pieces {
            let piece = piece
                .density(settings.mass / area.max(f32::MIN_POSITIVE))
                .friction(settings.friction)
                .restitution(settings.restitution)
                .restitution_combine_rule(rapier::CoefficientCombineRule::Max)
                .collision_groups(piece::body_groups(&settings))
                .sensor(settings.is_sensor);
            world.insert_collider(piece, Some(self.handle));
        }
        let body = &mut world.bodies[self.handle];
        body.set_additional_mass(if area > 0.0 { 0.0 } else { settings.mass }, true);
        body.recompute_mass_properties_from_colliders(&world.colliders);
    }

    pub fn set_in_motion(&self, commands: Commands, body: &mut rapier::RigidBody) {
        if self.kind == BodyKind::Fixed {
            return;
        }
        body.set_linvel(self.link.velocity.get(), true);
        body.set_angvel(self.link.spin.get(), true);
        let (impulse, moment) = commands.off_center;
        let about_center = moment - body.center_of_mass().as_dvec2().perp_dot(impulse.as_dvec2());
        let spin = body.angvel();
        body.apply_torque_impulse(about_center as f32, true);
        if !body.angvel().is_finite() {
            body.set_angvel(spin, true);
        }
        body.add_force(commands.force, true);
        body.add_torque(commands.torque, true);
        self.link.spin.set(body.angvel());
    }

    /// Where it can meet a solid in the next step, if it is of a kind that does.
    #[inline]
    pub fn range(
        &self,
        body: &rapier::RigidBody,
        step: &rapier::IntegrationParameters,
    ) -> Option<Rect> {
        let meets_solids = self.kind == BodyKind::Dynamic && !self.settings.is_sensor;
        // With a metre of room for a blow that it may get within the step.
        let speed = body.linvel().abs().max_element();
        let reach = self.reach + step.length_unit + speed * step.dt;
        meets_solids
            .then(|| Rect { min: body.translation() - reach, max: body.translation() + reach })
    }

    /// Tells the component how the body moves.
    #[inline]
    pub fn report(&self, body: &rapier::RigidBody) {
        self.link.is_asleep.set(body.is_sleeping());
        if self.kind == BodyKind::Dynamic {
            self.link.velocity.set(body.linvel());
            self.link.spin.set(body.angvel());
        }
    }

    /// Moves the entity to where the body is, unless it is there.
    #[inline]
    pub fn write_back(&mut self, pose: &rapier::Pose, cx: &mut Context) {
        let Placement { parent_to_world, local, .. } = &mut self.placement;
        let (mut position, mut facing) = (pose.translation, pose.rotation * Vec2::X);
        if *parent_to_world != Affine2::IDENTITY {
            let Some(back) = invert(*parent_to_world) else { return };
            (position, facing) = (back.transform_point2(position), back.matrix2 * facing);
        }
        // By the shorter way, so that it is not drawn spinning between two steps.
        let old = if local.rotation.is_finite() { local.rotation } else { 0.0 };
        let turn = small_angle(Vec2::from_angle(-old).rotate(facing));
        let rotation = old + if turn.abs() > 1e-6 { turn } else { 0.0 };
        let new = Transform { position, rotation, ..*local };
        if new != *local {
            // If an override puts it elsewhere, that counts as the game's own move.
            cx.drive::<Physics>(self.entity, new);
            *local = new;
        }
    }
}

/// As `to_angle`, which is the dearest part of moving an entity. Most bodies turn little in a step.
#[inline]
fn small_angle(direction: Vec2) -> f32 {
    if direction.y.abs() >= 0.125 * direction.x {
        return direction.to_angle();
    }
    let tangent = direction.y / direction.x;
    let square = tangent * tangent;
    tangent * (1.0 - square * (1.0 / 3.0 - square / 5.0))
}
