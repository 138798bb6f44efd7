use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::Vec2;
use rapier2d::prelude as rapier;

use super::simulation::Simulation;
use super::{Body, Physics};
use crate::scene::{Activity, Component, Context, Entity, EntityId};

/// In radians a second. rapier has no rod, and a spring this stiff acts as one.
const ROD_FREQUENCY: f32 = 10_000.0;
/// The rate at which a motor closes on its speed. It is so high that only the motor's strength counts.
const MOTOR_GRIP: f32 = 1e6;

/// A component that ties its owner's [`Body`] to that of another entity, as the two stand at the next
/// step. It needs the feature `physics`.
///
/// If the other has no body, as the scene's root has none, the owner is tied to the world. Bodies that are
/// tied do not collide with each other. The joint ends when it is detached or either entity is removed.
///
/// ```
/// # use footlight::{Body, Joint, prelude::*};
/// let mut scene = Scene::new();
/// let hook = scene.add(Sprite::new());
/// let lamp = scene.add(Sprite::new().at(vec2(60.0, 80.0)));
/// scene.attach(lamp, Body::dynamic(Shape::circle(Vec2::ZERO, 8.0)));
/// scene.attach(lamp, Joint::distance(hook, Vec2::ZERO, Vec2::ZERO));
///
/// scene.advance(1.0);
/// assert_eq!(scene[lamp].position().length().round(), 100.0);
/// ```
#[derive(Clone, Debug)]
pub struct Joint {
    other: EntityId,
    kind: JointKind,
    name: String,
    drive: Drive,
    /// Its name when it was attached, which a patch can change.
    tied_as: String,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
enum JointKind {
    Revolute(Vec2),
    Distance([Vec2; 2]),
    Fixed,
    Prismatic(Vec2),
}

/// What can change while it is tied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Drive {
    /// Its speed, and the most torque or force that it has.
    motor: Option<(f32, f32)>,
    limits: Option<(f32, f32)>,
}

impl Drive {
    /// The owner is rapier's first body, so what it does counts backwards.
    fn apply(self, kind: JointKind, joint: &mut rapier::GenericJoint) {
        let axis = match kind {
            JointKind::Revolute(_) => rapier::JointAxis::AngX,
            JointKind::Prismatic(_) => rapier::JointAxis::LinX,
            JointKind::Distance(_) | JointKind::Fixed => return,
        };
        (joint.motor_axes, joint.limit_axes) =
            (rapier::JointAxesMask::empty(), rapier::JointAxesMask::empty());
        if let Some((speed, most)) =
            self.motor.filter(|(speed, most)| speed.is_finite() && *most >= 0.0)
        {
            joint
                .set_motor_velocity(axis, -speed, MOTOR_GRIP)
                .set_motor_max_force(axis, most.min(f32::MAX));
        }
        if let Some((least, most)) = self.limits.filter(|(least, most)| least <= most) {
            joint.set_limits(axis, [-most, -least].map(|limit| limit.clamp(f32::MIN, f32::MAX)));
        }
    }
}

impl Joint {
    /// A hinge, at a point of the owner's local space.
    pub fn revolute(other: impl Into<EntityId>, pivot: Vec2) -> Self {
        Self::new(other.into(), JointKind::Revolute(pivot))
    }

    /// A rod that is hinged at both ends, from a point of the owner's local space to one of the other's.
    ///
    /// It is simulated as a very stiff spring.
    pub fn distance(other: impl Into<EntityId>, own_end: Vec2, other_end: Vec2) -> Self {
        Self::new(other.into(), JointKind::Distance([own_end, other_end]))
    }

    /// A weld.
    pub fn fixed(other: impl Into<EntityId>) -> Self {
        Self::new(other.into(), JointKind::Fixed)
    }

    /// A rail along a direction of the owner's local space, as for a piston or a lift.
    pub fn prismatic(other: impl Into<EntityId>, axis: Vec2) -> Self {
        Self::new(other.into(), JointKind::Prismatic(axis))
    }

