use std::collections::BTreeMap;

use glam::Vec2;
use rapier2d::prelude as rapier;

use super::simulation::Simulation;
use super::{Body, Physics};
use crate::scene::{Component, Context, Entity, EntityId};

/// In radians a second. rapier has no rod, and a spring this stiff acts as one.
const ROD_FREQUENCY: f32 = 10_000.0;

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
    /// Its name when it was attached, which a patch can change.
    tied_as: String,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
enum JointKind {
    Revolute(Vec2),
    Distance([Vec2; 2]),
    Fixed,
}

impl Joint {
    /// A hinge, at a point of the owner's local space.
    pub fn revolute(other: impl Into<EntityId>, pivot: Vec2) -> Self {
        Self::new(other.into(), JointKind::Revolute(pivot))
    }

    /// A rod that is hinged at both ends, from a point of the owner's local space to one of the other's.
    pub fn distance(other: impl Into<EntityId>, own_end: Vec2, other_end: Vec2) -> Self {
        Self::new(other.into(), JointKind::Distance([own_end, other_end]))
    }

    /// A weld.
    pub fn fixed(other: impl Into<EntityId>) -> Self {
        Self::new(other.into(), JointKind::Fixed)
    }

    fn new(other: EntityId, kind: JointKind) -> Self {
        Self { other, kind, name: String::new(), tied_as: String::new() }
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
            JointKind::Distance([own, other]) => {
                let ends = [place(owner, own)?, place(self.other, other)?];
                let (length, stiffness) = (ends[0].distance(ends[1]), ROD_FREQUENCY.powi(2));
                let mut rod = rapier::SpringJoint::new(length, stiffness, 2.0 * ROD_FREQUENCY);
                rod.set_spring_model(rapier::MotorModel::AccelerationBased);
                (rod.data, ends)
            }
        };
        [joint.local_frame1, joint.local_frame2] =
            [0, 1].map(|side| poses[side].inverse() * rapier::Pose::from_translation(ends[side]));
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

    /// Returns whether any has begun or ended.
    pub fn catch_up(&mut self, simulation: &mut Simulation, cx: &mut Context) -> bool {
        let mut has_changed = !self.ended.is_empty();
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
                /// `Revolute(x, y)` at a pivot, `Distance((x, y), (x, y))` between two ends, or `Fixed`.
                param kind: JointKind => joint.kind;
                /// The entity that it ties its owner to. With none, that is the world.
                param other: Option<EntityId> => Some(joint.other).filter(|other| *other != Scene::ROOT),
                    joint.other = other.unwrap_or(Scene::ROOT);
                /// What tells it from its owner's other joints.
                param name: String = String::new() => joint.name;
            })
            .restarts()
            .component()
        }
    }
}
