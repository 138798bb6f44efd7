//! How an entity is moving, and the steps that carry that on.

use std::borrow::Cow;
use std::{fmt, mem};

use glam::Vec2;

use super::Mover;
use crate::gameplay::Collider;
use crate::geometry::Rect;
use crate::scene::Context;

/// Friction alone never quite stops anything, and then it could never sleep.
const RESTING_SPEED: f32 = 1e-3;
const DEFAULT_AGILITY: f32 = 600.0;

/// The velocity, forces and [`Mover`]s of a [`Moving`](crate::Moving) entity, in its parent's space.
/// Every entity has a mass of 1, so a force is an acceleration.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let puck = scene.add(MovingEntity::new(Sprite::new(), Motion::new().with_friction(1.0)));
/// // A kick.
/// scene[puck].motion_mut().velocity += vec2(100.0, 0.0);
/// scene.advance(1.0);
/// assert_eq!(scene[puck].motion().velocity.round(), vec2(37.0, 0.0));
/// ```
#[non_exhaustive]
pub struct Motion {
    /// Where the entity is. This is read from it before each step and written back after, so only
    /// steps and movers can change it here.
    pub position: Vec2,
    /// In units a second.
    pub velocity: Vec2,
    /// The rate at which speed dies away: in `t` seconds it falls to e^(−friction × t) of itself.
    pub friction: f32,
    /// The speed that it never exceeds. There is no limit by default.
    pub max_speed: f32,
    /// The most force that [steering](Self::steer) has. The default is 600.
    pub agility: f32,
    /// What happens at the edge of an area.
    pub bounds: Bounds,
    /// Whether the entity turns with its heading. Its art should then face right.
    pub rotates_with_heading: bool,
    heading: Vec2,
    force: Vec2,
    constant_forces: Vec<(Cow<'static, str>, Vec2)>,
    wanted_velocity: Option<Vec2>,
    steers_across_only: bool,
    /// Where solids have turned it in this step.
    pub(super) corners: Vec<Vec2>,
    /// `None` in the place of one that is running.
    pub(crate) movers: Vec<Option<Box<dyn Mover>>>,
}

/// What a [`Motion`] does when its position leaves a rectangle of its parent's space.
///
/// ```
/// # use footlight::prelude::*;
/// let field = Rect::new(0.0, 0.0, 960.0, 540.0);
/// let motion = Motion::new().with_velocity(vec2(600.0, 0.0)).with_bounds(Bounds::Remove(field));
/// let mut scene = Scene::new();
/// let bullet = scene.add(MovingEntity::new(Sprite::new().at(field.center()), motion));
/// scene.advance(1.0);
/// assert!(!scene.contains(bullet));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Bounds {
    /// There is no edge.
    #[default]
    None,
    /// It comes in at the opposite edge.
    Wrap(Rect),
    /// It rebounds at the same speed.
    Bounce(Rect),
    /// The entity is removed.
    Remove(Rect),
}

impl Motion {
    /// At rest and heading right, with no friction, limits or movers.
    pub fn new() -> Self {
        Self {
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            friction: 0.0,
            max_speed: f32::INFINITY,
            agility: DEFAULT_AGILITY,
            bounds: Bounds::None,
            rotates_with_heading: false,
            heading: Vec2::X,
            force: Vec2::ZERO,
            constant_forces: Vec::new(),
            wanted_velocity: None,
            steers_across_only: false,
            corners: Vec::new(),
            movers: Vec::new(),
        }
    }

    /// Sets the [`velocity`](Self::velocity) while building.
    #[must_use]
    pub fn with_velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Sets the [`friction`](Self::friction) while building.
    #[must_use]
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets the [`max_speed`](Self::max_speed) while building.
    #[must_use]
    pub fn with_max_speed(self, max_speed: f32) -> Self {
        Self { max_speed, ..self }
    }

    /// Sets the [`agility`](Self::agility) while building.
    #[must_use]
    pub fn with_agility(self, agility: f32) -> Self {
        Self { agility, ..self }
    }

    /// Sets the [`bounds`](Self::bounds) while building.
    #[must_use]
    pub fn with_bounds(self, bounds: Bounds) -> Self {
        Self { bounds, ..self }
    }

