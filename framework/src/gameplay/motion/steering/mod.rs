//! Movers that ask for a velocity. Speeds and distances are in the units of the entity's parent.

#[cfg(feature = "prefab")]
mod kind;

use glam::Vec2;

use super::{Motion, Mover, parent_to_world};
use crate::geometry::{Shape, invert};
use crate::random::Random;
use crate::scene::{Context, EntityId, Handle};

/// What a steering mover goes to or from. Points, ids and handles convert into it.
///
/// ```
/// # use footlight::{Seek, Target, prelude::*};
/// let mut scene = Scene::new();
/// let hero = scene.add(Sprite::new().at(vec2(300.0, 0.0)));
/// let wolf = scene.add(MovingEntity::new(Sprite::new(), Motion::new().with_mover(Seek::new(hero, 80.0))));
///
/// // It gives up the chase, and heads for its den.
/// scene[wolf].motion_mut().mover_mut::<Seek>().unwrap().target = Target::Point(vec2(-300.0, 0.0));
/// scene.advance(1.0);
/// assert!(scene[wolf].position().x < 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Target {
    /// A point in the space of the moving entity's parent.
    Point(Vec2),
    /// An entity, wherever it is in the tree. Once it is gone, the mover does nothing.
    Entity(EntityId),
}

impl Target {
    /// The way from the moving entity to it.
    fn offset(self, motion: &Motion, cx: &Context) -> Option<Vec2> {
        let point = match self {
            Self::Point(point) => point,
            Self::Entity(id) if !cx.contains(id) => return None,
            Self::Entity(id) => {
                invert(parent_to_world(cx))?.transform_point2(cx.world_position(id)?)
            }
        };
        Some(point - motion.position)
    }
}

impl From<Vec2> for Target {
    fn from(point: Vec2) -> Self {
        Self::Point(point)
    }
}

impl From<EntityId> for Target {
    fn from(entity: EntityId) -> Self {
        Self::Entity(entity)
    }
}

impl<T: ?Sized> From<Handle<T>> for Target {
    fn from(handle: Handle<T>) -> Self {
        Self::Entity(handle.id())
    }
}

/// A [`Mover`] that heads for a target at full speed, and overshoots it.
///
/// ```
/// # use footlight::{Seek, prelude::*};
/// let mut scene = Scene::new();
/// let ship = scene.add(Sprite::new().at(vec2(500.0, 0.0)));
/// let missile = scene.add(MovingEntity::new(Sprite::new(), Motion::new().with_mover(Seek::new(ship, 120.0))));
/// scene.advance(1.0);
/// assert_eq!(scene[missile].motion().velocity.round(), vec2(120.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seek {
    /// Where to.
    pub target: Target,
    /// How fast.
    pub speed: f32,
}

impl Seek {
    /// One that seeks `target`.
    pub fn new(target: impl Into<Target>, speed: f32) -> Self {
        Self { target: target.into(), speed }
    }
}

impl Mover for Seek {
    fn push(&mut self, motion: &mut Motion, cx: &mut Context) {
        if let Some(offset) = self.target.offset(motion, cx) {
            motion.steer(offset.normalize_or_zero() * self.speed);
        }
    }
}

/// A [`Mover`] that runs from a target while that is near, and then stops.
///
/// ```
/// # use footlight::{Flee, prelude::*};
/// let mut scene = Scene::new();
/// let wolf = scene.add(Sprite::new().at(vec2(-10.0, 0.0)));
/// let sheep = scene.add(MovingEntity::new(Sprite::new(), Motion::new().with_mover(Flee::new(wolf, 90.0, 60.0))));
/// scene.advance(2.0);
/// assert!(scene[sheep].position().distance(scene[wolf].position()) >= 60.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flee {
    /// From what.
    pub target: Target,
    /// How fast.
    pub speed: f32,
    /// How far away is safe.
    pub radius: f32,
}

impl Flee {
    /// One that flees from `target` until it is `radius` away.
    pub fn new(target: impl Into<Target>, speed: f32, radius: f32) -> Self {
        Self { target: target.into(), speed, radius }
    }
}

impl Mover for Flee {
    fn push(&mut self, motion: &mut Motion, cx: &mut Context) {
        if let Some(offset) = self.target.offset(motion, cx) {
            let speed = if offset.length() < self.radius { self.speed } else { 0.0 };
            motion.steer((-offset).normalize_or(motion.heading()) * speed);
        }
    }
}

