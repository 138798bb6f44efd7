//! The types of a scene's entities, so that one can be named while it is lent out.

use rustc_hash::FxHashMap;

use crate::scene::entity::short_name;
use crate::scene::{Entity, Scene};

#[derive(Clone, Copy)]
pub(in crate::scene) struct Kind(u16);

#[derive(Default)]
pub(super) struct Kinds {
    names: Vec<&'static str>,
    /// By the address of the function that gives the name. One type can have several.
    known: FxHashMap<usize, Kind>,
}

impl Kinds {
    pub fn of(&mut self, entity: &dyn Entity) -> Kind {
        let name = entity.__type_name();
        *self.known.entry(name as usize).or_insert_with(|| {
            self.names.push(name());
            Kind((self.names.len() - 1).try_into().expect("no game has 65,536 types of entity"))
        })
    }
}

impl Scene {
    pub(in crate::scene) fn type_name_at(&self, slot: usize) -> String {
        short_name(self.kinds.names[usize::from(self.nodes[slot].kind.0)])
    }
}