    /// Sets [`rotates_with_heading`](Self::rotates_with_heading) while building.
    #[must_use]
    pub fn rotating_with_heading(self) -> Self {
        Self { rotates_with_heading: true, ..self }
    }

    /// Adds a mover while building.
    #[must_use]
    pub fn with_mover(mut self, mover: impl Mover) -> Self {
        self.add_mover(mover);
        self
    }

    /// The unit vector that it last moved along or was turned to.
    pub fn heading(&self) -> Vec2 {
        self.heading
    }

    /// The unit vector to the right of the heading.
    pub fn side(&self) -> Vec2 {
        self.heading.perp()
    }

    /// Turns the heading, and not the velocity, to a direction of any length but zero.
    pub fn set_heading(&mut self, direction: Vec2) {
        self.heading = direction.normalize_or(self.heading);
    }

    /// Adds a force for the next step alone. For a kick, add to the velocity.
    pub fn apply_force(&mut self, force: Vec2) {
        self.force += force;
    }

    /// Sets a force that acts on every step, in place of any other with this key.
    pub fn set_constant_force(&mut self, key: impl Into<Cow<'static, str>>, force: Vec2) {
        let key = key.into();
        self.remove_constant_force(&key);
        self.constant_forces.push((key, force));
    }

    /// Ends a constant force, and returns it.
    pub fn remove_constant_force(&mut self, key: &str) -> Option<Vec2> {
        let position = self.constant_forces.iter().position(|(other, _)| other == key)?;
        Some(self.constant_forces.remove(position).1)
    }

    /// Asks for a velocity in the next step. All that are asked for add up, and the velocity goes
    /// towards their sum as fast as the [`agility`](Self::agility) allows.
    pub fn steer(&mut self, velocity: Vec2) {
        *self.wanted_velocity.get_or_insert_default() += velocity;
    }

    /// Keeps the next step's steering off the vertical, as [`Gravity`](crate::Gravity) does.
    pub fn steer_across_only(&mut self) {
        self.steers_across_only = true;
    }

    /// Adds a mover, which runs after those that it has.
    pub fn add_mover(&mut self, mover: impl Mover) {
        self.movers.push(Some(Box::new(mover)));
    }

    /// The first mover of type `M`, other than one that is running.
    pub fn mover<M: Mover>(&self) -> Option<&M> {
        self.movers.iter().flatten().find_map(|mover| mover.downcast_ref())
    }

    /// Like [`mover`](Self::mover), to change.
    pub fn mover_mut<M: Mover>(&mut self) -> Option<&mut M> {
        self.movers.iter_mut().flatten().find_map(|mover| mover.downcast_mut())
    }

    /// Takes out the first mover of type `M`, other than one that is running.
    pub fn remove_mover<M: Mover>(&mut self) -> Option<M> {
        let removed =
            self.movers.iter_mut().find_map(|place| place.take_if(|mover| mover.is::<M>()))?;
        removed.downcast().ok().map(|mover| *mover)
    }
}

/// The steps of a [`MovingEntity`](crate::MovingEntity).
impl Motion {
    pub(super) fn begin_step(&mut self, position: Vec2) {
        self.position = position;
        self.corners.clear();
    }

    pub(super) fn is_at_rest(&self) -> bool {
        (self.velocity, self.force, self.wanted_velocity) == (Vec2::ZERO, Vec2::ZERO, None)
            && self.constant_forces.is_empty()
            && self.movers.is_empty()
    }

    pub(super) fn gather_forces(&mut self, cx: &mut Context) {
        self.force += self.constant_forces.iter().map(|(_, force)| force).sum::<Vec2>();
        self.for_each_mover(|mover, motion| mover.push(motion, cx));
    }