/// A [`Mover`] that heads for a target, and brakes in time to stop on it.
///
/// ```
/// # use footlight::{Arrive, prelude::*};
/// let dock = vec2(100.0, 40.0);
/// let mut scene = Scene::new();
/// let boat = scene.add(MovingEntity::new(Sprite::new(), Motion::new().with_mover(Arrive::new(dock, 80.0))));
/// scene.advance(3.0);
/// assert_eq!(scene[boat].position().round(), dock);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrive {
    /// Where to.
    pub target: Target,
    /// How fast, at most.
    pub speed: f32,
}

impl Arrive {
    /// One that arrives at `target`.
    pub fn new(target: impl Into<Target>, speed: f32) -> Self {
        Self { target: target.into(), speed }
    }
}

impl Mover for Arrive {
    fn push(&mut self, motion: &mut Motion, cx: &mut Context) {
        if let Some(offset) = self.target.offset(motion, cx) {
            // It plans on half its agility, which leaves the rest for turning and for whole steps.
            let can_stop_from = (motion.agility.max(0.0) * offset.length()).sqrt();
            motion
                .steer((offset / cx.dt()).clamp_length_max(self.speed.min(can_stop_from).max(0.0)));
        }
    }
}

/// A [`Mover`] that roams in gentle random curves.
///
/// ```
/// # use footlight::{Wander, prelude::*};
/// let mut scene = Scene::new();
/// let fish = scene.add(MovingEntity::new(Sprite::new(), Motion::new().with_mover(Wander::new(30.0))));
/// scene.advance(1.0);
/// assert_eq!(scene[fish].motion().velocity.length().round(), 30.0);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Wander {
    /// How fast.
    pub speed: f32,
    /// The most that it turns, in radians a second. The default is 3.
    pub turn_rate: f32,
    /// From -1 to 1.
    turn: f32,
    /// Its own, so that what frames draw from the stage's does not change its path.
    random: Option<Random>,
}

impl Wander {
    /// One that sets off in a random direction.
    pub fn new(speed: f32) -> Self {
        Self { speed, turn_rate: 3.0, turn: 0.0, random: None }
    }
}

impl Mover for Wander {
    fn push(&mut self, motion: &mut Motion, cx: &mut Context) {
        let dt = cx.dt();
        let random = self.random.get_or_insert_with(|| {
            motion.set_heading(cx.random().direction());
            Random::new(cx.random().bits())
        });
        // A random walk that is drawn back to going straight.
        self.turn = (self.turn * (1.0 - dt) + random.range(-2.0..2.0) * dt.sqrt()).clamp(-1.0, 1.0);
        let turn = Vec2::from_angle(self.turn * self.turn_rate * dt);
        motion.steer(turn.rotate(motion.heading()) * self.speed);
    }
}

/// A [`Mover`] that passes through points in turn, and stops on the last or goes round again.
///
/// It keeps its speed, but for turns that are too sharp for its [`agility`](Motion::agility). It passes
/// within one fixed step's travel of each point.
///
/// ```
/// # use footlight::{FollowPath, prelude::*};
/// let beat = FollowPath::new([vec2(60.0, 0.0), vec2(60.0, 40.0)], 50.0);
/// let mut scene = Scene::new();
/// let guard = scene.add(MovingEntity::new(Sprite::new(), Motion::new().with_mover(beat)));
/// scene.advance(4.0);
/// assert!(scene[guard].motion().mover::<FollowPath>().unwrap().is_finished());
/// assert_eq!(scene[guard].position().round(), vec2(60.0, 40.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct FollowPath {
    points: Vec<Vec2>,
    speed: f32,
    is_looping: bool,
    next: usize,
    /// Whether a file has given the points from where the entity starts, so that each copy has its own beat.
    is_relative: bool,
    /// That start, once it is known.
    origin: Option<Vec2>,
}

impl FollowPath {
    /// One that follows the points once.
    pub fn new(points: impl IntoIterator<Item = Vec2>, speed: f32) -> Self {
        Self {
            points: points.into_iter().collect(),
            speed,
            is_looping: false,
            next: 0,
            is_relative: false,
            origin: None,
        }
    }

    /// Makes it go on from the last point to the first.
    #[must_use]
    pub fn looping(self) -> Self {
        Self { is_looping: true, ..self }
    }

    /// Whether it has reached the last point for good.
    pub fn is_finished(&self) -> bool {
        self.next == self.points.len()
    }