    fn new(other: EntityId, kind: JointKind) -> Self {
        Self { other, kind, name: String::new(), drive: Drive::default(), tied_as: String::new() }
    }

    /// Gives a hinge or a rail a motor while building. See [`set_motor`](Self::set_motor).
    #[must_use]
    pub fn with_motor(mut self, speed: f32, strength: f32) -> Self {
        self.set_motor(speed, strength);
        self
    }

    /// Drives the owner of a hinge clockwise at `speed` radians a second, or that of a rail along its axis at so many units.
    /// `strength` is the most torque or force that the motor has. At a speed of 0 it is a brake, and at a strength of 0 it
    /// is off. Other joints have no use for one.
    pub fn set_motor(&mut self, speed: f32, strength: f32) {
        self.drive.motor = Some((speed, strength));
    }

    /// Stops a hinge at two angles, or a rail at two distances, from where the owner stands as it is tied.
    #[must_use]
    pub fn with_limits(mut self, limits: RangeInclusive<f32>) -> Self {
        self.drive.limits = Some(limits.into_inner());
        self
    }

    /// Names it, so that its owner can have several. The name is its [variant](Component::variant).
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The entity that it ties its owner to.
    pub fn other(&self) -> EntityId {
        self.other
    }

    /// `None` if a point is not finite.
    fn describe(
        &self,
        owner: EntityId,
        poses: [rapier::Pose; 2],
        cx: &Context,
    ) -> Option<rapier::GenericJoint> {
        let place = |entity, point| {
            Some(cx.world_transform(entity)?.transform_point2(point))
                .filter(|point| point.is_finite())
        };
        let (mut joint, ends) = match self.kind {
            JointKind::Revolute(pivot) => {
                (rapier::RevoluteJoint::new().data, [place(owner, pivot)?; 2])
            }
            JointKind::Fixed => (rapier::FixedJoint::new().data, [place(owner, Vec2::ZERO)?; 2]),
            JointKind::Prismatic(_) => {
                (rapier::PrismaticJoint::new(Vec2::X).data, [place(owner, Vec2::ZERO)?; 2])
            }
            JointKind::Distance([own, other]) => {
                let ends = [place(owner, own)?, place(self.other, other)?];
                let (length, stiffness) = (ends[0].distance(ends[1]), ROD_FREQUENCY.powi(2));
                let mut rod = rapier::SpringJoint::new(length, stiffness, 2.0 * ROD_FREQUENCY);
                rod.set_spring_model(rapier::MotorModel::AccelerationBased);
                (rod.data, ends)
            }
        };
        let angle = match self.kind {
            JointKind::Prismatic(axis) => (place(owner, axis)? - ends[0]).to_angle(),
            _ => 0.0,
        };
        [joint.local_frame1, joint.local_frame2] =
            [0, 1].map(|side| poses[side].inverse() * rapier::Pose::new(ends[side], angle));
        self.drive.apply(self.kind, &mut joint);
        joint.contacts_enabled = false;
        Some(joint)
    }
}

impl Component for Joint {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        Physics::install(cx);
        Physics::with(cx, |Simulation { joints, .. }, cx| {
            let tie = LiveJoint { joint: self.clone(), handle: None, is_to_body: false };
            self.tied_as.clone_from(&self.name);
            joints.ties.insert((cx.me(), self.name.clone()), tie);
            joints.outdate();
        });
    }

    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        Physics::with(cx, |Simulation { joints, .. }, cx| {
            let tie = joints.ties.remove(&(cx.me(), std::mem::take(&mut self.tied_as)));
            joints.ended.extend(tie.and_then(|live| live.handle));
        });
    }

    /// Fetching it to change its motor has woken it.
    fn fixed_update(&mut self, _: &mut dyn Entity, cx: &mut Context) -> Activity {
        Physics::with(cx, |Simulation { joints, world, .. }, cx| {
            let live = joints.ties.get_mut(&(cx.me(), self.tied_as.clone()))?;
            let is_new = std::mem::replace(&mut live.joint.drive, self.drive) != self.drive;
            let joint = world.impulse_joints.get_mut(live.handle.filter(|_| is_new)?, true)?;
            self.drive.apply(live.joint.kind, &mut joint.data);
            joints.has_new_drives = true;
            Some(())
        });
        Activity::Asleep
    }

    fn variant(&self) -> &str {
        &self.name
    }
}

