//! Making, undoing and redoing a step.

use footlight::prelude::*;
use footlight::{Edits, Patch, Workbench};

use super::Workspace;
use crate::Outcome;
use crate::files::history::{Splice, Step};
use crate::files::{contents, digest, recovery};

impl Workspace {
    /// Makes one step of edits to files, and of patches to entities that no file has. If any is refused, nothing changes.
    pub(super) fn step<R>(
        &mut self,
        name: &'static str,
        patches: Vec<(EntityId, Patch)>,
        game: &mut Workbench,
        edit: impl FnOnce(&mut Edits) -> footlight::Result<R>,
    ) -> Outcome<R> {
        let inverses = self.patch_all(&patches, game)?;
        let (result, revisions) =
            self.design.edit(edit).inspect_err(|_| _ = self.patch_all(&inverses, game))?;
        for revision in &revisions {
            self.files.note(
                &revision.file,
                digest(revision.before.as_deref()),
                digest(Some(&revision.after)),
                &self.design,
            );
        }
        if !(revisions.is_empty() && inverses.is_empty()) {
            self.history.done.push(Step {
                name,
                files: revisions.iter().map(Splice::undoing).collect(),
                patches: inverses,
            });
            self.history.undone.clear();
        }
        self.follow_drafts(game);
        Ok(result)
    }

    /// Returns the patches that undo them, in the order for that.
    fn patch_all(
        &self,
        patches: &[(EntityId, Patch)],
        game: &mut Workbench,
    ) -> Outcome<Vec<(EntityId, Patch)>> {
        let mut inverses = Vec::new();
        for (entity, patch) in patches {
            match game.with_context(|cx| self.factory().patch(cx, *entity, patch)) {
                Ok(inverse) => inverses.extend((!inverse.is_empty()).then_some((*entity, inverse))),
                Err(error) => {
                    inverses.reverse();
                    return self.patch_all(&inverses, game).and(Err(error.into()));
                }
            }
        }
        inverses.reverse();
        Ok(inverses)
    }

    pub fn follow_drafts(&mut self, game: &mut Workbench) {
        self.reload(game);
        let has_edits = self.files.unsaved().next().is_some();
        if !std::mem::replace(&mut self.owns_recovery, has_edits) && !has_edits {
            return;
        }
        if let Some(Err(error)) =
            self.recovery.as_ref().map(|saves| recovery::keep(&self.files, &self.design, saves))
        {
            log::warn!("unsaved edits would not outlive a crash: {error}");
        }
    }

    /// Undoes or redoes a step, and returns its name.
    pub fn retrace(&mut self, is_undo: bool, game: &mut Workbench) -> Outcome<&'static str> {
        let (from, verb) = if is_undo {
            (&mut self.history.done, "undo")
        } else {
            (&mut self.history.undone, "redo")
        };
        let Step { name, files, .. } = from.last().ok_or(format!("there is nothing to {verb}"))?;
        let now = Vec::from_iter(files.iter().map(|splice| contents(&self.design, &splice.file)));
        if let Some((splice, _)) =
            files.iter().zip(&now).find(|(splice, now)| !splice.fits(now.as_deref()))
        {
            return Err(format!(
                "cannot {verb} \"{name}\": {} has changed on disk since",
                splice.file
            )
            .into());
        }
        let Step { name, files, patches } = from.pop().expect("it has just been looked at");
        let mut back = Step { name, files: Vec::new(), patches: Vec::new() };
        for (splice, before) in files.iter().zip(now) {
            self.design.set_draft(&splice.file, splice.apply(before.as_deref()));
            // A new file that has been saved stays.
            let after = contents(&self.design, &splice.file);
            self.files.note(
                &splice.file,
                digest(before.as_deref()),
                digest(after.as_deref()),
                &self.design,
            );
            back.files.push(Splice::between(&splice.file, after.as_deref(), before.as_deref()));
        }
        // Play may have taken its entities away.
        let refusal = self.patch_all(&patches, game).map(|inverses| back.patches = inverses).err();
        if is_undo { &mut self.history.undone } else { &mut self.history.done }.push(back);
        if self.opened.as_ref().is_some_and(|opened| contents(&self.design, &opened.file).is_none())
        {
            self.close_file(game);
        }
        self.follow_drafts(game);
        refusal.map_or(Ok(name), |cause| {
            Err(format!("cannot {verb} all of \"{name}\": {cause}").into())
        })
    }
}
