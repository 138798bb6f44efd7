//! Finds out what became of the values that serde has buffered.
//!
//! For `flatten`, `tag` and `untagged`, serde copies values and reads the copies later. It then drops
//! unknown fields without a word, and its errors have no place. So the record is read again with one
//! small change at a time, to see which make a difference.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::entries::Change;
use super::error::Cause;
use super::tree::{NodeKind, Tree};

/// More entries than this are a table's, and not a type's fields.
const MOST_FIELDS: usize = 64;
/// How many values are read again in the search for an unused field.
const EFFORT: usize = 100_000;
/// How many different fields are tried, whatever effort that takes.
const LEAST_FIELDS_TRIED: usize = 100;
/// After this many readings of a large record, an error is placed at the value that has been reached.
const LEAST_READINGS: usize = 100;

pub(super) struct Probe<'a> {
    pub tree: &'a Tree,
    /// Reads the record with a change, and gives what went wrong and the trace.
    pub read: &'a dyn Fn(Change) -> (Option<Cause>, u64),
    /// That of reading it unchanged.
    pub trace: u64,
    pub readings: Cell<usize>,
}

impl Probe<'_> {
    /// A field that could hold anything at all. In a long list, one of each name is tried first.
    pub fn unused_field(&self, buffered: &[usize]) -> Option<usize> {
        let (tree, mut paths) = (self.tree, FxHashSet::default());
        let is_field = |node: &usize| tree[tree[*node].parent].children.len() <= MOST_FIELDS;
        let entries = buffered.iter().copied().filter(|node| tree[*node].key.is_some());
        let path = |node| tree.lineage(node).filter(is_field).map(|field| tree.key(field));
        let (firsts, repeats): (Vec<_>, Vec<_>) =
            entries.partition(|node| paths.insert(Vec::from_iter(path(*node))));
        let count = firsts.len().min(LEAST_FIELDS_TRIED).max(EFFORT / tree.node_count());
        firsts.into_iter().chain(repeats).take(count).find(|&node| {
            // A flattened map can take any value, but not any key.
            let changes = [Change::Corrupt(node), Change::AddStrayTo(tree[node].parent)];
            changes.into_iter().all(|change| self.read(change).1 == self.trace)
        })
    }

    /// The innermost value, from `node` down, that a error comes from.
    pub fn source_of(&self, cause: &Cause, mut node: usize) -> usize {
        let most_readings = LEAST_READINGS.max(10 * EFFORT / self.tree.node_count());
        while self.readings.get() < most_readings
            && let Some(child) = self.child_behind(cause, node)
        {
            node = child;
        }
        node
    }

    fn child_behind(&self, cause: &Cause, node: usize) -> Option<usize> {
        let fails_alike = |change| self.read(change).0.as_ref() == Some(cause);
        let (parent, children) = (&self.tree[node], &self.tree[node].children);
        if let Some(child) = parent.only_child() {
            Some(child)
        } else if matches!(parent.kind, NodeKind::Struct | NodeKind::Map)
            && children.len() <= MOST_FIELDS
        {
            // Fields are not read in order. The repeat of one that has been read would be refused.
            children.iter().copied().find(|&child| {
                fails_alike(Change::Repeat(child)) && !fails_alike(Change::Omit(child))
            })
        } else {
            let harmless =
                children.partition_point(|&child| !fails_alike(Change::EndBefore(child)));
            harmless.checked_sub(1).map(|last| children[last])
        }
    }

    fn read(&self, change: Change) -> (Option<Cause>, u64) {
        self.readings.set(self.readings.get() + 1);
        (self.read)(change)
    }
}
