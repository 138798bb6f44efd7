//! Tells services which of their entities may have moved, so that they need not look at the rest.

use std::any::TypeId;
use std::mem;

use super::graph::Flags;
use super::{Entity, EntityId, MoveKind, Scene};
use crate::geometry::Transform;

#[derive(Default)]
pub(super) struct Watches {
    /// Changed entities that are watched, or have a watched one below them.
    noted: Vec<EntityId>,
    lists: Vec<List>,
}

struct List {
    watcher: TypeId,
    /// By slot, up to the last that has been watched.
    members: Vec<Option<Member>>,
    changed: Vec<EntityId>,
}

#[derive(Clone, Copy)]
struct Member {
    id: EntityId,
    is_in_changed: bool,
    move_kind: MoveKind,
}

impl Watches {
    fn list<W: 'static>(&mut self) -> &mut List {
        let watcher = TypeId::of::<W>();
        let position =
            self.lists.iter().position(|list| list.watcher == watcher).unwrap_or_else(|| {
                self.lists.push(List { watcher, members: Vec::new(), changed: Vec::new() });
                self.lists.len() - 1
            });
        &mut self.lists[position]
    }

    pub fn forget(&mut self, id: EntityId) {
        self.lists.iter_mut().for_each(|list| list.remove(id));
    }
}

impl List {
    fn report(&mut self, id: EntityId) {
        if self.set_in_changed(id, true) == Some(false) {
            self.changed.push(id);
        }
    }

    /// Returns what it was, or `None` for an entity that is not watched.
    fn set_in_changed(&mut self, id: EntityId, value: bool) -> Option<bool> {
        Some(mem::replace(&mut self.member_mut(id)?.is_in_changed, value))
    }

    fn member_mut(&mut self, id: EntityId) -> Option<&mut Member> {
        self.members.get_mut(id.slot())?.as_mut().filter(|member| member.id == id)
    }

    fn remove(&mut self, id: EntityId) {
        if let Some(place) = self.members.get_mut(id.slot()) {
            place.take_if(|member| member.id == id);
        }
    }
}

/// # Watching
/// For a [`Service`](crate::Service) that keeps something in step with entities, as collisions do.
/// `W` is any type that names the watcher, usually the service's own.
impl Scene {
    /// Has [`take_changed`](Self::take_changed) report the entity, starting with its next call.
    pub fn watch<W: 'static>(&mut self, entity: impl Into<EntityId>) {
        let id = entity.into();
        if self.graph.is_live(id) {
            let list = self.watches.list::<W>();
            list.members.resize(list.members.len().max(id.slot() + 1), None);
            list.members[id.slot()].get_or_insert(Member {
                id,
                is_in_changed: false,
                move_kind: MoveKind::Unknown,
            });
            list.report(id);
            self.flag_as_watched(id.slot());
        }
    }

    /// Ends a watch, as removing the entity does.
    pub fn unwatch<W: 'static>(&mut self, entity: impl Into<EntityId>) {
        self.watches.list::<W>().remove(entity.into());
    }

    /// Adds to `changed` the watched entities that may have changed since the last call: those that
    /// were lent out, fetched mutably, reparented, paused, unpaused, given a time scale or a listener, or whose
    /// components or ancestors were.
    pub fn take_changed<W: 'static>(&mut self, changed: &mut Vec<EntityId>) {
        let Self { watches: Watches { noted, lists }, graph, .. } = self;
        for top in noted.drain(..) {
            let is_noted = graph[top.slot()].id == top
                && graph[top.slot()].flags.contains(Flags::CHANGE_NOTED);
            let mut next = is_noted.then_some(top.slot());
            while let Some(slot) = next {
                let node = &mut graph[slot];
                node.flags.remove(Flags::CHANGE_NOTED);
                lists.iter_mut().for_each(|list| list.report(node.id));
                let is_watched = node.flags.contains(Flags::WATCHED);
                next = graph.tree.next_within(top.slot(), slot, is_watched);
            }
        }
        let list = self.watches.list::<W>();
        let mut listed = mem::take(&mut list.changed);
        changed.extend(listed.drain(..).filter(|&id| list.set_in_changed(id, false) == Some(true)));
        list.changed = listed;
    }

    /// Sets an entity's transform, for a watcher that moves it on every step. Unlike a change through
    /// [`get_mut`](Self::get_mut), this does not wake it, and `W` need not hear of it unless the entity
    /// puts itself somewhere else. It does nothing to one that is gone, lent out or not transformable.
    #[inline]
    pub fn drive<W: 'static>(&mut self, entity: impl Into<EntityId>, transform: Transform) {
        let id = entity.into();
        let found = self.graph.live_mut(id).and_then(|node| node.entity.as_deref_mut());
        let Some(placed) = found.and_then(Entity::as_transformable_mut) else { return };
        placed.set_transform(transform);
        if placed.transform() != transform || self.graph.tree.children(id.slot()).next().is_some() {
            self.mark_changed(id.slot());
        } else {
            self.view.mark_outdated(&mut self.graph[id.slot()]);
            let others =
                self.watches.lists.iter_mut().filter(|list| list.watcher != TypeId::of::<W>());
            others.for_each(|list| list.report(id));
        }
    }

    /// What is known of how a watched entity has moved since the watcher's last call.
    pub(crate) fn take_move_kind<W: 'static>(&mut self, id: EntityId) -> MoveKind {
        self.watches
            .list::<W>()
            .member_mut(id)
            .map_or(MoveKind::Unknown, |member| mem::take(&mut member.move_kind))
    }

    /// Notes how an entity has moved, and so all below it.
    pub(crate) fn note_move(&mut self, id: EntityId, move_kind: MoveKind) {
        let (top, mut next) = (id.slot(), self.graph.get(id).map(|_| id.slot()));
        while let Some(slot) = next {
            let node = &self.graph[slot];
            let is_watched = node.flags.contains(Flags::WATCHED);
            let lists = self.watches.lists.iter_mut().filter(|_| is_watched);
            for member in lists.filter_map(|list| list.member_mut(node.id)) {
                member.move_kind = member.move_kind.followed_by(move_kind);
            }
            next = self.graph.tree.next_within(top, slot, is_watched);
        }
    }

    /// The flag passes up the tree, since moving an ancestor moves the entity.
    pub(super) fn flag_as_watched(&mut self, slot: usize) {
        let mut next = Some(slot);
        while let Some(slot) = next {
            self.graph[slot].flags.insert(Flags::WATCHED);
            next = self
                .graph
                .tree
                .parent(slot)
                .filter(|&parent| !self.graph[parent].flags.contains(Flags::WATCHED));
        }
    }

    #[inline]
    pub(super) fn note_change(&mut self, slot: usize) {
        let node = &mut self.graph[slot];
        if node.flags & (Flags::WATCHED | Flags::CHANGE_NOTED) == Flags::WATCHED {
            node.flags.insert(Flags::CHANGE_NOTED);
            self.watches.noted.push(node.id);
        }
    }
}
