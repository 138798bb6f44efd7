//! The steps that can be undone and redone. A step to a file keeps only the bytes that it changed.

use footlight::{EntityId, Patch, Revision};

use super::{Digest, digest};

#[derive(Default)]
pub struct History {
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
}

/// Taking a step turns it into the one that leads back.
pub struct Step {
    pub name: &'static str,
    pub files: Vec<Splice>,
    /// To what no file has, in order.
    pub patches: Vec<(EntityId, Patch)>,
}

pub struct Splice {
    pub file: String,
    /// What the file must hold for this to apply.
    expected: Digest,
    start: usize,
    removed: usize,
    /// `None` takes a new file away.
    inserted: Option<Vec<u8>>,
}

impl Splice {
    pub fn undoing(revision: &Revision) -> Self {
        Self::between(&revision.file, Some(&revision.after), revision.before.as_deref())
    }

    pub fn between(file: &str, from: Option<&[u8]>, to: Option<&[u8]>) -> Self {
        let (old, new) = (from.unwrap_or_default(), to.unwrap_or_default());
        let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let end = old[start..]
            .iter()
            .rev()
            .zip(new[start..].iter().rev())
            .take_while(|(a, b)| a == b)
            .count();
        let inserted = to.map(|new| new[start..new.len() - end].to_vec());
        Self {
            file: file.into(),
            expected: digest(from),
            start,
            removed: old.len() - start - end,
            inserted,
        }
    }

    pub fn fits(&self, contents: Option<&[u8]>) -> bool {
        digest(contents) == self.expected
    }

    pub fn apply(&self, contents: Option<&[u8]>) -> Option<Vec<u8>> {
        let old = contents.unwrap_or_default();
        Some(
            [&old[..self.start], self.inserted.as_ref()?, &old[self.start + self.removed..]]
                .concat(),
        )
    }
}
