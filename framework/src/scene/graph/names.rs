//! Names of entities, and lookup by them.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::scene::{EntityId, Scene};

#[derive(Default)]
pub(super) struct Names {
    of_entity: FxHashMap<EntityId, Rc<str>>,
    with_name: FxHashMap<Rc<str>, BTreeSet<EntityId>>,
}

impl Names {
    fn insert(&mut self, id: EntityId, name: &str) {
        self.remove(id);
        let name = self
            .with_name
            .get_key_value(name)
            .map_or_else(|| name.into(), |(known, _)| Rc::clone(known));
        self.with_name.entry(Rc::clone(&name)).or_default().insert(id);
        self.of_entity.insert(id, name);
    }

    pub fn remove(&mut self, id: EntityId) {
        if let Some(name) = self.of_entity.remove(&id)
            && let Some(ids) = self.with_name.get_mut(&name)
        {
            ids.remove(&id);
            if ids.is_empty() {
                self.with_name.remove(&name);
            }
        }
    }
}

/// # Names
impl Scene {
    /// Names an entity; the empty string takes its name away. Unlike an id, a name is the same in
    /// every run, so it is how saves and data files refer to an entity.
    ///
    /// Several entities can share a name, as when each villager has a "hat". A lookup then gives
    /// the one that was added first.
    pub fn set_name(&mut self, entity: impl Into<EntityId>, name: &str) {
        let id = entity.into();
        if name.is_empty() {
            self.graph.names.remove(id);
        } else if self.graph.get(id).is_some() {
            self.graph.names.insert(id, name);
        }
    }

    /// The entity's name, if it has one.
    pub fn name(&self, entity: impl Into<EntityId>) -> Option<&str> {
        self.graph.names.of_entity.get(&entity.into()).map(|name| &**name)
    }

    /// The entity with this name, anywhere in the scene.
    pub fn named(&self, name: &str) -> Option<EntityId> {
        self.all_named(name).next()
    }

    /// The entity with this name among one parent's children.
    pub fn child_named(&self, parent: impl Into<EntityId>, name: &str) -> Option<EntityId> {
        self.children(parent).filter(|&child| self.name(child) == Some(name)).min()
    }

    pub(super) fn all_named(&self, name: &str) -> impl Iterator<Item = EntityId> {
        self.graph
            .names
            .with_name
            .get(name)
            .into_iter()
            .flatten()
            .copied()
            .filter(|&id| self.graph.is_live(id))
    }
}
