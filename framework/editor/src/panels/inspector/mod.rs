//! The fields of what is selected. A `form` says which there are, and each `row` has the widgets of one.

mod form;
mod row;
mod values;

use std::collections::BTreeSet;

use footlight::prelude::*;
use footlight::{Source, Value, Workbench};
use form::{Control, Section, Subject};
use row::{Reading, RowWidgets};

use super::controls::{Caption, ToolButton, scroll_briskly, set_visible, update};
use super::icons::Icon;
use super::style;
use crate::command::Command;
use crate::workspace::{Change, Workspace};

/// The key among the folded sections that stands for the fields of play, which are shown while it is there.
const STATE: &str = "#state";

pub struct Inspector {
    note: Handle<Label>,
    list: Handle<ScrollList>,
    footer: Handle<Layout>,
    state: Handle<ToolButton>,
    sections: Vec<Section>,
    /// One for each row of those.
    widgets: Vec<RowWidgets>,
    folded: BTreeSet<String>,
    is_outdated: bool,
    /// A field that is being dragged, with what to try for it, best first.
    pending: Option<(String, Vec<Vec<Change>>)>,
    /// A field, and why its value was not taken.
    refusal: Option<(String, String)>,
    shown_selection: Vec<EntityId>,
    /// Those of a source at a version of the files, since a map is read again for them.
    overrides: Option<(Source, u64, Vec<String>)>,
}

/// An error's message, without the file and the field, which its place shows.
fn cause_of(message: &str) -> String {
    let mut parts = message.split(": ").peekable();
    let is_place = |part: &&str| {
        part.contains(".ron")
            || part.contains(".tm")
            || part.contains(".json")
            || part.starts_with("object ")
            || *part == "a value"
            || (part.starts_with('`') && part.ends_with(['`', '"']))
    };
    while parts.next_if(is_place).is_some() {}
    let cause = Some(Vec::from_iter(parts).join(": "))
        .filter(|cause| !cause.is_empty())
        .unwrap_or(message.into());
    cause
        .rsplit_once(" (in `")
        .map_or(&*cause, |(cause, _)| cause)
        .replace("the file ends", "it ends")
}

impl Inspector {
    pub fn add(cx: &mut Context, page: Handle<Layout>) -> Self {
        let margin = cx.add_to(page, style::column().with_padding(style::GAP));
        let note = cx.add_to(margin, Label::new("").with_color(style::FAINT).with_text_scale(0.92));
        let list =
            cx.add_to(page, ScrollList::new(style::column().with_padding(0.0).with_grow(1.0)));
        scroll_briskly(cx, list);
        let footer = cx.add_to(page, style::row());
        cx.add_to(
            footer,
            Button::new("Add a component", |_, cx| Command::ChooseComponent.send(cx))
                .with_grow(1.0),
        );
        let state =
            cx.add_to(footer, ToolButton::new("Show state", None, Command::Fold(STATE.into())));
        let (sections, widgets, folded, pending, refusal, shown_selection, overrides) =
            Default::default();
        Self {
            note,
            list,
            footer,
            state,
            sections,
            widgets,
            folded,
            is_outdated: true,
            pending,
            refusal,
            shown_selection,
            overrides,
        }
    }

    pub fn fold(&mut self, section: String) {
        _ = self.folded.remove(&section) || self.folded.insert(section);
        self.is_outdated = true;
    }

    /// Shows a value in the game at once. It goes to the files when the mouse is let go, so that a drag is one step.
    pub fn set(
        &mut self,
        path: String,
        trail: &[usize],
        value: Value,
        workspace: &mut Workspace,
        game: &mut Workbench,
    ) {
        if self.pending.as_ref().is_some_and(|(pending, _)| *pending != path) {
            self.commit(workspace, game);
        }
        if values::number(&value).is_some_and(|number| number.abs() > f32::MAX.into()) {
            return self.refuse(path, "the number is too large");
        }
        workspace.end_preview(game);
        let olds = Vec::from_iter(
            workspace
                .selection
                .iter()
                .map(|entity| (*entity, workspace.value(*entity, &path, game))),
        );
        let last =
            olds.last().and_then(|(_, old)| values::leaf(old.as_ref()?, trail)).unwrap_or_default();
        let changes = |value: Value| {
            let change = |(entity, old): &(EntityId, Option<Value>)| {
                let new = values::with_leaf(old.as_ref().unwrap_or(&Value::None), trail, &value)
                    .filter(|new| Some(new) != old.as_ref())?;
                Some((*entity, path.clone(), Some(new)))
            };
            Vec::from_iter(olds.iter().filter_map(change))
        };
        let tries = Vec::from_iter(values::meanings(&value, &last).into_iter().map(changes));
        workspace.preview(&tries[0], game);
        self.pending = Some((path, tries));
    }

    /// Returns whether there was anything to commit.
    pub fn commit(&mut self, workspace: &mut Workspace, game: &mut Workbench) -> bool {
        let Some((path, tries)) = self.pending.take() else { return false };
        let refusals = Vec::from_iter(
            tries
                .iter()
                .map_while(|changes| workspace.change("Set a field", changes.clone(), game).err()),
        );
        self.refusal = refusals
            .first()
            .filter(|_| refusals.len() == tries.len())
            .map(|refusal| (path, cause_of(&refusal.to_string())));
        workspace.touch();
        true
    }

    pub fn unset(&mut self, path: String, workspace: &mut Workspace, game: &mut Workbench) {
        let changes =
            workspace.selection.iter().map(|entity| (*entity, path.clone(), None)).collect();
        self.refusal = workspace
            .change("Revert a field", changes, game)
            .err()
            .map(|refusal| (path, cause_of(&refusal.to_string())));
    }

