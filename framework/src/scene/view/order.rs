//! Puts a few of a scene's entities in drawing order, at a cost that does not depend on the others.
//!
//! The chosen entities and their ancestors form a small tree. Sorting it by parent and then by
//! place among siblings lays each family out in a row, and one walk over those rows gives the
//! order. The rows are kept, so only those that are new or have changed places are sorted.

use bitflags::bitflags;
use smallvec::SmallVec;

use super::{Placement, ViewFlags};
use crate::scene::graph::Graph;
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
    /// By slot.
    marks: Vec<Mark>,
    /// By family, up to the last: where it starts in `members`.
    first_children: Vec<u32>,
    stack: Vec<usize>,
}

/// The order of the fields is the sort order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    /// Twice the parent's slot for those behind that, and one more for those in front.
    family: u32,
    z: i32,
    y: i32,
    joined: u64,
    slot: u32,
}

impl Member {
    #[inline]
    fn new(slot: usize, parent: usize, graph: &Graph, placements: &[Placement]) -> Self {
        let by_y = graph[parent].view.contains(ViewFlags::SORTS_CHILDREN_BY_Y);
        let is_in_front = !graph[slot].view.contains(ViewFlags::BEHIND_PARENT);
        Self {
            family: 2 * parent as u32 + u32::from(is_in_front),
            z: graph.tree.z(slot),
            y: if by_y { ordered_bits(placements[slot].sort_y) } else { 0 },
            joined: graph.tree.joined(slot),
            slot: slot as u32,
        }
    }
}

/// One entity's place in the order, to compare with another's: the lesser is behind.
///
/// It is the way down from the root, and ends between the entity's children behind and those in front.
#[derive(PartialEq, PartialOrd)]
pub(super) struct Depth(SmallVec<[Member; Self::MOST_LEVELS + 1]>);

impl Depth {
    const MOST_LEVELS: usize = 15;

    /// `None` for one that lies deeper in the tree.
    pub fn of(slot: usize, graph: &Graph, placements: &[Placement]) -> Option<Self> {
        // No child in front sorts before it, since none has joined so early.
        let itself =
            Member { family: 2 * slot as u32 + 1, z: i32::MIN, y: i32::MIN, joined: 0, slot: 0 };
        let (mut steps, mut slot) = (SmallVec::from_slice(&[itself]), slot);
        while let Some(parent) = graph.tree.parent(slot) {
            (steps.len() <= Self::MOST_LEVELS).then_some(())?;
            steps.push(Member::new(slot, parent, graph, placements));
            slot = parent;
        }
        steps.reverse();
        Some(Self(steps))
    }
}

bitflags! {
    /// One byte, so that the marks of a huge scene lie in few pages.
    #[derive(Clone, Copy)]
    struct Mark: u8 {
        /// It is in `members` or `newcomers`. Only this lasts between calls.
        const LISTED = 1 << 0;
        const MEMBER = 1 << 1;
        const CHOSEN = 1 << 2;
        const HAS_CHILDREN = 1 << 3;
        const HAS_CHILDREN_BEHIND = 1 << 4;
    }
}

impl DrawOrder {
    /// Fills `sorted` and empties `chosen`, all of which must lie below `root`.
    pub fn sort(&mut self, root: usize, graph: &Graph, placements: &[Placement]) {
        let tree = &graph.tree;
        if self.last_revision != tree.revision() || self.last_chosen != self.chosen {
            self.marks.resize(graph.slot_count(), Mark::empty());
            self.gather(graph, placements);
            self.walk(root);
            self.last_revision = tree.revision();
            std::mem::swap(&mut self.last_chosen, &mut self.chosen);
        }
        self.chosen.clear();
    }

    fn gather(&mut self, graph: &Graph, placements: &[Placement]) {
        let tree = &graph.tree;
        let member = |slot, parent| Member::new(slot, parent, graph, placements);
        let Self { chosen, members, newcomers, marks, first_children, .. } = self;
        let mut enlist = |marks: &mut [Mark], mut slot: usize| {
            while !marks[slot].contains(Mark::MEMBER)
                && let Some(parent) = tree.parent(slot)
            {
                if !marks[slot].contains(Mark::LISTED) {
                    newcomers.push(member(slot, parent));
                }
                marks[slot] |= Mark::MEMBER | Mark::LISTED;
                slot = parent;
            }
        };
        // While the tree stays the same, the list knows its members' parents, and lies closer together.
        let is_reordered = self.last_revision != tree.revision();
        for slot in chosen.iter().map(|&slot| slot as usize) {
            if is_reordered || !marks[slot].contains(Mark::LISTED) {
                enlist(marks, slot);
            }
            marks[slot] |= Mark::CHOSEN | Mark::MEMBER;
        }
        for family in members.chunk_by(|a, b| a.family == b.family).filter(|_| !is_reordered) {
            if family.iter().any(|child| marks[child.slot as usize].contains(Mark::MEMBER)) {
                enlist(marks, family[0].family as usize / 2);
            }
        }
        members.retain(|old| {
            let slot = old.slot as usize;
            let is_member = marks[slot].contains(Mark::MEMBER);
            marks[slot].set(Mark::LISTED, is_member);
            let parent = if is_member && is_reordered { tree.parent(slot) } else { None };
            let moved = parent.map(|parent| member(slot, parent)).filter(|now| now != old);
            newcomers.extend(moved);
            is_member && moved.is_none()
        });
        merge_into(members, newcomers);

        let families = members.last().map_or(0, |last| last.family as usize + 1);
        first_children.resize(families.max(first_children.len()), 0);
        let mut position = 0;
        for family in members.chunk_by(|a, b| a.family == b.family) {
            let number = family[0].family as usize;
            marks[number / 2] |= [Mark::HAS_CHILDREN_BEHIND, Mark::HAS_CHILDREN][number % 2];
            first_children[number] = position;
            position += family.len() as u32;
        }
    }

    fn walk(&mut self, root: usize) {
        self.sorted.clear();
        let mark = std::mem::replace(&mut self.marks[root], Mark::empty());
        for (side, has_any) in [(1, Mark::HAS_CHILDREN), (0, Mark::HAS_CHILDREN_BEHIND)] {
            if mark.contains(has_any) {
                self.stack.push(self.first_children[2 * root + side] as usize);
            }
        }
        while let Some(start) = self.stack.pop() {
            let own = self.members[start].family;
            let family =
                (start..).zip(&self.members[start..]).take_while(|entry| entry.1.family == own);
            for (position, &Member { slot, .. }) in family {
                let slot = slot as usize;
                let mark = std::mem::replace(&mut self.marks[slot], Mark::LISTED);
                if mark.contains(Mark::HAS_CHILDREN_BEHIND) {
                    // It comes up again after them.
                    self.marks[slot] = mark - Mark::HAS_CHILDREN_BEHIND;
                    self.stack.extend([position, self.first_children[2 * slot] as usize]);
                    break;
                }
                if mark.contains(Mark::CHOSEN) {
                    self.sorted.push(slot as u32);
                }
                if mark.contains(Mark::HAS_CHILDREN) {
                    if self.members.get(position + 1).is_some_and(|next| next.family == own) {
                        self.stack.push(position + 1);
                    }
                    self.stack.push(self.first_children[2 * slot + 1] as usize);
                    break;
                }
            }
        }
    }
}

/// An integer that sorts as the float does. Adding zero makes -0 equal to 0.
fn ordered_bits(value: f32) -> i32 {
    let bits = (value + 0.0).to_bits().cast_signed();
    if bits < 0 { bits ^ i32::MAX } else { bits }
}
