//! Reads a value that need not be a record, such as a list that fills a file.

use serde::de::DeserializeOwned;

use super::error::Cause;
use super::read_tree;
use super::tree::Tree;
use super::value::Value;
use crate::error::Result;
use crate::prefab::source::Span;

pub(crate) fn read_whole<T: DeserializeOwned>(span: &Span) -> Result<T> {
    // A line such as `#![enable(implicit_some)]` would keep the value from being taken apart.
    let ron = ron::Deserializer::from_str(span.text());
    let tree = Tree::of_value(&span.part(ron.map_or(span.text(), |ron| ron.remainder())));
    let outcome = read_tree(&tree, &[], |reader| T::deserialize(Value::of_record(reader)));
    outcome.map_err(|(node, cause)| {
        // The cause names an unknown field already.
        let named = usize::from(matches!(cause, Cause::Unknown(..)));
        let mut keys = tree.lineage(node).skip(named).map(|node| tree.key(node));
        match keys.find(|key| !key.is_empty()) {
            Some(key) => tree[node].span.error(format!("{cause} (in `{key}`)")),
            None => tree[node].span.error(cause),
        }
    })
}
