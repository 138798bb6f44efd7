use downcast_rs::{Downcast, impl_downcast};
use glam::Vec2;

use super::Motion;
use crate::scene::Context;

/// Logic that only moves an entity, on each fixed step. Movers combine: their forces add up, and
/// each sees the step as the last one left it. [`cx.me()`](Context::me) is the entity.
///
/// ```
/// # use footlight::prelude::*;
/// /// Pulls towards the origin, harder from further away.
/// struct Spring;
///
/// impl Mover for Spring {
///     fn push(&mut self, motion: &mut Motion, _: &mut Context) {
///         motion.apply_force(-4.0 * motion.position);
///     }
/// }
///
/// let bob = MovingEntity::new(Sprite::new().at(vec2(30.0, 0.0)), Motion::new().with_mover(Spring));
/// ```
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Mover: Downcast {
    /// Applies forces or [steers](Motion::steer), before the velocity is worked out.
    fn push(&mut self, motion: &mut Motion, cx: &mut Context) {}

    /// Returns how far the entity really goes in this step, when it would go by `offset`.
    fn constrain(&mut self, offset: Vec2, motion: &mut Motion, cx: &mut Context) -> Vec2 {
        offset
    }

    #[doc(hidden)]
    fn __type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}
impl_downcast!(Mover);

/// A [`Mover`] that pulls down. Under it, steering only moves the entity left and right.
///
/// ```
/// # use footlight::prelude::*;
/// let motion = Motion::new().with_mover(Gravity::new(900.0).with_terminal_speed(300.0));
/// let mut scene = Scene::new();
/// let stone = scene.add(MovingEntity::new(Sprite::new(), motion));
/// scene.advance(1.0);
/// assert_eq!(scene[stone].motion().velocity.round(), vec2(0.0, 300.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gravity {
    /// In units per second squared.
    pub strength: f32,
    /// The speed past which it pulls no more.
    pub terminal_speed: f32,
}

impl Gravity {
    /// Gravity with no terminal speed.
    pub fn new(strength: f32) -> Self {
        Self { strength, terminal_speed: f32::INFINITY }
    }

    /// Sets the terminal speed.
    #[must_use]
    pub fn with_terminal_speed(self, terminal_speed: f32) -> Self {
        Self { terminal_speed, ..self }
    }
}

impl Mover for Gravity {
    fn push(&mut self, motion: &mut Motion, cx: &mut Context) {
        motion.steer_across_only();
        let to_terminal_speed = (self.terminal_speed - motion.velocity.y).max(0.0) / cx.dt();
        motion.apply_force(Vec2::Y * self.strength.min(to_terminal_speed));
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, Role, derive_support::Ask, fields, unbox};

    impl Role {
        pub(crate) fn mover<M: Mover>() -> Self {
            Self::Mover(|object, motion| {
                let motion = motion.downcast_mut::<Motion>().expect("a mover is handed a motion");
                motion.movers.push(Some(unbox::<M>(object)));
            })
        }
    }

    impl<M: Mover> KindBuilder<M> {
        /// Makes it a kind of mover, which a file lists among the components of a moving entity.
        pub fn mover(self) -> Self {
            self.with_role(Role::mover::<M>())
        }
    }

    impl<M: Mover> Ask<M> {
        /// Gives the kind this role.
        pub fn mover(kind: KindBuilder<M>) -> KindBuilder<M> {
            kind.mover()
        }
    }

    impl Inspect for Gravity {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|arguments| arguments.take("strength").map(Self::new)), |gravity| {
                /// In units per second squared.
                param strength: f32 => gravity.strength;
                /// The speed past which it pulls no more.
                param terminal_speed: f32 = f32::INFINITY => gravity.terminal_speed;
            })
            .mover()
        }
    }
}
