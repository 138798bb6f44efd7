//! Who is in a scene, and how they are linked.

mod debug;
mod edit;
mod lookup;
mod names;
mod node;
mod tree;
mod types;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{Index, IndexMut};

pub use edit::ReparentError;
pub use lookup::LookupError;
use names::Names;
pub(super) use node::{Flags, Life, Node};
use tree::Tree;
use types::{EntityType, Types};

use super::id::MAX_ENTITIES;
use super::view::ViewFlags;
use super::{Entity, EntityId, Scene};

/// An arena of nodes, which is indexed by slot. It runs no callbacks.
#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    /// Lowest first, so that entities that are added together lie in order in memory.
    free_slots: BinaryHeap<Reverse<u32>>,
    pub tree: Tree,
    names: Names,
    types: Types,
}

/// The entity at each root.
struct Root;

impl Entity for Root {}

impl Graph {
    pub fn new() -> Self {
        let mut graph = Self::default();
        for (id, layer) in Scene::ROOT_IDS.into_iter().zip([Flags::empty(), Flags::IN_HUD]) {
            let node = graph.insert(id, Box::new(Root));
            // A root counts as awake, so that it is never put on the list of those to update.
            node.flags |= layer | Flags::AWAKE;
            node.view = ViewFlags::SHOWN;
        }
        graph
    }

    pub fn slot_count(&self) -> usize {
        self.nodes.len()
    }

    /// The node, even if it is on its way out.
    #[inline]
    pub fn get(&self, id: EntityId) -> Option<&Node> {
        self.nodes.get(id.slot()).filter(|node| node.id == id && node.life != Life::Free)
    }

    #[inline]
    pub fn live_mut(&mut self, id: EntityId) -> Option<&mut Node> {
        self.nodes.get_mut(id.slot()).filter(|node| node.id == id && node.life == Life::Live)
    }

    #[inline]
    pub fn is_live(&self, id: EntityId) -> bool {
        self.get(id).is_some_and(|node| node.life == Life::Live)
    }

    #[inline]
    pub fn has_flag(&self, id: EntityId, flag: Flags) -> bool {
        self.get(id).is_some_and(|node| node.flags.contains(flag))
    }

    /// Those of the world and then the HUD, without the roots, parents before their children.
    pub fn live_slots(&self) -> impl Iterator<Item = usize> {
        let below = |root: EntityId| self.tree.subtree(root.slot()).skip(1);
        Scene::ROOT_IDS.into_iter().flat_map(below).filter(|&slot| self[slot].life == Life::Live)
    }

    pub fn type_at(&self, slot: usize) -> &EntityType {
        &self.types[self[slot].type_index]
    }

    /// Puts another object in a node.
    #[cfg(feature = "prefab")]
    pub fn replace(&mut self, slot: usize, entity: Box<dyn Entity>) {
        let (type_index, node) = (self.types.index_of(&*entity), &mut self.nodes[slot]);
        let has_steps = entity.has_fixed_update() || node.flags.contains(Flags::HAS_COMPONENTS);
        node.flags.set(Flags::HAS_FIXED_UPDATE, has_steps);
        (node.entity, node.type_index) = (Some(entity), type_index);
    }

    /// Drops the slot's entity.
    pub fn free(&mut self, slot: usize) {
        self.tree.reset(slot);
        self.free_slots.push(Reverse(slot as u32));
        let node = &mut self.nodes[slot];
        self.names.remove(node.id);
        (node.life, node.flags, node.view) = (Life::Free, Flags::empty(), ViewFlags::empty());
        node.entity = None;
    }

    pub fn trim(&mut self, slots: usize) {
        self.nodes.shrink_to(slots);
        self.tree.trim(slots);
    }

    fn next_slot(&self) -> usize {
        let slot = self.free_slots.peek().map_or(self.nodes.len(), |lowest| lowest.0 as usize);
        // The last slot is that of the ids which find nothing.
        assert!(slot + 1 < MAX_ENTITIES, "a scene holds at most {MAX_ENTITIES} entities");
        slot
    }

    /// Fills the next slot, which is that of `id`, and leaves it unlinked.
    fn insert(&mut self, id: EntityId, entity: Box<dyn Entity>) -> &mut Node {
        let node = Node::new(id, self.types.index_of(&*entity), entity);
        self.occupy(node)
    }

    #[inline]
    fn occupy(&mut self, node: Node) -> &mut Node {
        let slot = node.id.slot();
        if self.free_slots.pop().is_some() {
            self.nodes[slot] = node;
        } else {
            self.nodes.push(node);
            self.tree.push_slot();
        }
        &mut self.nodes[slot]
    }
}

/// Ids can be given out before their entities are made, so that those can refer to each other.
#[cfg(feature = "prefab")]
impl Graph {
    /// In a node that is free, it marks one that is reserved.
    const RESERVED: Flags = Flags::INTERNAL;

    pub fn reserve(&mut self, serial: u64) -> EntityId {
        let id = EntityId::new(serial, self.next_slot());
        let node = self.occupy(Node::vacant(id));
        node.flags = Self::RESERVED;
        id
    }

    pub fn is_reserved(&self, id: EntityId) -> bool {
        let is_it =
            |node: &Node| (node.id, node.life, node.flags) == (id, Life::Free, Self::RESERVED);
        self.nodes.get(id.slot()).is_some_and(is_it)
    }

    pub fn release(&mut self, id: EntityId) {
        if self.is_reserved(id) {
            self.free(id.slot());
        }
    }

    pub fn fill(&mut self, id: EntityId, entity: Box<dyn Entity>) {
        self.nodes[id.slot()] = Node::new(id, self.types.index_of(&*entity), entity);
    }
}

impl Index<usize> for Graph {
    type Output = Node;

    #[inline]
    fn index(&self, slot: usize) -> &Node {
        &self.nodes[slot]
    }
}

impl IndexMut<usize> for Graph {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut Node {
        &mut self.nodes[slot]
    }
}
