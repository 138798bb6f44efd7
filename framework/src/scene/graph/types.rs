//! The types of a scene's entities, so that one can be named and counted while it is lent out.

use std::any::TypeId;
use std::ops::Index;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::scene::entity::{chain, short_name};
use crate::scene::{Behavior, Entity, EntityExt};

#[derive(Default)]
pub(super) struct Types {
    all: Vec<EntityType>,
    /// A type whose base is boxed can have several chains and sets of behaviours.
    indices: FxHashMap<TypeId, SmallVec<[u16; 4]>>,
}

pub(in crate::scene) struct EntityType {
    pub full_name: &'static str,
    /// Its own and those of its bases.
    chain: Vec<TypeId>,
    behaviors: Vec<Behavior>,
    own: (bool, usize),
}

impl Types {
    pub fn index_of(&mut self, entity: &dyn Entity) -> u16 {
        let known = self.indices.entry(entity.as_any().type_id()).or_default();
        if let Some(index) = known.iter().find(|index| self.all[usize::from(**index)].fits(entity))
        {
            return *index;
        }
        let index = self.all.len().try_into().expect("no game has 65,536 types of entity");
        self.all.push(EntityType {
            full_name: entity.__type_name()(),
            chain: chain(entity).map(|link| link.as_any().type_id()).collect(),
            behaviors: entity.behaviors(),
            own: own_behaviors(entity),
        });
        known.push(index);
        index
    }
}

/// What can differ between two entities of one chain.
fn own_behaviors(entity: &dyn Entity) -> (bool, usize) {
    (entity.as_touchable().is_some(), entity.custom_behaviors().len())
}

impl Index<u16> for Types {
    type Output = EntityType;

    fn index(&self, index: u16) -> &EntityType {
        &self.all[usize::from(index)]
    }
}

impl EntityType {
    /// A base's type decides the rest of the chain.
    fn fits(&self, entity: &dyn Entity) -> bool {
        self.chain.get(1).copied() == entity.base().map(|base| base.as_any().type_id())
            && self.own == own_behaviors(entity)
    }

    pub fn name(&self) -> String {
        short_name(self.full_name)
    }

    /// Whether it is, extends or has the behaviour `T`.
    pub fn is<T: ?Sized + 'static>(&self) -> bool {
        TypeId::of::<T>() == TypeId::of::<dyn Entity>()
            || self.chain.contains(&TypeId::of::<T>())
            || self.behaviors.contains(&Behavior::of::<T>())
    }
}