    /// The speed from which it can still make each turn ahead, and stop at the end. It brakes on half
    /// its agility, as [`Arrive`] does. Points within `reach` of each other count as one.
    fn safe_speed(&self, motion: &Motion, reach: f32) -> f32 {
        let agility = motion.agility.max(0.0);
        let (passed, ahead) = self.points.split_at(self.next);
        let (mut from, mut way) = (motion.position, motion.velocity.try_normalize());
        let (mut speed, mut distance) = (self.speed, 0.0);
        for &point in ahead.iter().chain(if self.is_looping { passed } else { &[] }) {
            let point = point + self.origin.unwrap_or_default();
            let (onward, length) = (point - from).normalize_and_length();
            if length <= reach {
                continue;
            }
            // A turn changes the velocity by this share of the speed.
            let turn = way.map_or(0.0, |way| way.distance(onward));
            // The change must be made well before the next point, which it would otherwise circle.
            let mut squared = agility * length / (2.0 * turn);
            if from != motion.position {
                // And it may carry it no further than `reach` off the path.
                squared = squared.min(2.0 * agility * reach / (turn * turn));
            }
            speed = speed.min((squared + agility * distance).sqrt());
            (from, way, distance) = (point, Some(onward), distance + length);
            if agility * distance >= speed * speed {
                break;
            }
        }
        speed.min((agility * distance).sqrt())
    }
}

impl Mover for FollowPath {
    fn push(&mut self, motion: &mut Motion, cx: &mut Context) {
        let reach = self.speed * cx.dt();
        let (origin, position) = (self.origin.unwrap_or_default(), motion.position);
        let is_reached = |point: Vec2| point.distance(position) <= reach;
        for _ in 0..self.points.len() {
            if !self.points.get(self.next).is_some_and(|point| is_reached(point + origin)) {
                break;
            }
            self.next += 1;
            if self.is_looping {
                self.next %= self.points.len();
            }
        }
        match self.points.get(self.next).or(self.points.last()).map(|point| point + origin) {
            Some(point) if self.is_finished() || is_reached(point) => {
                Arrive::new(point, self.speed).push(motion, cx);
            }
            Some(point) => {
                let speed = self.safe_speed(motion, reach).max(0.0);
                motion.steer((point - motion.position).normalize_or_zero() * speed);
            }
            None => {}
        }
    }
}

/// A [`Mover`] that keeps away from nearby entities that have a [`Collider`](crate::Collider).
/// With none near it does nothing.
///
/// ```
/// # use footlight::{Separate, prelude::*};
/// let mut scene = Scene::new();
/// let [first, second] = [0.0, 2.0].map(|x| {
///     let motion = Motion::new().with_mover(Separate::new(20.0, 60.0));
///     let bird = scene.add(MovingEntity::new(Sprite::new().at(vec2(x, 0.0)), motion));
///     scene.attach(bird, Collider::new(Shape::circle(Vec2::ZERO, 4.0)));
///     bird
/// });
/// scene.advance(1.0);
/// assert!(scene[first].position().distance(scene[second].position()) > 15.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separate {
    /// How far it wants their origins to be from its own.
    pub radius: f32,
    /// How fast it leaves one that is right on top of it.
    pub speed: f32,
    /// The layers that it keeps away from. The default is all.
    pub mask: u32,
}

impl Separate {
    /// One that keeps `radius` from all others.
    pub fn new(radius: f32, speed: f32) -> Self {
        Self { radius, speed, mask: u32::MAX }
    }

    /// Sets the mask.
    #[must_use]
    pub fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }
}

impl Mover for Separate {
    fn push(&mut self, motion: &mut Motion, cx: &mut Context) {
        let around = Shape::circle(motion.position, self.radius).transformed(parent_to_world(cx));
        let mut away = Vec2::ZERO;
        for other in
            cx.overlapping(&around, self.mask).into_iter().filter(|other| *other != cx.me())
        {
            let Some(offset) = Target::Entity(other).offset(motion, cx) else { continue };
            // Two on the very same spot must pick opposite ways.
            let tie_break = if other < cx.me() { Vec2::X } else { Vec2::NEG_X };
            away +=
                (-offset).normalize_or(tie_break) * (1.0 - offset.length() / self.radius).max(0.0);
        }
        if away != Vec2::ZERO {
            motion.steer(away.clamp_length_max(1.0) * self.speed);
        }
    }
}
