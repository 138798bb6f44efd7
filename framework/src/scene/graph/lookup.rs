//! Finding and fetching entities.

use std::any::type_name;
use std::fmt;
use std::ops::{Index, IndexMut};

use super::{Flags, Life, Node};
use crate::scene::entity::{short_name, view, view_mut};
use crate::scene::{Context, Entity, EntityId, EntityRef, Handle, Scene};

/// Why an entity could not be fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LookupError {
    /// It has been removed.
    Stale,
    /// Its own callback is running.
    Lent,
    /// It is not of the handle's type, does not extend it, and does not have it as a behaviour.
    WrongType,
}

impl fmt::Display for LookupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stale => "the entity has been removed",
            Self::Lent => "the entity is lent out to its own callback",
            Self::WrongType => "the entity is not of the handle's type",
        })
    }
}

impl std::error::Error for LookupError {}

/// # Fetching
/// Fetching an entity mutably wakes it and has it drawn afresh, whether or not it is changed.
///
/// Where a method has a type parameter, that can be an entity type, which also matches its
/// subclasses, or a behaviour written as `dyn Trait`.
impl Scene {
    /// Whether the entity is in the scene.
    #[inline]
    pub fn contains(&self, entity: impl Into<EntityId>) -> bool {
        self.graph.get(entity.into()).is_some_and(|node| node.life != Life::Leaving)
    }

    /// The entity, or `None` if it has been removed. `scene[entity]` is for when it cannot have
    /// been.
    ///
    /// # Panics
    /// If the entity is lent out to its own callback.
    #[track_caller]
    pub fn get<R: EntityRef>(&self, entity: R) -> Option<&R::Target> {
        match self.try_get(entity) {
            Err(LookupError::Lent) => self.cannot_fetch(entity, LookupError::Lent),
            found => found.ok(),
        }
    }

    /// Like [`get`](Self::get), to change.
    ///
    /// # Panics
    /// If the entity is lent out to its own callback.
    #[track_caller]
    pub fn get_mut<R: EntityRef>(&mut self, entity: R) -> Option<&mut R::Target> {
        self.get(entity)?;
        self.try_get_mut(entity).ok()
    }

    /// The entity, without a panic.
    ///
    /// # Errors
    /// If it is removed, lent out or of another type.
    pub fn try_get<R: EntityRef>(&self, entity: R) -> Result<&R::Target, LookupError> {
        if !self.contains(entity) {
            return Err(LookupError::Stale);
        }
        let entity = self.graph[entity.into().slot()].entity.as_deref().ok_or(LookupError::Lent)?;
        view(entity).ok_or(LookupError::WrongType)
    }

    /// Like [`try_get`](Self::try_get), to change.
    ///
    /// # Errors
    /// If it is removed, lent out or of another type.
    pub fn try_get_mut<R: EntityRef>(&mut self, entity: R) -> Result<&mut R::Target, LookupError> {
        self.try_get(entity)?;
        view_mut(self.hand_out(entity.into())).ok_or(LookupError::WrongType)
    }

