//! Copyable references to entities.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU64;

use super::Entity;

const SLOT_BITS: u32 = 24;
pub(super) const MAX_ENTITIES: usize = 1 << SLOT_BITS;

/// Names one entity for good. Once that is removed the id finds nothing, never another entity,
/// in any scene of the same stage.
///
/// Ids are ordered by when their entities were added. They are not stable from run to run of a
/// changing game: for saves and data files, use [names](crate::Scene::set_name).
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EntityId(NonZeroU64);

impl EntityId {
    /// `serial` counts the stage's entities from 1, and serves as the slot's generation.
    pub(super) const fn new(serial: u64, slot: usize) -> Self {
        Self(NonZeroU64::new(serial << SLOT_BITS | slot as u64).expect("serials start at 1"))
    }

    #[inline]
    pub(super) const fn slot(self) -> usize {
        (self.0.get() % MAX_ENTITIES as u64) as usize
    }

    /// One that finds nothing in any scene.
    pub(crate) const fn nobody(serial: u64) -> Self {
        Self::new(serial, MAX_ENTITIES - 1)
    }

    pub(crate) const fn serial(self) -> u64 {
        self.0.get() >> SLOT_BITS
    }

    #[cfg(feature = "prefab")]
    pub(crate) const fn is_nobody(self) -> bool {
        self.slot() == MAX_ENTITIES - 1
    }

    /// The id that [`to_bits`](Self::to_bits) gave a number for.
    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }

    /// A number that stands for it while the game runs, as in another language. Later entities have larger ones.
    pub const fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// A handle that looks at the entity as a `T`. It finds nothing if the entity is not one.
    pub fn cast<T: ?Sized>(self) -> Handle<T> {
        Handle { id: self, kind: PhantomData }
    }
}

impl fmt::Debug for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.serial())
    }
}

/// A typed [`EntityId`]. It fetches its entity as a `T`, which is the entity's own type, one of its bases, or a
/// behaviour such as `dyn Transformable`.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let label: Handle<TextSprite> = scene.add(TextSprite::new("0"));
/// scene[label].set_text("5");
/// scene.remove(label);
/// assert!(scene.get(label).is_none());
/// ```
pub struct Handle<T: ?Sized> {
    id: EntityId,
    kind: PhantomData<fn(&T)>,
}

impl<T: ?Sized> Handle<T> {
    /// The id, without the type.
    pub fn id(self) -> EntityId {
        self.id
    }

    /// A handle that looks at the same entity as a base or a behaviour, so that entities of several
    /// types can share a list. It finds nothing if the entity is not a `U`.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// let mut scene = Scene::new();
    /// let things: [Handle<dyn Renderable>; 2] =
    ///     [scene.add(TextSprite::new("A")).cast(), scene.add(Group::new()).cast()];
    /// things.into_iter().for_each(|thing| scene[thing].set_alpha(0.5));
    /// ```
    pub fn cast<U: ?Sized>(self) -> Handle<U> {
        self.id.cast()
    }
}

impl<T: ?Sized> From<Handle<T>> for EntityId {
    fn from(handle: Handle<T>) -> Self {
        handle.id
    }
}

impl<T: ?Sized> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Handle<T> {}

impl<T: ?Sized, R: EntityRef> PartialEq<R> for Handle<T> {
    fn eq(&self, other: &R) -> bool {
        self.id == (*other).into()
    }
}

impl<T: ?Sized> PartialEq<Handle<T>> for EntityId {
    fn eq(&self, handle: &Handle<T>) -> bool {
        *self == handle.id
    }
}

impl<T: ?Sized + 'static> Eq for Handle<T> {}

impl<T: ?Sized> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl<T: ?Sized> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}

/// An [`EntityId`] or a [`Handle`]: what a scene's methods take to name an entity.
pub trait EntityRef: Copy + Into<EntityId> + Sealed {
    /// What fetching it gives: `dyn Entity` for an id, and `T` for a `Handle<T>`.
    type Target: ?Sized + 'static;
}

impl EntityRef for EntityId {
    type Target = dyn Entity;
}

impl<T: ?Sized + 'static> EntityRef for Handle<T> {
    type Target = T;
}

pub trait Sealed {}
impl Sealed for EntityId {}
impl<T: ?Sized> Sealed for Handle<T> {}
