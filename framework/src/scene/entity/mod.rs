//! The [`Entity`] trait.

mod cast;
mod concrete;
mod ext;
mod hook;
mod listing;
pub mod macro_support;

use downcast_rs::{Downcast, impl_downcast};

pub(super) use cast::{Caster, chain, view, view_mut};
use concrete::Concrete;
pub(super) use concrete::Pose;
pub use ext::EntityExt;
pub(crate) use ext::short_name;
use hook::EssentialHooks;
pub(super) use hook::{Hook, HookLog};

use super::{Animatable, Context, CustomBehavior, Renderable, Touchable, Transformable};

/// Anything that a [`Scene`](crate::Scene) can hold.
///
/// An entity has hooks, which the scene calls, and behaviours, which it exposes through accessors.
/// [`has_behavior`](EntityExt::has_behavior) and the casts of [`EntityExt`] are derived from those
/// accessors. The [`entity`](macro@crate::entity) attribute writes them:
///
/// ```
/// # use footlight::prelude::*;
/// struct Balloon { sprite: TextSprite }
///
/// #[entity(extends(sprite: TextSprite), implements(Touchable))]
/// impl Entity for Balloon {
///     fn update(&mut self, cx: &mut Context) -> Activity {
///         self.move_by(vec2(0.0, -30.0 * cx.dt()));
///         Activity::Awake
///     }
/// }
///
/// impl Touchable for Balloon {
///     fn on_touch(&mut self, _: &Touch, cx: &mut Context) -> Propagation {
///         cx.remove(cx.me());
///         Propagation::Stop
///     }
/// }
///
/// let balloon = Balloon { sprite: TextSprite::new("O") };
/// assert!(balloon.has_behavior(Behavior::Touchable) && balloon.has_behavior(Behavior::Renderable));
/// ```
///
/// Every method defaults to that of the [`base`](Self::base). An override calls the base's version
/// through the field, as in `self.sprite.on_attach(cx)`. A base's `self` is only the base, so it calls an
/// override through [`Context::call_virtual`].
///
/// Where an override of `on_attach` or `on_detach` does not make that call, the base's runs after it. An override
/// of `update` or `fixed_update` replaces the base's, unless that is marked `#[always]`, as the built-in
/// ones are. That holds for every base that has the attribute. [`Scene`](crate::Scene) sets out when each hook runs.
///
/// # By hand
/// Implement the behaviour, and return `Some(self)` from both of its accessors. A subclass also
/// writes `base` and `base_mut`; for handlers to see it and not its base, it implements
/// [`Animatable`] itself and forwards only the storage.
///
/// It is the attribute that runs a base's hook which an override did not call, so an impl that is written by
/// hand must make that call itself.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an entity",
    note = "write `#[entity] impl Entity for {Self} {{}}`"
)]
#[doc(alias("Node", "Node2D", "Actor", "View", "GameObject", "PositionComponent"))]
pub trait Entity: Downcast + Concrete {
    /// Called once, after the entity has joined a scene.
    fn on_attach(&mut self, cx: &mut Context) {
        if let Some(base) = self.base_mut() {
            base.on_attach(cx);
        }
    }

    /// Called once for an attached entity, before it is dropped.
    fn on_detach(&mut self, cx: &mut Context) {
        if let Some(base) = self.base_mut() {
            base.on_detach(cx);
        }
    }

    /// Called each frame while the entity is awake, before its animation handlers.
    #[inline]
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.base_mut().map_or(Activity::Asleep, |base| base.update(cx))
    }

    /// Called on each fixed step while the entity is awake. What moves here is drawn smoothly
    /// between steps.
    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        self.base_mut().map_or(Activity::Asleep, |base| base.fixed_update(cx))
    }

    /// The entity that this one extends.
    fn base(&self) -> Option<&dyn Entity> {
        None
    }

    /// The entity that this one extends, to change.
    fn base_mut(&mut self) -> Option<&mut dyn Entity> {
        None
    }

    /// The entity's place, if it has one.
    fn as_transformable(&self) -> Option<&dyn Transformable> {
        self.base()?.as_transformable()
    }

    /// The entity's place, to change.
    fn as_transformable_mut(&mut self) -> Option<&mut dyn Transformable> {
        self.base_mut()?.as_transformable_mut()
    }

    /// The entity's look, if it has one.
    fn as_renderable(&self) -> Option<&dyn Renderable> {
        self.base()?.as_renderable()
    }

    /// The entity's look, to change.
    fn as_renderable_mut(&mut self) -> Option<&mut dyn Renderable> {
        self.base_mut()?.as_renderable_mut()
    }

    /// The entity as a holder of animation handlers, if it is one.
    fn as_animatable(&self) -> Option<&dyn Animatable> {
        self.base()?.as_animatable()
    }

    /// The entity as a holder of animation handlers, to change.
    fn as_animatable_mut(&mut self) -> Option<&mut dyn Animatable> {
        self.base_mut()?.as_animatable_mut()
    }

    /// The entity as a target for touches, if it is one.
    fn as_touchable(&self) -> Option<&dyn Touchable> {
        self.base()?.as_touchable()
    }

    /// The entity as a target for touches, to change.
    fn as_touchable_mut(&mut self) -> Option<&mut dyn Touchable> {
        self.base_mut()?.as_touchable_mut()
    }

    /// The game's own behaviours that this type implements, leaving out those of its bases.
    /// By hand, the body is a call of [`custom_behaviors!`](crate::custom_behaviors).
    fn custom_behaviors(&self) -> &'static [CustomBehavior] {
        &[]
    }

    /// False if `fixed_update` does nothing, here and in every base, which saves a visit on each step. The scene asks as the entity is
    /// added. The [attribute](macro@crate::entity) writes this.
    fn has_fixed_update(&self) -> bool {
        true
    }

    #[doc(hidden)]
    #[inline]
    fn __essential_hooks(&self) -> EssentialHooks {
        EssentialHooks::new(&[], self.base())
    }
}
impl_downcast!(Entity);

/// Whether an entity's hook wants to be called again.
///
/// An entity stays awake while either hook asks or it has an animation handler. A sleeping one
/// costs nothing until it is touched or fetched mutably, which wakes it.
///
/// ```
/// # use footlight::prelude::*;
/// struct Fuse { seconds_left: f32 }
///
/// #[entity]
/// impl Entity for Fuse {
///     fn update(&mut self, cx: &mut Context) -> Activity {
///         self.seconds_left -= cx.dt();
///         if self.seconds_left > 0.0 { Activity::Awake } else { Activity::Asleep }
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// Call again on the next frame or step.
    Awake,
    /// There is nothing to do until something changes the entity.
    Asleep,
}

/// A callback that returns nothing asks for nothing.
impl From<()> for Activity {
    fn from((): ()) -> Self {
        Self::Asleep
    }
}
