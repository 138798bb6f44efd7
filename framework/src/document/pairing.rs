//! Tells which documents of two lists are the same.

use crate::inspect::Document;
pub(super) use crate::pairing::Pairing;
use crate::scene::Value;

impl Pairing {
    /// By kind, name and signal. Among those that are alike in that, first by their words and images.
    pub(super) fn of_documents(first: &[&Document], second: &[&Document]) -> Self {
        Self::new(first.len(), second.len())
            .by(|place| likeness(first[place], true), |place| likeness(second[place], true))
            .by(|place| likeness(first[place], false), |place| likeness(second[place], false))
    }
}

fn likeness(document: &Document, is_close: bool) -> (&str, Vec<(&str, &str)>) {
    let texts = document.fields().filter_map(|(name, value)| match value {
        Value::Text(text) if ["name", "signal", "on"].contains(&name) => Some((name, &**text)),
        Value::Text(text) if is_close && ["text", "image"].contains(&name) => Some((name, &**text)),
        _ => None,
    });
    let mut texts = Vec::from_iter(texts);
    texts.sort_unstable();
    (document.kind(), texts)
}
