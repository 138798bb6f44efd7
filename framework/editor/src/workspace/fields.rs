//! Changes to fields and components.

use std::collections::BTreeMap;

use footlight::prelude::*;
use footlight::{Document, Factory, Field, Patch, Source, Value, Workbench};

use super::Workspace;
use crate::Outcome;

/// An entity, the path of one of its fields, and the new value. `None` unsets it.
pub type Change = (EntityId, String, Option<Value>);

/// The component of a map's object that has its own properties.
const PROPERTIES: &str = "Properties.";

/// The kind of a part, and which of that kind it is.
fn split_part(part: &str) -> (&str, usize) {
    let numbered = part.strip_suffix(']').and_then(|part| part.split_once('['));
    numbered.map_or((part, 0), |(kind, number)| (kind, number.parse().unwrap_or(0)))
}

fn part_at<'a>(document: &'a Document, part: &str) -> Option<&'a Document> {
    let (kind, number) = split_part(part);
    document.components().iter().filter(|own| own.kind() == kind).nth(number)
}

/// A property's name can hold anything, so this splits a path only once.
pub fn value_at<'a>(document: &'a Document, path: &str) -> Option<&'a Value> {
    let (owner, name) = match path.split_once('.') {
        Some((part, name)) => (part_at(document, part)?, name),
        None => (document, path),
    };
    owner.fields().find(|(own, _)| *own == name).map(|(_, value)| value)
}

/// What is known of the field at a path. An entity whose type is no kind has those that all have.
pub fn field_of<'a>(factory: &'a Factory, document: &Document, path: &str) -> Option<&'a Field> {
    let (kind, name) = match path.split_once('.') {
        Some((part, name)) => (factory.kind(split_part(part).0), name),
        None => (
            factory.kind(document.kind()).or_else(|| factory.kinds().find(|kind| kind.is_entity())),
            path,
        ),
    };
    kind?.fields().find(|field| field.name() == name)
}

impl Workspace {
    /// An entity's source, with what is written there.
    pub fn designed(&self, scene: &Scene, entity: EntityId) -> Option<(Source, Document)> {
        let source = self.design.source_of(scene, entity)?;
        self.design.document(&source).ok().map(|document| (source, document))
    }

    /// Whether it is the top of a prefab's copy, which stands where code has put it and not where its file says.
    pub fn is_placed_by_code(&self, source: &Source) -> bool {
        source.is_top() && !self.is_showing_a_still()
    }

    /// Whether a change to a field of something designed goes to its file.
    pub fn is_saved(&self, (source, document): &(Source, Document), path: &str) -> bool {
        let is_placing =
            ["name", "position", "rotation"].contains(&path) && self.is_placed_by_code(source);
        let is_param =
            field_of(self.factory(), document, path).is_none_or(|field| !field.is_state());
        (source.is_in_map() && path.starts_with(PROPERTIES))
            || (value_at(document, path).is_some() && is_param && !is_placing)
    }

    /// A field as it is designed or, if no file has it, as it is.
    pub fn value(&self, entity: EntityId, path: &str, game: &mut Workbench) -> Option<Value> {
        match self.designed(game.scene(), entity).filter(|designed| self.is_saved(designed, path)) {
            Some((_, document)) => value_at(&document, path).cloned(),
            None => game.with_context(|cx| self.factory().inspect(cx, entity).ok()?.get(path).ok()),
        }
    }

    /// Shows a change, as far as it can be shown, until the next is made or this is ended.
    pub fn preview(&mut self, changes: &[Change], game: &mut Workbench) {
        let Self { design, previews, .. } = self;
        game.with_context(|cx| {
            for (entity, path, value) in changes {
                let inverse = design.factory().patch(cx, *entity, &Patch::new().set(path, value));
                if let Some(inverse) = inverse.ok().filter(|inverse| !inverse.is_empty()) {
                    previews.entry((*entity, path.clone())).or_insert(inverse);
                }
            }
        });
    }

    pub fn end_preview(&mut self, game: &mut Workbench) {
        let previews = std::mem::take(&mut self.previews);
        game.with_context(|cx| {
            previews
                .iter()
                .for_each(|((entity, _), inverse)| _ = self.factory().patch(cx, *entity, inverse))
        });
    }

    pub fn change(
        &mut self,
        name: &'static str,
        changes: Vec<Change>,
        game: &mut Workbench,
    ) -> Outcome {
        self.end_preview(game);
        let (mut saved, mut live) =
            (BTreeMap::<Source, Patch>::new(), BTreeMap::<EntityId, Patch>::new());
        for (entity, path, value) in changes {
            let patch = match self
                .designed(game.scene(), entity)
                .filter(|designed| self.is_saved(designed, &path))
            {
                Some((source, _)) => saved.entry(source).or_default(),
                None => live.entry(entity).or_default(),
            };
            *patch = match value {
                Some(value) => std::mem::take(patch).set(&path, value),
                None => std::mem::take(patch).unset(&path),
            };
        }
        self.step(name, live.into_iter().collect(), game, |edits| {
            edits.patch(&Vec::from_iter(saved))
        })
    }

    /// Has the prefab that the last selected entity overrides take its value of a field.
    pub fn apply_to_prefab(&mut self, path: &str, game: &mut Workbench) -> Outcome<String> {
        let designed =
            self.selection.last().and_then(|entity| self.designed(game.scene(), *entity));
        let (source, document) = designed.ok_or("it is in no file")?;
        let base = self.design.base_of(&source).ok_or("it has no prefab")?;
        let (value, had) = (
            value_at(&document, path).ok_or("it has no such field")?,
            self.design.document(&base)?,
        );
        let part = path.split_once('.').and_then(|(part, _)| part_at(&document, part));
        let patch = match part.filter(|_| value_at(&had, path).is_none()) {
            // The prefab lacks the whole component.
            Some(part) => Patch::new().add("", part.clone()),
            None => Patch::new().set(path, value),
        };
        let file = base.file().into();
        self.step("Apply to the prefab", Vec::new(), game, |edits| {
            edits.patch(&[(base, patch)])?;
            edits.patch(&[(source, Patch::new().unset(path))])
        })?;
        Ok(file)
    }

    /// Adds a component to each selected entity that lacks one, or removes it from each that has one.
    pub fn change_components(
        &mut self,
        part: &str,
        is_added: bool,
        game: &mut Workbench,
    ) -> Outcome {
        let (kind, _) = split_part(part);
        let patch = if is_added {
            Patch::new().add("", self.design.starter(kind)?)
        } else {
            Patch::new().remove(part)
        };
        let has = |document: &Document| part_at(document, part).is_some();
        let (mut saved, mut live) = (BTreeMap::new(), Vec::new());
        for &entity in &self.selection {
            match self.designed(game.scene(), entity) {
                Some((source, document)) if has(&document) != is_added => {
                    _ = saved.insert(source, patch.clone())
                }
                Some(_) if is_added => {}
                _ => {
                    let document =
                        game.with_context(|cx| self.factory().inspect(cx, entity)?.describe())?;
                    live.extend((has(&document) != is_added).then(|| (entity, patch.clone())));
                }
            }
        }
        if saved.is_empty() && live.is_empty() {
            return Err(format!("it has a `{kind}` already").into());
        }
        let name = if is_added { "Add a component" } else { "Remove a component" };
        self.step(name, live, game, |edits| edits.patch(&Vec::from_iter(saved)))
    }
}