    /// The `T` with this [name](Self::set_name), anywhere in the scene.
    #[doc(alias("get_node", "findViewById", "findActor"))]
    pub fn find<T: ?Sized + 'static>(&self, name: &str) -> Option<&T> {
        self.all_named(name).find_map(|id| self.try_get(id.cast()).ok())
    }

    /// Like [`find`](Self::find), to change.
    pub fn find_mut<T: ?Sized + 'static>(&mut self, name: &str) -> Option<&mut T> {
        let found = self
            .all_named(name)
            .map(EntityId::cast)
            .find(|&handle| self.try_get(handle).is_ok())?;
        self.try_get_mut(found).ok()
    }

    /// Every `T` in the world and then the HUD, parents before their children, to read. In its own callback an
    /// entity has itself as `self` and not from here, so count with [`count`](Self::count).
    /// It looks at every entity, so keep the handles of those you need each frame.
    pub fn all<T: ?Sized + 'static>(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        self.graph.live_slots().filter_map(|slot| self.matching(slot))
    }

    /// A handle to every `T`, in the order of [`all`](Self::all), and also to one that is lent out.
    pub fn handles<T: ?Sized + 'static>(&self) -> impl Iterator<Item = Handle<T>> {
        let slots = self.graph.live_slots().filter(|&slot| self.is_a_at::<T>(slot));
        slots.map(|slot| self.graph[slot].id.cast())
    }

    /// How many `T`s there are, with one that is lent out. It looks at every entity.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// let mut scene = Scene::new();
    /// let [first, _] = ["a", "b"].map(|text| scene.add(TextSprite::new(text)));
    /// scene.lend(first, |_, cx| assert_eq!(cx.count::<TextSprite>(), 2));
    /// ```
    pub fn count<T: ?Sized + 'static>(&self) -> usize {
        self.handles::<T>().count()
    }

    /// Whether the entity is in the scene and is a `T`, also while it is lent out.
    pub fn is_a<T: ?Sized + 'static>(&self, entity: impl Into<EntityId>) -> bool {
        let id = entity.into();
        self.contains(id) && self.is_a_at::<T>(id.slot())
    }

    /// Lends an entity out to `call` as to one of its own callbacks, for a method that takes the
    /// context too. Inside, [`me`](Context::me) is that entity, and the timers and listeners that are made are its own.
    /// One that was added in the running callback has not had its `on_attach` yet.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// struct Door { sprite: TextSprite }
    /// # #[entity(extends(sprite: TextSprite))] impl Entity for Door {}
    ///
    /// impl Door {
    ///     fn open(&mut self, cx: &mut Context) {
    ///         self.set_text("Open");
    ///         cx.detach::<Collider>(cx.me());
    ///     }
    /// }
    ///
    /// let mut scene = Scene::new();
    /// let door = scene.add(Door { sprite: TextSprite::new("Shut") });
    /// scene.lend(door, Door::open);
    /// assert_eq!(scene[door].text(), "Open");
    /// ```
    ///
    /// # Panics
    /// As `scene[entity]` does: if it is removed, lent out already or of another type.
    #[track_caller]
    pub fn lend<R: EntityRef, T>(
        &mut self,
        entity: R,
        call: impl FnOnce(&mut R::Target, &mut Context) -> T,
    ) -> T {
        if let Err(error) = self.try_get(entity) {
            self.cannot_fetch(entity, error);
        }
        self.wake(entity.into());
        self.call(entity.into(), |found, cx| {
            call(view_mut(found).expect("an entity's two accessors agree"), cx)
        })
    }

    /// Changes each entity that [`all`](Self::all) would give.
    pub fn for_each_mut<T: ?Sized + 'static>(&mut self, mut change: impl FnMut(Handle<T>, &mut T)) {
        for root in Self::ROOT_IDS {
            let mut next = self.graph.tree.next_within(root.slot(), root.slot(), true);
            while let Some(slot) = next {
                if self.graph[slot].life == Life::Live
                    && let Some((handle, _)) = self.matching::<T>(slot)
                    && let Some(entity) = view_mut(self.hand_out(handle.id()))
                {
                    change(handle, entity);
                }
                next = self.graph.tree.next_within(root.slot(), slot, true);
            }
        }
    }

    /// The entity's parent, which for one at the top is a root.
    pub fn parent(&self, entity: impl Into<EntityId>) -> Option<EntityId> {
        let slot = self.graph.get(entity.into())?.id.slot();
        Some(self.graph[self.graph.tree.parent(slot)?].id)
    }

    /// The entity, and then each above it up to its root.
    pub fn lineage(&self, entity: impl Into<EntityId>) -> impl Iterator<Item = EntityId> {
        std::iter::successors(Some(entity.into()), |id| self.parent(*id))
    }

    /// The children of `parent`, in the order they joined it, but for the [internal](Self::add_internal) ones.
    pub fn children(&self, parent: impl Into<EntityId>) -> impl Iterator<Item = EntityId> {
        let nodes = self.child_nodes(parent.into());
        nodes.filter(|child| !child.flags.contains(Flags::INTERNAL)).map(|child| child.id)
    }

    /// Every `T` among the children of `parent`, as [`all`](Self::all) gives them.
    pub fn children_of<T: ?Sized + 'static>(
        &self,
        parent: impl Into<EntityId>,
    ) -> impl Iterator<Item = (Handle<T>, &T)> {
        self.child_nodes(parent.into()).filter_map(|child| self.matching(child.id.slot()))
    }

    pub(in crate::scene) fn child_nodes(&self, parent: EntityId) -> impl Iterator<Item = &Node> {
        self.graph.get(parent).into_iter().flat_map(|parent| {
            let children = self.graph.tree.children(parent.id.slot()).map(|slot| &self.graph[slot]);
            children.filter(|child| child.life == parent.life)
        })
    }

    fn is_a_at<T: ?Sized + 'static>(&self, slot: usize) -> bool {
        match self.graph[slot].entity.as_deref() {
            Some(entity) => view::<T, _>(entity).is_some(),
            None => self.graph.type_at(slot).is::<T>(),
        }
    }

    fn matching<T: ?Sized + 'static>(&self, slot: usize) -> Option<(Handle<T>, &T)> {
        let node = &self.graph[slot];
        Some((node.id.cast(), view(node.entity.as_deref()?)?))
    }

    fn hand_out(&mut self, id: EntityId) -> &mut dyn Entity {
        self.wake(id);
        self.mark_changed(id.slot());
        self.graph[id.slot()].entity.as_deref_mut().expect("the caller has seen the entity")
    }

    #[cold]
    #[track_caller]
    fn cannot_fetch<R: EntityRef>(&self, entity: R, error: LookupError) -> ! {
        let (id, wanted): (EntityId, _) = (entity.into(), short_name(type_name::<R::Target>()));
        let actual =
            self.graph.get(id).map(|_| self.graph.type_at(id.slot()).name()).unwrap_or_default();
        match error {
            LookupError::Stale => {
                panic!(
                    "the `{wanted}` {id:?} has been removed, or belongs to another screen; use `get` if it may"
                )
            }
            LookupError::Lent => {
                panic!("the `{actual}` {id:?} is lent out to its own callback; use `self`")
            }
            LookupError::WrongType => panic!("the `{actual}` {id:?} is not `{wanted}`"),
        }
    }
}

/// Panics if the entity is removed, lent out or of another type.
impl<R: EntityRef> Index<R> for Scene {
    type Output = R::Target;

    #[track_caller]
    fn index(&self, entity: R) -> &R::Target {
        match self.try_get(entity) {
            Ok(found) => found,
            Err(error) => self.cannot_fetch(entity, error),
        }
    }
}

impl<R: EntityRef> IndexMut<R> for Scene {
    #[track_caller]
    fn index_mut(&mut self, entity: R) -> &mut R::Target {
        if let Err(error) = self.try_get(entity) {
            self.cannot_fetch(entity, error);
        }
        self.try_get_mut(entity).expect("an entity's two accessors agree")
    }
}