    pub(super) fn update_velocity(&mut self, dt: f32) {
        let axes = if mem::take(&mut self.steers_across_only) { Vec2::X } else { Vec2::ONE };
        if let Some(wanted) = self.wanted_velocity.take() {
            self.velocity +=
                ((wanted - self.velocity) * axes).clamp_length_max(self.agility.max(0.0) * dt);
        }
        let force = mem::take(&mut self.force);
        self.velocity += force * dt;
        if self.friction > 0.0 {
            self.velocity *= (-self.friction * dt).exp();
        }
        let has_come_to_rest =
            self.friction > 0.0 && force == Vec2::ZERO && self.velocity.length() < RESTING_SPEED;
        // One bad number would otherwise lose the entity for good.
        if has_come_to_rest || !self.velocity.is_finite() {
            self.velocity = Vec2::ZERO;
        }
        self.velocity = self.velocity.clamp_length_max(self.max_speed.max(0.0));
    }

    pub(super) fn update_position(&mut self, cx: &mut Context) {
        let mut offset = self.velocity * cx.dt();
        self.for_each_mover(|mover, motion| offset = mover.constrain(offset, motion, cx));
        self.position += offset;
    }

    pub(super) fn keep_in_bounds(&mut self, cx: &mut Context) {
        let (Bounds::Wrap(area) | Bounds::Bounce(area) | Bounds::Remove(area)) = self.bounds else {
            return;
        };
        if area.is_empty() || area.contains(self.position) {
            return;
        }
        if matches!(self.bounds, Bounds::Remove(_)) {
            // It may have hit something on its way out, which it hears after the entities' turns.
            if cx.has_component::<Collider>(cx.me()) {
                cx.transient(|cx| cx.after(0.0, |cx| _ = cx.remove(cx.me())));
            } else {
                cx.remove(cx.me());
            }
            return;
        }
        for axis in 0..2 {
            let (min, max, place) = (area.min[axis], area.max[axis], self.position[axis]);
            if (min..max).contains(&place) {
                continue;
            }
            if matches!(self.bounds, Bounds::Wrap(_)) {
                self.position[axis] = min + (place - min).rem_euclid(max - min);
                cx.skip_interpolation(cx.me());
            } else {
                let (edge, inwards) = if place < min { (min, 1.0) } else { (max, -1.0) };
                self.position[axis] = (2.0 * edge - place).clamp(min, max);
                self.velocity[axis] = self.velocity[axis].copysign(inwards);
            }
        }
    }

    /// Movers can add and remove others meanwhile.
    fn for_each_mover(&mut self, mut run: impl FnMut(&mut dyn Mover, &mut Self)) {
        for position in 0..self.movers.len() {
            if let Some(mut mover) = self.movers.get_mut(position).and_then(Option::take) {
                run(&mut *mover, self);
                // There is no place if the mover has replaced the whole motion.
                if let Some(place @ None) = self.movers.get_mut(position) {
                    *place = Some(mover);
                }
            }
        }
        self.movers.retain(Option::is_some);
    }
}

impl Default for Motion {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Motion");
        fields
            .field("velocity", &self.velocity)
            .field("heading", &self.heading)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, Role, fields};

    impl Inspect for Motion {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|_| Ok(Self::new())), |motion| {
                /// In units a second.
                param velocity: Vec2 = Vec2::ZERO => motion.velocity;
                /// The rate at which speed dies away.
                param friction: f32 = 0.0 => motion.friction;
                /// The speed that it never exceeds.
                param[positive()] max_speed: f32 = f32::INFINITY => motion.max_speed;
                /// The most force that steering has.
                param[positive()] agility: f32 = DEFAULT_AGILITY => motion.agility;
                /// What happens at the edge of an area.
                param bounds: Bounds = Bounds::None => motion.bounds;
                /// Whether the entity turns with its heading.
                param rotates_with_heading: bool = false => motion.rotates_with_heading;
                /// The forces that act on every step, each with its key.
                param constant_forces: Vec<(Cow<'static, str>, Vec2)> = Vec::new() => motion.constant_forces;
                /// The unit vector that it last moved along.
                state heading: Vec2 = Vec2::X => motion.heading;
                /// The force for the next step.
                state force: Vec2 = Vec2::ZERO => motion.force;
                /// The velocity that it steers to in the next step.
                state wanted_velocity: Option<Vec2> => motion.wanted_velocity;
                /// Whether that is kept off the vertical.
                state steers_across_only: bool = false => motion.steers_across_only;
            })
            .with_role(Role::Motion)
        }
    }
}
