//! What a hook adds claims the id of what it added at that turn before. Where it now adds more or less, names put that right.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Item, Plan, Status};
use crate::inspect::Document;
use crate::scene::{EntityId, Made, Scene, Value};

impl Plan {
    /// Runs after some hooks have, and before what they have added is taken for placed.
    pub(super) fn follow_names(&mut self, scene: &mut Scene) {
        let misnamed = Vec::from_iter(
            (0..self.items.len())
                .filter_map(|index| Some((index, self.changed_maker(index, scene)?))),
        );
        if misnamed.is_empty() {
            return;
        }
        let named = scene.live_ids().filter_map(|id| {
            Some((
                (
                    scene.origin_of(id).maker()?,
                    scene.name(id)?.to_owned(),
                    Some(scene[id].as_any().type_id()),
                ),
                id,
            ))
        });
        let is_settled = |item: &&Item| {
            item.status != Status::Expected || scene.name(item.id) == Some(item.document.name())
        };
        let settled =
            FxHashSet::from_iter(self.items.iter().filter(is_settled).map(|item| item.id));
        let mut named = FxHashMap::from_iter(named.filter(|(_, id)| !settled.contains(id)));
        let mut owners = FxHashMap::from_iter(
            self.items.iter().enumerate().map(|(index, item)| (item.id, index)),
        );
        let before = Vec::from_iter(self.items.iter().map(|item| item.id));
        for (index, maker) in misnamed {
            let item = &mut self.items[index];
            let Some(new) = named.remove(&(maker, item.document.name().into(), item.type_id()))
            else {
                continue;
            };
            let old = std::mem::replace(&mut item.id, new);
            owners.remove(&old);
            if let Some(other) = owners.insert(new, index) {
                self.items[other].id = old;
                owners.insert(old, other);
            } else {
                scene.unclaim(old, new);
            }
        }
        let moves = before.into_iter().zip(self.items.iter().map(|item| item.id));
        let moves = FxHashMap::from_iter(moves.filter(|(old, new)| old != new));
        for item in &mut self.items {
            item.parent = moves.get(&item.parent).copied().unwrap_or(item.parent);
            redirect(&mut item.document, &moves);
        }
        self.moves.push(moves);
    }

    /// Has the references of a document that is not the plan's follow.
    pub fn redirect(&self, document: &mut Document) {
        self.moves.iter().for_each(|moves| redirect(document, moves));
    }

    /// The serial of an item's maker, if that has added another number of entities, and the item's name is not where it should be.
    fn changed_maker(&self, index: usize, scene: &Scene) -> Option<u64> {
        let item = Some(&self.items[index]).filter(|item| item.status == Status::Expected)?;
        let name = Some(item.document.name())
            .filter(|name| !name.is_empty() && scene.name(item.id) != Some(name));
        let (owner, part) = self.makers[&name.and(item.document.history.origin)?.0];
        let owner = &self.items[owner];
        let (serial, stored) = match part {
            Some(part) => {
                (owner.parts[part].find(scene, owner.id)?, &owner.document.components[part])
            }
            None => (owner.id.serial(), &owner.document),
        };
        let entities = Made::Entity as usize;
        (scene.counts_of(serial)[entities] != stored.history.made[entities]).then_some(serial)
    }
}

fn redirect(document: &mut Document, moves: &FxHashMap<EntityId, EntityId>) {
    document.for_each_mut(&mut |part| {
        part.for_each_reference(&mut |reference| {
            if let Value::Entity(entity) = reference {
                *entity = moves.get(entity).copied().unwrap_or(*entity);
            }
        });
    });
}
