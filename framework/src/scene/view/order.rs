//! Puts a few of a scene's entities in drawing order, at a cost that does not depend on the others.
//!
//! The chosen entities and their ancestors form a small tree. Sorting it by parent and then by
//! place among siblings lays each family out in a row, and one walk over those rows gives the
//! order. The rows are kept, so only those that are new or have changed places are sorted.

use super::Placement;
use crate::scene::graph::{Flags, Node, Tree};
use crate::scene::merge::merge_into;

#[derive(Default)]
pub(super) struct DrawOrder {
    /// The slots to put in order, perhaps with repeats. The caller fills it.
    pub chosen: Vec<u32>,
    /// The same slots, from back to front.
    pub sorted: Vec<u32>,
    /// What `sorted` was made from.
    last_chosen: Vec<u32>,
    last_revision: u64,
    /// In order.
    members: Vec<Member>,
    newcomers: Vec<Member>,
    /// By slot. Only `is_listed` lasts between calls.
    marks: Vec<Mark>,
    stack: Vec<usize>,
}

/// The order of the fields is the sort order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    parent: u32,
    z: i32,
    y: i32,
    joined: u64,
    slot: u32,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    is_listed: bool,
    is_member: bool,
    is_chosen: bool,
    has_children: bool,
    /// Where its children start in `members`.
    first_child: u32,
}

impl DrawOrder {
    /// Fills `sorted` and empties `chosen`, all of which must lie below `root`.
    pub fn sort(&mut self, root: usize, tree: &Tree, nodes: &[Node], placements: &[Placement]) {
        if self.last_revision != tree.revision() || self.last_chosen != self.chosen {
            self.marks.resize(nodes.len(), Mark::default());
            self.gather(tree, nodes, placements);
            self.walk(root);
            self.last_revision = tree.revision();
            std::mem::swap(&mut self.last_chosen, &mut self.chosen);
        }
        self.chosen.clear();
    }

    fn gather(&mut self, tree: &Tree, nodes: &[Node], placements: &[Placement]) {
        let member = |slot: usize, parent: usize| {
            let by_y = nodes[parent].flags.contains(Flags::SORTS_CHILDREN_BY_Y);
            let y = if by_y { ordered_bits(placements[slot].sort_y) } else { 0 };
            Member {
                parent: parent as u32,
                z: tree.z(slot),
                y,
                joined: tree.joined(slot),
                slot: slot as u32,
            }
        };
        for &chosen in &self.chosen {
            let mut slot = chosen as usize;
            self.marks[slot].is_chosen = true;
            while !self.marks[slot].is_member
                && let Some(parent) = tree.parent(slot)
            {
                self.marks[slot].is_member = true;
                if !std::mem::replace(&mut self.marks[slot].is_listed, true) {
                    self.newcomers.push(member(slot, parent));
                }
                slot = parent;
            }
        }
        let is_reordered = self.last_revision != tree.revision();
        self.members.retain(|old| {
            let (slot, mark) = (old.slot as usize, &mut self.marks[old.slot as usize]);
            mark.is_listed = mark.is_member;
            let parent = if mark.is_member && is_reordered { tree.parent(slot) } else { None };
            let moved = parent.map(|parent| member(slot, parent)).filter(|now| now != old);
            self.newcomers.extend(moved);
            mark.is_member && moved.is_none()
        });
        merge_into(&mut self.members, &mut self.newcomers);
        for (position, member) in self.members.iter().enumerate().rev() {
            let parent = &mut self.marks[member.parent as usize];
            parent.has_children = true;
            parent.first_child = position as u32;
        }
    }

    fn walk(&mut self, root: usize) {
        self.sorted.clear();
        let root = std::mem::take(&mut self.marks[root]);
        self.stack.extend(root.has_children.then_some(root.first_child as usize));
        while let Some(position) = self.stack.pop() {
            let member = self.members[position];
            let mark = std::mem::replace(
                &mut self.marks[member.slot as usize],
                Mark { is_listed: true, ..Mark::default() },
            );
            if mark.is_chosen {
                self.sorted.push(member.slot);
            }
            if self.members.get(position + 1).is_some_and(|next| next.parent == member.parent) {
                self.stack.push(position + 1);
            }
            if mark.has_children {
                self.stack.push(mark.first_child as usize);
            }
        }
    }
}

/// An integer that sorts as the float does. Adding zero makes -0 equal to 0.
fn ordered_bits(value: f32) -> i32 {
    let bits = (value + 0.0).to_bits().cast_signed();
    if bits < 0 { bits ^ i32::MAX } else { bits }
}
