//! Hands serde what is between a value's brackets, as it is or with a change.

use std::vec;

use serde::de::value::{BorrowedStrDeserializer, BytesDeserializer};
use serde::de::{self, DeserializeSeed, IntoDeserializer};

use super::error::{ReadError, Result};
use super::reader::Reader;
use super::tree::{Key, ROOT};
use super::value::{Names, Value};

/// How the tree is to seem to differ, each at a node.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Omit(usize),
    Repeat(usize),
    EndBefore(usize),
    /// Its key comes first with a value that fits no type.
    Corrupt(usize),
    /// It gets an entry whose key is a number, and whose value fits no type.
    AddStrayTo(usize),
}

pub(super) struct Entries<'de> {
    parent: Value<'de>,
    known: Names,
    rest: vec::IntoIter<Entry>,
    last: Entry,
}

#[derive(Clone, Copy)]
enum Entry {
    Real(usize),
    Corrupt(usize),
    Stray,
}

impl<'de> Entries<'de> {
    pub fn new(parent: Value<'de>, known: Names) -> Self {
        let Reader { tree, shared, change, .. } = parent.reader;
        let mut all = Vec::new();
        for &child in &parent.node().children {
            let key = tree.key(child);
            match *change {
                _ if parent.id == ROOT && shared.contains(&key) && !known.contains(&key) => {
                    continue;
                }
                Some(Change::Omit(node)) if node == child => continue,
                Some(Change::EndBefore(node)) if node == child => break,
                Some(Change::Repeat(node)) if node == child => all.push(Entry::Real(child)),
                Some(Change::Corrupt(node)) if node == child => all.push(Entry::Corrupt(child)),
                _ => {}
            }
            all.push(Entry::Real(child));
        }
        if matches!(*change, Some(Change::AddStrayTo(node)) if node == parent.id) {
            all.push(Entry::Stray);
        }
        Self { parent, known, rest: all.into_iter(), last: Entry::Stray }
    }

    /// The first item that has not been read.
    pub fn extra(mut self) -> Option<usize> {
        let Entry::Real(node) = self.rest.next()? else { return None };
        Some(node)
    }
}

impl<'de> de::SeqAccess<'de> for Entries<'de> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(Entry::Real(item)) = self.rest.next() else { return Ok(None) };
        self.parent.at(item).read(&[], seed).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(entry) = self.rest.next() else { return Ok(None) };
        self.last = entry;
        let (Entry::Real(child) | Entry::Corrupt(child)) = entry else {
            return seed.deserialize(u64::MAX.into_deserializer()).map(Some);
        };
        let tree = self.parent.reader.tree;
        let key = match tree[child].key {
            Some(Key::Node(key)) => seed.deserialize(self.parent.at(key)),
            _ => seed.deserialize(BorrowedStrDeserializer::new(tree.key(child))),
        };
        key.map(Some).map_err(|error| error.at(child))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        match self.last {
            Entry::Real(child) => self.parent.at(child).read(self.known, seed),
            // They are not even text.
            Entry::Corrupt(_) | Entry::Stray => seed.deserialize(BytesDeserializer::new(b"\xff")),
        }
    }
}
