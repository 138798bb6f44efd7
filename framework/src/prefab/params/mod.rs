//! Reads a record's fields, which can come from several files, as a game's own type.
//!
//! The fields are split into a `tree`. A `reader` hands each `value` and its `entries` to serde, so that
//! an `error` knows its place. What serde keeps in a buffer of its own is checked by a `probe`.

mod entries;
pub(super) mod error;
mod probe;
mod reader;
mod tree;
mod untyped;
mod value;
pub(super) mod whole;

use serde::de::DeserializeOwned;

use super::record::Record;
use crate::error::{Error, Result, suggestion};
use error::{Cause, ReadError};
use probe::Probe;
use reader::Reader;
use tree::{ROOT, Tree};
pub(super) use untyped::read_value;

/// `shared` are the fields that the caller reads, which the type need not have.
pub(super) fn read<P: DeserializeOwned>(record: &Record, shared: &[&str]) -> Result<P> {
    let tree = Tree::new(record);
    read_tree(&tree, shared, |reader| reader.read())
        .map_err(|(node, cause)| explain(&cause, node, &tree, &record.kind, shared))
}

/// An error comes with the node that it is about.
fn read_tree<P>(
    tree: &Tree,
    shared: &[&str],
    read_once: fn(&Reader) -> error::Result<P>,
) -> Result<P, (usize, Cause)> {
    let read = |change| {
        let reader = Reader { tree, shared, change, buffered: Default::default() };
        (error::traced(|| read_once(&reader)), reader.buffered.into_inner())
    };
    let ((result, trace), buffered) = read(None);
    let read_changed = |change| {
        let ((result, trace), _) = read(Some(change));
        (result.err().map(|error| error.cause), trace)
    };
    let probe = Probe { tree, read: &read_changed, trace, readings: 0.into() };
    let (node, cause) = match result {
        // It is held meanwhile, so that its images are decoded once.
        Ok(params) => match probe.unused_field(&buffered) {
            None => return Ok(params),
            Some(node) => (node, Cause::Unknown(tree.key(node).into(), &[])),
        },
        Err(ReadError { node, cause }) if buffered.is_empty() => (node.unwrap_or(ROOT), cause),
        Err(ReadError { node, cause }) => (probe.source_of(&cause, node.unwrap_or(ROOT)), cause),
    };
    Err((node, cause))
}

fn explain(cause: &Cause, node: usize, tree: &Tree, kind: &str, shared: &[&str]) -> Error {
    let field = tree.lineage(node).last();
    let message = match (cause, field) {
        (Cause::Missing(name), None) => format!("`{kind}` needs the field `{name}`"),
        (_, None) => format!("`{kind}` is not right: {cause}"),
        (Cause::Unknown(name, known), Some(field)) if field == node => {
            let mut hint = suggestion(name, known.iter().chain(shared).copied());
            // serde does not tell the names of flattened fields, so a list would lack them.
            if known.is_empty() && !hint.ends_with('?') {
                hint.clear();
            }
            format!("`{kind}` has no field `{name}`{hint}")
        }
        (_, Some(field)) => format!("{cause} (in `{}`)", tree.key(field)),
    };
    tree[node].span.error(message)
}
