//! Which entity of a prefab a name refers to.

use std::collections::BTreeMap;

/// A tree's entities, numbered with parents before their children.
#[derive(Default)]
pub(crate) struct NameIndex {
    /// Each one's parent, and the number after its last descendant.
    links: Vec<(Option<usize>, usize)>,
    by_name: BTreeMap<String, Vec<usize>>,
}

impl NameIndex {
    /// Adds the next entity, and returns its number.
    pub fn open(&mut self, name: &str, parent: Option<usize>) -> usize {
        let number = self.links.len();
        self.links.push((parent, usize::MAX));
        if !name.is_empty() {
            self.by_name.entry(name.into()).or_default().push(number);
        }
        number
    }

    /// Called once all below it have been added.
    pub fn close(&mut self, number: usize) {
        self.links[number].1 = self.links.len();
    }

    pub fn count(&self) -> usize {
        self.links.len()
    }

    /// The first of this name below `from` or else below its nearest ancestor, so that each copy of a prefab inside
    /// another finds its own parts.
    pub fn find(&self, from: usize, name: &str) -> Option<usize> {
        let named = self.by_name.get(name)?;
        std::iter::successors(Some(from), |number| self.links[*number].0).find_map(|top| {
            let first = named.get(named.partition_point(|number| *number < top))?;
            (*first < self.links[top].1).then_some(*first)
        })
    }
}
