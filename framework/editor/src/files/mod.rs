//! Which files have edits that are not saved, and saving them.

#[cfg(not(target_arch = "wasm32"))]
mod disk;
pub mod history;
pub mod recovery;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};

use footlight::{Design, Device};

use crate::Outcome;

/// Stands for a file's contents. `None` is a file that does not exist.
pub type Digest = Option<u64>;

pub fn digest(contents: Option<&[u8]>) -> Digest {
    let mut hasher = DefaultHasher::new();
    hasher.write(contents?);
    Some(hasher.finish())
}

/// As the game has it, which is its draft if there is one.
pub fn contents(design: &Design, file: &str) -> Option<Vec<u8>> {
    design.factory().assets().bytes(file).ok().map(Vec::from)
}

#[derive(Default)]
pub struct Files {
    /// Each with what it held when its edits began.
    unsaved: BTreeMap<String, Digest>,
}

impl Files {
    pub fn unsaved(&self) -> impl Iterator<Item = &str> {
        self.unsaved.keys().map(String::as_str)
    }

    /// Notes that a file's draft has gone from one thing to another.
    pub fn note(&mut self, file: &str, before: Digest, after: Digest, design: &Design) {
        if *self.unsaved.entry(file.into()).or_insert(before) == after {
            self.settle(file, design);
        }
    }

    /// Where there is a folder, the file is followed again.
    fn settle(&mut self, file: &str, design: &Design) {
        self.unsaved.remove(file);
        if design.folder().is_some() {
            design.set_draft(file, None);
        }
    }

    pub fn discard(&mut self, file: &str, design: &Design) {
        self.unsaved.remove(file);
        design.set_draft(file, None);
    }

    /// Those that something else has written, made or deleted since their edits began, each with what it holds now.
    pub fn conflicts(&self, design: &Design) -> Vec<(String, Digest)> {
        let Some(folder) = design.folder() else { return Vec::new() };
        let conflict = |(file, base): (&String, &Digest)| {
            let found = digest(std::fs::read(folder.join(file)).ok().as_deref());
            // A save that failed halfway may have written it.
            (found != *base && found != digest(contents(design, file).as_deref()))
                .then(|| (file.clone(), found))
        };
        self.unsaved.iter().filter_map(conflict).collect()
    }

    /// Writes every unsaved file or, in a browser, downloads it.
    pub fn write(&self, design: &Design, device: &mut Device) -> Outcome {
        let drafts =
            Vec::from_iter(self.unsaved().filter_map(|file| Some((file, contents(design, file)?))));
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(folder) = design.folder() {
            return disk::write_all(folder, &drafts);
        }
        if !cfg!(target_arch = "wasm32") {
            return Err("this build has no assets folder to save to; start the game with `cargo footlight edit`".into());
        }
        drafts.into_iter().for_each(|(file, contents)| {
            device.download(file.rsplit('/').next().unwrap_or(file), contents)
        });
        Ok(())
    }

    /// For once the assets have seen what was written.
    pub fn mark_saved(&mut self, design: &Design) {
        Vec::from_iter(self.unsaved.keys().cloned())
            .iter()
            .for_each(|file| self.settle(file, design));
    }
}
