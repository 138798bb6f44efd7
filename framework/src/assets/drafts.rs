//! Contents that stand in for files until an editor saves them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{Assets, lock};

#[derive(Default)]
pub(super) struct Drafts {
    pub is_allowed: bool,
    pub contents: BTreeMap<String, Vec<u8>>,
    /// How often each has changed.
    pub revisions: BTreeMap<String, u64>,
    /// Those whose assets have yet to be reloaded.
    pub changed: BTreeSet<String>,
    /// How often any draft or file has.
    pub generation: u64,
}

impl Assets {
    /// From now on, copies of prefabs keep what they need to follow their files, also where there is no folder.
    pub(crate) fn allow_drafts(&self) {
        lock(&self.0.drafts).is_allowed = true;
    }

    /// `None` goes back to the file.
    pub(crate) fn set_draft(&self, path: &str, contents: Option<Vec<u8>>) {
        let mut drafts = lock(&self.0.drafts);
        match contents {
            Some(contents) => drafts.contents.insert(path.into(), contents),
            None => drafts.contents.remove(path),
        };
        *drafts.revisions.entry(path.into()).or_default() += 1;
        drafts.changed.insert(path.into());
        drafts.generation += 1;
    }

    pub(crate) fn draft(&self, path: &str) -> Option<Vec<u8>> {
        lock(&self.0.drafts).contents.get(path).cloned()
    }

    pub(crate) fn generation(&self) -> u64 {
        lock(&self.0.drafts).generation
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.0.source.folder.as_deref()
    }
}
