//! The types of a scene's entities, so that one can be named and counted while it is lent out.

use std::any::TypeId;

use rustc_hash::FxHashMap;

use crate::scene::entity::{chain, short_name};
use crate::scene::{Behavior, Entity, EntityExt, Scene};

#[derive(Clone, Copy)]
pub(in crate::scene) struct Kind(u16);

#[derive(Default)]
pub(in crate::scene) struct Kinds {
    all: Vec<Description>,
    known: FxHashMap<TypeId, Kind>,
}

struct Description {
    name: &'static str,
    /// Its own and those of its bases.
    types: Vec<TypeId>,
    behaviors: Vec<Behavior>,
}

impl Kinds {
    pub fn of(&mut self, entity: &dyn Entity) -> Kind {
        *self.known.entry(entity.as_any().type_id()).or_insert_with(|| {
            let types = chain(entity).map(|link| link.as_any().type_id()).collect();
            self.all.push(Description {
                name: entity.__type_name()(),
                types,
                behaviors: entity.behaviors(),
            });
            Kind((self.all.len() - 1).try_into().expect("no game has 65,536 types of entity"))
        })
    }
}

impl Scene {
    pub(in crate::scene) fn type_name_at(&self, slot: usize) -> String {
        short_name(self.description_at(slot).name)
    }

    /// Whether its type is, extends or has the behaviour `T`.
    pub(in crate::scene) fn is_kind_at<T: ?Sized + 'static>(&self, slot: usize) -> bool {
        let (kind, wanted) = (self.description_at(slot), TypeId::of::<T>());
        wanted == TypeId::of::<dyn Entity>()
            || kind.types.contains(&wanted)
            || kind.behaviors.contains(&Behavior::of::<T>())
    }

    fn description_at(&self, slot: usize) -> &Description {
        &self.kinds.all[usize::from(self.nodes[slot].kind.0)]
    }
}
