//! Names of entities, and lookup by them.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Scene;
use crate::scene::EntityId;

#[derive(Default)]
pub(super) struct Names {
    of_entity: FxHashMap<EntityId, Rc<str>>,
    bearers: FxHashMap<Rc<str>, BTreeSet<EntityId>>,
}

impl Names {
    fn insert(&mut self, id: EntityId, name: &str) {
        self.remove(id);
        let name = self
            .bearers
            .get_key_value(name)
            .map_or_else(|| name.into(), |(known, _)| Rc::clone(known));
        self.bearers.entry(Rc::clone(&name)).or_default().insert(id);
        self.of_entity.insert(id, name);
    }

    pub fn remove(&mut self, id: EntityId) {
        if let Some(name) = self.of_entity.remove(&id)
            && let Some(bearers) = self.bearers.get_mut(&name)
        {
            bearers.remove(&id);
            if bearers.is_empty() {
                self.bearers.remove(&name);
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
            self.names.remove(id);
        } else if self.node(id).is_some() {
            self.names.insert(id, name);
        }
    }

    /// The entity's name, if it has one.
    pub fn name(&self, entity: impl Into<EntityId>) -> Option<&str> {
        self.names.of_entity.get(&entity.into()).map(|name| &**name)
    }

    /// The entity with this name, anywhere in the scene.
    pub fn named(&self, name: &str) -> Option<EntityId> {
        self.bearers(name).next()
    }

    /// The entity with this name among one parent's children.
    pub fn child_named(&self, parent: impl Into<EntityId>, name: &str) -> Option<EntityId> {
        self.children(parent).filter(|&child| self.name(child) == Some(name)).min()
    }

    pub(super) fn bearers(&self, name: &str) -> impl Iterator<Item = EntityId> {
        self.names.bearers.get(name).into_iter().flatten().copied().filter(|&id| self.is_live(id))
    }
}
