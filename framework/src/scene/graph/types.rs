//! The types of a scene's entities, so that one can be named and counted while it is lent out.

use std::any::TypeId;
use std::ops::Index;

use rustc_hash::FxHashMap;

use crate::scene::entity::{chain, short_name};
use crate::scene::{Behavior, Entity, EntityExt};

#[derive(Default)]
pub(super) struct Types {
    all: Vec<EntityType>,
    indices: FxHashMap<TypeId, u16>,
}

pub(in crate::scene) struct EntityType {
    name: &'static str,
    /// Its own and those of its bases.
    chain: Vec<TypeId>,
    behaviors: Vec<Behavior>,
}

impl Types {
    pub fn index_of(&mut self, entity: &dyn Entity) -> u16 {
        *self.indices.entry(entity.as_any().type_id()).or_insert_with(|| {
            let chain = chain(entity).map(|link| link.as_any().type_id()).collect();
            let (name, behaviors) = (entity.__type_name()(), entity.behaviors());
            self.all.push(EntityType { name, chain, behaviors });
            (self.all.len() - 1).try_into().expect("no game has 65,536 types of entity")
        })
    }
}

impl Index<u16> for Types {
    type Output = EntityType;

    fn index(&self, index: u16) -> &EntityType {
        &self.all[usize::from(index)]
    }
}

impl EntityType {
    pub fn name(&self) -> String {
        short_name(self.name)
    }

    /// Whether it is, extends or has the behaviour `T`.
    pub fn is<T: ?Sized + 'static>(&self) -> bool {
        TypeId::of::<T>() == TypeId::of::<dyn Entity>()
            || self.chain.contains(&TypeId::of::<T>())
            || self.behaviors.contains(&Behavior::of::<T>())
    }
}
