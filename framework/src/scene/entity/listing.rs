//! What `#[entity]` finds a behaviour by that a type implements and does not list.
//!
//! Each trait in any `implements` adds an impl of [`AddTheTraitToImplementsOrOmits`] for the types that have it
//! and whose own list lacks its name. For such a type [`every_behavior_is_listed`] is then ambiguous. The
//! compiler's error shows these names, so they say what to do.

use std::marker::PhantomData;

/// The type that is checked.
pub struct UnlistedBehaviorOf<E>(PhantomData<E>);

/// A sound entity has only the impl for `()`.
pub trait AddTheTraitToImplementsOrOmits<Tag> {}

impl<E> AddTheTraitToImplementsOrOmits<()> for UnlistedBehaviorOf<E> {}

/// Compiles if `Tag` can be inferred.
pub fn every_behavior_is_listed<E, Tag>()
where
    UnlistedBehaviorOf<E>: AddTheTraitToImplementsOrOmits<Tag>,
{
}

/// What an entity's attribute lists.
pub trait Lists {
    /// Nested pairs of names, each a row of [`Zero`]s and [`One`]s.
    type Names;

    /// Never called: it only has to compile.
    fn check();
}

/// A bit of a name, and the rest of it.
pub struct Zero<Rest>(Rest);
/// A bit of a name, and the rest of it.
pub struct One<Rest>(Rest);

/// Holds for two names that are not the same.
pub trait Differs<Name> {}

impl<A, B> Differs<Zero<B>> for One<A> {}
impl<A, B> Differs<One<B>> for Zero<A> {}
impl<A: Differs<B>, B> Differs<One<B>> for One<A> {}
impl<A: Differs<B>, B> Differs<Zero<B>> for Zero<A> {}

/// Holds for a list that does not have the name.
pub trait Lacks<Name> {}

impl<Name> Lacks<Name> for () {}
impl<Name, First: Differs<Name>, Rest: Lacks<Name>> Lacks<Name> for (First, Rest) {}
