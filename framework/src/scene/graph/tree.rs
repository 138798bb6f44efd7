//! The links between a scene's slots. Every edit takes constant time, and no walk recurses.

use std::iter::successors;

use crate::scene::prefetch::prefetch;

const MOST_REORDERED: usize = 4_096;

#[derive(Default)]
pub(in crate::scene) struct Tree {
    links: Vec<Links>,
    /// Changes whenever the drawing order may have.
    revision: u64,
    /// The slots whose subtrees may have changed their places in that order, up to one past the limit.
    reordered: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Links {
    parent: Link,
    first_child: Link,
    last_child: Link,
    previous: Link,
    next: Link,
    z: i32,
    /// When it joined its parent.
    joined: u64,
}

/// An `Option<usize>` in four bytes.
#[derive(Clone, Copy, Default)]
struct Link(u32);

impl Link {
    fn to(slot: usize) -> Self {
        Self(slot as u32 + 1)
    }

    #[inline]
    fn get(self) -> Option<usize> {
        (self.0 as usize).checked_sub(1)
    }
}

impl Tree {
    pub fn push_slot(&mut self) {
        self.links.push(Links::default());
    }

    pub fn trim(&mut self, slots: usize) {
        self.links.shrink_to(slots);
    }

    pub fn reset(&mut self, slot: usize) {
        self.links[slot] = Links::default();
    }

    /// Makes an unlinked slot the last child of `parent`.
    pub fn link(&mut self, slot: usize, parent: usize) {
        self.reorder(slot);
        let previous = std::mem::replace(&mut self.links[parent].last_child, Link::to(slot));
        match previous.get() {
            Some(previous) => self.links[previous].next = Link::to(slot),
            None => self.links[parent].first_child = Link::to(slot),
        }
        self.links[slot] = Links {
            parent: Link::to(parent),
            previous,
            next: Link::default(),
            joined: self.revision,
            ..self.links[slot]
        };
    }

    /// Takes a slot, with its subtree, from its parent.
    pub fn unlink(&mut self, slot: usize) {
        self.reorder(slot);
        let Links { previous, next, .. } = self.links[slot];
        let Some(parent) = std::mem::take(&mut self.links[slot].parent).get() else { return };
        match previous.get() {
            Some(previous) => self.links[previous].next = next,
            None => self.links[parent].first_child = next,
        }
        match next.get() {
            Some(next) => self.links[next].previous = previous,
            None => self.links[parent].last_child = previous,
        }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn reorder(&mut self, slot: usize) {
        self.revision += 1;
        if self.reordered.len() <= MOST_REORDERED && self.reordered.last() != Some(&(slot as u32)) {
            self.reordered.push(slot as u32);
        }
    }

    /// Since the list was last cleared, unless there have been too many.
    pub fn reordered(&self) -> Option<&[u32]> {
        (self.reordered.len() <= MOST_REORDERED).then_some(&self.reordered)
    }

    pub fn clear_reordered(&mut self) {
        self.reordered.clear();
    }

    #[inline]
    pub fn prefetch(&self, slot: usize) {
        prefetch(&self.links[slot]);
    }

    #[inline]
    pub fn has_children(&self, slot: usize) -> bool {
        self.links[slot].first_child.get().is_some()
    }

    #[inline]
    pub fn z(&self, slot: usize) -> i32 {
        self.links[slot].z
    }

    pub fn set_z(&mut self, slot: usize, z: i32) {
        if std::mem::replace(&mut self.links[slot].z, z) != z {
            self.reorder(slot);
        }
    }

    #[inline]
    pub fn joined(&self, slot: usize) -> u64 {
        self.links[slot].joined
    }

    #[inline]
    pub fn parent(&self, slot: usize) -> Option<usize> {
        self.links[slot].parent.get()
    }

    /// The slot, its parent, and so on up to a root.
    pub fn lineage(&self, slot: usize) -> impl Iterator<Item = usize> {
        successors(Some(slot), |&slot| self.parent(slot))
    }

    pub fn children(&self, slot: usize) -> impl Iterator<Item = usize> {
        successors(self.links[slot].first_child.get(), |&child| self.links[child].next.get())
    }

    /// The slot and all below it, parents before their children.
    pub fn subtree(&self, top: usize) -> impl Iterator<Item = usize> {
        successors(Some(top), move |&slot| self.next_within(top, slot, true))
    }

    /// One step of a walk over `top`'s subtree, for callers that change nodes as they go.
    #[inline]
    pub fn next_within(&self, top: usize, slot: usize, descend: bool) -> Option<usize> {
        if descend && let Some(child) = self.links[slot].first_child.get() {
            return Some(child);
        }
        let mut slot = slot;
        while slot != top {
            match self.links[slot].next.get() {
                Some(sibling) => return Some(sibling),
                None => slot = self.parent(slot)?,
            }
        }
        None
    }
}
