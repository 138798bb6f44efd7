//! A map from entities that needs no hashing, for a part that looks many of them up in each step.

use super::EntityId;

/// Entities that were added together lie together. An entity must be removed before its slot is used again.
pub(crate) struct EntityMap<T> {
    /// By slot.
    entries: Vec<Option<(EntityId, T)>>,
    len: usize,
}

impl<T> Default for EntityMap<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), len: 0 }
    }
}

impl<T: Copy> EntityMap<T> {
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn get(&self, id: EntityId) -> Option<T> {
        let (owner, value) = (*self.entries.get(id.slot())?)?;
        (owner == id).then_some(value)
    }

    pub fn insert(&mut self, id: EntityId, value: T) {
        self.entries.resize(self.entries.len().max(id.slot() + 1), None);
        self.len += usize::from(self.entries[id.slot()].replace((id, value)).is_none());
    }

    pub fn remove(&mut self, id: EntityId) -> Option<T> {
        let (_, value) = self.entries.get_mut(id.slot())?.take_if(|entry| entry.0 == id)?;
        self.len -= 1;
        Some(value)
    }
}
