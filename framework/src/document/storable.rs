//! Finds all that would be lost if some documents were stored and built again.

use rustc_hash::FxHashSet;

use super::describe::ROOT;
use crate::inspect::Document;

const MOST_LISTED: usize = 8;

/// The things that cannot be stored, each with the reason. Those that are alike are listed once.
#[derive(Default)]
pub(super) struct Losses(Vec<(String, String)>, FxHashSet<(String, String)>);

impl Losses {
    pub fn add(&mut self, document: &Document, place: &str, cause: &str) {
        if self.1.insert((document.kind().into(), cause.into())) {
            let label = if document.kind() == ROOT { "the scene".into() } else { document.label() };
            self.0.push((label + place, cause.into()));
        }
    }

    /// Looks through whole trees. What only code can make is no loss if its maker is among them.
    pub fn add_trees(&mut self, tops: &[Document]) {
        let mut makers = None;
        let mut is_remade = |document: &Document| {
            let makers = makers.get_or_insert_with(|| {
                let mut all = FxHashSet::default();
                let mut note = |part: &Document| {
                    all.extend((part.history.made != [0; 4]).then_some(part.history.serial))
                };
                tops.iter().for_each(|top| top.for_each(&mut note));
                all
            });
            document.history.origin.is_some_and(|(maker, _)| makers.contains(&maker))
        };
        tops.iter().for_each(|top| self.add_tree(top, None, &mut is_remade));
    }

    /// `is_remade` picks what a hook will make again.
    pub fn add_tree(
        &mut self,
        document: &Document,
        owner: Option<&Document>,
        is_remade: &mut dyn FnMut(&Document) -> bool,
    ) {
        if let Some(notes) = &document.notes {
            if notes.is_transient {
                return;
            }
            let needs_code = notes.needs_code.as_ref().filter(|_| !is_remade(document));
            if let Some(cause) = notes.problem.as_ref().or(needs_code) {
                let owner = owner.filter(|owner| owner.kind() != ROOT);
                self.add(
                    document,
                    &owner.map(|owner| format!(" of {}", owner.label())).unwrap_or_default(),
                    cause,
                );
            }
        }
        document.components.iter().for_each(|part| self.add_tree(part, Some(document), is_remade));
        document.children.iter().for_each(|child| self.add_tree(child, None, is_remade));
    }

    /// A line for each, if there are any.
    pub fn into_lines(self) -> Result<(), String> {
        let lines =
            self.0.iter().take(MOST_LISTED).map(|(label, cause)| format!("\n- {label}: {cause}."));
        let more = self
            .0
            .len()
            .checked_sub(MOST_LISTED)
            .filter(|more| *more > 0)
            .map(|more| format!("\n- {more} more."));
        if self.0.is_empty() { Ok(()) } else { Err(lines.chain(more).collect()) }
    }
}
