use glam::Vec2;

use super::{Motion, travel};
use crate::entity;
use crate::scene::{Activity, Context, Entity, EntityExt, Transformable};

/// The behaviour of having a [`Motion`]. Extend [`MovingEntity`] to get it.
///
/// Each fixed step calls the five steps below in order, on the outermost object. Every method
/// defaults to the base's, so a subclass lists `implements(Moving)` and writes only those that it
/// changes.
///
/// ```
/// # use footlight::prelude::*;
/// /// Limps when it is hurt.
/// struct Unit { body: MovingEntity<Sprite>, is_hurt: bool }
///
/// #[entity(extends(body: MovingEntity<Sprite>), implements(Moving))]
/// impl Entity for Unit {}
///
/// impl Moving for Unit {
///     fn update_velocity(&mut self, cx: &mut Context) {
///         self.body.update_velocity(cx);
///         if self.is_hurt {
///             let motion = self.motion_mut();
///             motion.velocity = motion.velocity.clamp_length_max(6.0);
///         }
///     }
/// }
///
/// let body = MovingEntity::new(Sprite::new(), Motion::new().with_velocity(vec2(60.0, 0.0)));
/// let mut scene = Scene::new();
/// let unit = scene.add(Unit { body, is_hurt: true });
/// scene.advance(1.0);
/// assert_eq!(scene[unit].position().round(), vec2(6.0, 0.0));
/// ```
pub trait Moving: Transformable {
    /// How it is moving.
    fn motion(&self) -> &Motion {
        self.base().and_then(|base| base.behavior::<dyn Moving>()).expect(NO_BASE).motion()
    }

    /// How it is moving, to change.
    fn motion_mut(&mut self) -> &mut Motion {
        base_of(self).motion_mut()
    }

    /// First step: adds the constant forces, and has the movers push.
    fn gather_forces(&mut self, cx: &mut Context) {
        base_of(self).gather_forces(cx);
    }

    /// Second step: applies steering, forces, friction and the maximum speed.
    fn update_velocity(&mut self, cx: &mut Context) {
        base_of(self).update_velocity(cx);
    }

    /// Third step: moves [`Motion::position`] by the velocity, as far as the movers allow.
    fn update_position(&mut self, cx: &mut Context) {
        base_of(self).update_position(cx);
    }

    /// Fourth step: turns the heading to the velocity.
    fn update_heading(&mut self, cx: &mut Context) {
        base_of(self).update_heading(cx);
    }

    /// Fifth step: applies the [`Bounds`](crate::Bounds).
    fn keep_in_bounds(&mut self, cx: &mut Context) {
        base_of(self).keep_in_bounds(cx);
    }

    /// Turns the heading and the entity towards a point of its parent's space.
    fn face(&mut self, point: Vec2) {
        let direction = point - self.position();
        self.motion_mut().set_heading(direction);
        self.set_rotation(self.motion().heading().to_angle());
    }
}

const NO_BASE: &str = "an entity that is `Moving` must extend `MovingEntity`";

fn base_of(entity: &mut (impl Moving + ?Sized)) -> &mut dyn Moving {
    entity.base_mut().and_then(|base| base.behavior_mut()).expect(NO_BASE)
}

/// Extends any entity that has a place with the behaviour [`Moving`].
///
/// It moves on the fixed step, so its path is the same at any frame rate. At rest and with no
/// movers, it sleeps. Its [`Collider`](crate::Collider) passes through nothing unheard, at any speed.
///
/// ```
/// # use footlight::prelude::*;
/// let motion = Motion::new()
///     .with_velocity(vec2(90.0, 0.0))
///     .with_mover(Gravity::new(400.0))
///     .with_bounds(Bounds::Bounce(Rect::new(0.0, 0.0, 960.0, 540.0)));
/// let mut scene = Scene::new();
/// let ball = scene.add(MovingEntity::new(TextSprite::new("o"), motion));
/// scene.advance(1.0);
/// assert_eq!(scene[ball].motion().velocity.round(), vec2(90.0, 400.0));
/// ```
#[derive(Debug)]
pub struct MovingEntity<T> {
    inner: T,
    motion: Motion,
}

impl<T: Transformable> MovingEntity<T> {
    /// Sets `inner` in motion.
    pub fn new(inner: T, mut motion: Motion) -> Self {
        motion.position = inner.position();
        Self { inner, motion }
    }
}

#[entity(extends(inner: T), implements(Moving))]
impl<T: Transformable> Entity for MovingEntity<T> {
    #[always]
    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        cx.call_virtual(step);
        self.inner.fixed_update(cx)
    }
}

impl<T: Transformable> Moving for MovingEntity<T> {
    fn motion(&self) -> &Motion {
        &self.motion
    }

    fn motion_mut(&mut self) -> &mut Motion {
        &mut self.motion
    }

    fn gather_forces(&mut self, cx: &mut Context) {
        self.motion.gather_forces(cx);
    }

    fn update_velocity(&mut self, cx: &mut Context) {
        self.motion.update_velocity(cx.dt());
    }

    fn update_position(&mut self, cx: &mut Context) {
        self.motion.update_position(cx);
    }

    fn update_heading(&mut self, _: &mut Context) {
        self.motion.set_heading(self.motion.velocity);
    }

    fn keep_in_bounds(&mut self, cx: &mut Context) {
        self.motion.keep_in_bounds(cx);
    }
}

/// Runs the five steps on the outermost object.
fn step(owner: &mut (dyn Entity + 'static), cx: &mut Context) -> Activity {
    let position = owner.expect::<dyn Transformable>().position();
    let moving = owner.expect::<dyn Moving>();
    moving.motion_mut().begin_step(position);
    moving.gather_forces(cx);
    let was_pushed = !moving.motion().is_at_rest();
    moving.update_velocity(cx);
    moving.update_position(cx);
    moving.update_heading(cx);
    let unbounded = moving.motion().position;
    moving.keep_in_bounds(cx);

    let mut transform = moving.transform();
    let motion = moving.motion();
    transform.position = motion.position;
    if motion.rotates_with_heading {
        // By the shorter way, so that it is not drawn spinning between two steps.
        transform.rotation += Vec2::from_angle(transform.rotation).angle_to(motion.heading());
    }
    let is_moving = was_pushed || !motion.is_at_rest();
    let placed = owner.expect::<dyn Transformable>();
    placed.set_transform(transform);
    let end = placed.transform();
    travel::report(position, unbounded, end, owner.expect::<dyn Moving>().motion(), cx);
    if is_moving { Activity::Awake } else { Activity::Asleep }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder};

    /// It has its base's fields. Its motion and movers are listed among its components.
    impl<T: Transformable + Inspect> Inspect for MovingEntity<T> {
        fn kind() -> KindBuilder<Self> {
            KindBuilder::new(|arguments| Ok(Self::new(arguments.base()?, Motion::new())))
                .base(|moving| &moving.inner, |moving| &mut moving.inner)
                .entity()
        }
    }
}