/// A simulation's joints.
#[derive(Default)]
pub(super) struct Joints {
    /// By owner and name.
    ties: BTreeMap<(EntityId, String), LiveJoint>,
    ended: Vec<rapier::ImpulseJointHandle>,
    /// What a joint to the world is tied to.
    ground: Option<rapier::RigidBodyHandle>,
    is_outdated: bool,
    has_new_drives: bool,
}

struct LiveJoint {
    joint: Joint,
    handle: Option<rapier::ImpulseJointHandle>,
    /// Such a one waits while the other has no body, and does not take to the world.
    is_to_body: bool,
}

impl Joints {
    /// A body, or an entity that may be tied to, has come or gone.
    pub fn outdate(&mut self) {
        self.is_outdated = true;
    }

    /// Returns whether any has begun, changed or ended.
    pub fn catch_up(&mut self, simulation: &mut Simulation, cx: &mut Context) -> bool {
        let mut has_changed = std::mem::take(&mut self.has_new_drives) || !self.ended.is_empty();
        self.ended.drain(..).for_each(|joint| _ = simulation.world.remove_impulse_joint(joint));
        if !std::mem::take(&mut self.is_outdated) {
            return has_changed;
        }
        for ((owner, name), LiveJoint { joint, handle, is_to_body }) in &mut self.ties {
            let [own, other] =
                [*owner, joint.other].map(|id| Some(simulation.member_for(id)?.handle));
            let world = &mut simulation.world;
            *is_to_body |= cx.has_component::<Body>(joint.other);
            if !cx.contains(joint.other) {
                cx.detach_variant::<Joint>(*owner, name);
                has_changed |=
                    handle.take().and_then(|old| world.remove_impulse_joint(old)).is_some();
            } else if handle.is_none_or(|live| !world.impulse_joints.contains(live))
                && let Some(own) =
                    own.filter(|own| Some(*own) != other && (other.is_some() || !*is_to_body))
            {
                let ground = || world.insert_body(rapier::RigidBodyBuilder::fixed());
                let other = other.unwrap_or_else(|| *self.ground.get_or_insert_with(ground));
                let data = joint.describe(
                    *owner,
                    [own, other].map(|body| *world.bodies[body].position()),
                    cx,
                );
                *handle = data.map(|data| world.insert_impulse_joint(own, other, data));
                has_changed = true;
            }
        }
        has_changed
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};
    use crate::scene::Scene;

    impl Inspect for Joint {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|arguments| Ok(Self::new(Scene::ROOT, arguments.take("kind")?))), |joint| {
                /// `Revolute(x, y)` at a pivot, `Distance((x, y), (x, y))` between two ends, `Prismatic(x, y)` along an axis, or `Fixed`.
                param kind: JointKind => joint.kind;
                /// The entity that it ties its owner to. With none, that is the world.
                param other: Option<EntityId> => Some(joint.other).filter(|other| *other != Scene::ROOT),
                    joint.other = other.unwrap_or(Scene::ROOT);
                /// What tells it from its owner's other joints.
                param name: String = String::new() => joint.name;
                /// For a hinge or a rail: its speed, and the most torque or force that it has.
                param motor: Option<(f32, f32)> => joint.drive.motor;
                /// For those too: the least and the most angle or distance.
                param limits: Option<(f32, f32)> => joint.drive.limits;
            })
            .restarts()
            .component()
        }
    }
}
