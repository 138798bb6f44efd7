//! Seeing an entity as one of its bases or behaviours, in safe Rust.
//!
//! A generic `T` cannot be matched against `dyn Transformable`, but a function that returns one
//! can be downcast to a function that returns the other. When both are known the test folds away.

use std::any::Any;

use super::Entity;
use crate::scene::{Animatable, Renderable, Touchable, Transformable};

/// Functions that turn an entity of one known type into a `T`.
pub struct Caster<T: ?Sized> {
    /// The shared cast.
    pub get: fn(&dyn Any) -> Option<&T>,
    /// The mutable cast.
    pub get_mut: fn(&mut dyn Any) -> Option<&mut T>,
}

type Getter<E, T> = fn(&E) -> Option<&T>;
type GetterMut<E, T> = fn(&mut E) -> Option<&mut T>;

/// The entity, then its base, and so on. Each link lies inside the last, so the chain is finite.
pub(in crate::scene) fn chain(entity: &dyn Entity) -> impl Iterator<Item = &dyn Entity> {
    std::iter::successors(Some(entity), |link| link.base())
}

/// The entity as a `T`, which is `dyn Entity`, a built-in behaviour, a game's own, or a type in its
/// chain.
#[inline]
pub(in crate::scene) fn view<T: ?Sized + 'static, E: Entity + ?Sized>(entity: &E) -> Option<&T> {
    let built_in = same(E::as_transformable as Getter<E, dyn Transformable>)
        .or(same(E::__as_entity as Getter<E, dyn Entity>))
        .or(same(E::as_renderable as Getter<E, dyn Renderable>))
        .or(same(E::as_animatable as Getter<E, dyn Animatable>))
        .or(same::<Getter<E, T>>(E::as_touchable as Getter<E, dyn Touchable>));
    if let Some(accessor) = built_in {
        return accessor(entity);
    }
    if let Some(caster) = own_caster(entity) {
        return (caster.get)(entity.as_any());
    }
    chain(entity.base()?).find_map(|link| (own_caster(link)?.get)(link))
}

#[inline]
pub(in crate::scene) fn view_mut<T: ?Sized + 'static, E: Entity + ?Sized>(
    entity: &mut E,
) -> Option<&mut T> {
    let built_in = same(E::as_transformable_mut as GetterMut<E, dyn Transformable>)
        .or(same(E::__as_entity_mut as GetterMut<E, dyn Entity>))
        .or(same(E::as_renderable_mut as GetterMut<E, dyn Renderable>))
        .or(same(E::as_animatable_mut as GetterMut<E, dyn Animatable>))
        .or(same::<GetterMut<E, T>>(E::as_touchable_mut as GetterMut<E, dyn Touchable>));
    if let Some(accessor) = built_in {
        return accessor(entity);
    }
    if let Some(caster) = own_caster(entity) {
        return (caster.get_mut)(entity.as_any_mut());
    }
    let mut link = entity.base_mut()?;
    loop {
        match own_caster(link) {
            Some(caster) => return (caster.get_mut)(link),
            None => link = link.base_mut()?,
        }
    }
}

#[inline]
fn same<Wanted: Copy + 'static>(value: impl Any) -> Option<Wanted> {
    (&value as &dyn Any).downcast_ref().copied()
}

/// A way to `T` from this very link of the chain.
fn own_caster<T: ?Sized + 'static, E: Entity + ?Sized>(link: &E) -> Option<&'static Caster<T>> {
    (link.__caster().downcast_ref())
        .or_else(|| link.custom_behaviors().iter().find_map(|custom| custom.caster()))
}
