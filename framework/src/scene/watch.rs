//! Tells services which of their entities may have moved, so that they need not look at the rest.

use std::any::TypeId;
use std::mem;

use rustc_hash::FxHashMap;

use super::graph::Flags;
use super::{EntityId, Scene};

#[derive(Default)]
pub(super) struct Watches {
    /// Changed entities that are watched, or have a watched one below them.
    noted: Vec<EntityId>,
    lists: Vec<List>,
}

struct List {
    watcher: TypeId,
    /// Whether each is in `changed`.
    members: FxHashMap<EntityId, bool>,
    changed: Vec<EntityId>,
}

impl Watches {
    fn list<W: 'static>(&mut self) -> &mut List {
        let watcher = TypeId::of::<W>();
        let position =
            self.lists.iter().position(|list| list.watcher == watcher).unwrap_or_else(|| {
                self.lists.push(List {
                    watcher,
                    members: FxHashMap::default(),
                    changed: Vec::new(),
                });
                self.lists.len() - 1
            });
        &mut self.lists[position]
    }

    pub fn forget(&mut self, id: EntityId) {
        self.lists.iter_mut().for_each(|list| _ = list.members.remove(&id));
    }
}

impl List {
    fn report(&mut self, id: EntityId) {
        if self.members.get_mut(&id).is_some_and(|is_listed| !mem::replace(is_listed, true)) {
            self.changed.push(id);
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
        if self.is_live(id) {
            let list = self.watches.list::<W>();
            list.members.entry(id).or_default();
            list.report(id);
            self.flag_as_watched(id.slot());
        }
    }

    /// Ends a watch, as removing the entity does.
    pub fn unwatch<W: 'static>(&mut self, entity: impl Into<EntityId>) {
        self.watches.list::<W>().members.remove(&entity.into());
    }

    /// Adds to `changed` the watched entities that may have changed since the last call: those that
    /// were lent out, fetched mutably or reparented, or whose components or ancestors were.
    pub fn take_changed<W: 'static>(&mut self, changed: &mut Vec<EntityId>) {
        let Self { watches: Watches { noted, lists }, nodes, tree, .. } = self;
        for top in noted.drain(..) {
            let is_noted = nodes[top.slot()].id == top
                && nodes[top.slot()].flags.contains(Flags::CHANGE_NOTED);
            let mut next = is_noted.then_some(top.slot());
            while let Some(slot) = next {
                let node = &mut nodes[slot];
                node.flags.remove(Flags::CHANGE_NOTED);
                lists.iter_mut().for_each(|list| list.report(node.id));
                next = tree.next_within(top.slot(), slot, node.flags.contains(Flags::WATCHED));
            }
        }
        let List { members, changed: listed, .. } = self.watches.list::<W>();
        changed.extend(listed.drain(..).filter(|id| members.get_mut(id).is_some_and(mem::take)));
    }

    /// The flag passes up the tree, since moving an ancestor moves the entity.
    pub(super) fn flag_as_watched(&mut self, slot: usize) {
        let mut next = Some(slot);
        while let Some(slot) = next {
            self.nodes[slot].flags.insert(Flags::WATCHED);
            next = self
                .tree
                .parent(slot)
                .filter(|&parent| !self.nodes[parent].flags.contains(Flags::WATCHED));
        }
    }

    #[inline]
    pub(super) fn note_change(&mut self, slot: usize) {
        let node = &mut self.nodes[slot];
        if node.flags & (Flags::WATCHED | Flags::CHANGE_NOTED) == Flags::WATCHED {
            node.flags.insert(Flags::CHANGE_NOTED);
            self.watches.noted.push(node.id);
        }
    }
}
