//! A copy of the unsaved edits, which outlives a crash.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use footlight::{Design, Save, Saves};
use serde::{Deserialize, Serialize};

use super::{Digest, Files, contents, digest};
use crate::Outcome;

const SLOT: &str = "unsaved edits";

#[derive(Clone, Serialize, Deserialize)]
pub struct Recovered(Vec<Draft>);

#[derive(Clone, Serialize, Deserialize)]
struct Draft {
    file: String,
    base: Digest,
    base64: String,
}

impl Save for Recovered {}

/// Leaves out the files that were saved just before the crash.
pub fn load(saves: &Saves, design: &Design) -> Option<Recovered> {
    let Recovered(mut drafts) =
        saves.load(SLOT).inspect_err(|error| log::error!("{error}")).ok()??;
    drafts.retain(|draft| {
        contents(design, &draft.file).is_none_or(|saved| STANDARD.encode(saved) != draft.base64)
    });
    if drafts.is_empty() {
        saves.delete(SLOT).unwrap_or_else(|error| log::error!("{error}"));
        return None;
    }
    Some(Recovered(drafts))
}

pub fn keep(files: &Files, design: &Design, saves: &Saves) -> footlight::Result<()> {
    let draft = |(file, base): (&String, &Digest)| {
        Some(Draft {
            file: file.clone(),
            base: *base,
            base64: STANDARD.encode(contents(design, file)?),
        })
    };
    match Vec::from_iter(files.unsaved.iter().filter_map(draft)) {
        drafts if drafts.is_empty() => saves.delete(SLOT),
        drafts => saves.save(SLOT, &Recovered(drafts)),
    }
}

impl Recovered {
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|draft| &*draft.file)
    }

    /// Each keeps its base, so that a save notices what has been written since.
    pub fn restore(self, files: &mut Files, design: &Design) -> Outcome {
        for Draft { file, base, base64 } in self.0 {
            let draft = STANDARD.decode(base64)?;
            let after = digest(Some(&draft));
            design.set_draft(&file, Some(draft));
            files.note(&file, base, after, design);
        }
        Ok(())
    }
}
