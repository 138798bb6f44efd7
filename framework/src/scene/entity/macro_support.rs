//! What generated code relies on. It is public only for the macros' sake and can change at any
//! time.

use std::marker::PhantomData;

pub use super::cast::Caster;
use super::ext::missing;
pub use super::hook::{EssentialHooks, Hook};
pub use super::listing::*;
use super::{Entity, chain, short_name, view, view_mut};
pub use crate::assets::EmbeddedFile;
use crate::scene::{Animatable, Renderable, Touchable, Transformable};

/// Reaches the base by its type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no base to inherit from",
    note = "add `#[entity(extends(field: Base))]` to its `impl Entity`, or remove `#[inherit]` and write every required method"
)]
pub trait Extends {
    /// The base's type.
    type Base: Entity;
    /// The base.
    fn extended(&self) -> &Self::Base;
    /// The base, to change.
    fn extended_mut(&mut self) -> &mut Self::Base;
}

/// Holds only for the same type, so that a wrong one in `extends` cannot pass through `Deref`.
#[diagnostic::on_unimplemented(
    message = "`extends` says `{Declared}`, but the field's type is `{Self}`",
    note = "write the field's own type in `extends(field: Type)`"
)]
pub trait FieldOfType<Declared> {
    /// The field.
    fn checked(&self) -> &Declared;
    /// The field, to change.
    fn checked_mut(&mut self) -> &mut Declared;
}

#[diagnostic::do_not_recommend]
impl<T> FieldOfType<T> for T {
    #[inline]
    fn checked(&self) -> &T {
        self
    }

    #[inline]
    fn checked_mut(&mut self) -> &mut T {
        self
    }
}

/// `T: Implements<dyn Trait>` means `T: Trait`, for the built-in behaviours.
pub trait Implements<B: ?Sized> {
    /// The upcast.
    fn upcast(&self) -> &B;
    /// The mutable upcast.
    fn upcast_mut(&mut self) -> &mut B;
}

macro_rules! implements {
    ($($behavior:ident),*) => {$(
        impl<T: $behavior> Implements<dyn $behavior> for T {
            #[inline]
            fn upcast(&self) -> &dyn $behavior {
                self
            }

            #[inline]
            fn upcast_mut(&mut self) -> &mut dyn $behavior {
                self
            }
        }
    )*};
}
implements!(Transformable, Renderable, Animatable, Touchable);

/// Chooses code by whether `T` implements the behaviour `B`, which a macro cannot see.
/// The inherent functions apply if it does, and those of [`Otherwise`] if not.
pub struct Probe<T, B: ?Sized>(PhantomData<(T, B)>);

impl<T: Entity + Implements<B>, B: ?Sized + 'static> Probe<T, B> {
    /// The subclass itself, if its base has the behaviour.
    #[inline]
    pub fn inherited(entity: &T) -> Option<&B> {
        view::<B, _>(entity.base()?).map(|_| entity.upcast())
    }

    /// The same, to change.
    #[inline]
    pub fn inherited_mut(entity: &mut T) -> Option<&mut B> {
        view::<B, _>(entity.base()?)?;
        Some(entity.upcast_mut())
    }

    /// Fails to compile: the behaviour is implemented but not listed.
    pub fn unlisted<Same: Listed<B>>() {}
}

/// The other half of [`Probe`].
pub trait Otherwise<T: Entity, B: ?Sized + 'static> {
    /// Whatever the base's accessor gives.
    #[inline]
    fn inherited(entity: &T) -> Option<&B> {
        view(entity.base()?)
    }

    /// The same, to change.
    #[inline]
    fn inherited_mut(entity: &mut T) -> Option<&mut B> {
        view_mut(entity.base_mut()?)
    }

    /// Compiles: the behaviour is neither implemented nor listed.
    fn unlisted<Same>() {}
}

impl<T: Entity, B: ?Sized + 'static> Otherwise<T, B> for Probe<T, B> {}

/// Never implemented: it is here for its message.
#[diagnostic::on_unimplemented(
    message = "`{Self}` implements `{B}`, but the scene would never know",
    note = "add the trait to `#[entity(implements(...))]`"
)]
pub trait Listed<B: ?Sized> {}

/// The behaviour of a base whose type is generic, so that only the running program can tell.
#[inline]
#[track_caller]
pub fn of_base<B: ?Sized + 'static>(base: &impl Entity) -> &B {
    match view(base) {
        Some(behavior) => behavior,
        None => missing(base.__type_name()(), std::any::type_name::<B>()),
    }
}

/// Whether any base has written this method of a game's own behaviour.
pub fn is_inherited<B: ?Sized + 'static, E: Entity + ?Sized>(
    entity: &E,
    method: &str,
    methods_of: fn(&B) -> &'static [&'static str],
) -> bool {
    let mut impls = entity.base().into_iter().flat_map(chain).filter_map(view::<B, _>);
    impls.any(|base| methods_of(base).contains(&method))
}

/// The nearest base that has the behaviour, which [`is_inherited`] has found.
pub fn base_as<B: ?Sized + 'static, E: Entity + ?Sized>(entity: &E) -> &B {
    entity.base().and_then(view).expect("a base has the behaviour")
}

/// The same, to change.
pub fn base_as_mut<B: ?Sized + 'static, E: Entity + ?Sized>(entity: &mut E) -> &mut B {
    entity.base_mut().and_then(view_mut).expect("a base has the behaviour")
}

/// For a method that has no body in its trait, in the entity or in any base.
#[track_caller]
pub fn unwritten<B: ?Sized, E: Entity + ?Sized>(entity: &E, method: &str) -> ! {
    let [entity, behavior] = [entity.__type_name()(), std::any::type_name::<B>()].map(short_name);
    let behavior = behavior.trim_start_matches("dyn ");
    panic!("`{entity}` has no `{method}`, and nor has any base; write it in `impl {behavior}`")
}

/// Passes a behaviour's impl through. When an inherited impl conflicts with a game's own, the
/// compiler prints this macro's name, which is the only way to put the remedy in that error.
#[doc(hidden)]
#[macro_export]
macro_rules! __list_the_trait_in_implements_to_write_your_own_impl {
    ($(#[$attribute:meta])* impl $($rest:tt)*) => { $(#[$attribute])* impl $($rest)* };
}