    pub fn refuse(&mut self, path: String, cause: &str) {
        self.refusal = Some((path, cause_of(cause)));
    }

    pub fn refresh(
        &mut self,
        is_stale: bool,
        workspace: &Workspace,
        cx: &mut Context,
        game: &mut Workbench,
    ) {
        if self.pending.is_some() || !is_stale {
            return;
        }
        if self.shown_selection != workspace.selection {
            (self.refusal, self.shown_selection) = (None, workspace.selection.clone());
        }
        let (subjects, shows_state) = (Subject::all(workspace, game), self.folded.contains(STATE));
        let mut sections = form::sections(&subjects, shows_state, workspace, game.scene());
        sections
            .iter_mut()
            .filter(|section| self.folded.contains(&section.title))
            .for_each(|section| section.rows.clear());
        if std::mem::take(&mut self.is_outdated) || sections != self.sections {
            self.sections = sections;
            self.rebuild(cx);
        }
        ToolButton::set_on(cx, self.state, shows_state);
        set_visible(cx, self.footer, !subjects.is_empty());
        let source =
            subjects.first().and_then(|first| first.designed.as_ref()).map(|(source, _)| source);
        let base = source.and_then(|source| workspace.design.base_of(source));
        let note = self.note(source, base.as_ref(), workspace);
        update(cx, self.note, |old| old.text() != note, |label| label.set_text(&note));

        let version = workspace.design.version();
        self.overrides.take_if(|(old, then, _)| (Some(&*old), *then) != (source, version));
        self.overrides = self.overrides.take().or_else(|| {
            source.map(|source| (source.clone(), version, workspace.design.overrides(source)))
        });
        let rows = self.sections.iter().flat_map(|section| &section.rows);
        for (row, widgets) in rows.zip(&self.widgets) {
            let values = Vec::from_iter(subjects.iter().map(|subject| {
                subject.value(&row.path, &row.trail, workspace, game.scene()).unwrap_or_default()
            }));
            let differ_in = |trail: &[usize]| {
                values
                    .iter()
                    .any(|value| values::leaf(value, trail) != values::leaf(&values[0], trail))
            };
            let mixed = match row.control {
                Control::Numbers(count @ 2.., _) => {
                    (0..count).map(|index| differ_in(&[index])).collect()
                }
                _ => vec![differ_in(&[])],
            };
            let is_saved = subjects[0].is_saved(&row.path, workspace);
            let is_overridden =
                is_saved && self.overrides.iter().any(|(.., paths)| paths.contains(&row.path));
            let has_prefab = base.is_some()
                && !row.path.starts_with("Properties.")
                && !["name", "position"].contains(&&*row.path);
            let refusal = self
                .refusal
                .as_ref()
                .filter(|(path, _)| *path == row.path && row.trail.is_empty())
                .map(|(_, cause)| &**cause);
            widgets.show(
                row,
                &Reading {
                    value: values[0].clone(),
                    mixed,
                    is_saved,
                    is_overridden,
                    has_prefab,
                    refusal,
                },
                cx,
            );
        }
    }

    fn note(
        &self,
        source: Option<&Source>,
        base: Option<&Source>,
        workspace: &Workspace,
    ) -> String {
        let home = match (source, base) {
            _ if workspace.selection.is_empty() => {
                return "Select something in the view or in the tree.".into();
            }
            (None, _) => "The game's code made this, so changes are not saved.".into(),
            (Some(source), _) if Some(source.file()) != workspace.file() => {
                format!("Saves to {}, for every copy.", source.file())
            }
            (Some(source), Some(base)) => {
                format!("Saves to {}, over {}.", source.file(), base.file())
            }
            (Some(source), None) => format!("Saves to {}.", source.file()),
        };
        // A property that could not be added has no row to say so.
        let is_homeless = |(path, _): &&(String, String)| {
            !self.sections.iter().flat_map(|section| &section.rows).any(|row| row.path == *path)
        };
        let refusal = self
            .refusal
            .as_ref()
            .filter(is_homeless)
            .map(|(path, cause)| format!("\n{path}: {cause}"))
            .unwrap_or_default();
        match workspace.selection.len() {
            1 => home + &refusal,
            count => format!("{count} selected. {home}{refusal}"),
        }
    }

    fn rebuild(&mut self, cx: &mut Context) {
        cx.clear_children(self.list);
        self.widgets.clear();
        for Section { part, title, rows } in &self.sections {
            let section = cx.add_to(self.list, style::column().with_gap(2.0));
            let header = cx.add_to(
                section,
                style::row().with_background(style::RAISED).with_padding(0.0).with_gap(0.0),
            );
            let arrow = if self.folded.contains(title) { Icon::CLOSED } else { Icon::OPENED };
            cx.add_to(
                header,
                ToolButton::new(
                    &format!("Fold {title}"),
                    Some(arrow),
                    Command::Fold(title.clone()),
                ),
            );
            cx.add_to(header, Caption::new(title, style::TEXT, None));
            match &**part {
                "" | "Object" | "Motion" => {}
                "Properties" => {
                    _ = ToolButton::add(
                        cx,
                        header,
                        "Add a property",
                        Icon::PLUS,
                        Command::AskForProperty,
                    )
                }
                _ => {
                    _ = ToolButton::add(
                        cx,
                        header,
                        &format!("Remove {part}"),
                        Icon::CROSS,
                        Command::RemoveComponent(part.clone()),
                    )
                }
            }
            self.widgets.extend(rows.iter().map(|row| RowWidgets::add(row, section, cx)));
        }
    }
}
