//! The built-in behaviours, and the means for a game to add its own.

mod animatable;
mod appearance;
mod collidable;
mod render_key;
mod renderable;
mod touchable;
mod transformable;

use std::any::{Any, TypeId, type_name};
use std::fmt;
use std::hash::{Hash, Hasher};

pub use animatable::{Animatable, AnimatableExt};
pub use appearance::Appearance;
pub(super) use appearance::Compositing;
pub use collidable::Collidable;
pub use render_key::RenderKey;
pub use renderable::Renderable;
pub use touchable::{HitShape, Touchable};
pub use transformable::Transformable;

use super::entity::{Caster, short_name};

/// A capability that an entity can report through [`has_behavior`](crate::EntityExt::has_behavior).
///
/// Any dyn-compatible trait becomes one when an entity lists it in `implements`:
///
/// ```
/// # use footlight::prelude::*;
/// trait Damageable: Entity {
///     fn hurt(&mut self, amount: u32);
/// }
///
/// struct Barrel { health: u32 }
///
/// #[entity(implements(Damageable))]
/// impl Entity for Barrel {}
///
/// impl Damageable for Barrel {
///     fn hurt(&mut self, amount: u32) { self.health -= amount; }
/// }
///
/// let mut scene = Scene::new();
/// let barrel = scene.add(Barrel { health: 10 });
/// assert!(scene[barrel].has_behavior(Behavior::of::<dyn Damageable>()));
/// scene.for_each_mut::<dyn Damageable>(|_, target| target.hurt(3));
/// assert_eq!(scene[barrel].health, 7);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Behavior {
    /// See [`Transformable`].
    Transformable,
    /// See [`Renderable`].
    Renderable,
    /// See [`Animatable`].
    Animatable,
    /// See [`Touchable`].
    Touchable,
    /// A trait of the game's own. [`Behavior::of`] makes it.
    Custom(BehaviorId),
}

impl Behavior {
    pub(super) const BUILT_IN: [Self; 4] =
        [Self::Transformable, Self::Renderable, Self::Animatable, Self::Touchable];

    /// The behaviour that the trait `B`, written as `dyn Trait`, stands for.
    pub fn of<B: ?Sized + 'static>() -> Self {
        let type_id = TypeId::of::<B>();
        let built_in = [
            TypeId::of::<dyn Transformable>(),
            TypeId::of::<dyn Renderable>(),
            TypeId::of::<dyn Animatable>(),
            TypeId::of::<dyn Touchable>(),
        ];
        match built_in.iter().position(|known| *known == type_id) {
            Some(position) => Self::BUILT_IN[position],
            None => Self::Custom(BehaviorId { type_id, name: type_name::<B>() }),
        }
    }
}

/// Prints the trait's name.
impl fmt::Debug for Behavior {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Transformable => f.write_str("Transformable"),
            Self::Renderable => f.write_str("Renderable"),
            Self::Animatable => f.write_str("Animatable"),
            Self::Touchable => f.write_str("Touchable"),
            Self::Custom(id) => id.fmt(f),
        }
    }
}

/// Tells one of a game's own behaviours from the others. See [`Behavior::of`].
#[derive(Clone, Copy, Eq)]
pub struct BehaviorId {
    type_id: TypeId,
    name: &'static str,
}

impl PartialEq for BehaviorId {
    fn eq(&self, other: &Self) -> bool {
        self.type_id == other.type_id
    }
}

impl Hash for BehaviorId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.type_id.hash(state);
    }
}

impl fmt::Debug for BehaviorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(short_name(self.name).trim_start_matches("dyn "))
    }
}

/// How one entity type is seen as one of a game's own behaviours.
/// [`custom_behaviors!`](crate::custom_behaviors) makes these.
#[derive(Debug)]
pub struct CustomBehavior {
    behavior: fn() -> Behavior,
    caster: &'static dyn Any,
}

impl CustomBehavior {
    #[doc(hidden)]
    pub const fn __new<B: ?Sized + 'static>(caster: &'static Caster<B>) -> Self {
        Self { behavior: Behavior::of::<B>, caster }
    }

    pub(super) fn behavior(&self) -> Behavior {
        (self.behavior)()
    }

    pub(crate) fn caster<B: ?Sized + 'static>(&self) -> Option<&'static Caster<B>> {
        self.caster.downcast_ref()
    }
}

/// The body of [`Entity::custom_behaviors`](crate::Entity::custom_behaviors), for an impl that is
/// written by hand, or of [`Component::custom_behaviors`](crate::Component::custom_behaviors).
///
/// ```
/// # use footlight::{CustomBehavior, custom_behaviors, prelude::*};
/// trait Edible {}
///
/// struct Apple;
/// impl Edible for Apple {}
///
/// impl Entity for Apple {
///     fn custom_behaviors(&self) -> &'static [CustomBehavior] {
///         custom_behaviors![Edible]
///     }
/// }
///
/// assert!(Apple.behavior::<dyn Edible>().is_some());
/// ```
#[macro_export]
macro_rules! custom_behaviors {
    ($($behavior:path),* $(,)?) => {
        const {
            &[$($crate::CustomBehavior::__new::<dyn $behavior>(&$crate::__private::Caster {
                get: |entity| ::core::option::Option::Some(entity.downcast_ref::<Self>()?),
                get_mut: |entity| ::core::option::Option::Some(entity.downcast_mut::<Self>()?),
            })),*]
        }
    };
}
