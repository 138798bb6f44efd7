//! The tables that stand for things of the scene. An entity has one table, whoever asks, so `==` and keys work.
//!
//! A script's declared fields lie in its table. Any other name goes to `api::fields`, which tells what the table is by its hidden keys.

use footlight::EntityId;

use crate::vm::{ENTITY, Memory, Table, Val};

/// The serial of the script's object. It is false once that has ended.
pub const OBJECT: Val = Val::Hidden(2);
/// For a part that is written in Rust: a list of its owner's table and its own path.
pub const PART: Val = Val::Hidden(3);

pub struct Handles {
    pub metatable: Table,
    /// The methods that every entity has, and that every script has.
    pub entity_methods: Table,
    pub script_methods: Table,
    /// By the ids' bits, for as long as anything holds them.
    entities: Table,
}

impl Handles {
    pub fn new(memory: &Memory) -> Self {
        let [metatable, entity_methods, script_methods, entities] =
            [(); 4].map(|()| memory.keep(memory.table()));
        memory.set_metatable(entities, memory.record([("__mode", memory.text("v"))]));
        Self { metatable, entity_methods, script_methods, entities }
    }

    pub fn blank(&self, memory: &Memory) -> Table {
        let table = memory.table();
        memory.set_metatable(table, self.metatable);
        table
    }

    pub fn of_entity(&self, memory: &Memory, entity: EntityId) -> Table {
        let bits = Val::Int(entity.to_bits().cast_signed());
        self.entities.get(bits).table().unwrap_or_else(|| {
            let table = self.blank(memory);
            memory.set(table, ENTITY, bits);
            memory.set(self.entities, bits, table.into());
            table
        })
    }

    pub fn built_in(&self, name: Val, is_entity: bool, is_script: bool) -> Val {
        let tables = [(is_entity, self.entity_methods), (is_script, self.script_methods)];
        tables
            .iter()
            .filter(|table| table.0)
            .map(|table| table.1.get(name))
            .find(|method| !method.is_nil())
            .unwrap_or_default()
    }
}

pub fn entity_of(table: Table) -> Option<EntityId> {
    if let Val::Int(bits) = table.get(ENTITY) {
        EntityId::from_bits(bits.cast_unsigned())
    } else {
        None
    }
}
