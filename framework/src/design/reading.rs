//! What the files say, as their drafts have it.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::source::Item;
use super::{Design, Source, map_file, refuse};
use crate::assets::{Asset, Versions};
use crate::document::name_references;
use crate::error::Result;
use crate::inspect::Document;
use crate::prefab::{Description, Record, Span};
use crate::world::TiledMap;

/// It is emptied whenever any file changes.
#[derive(Default)]
pub(super) struct Cache {
    version: u64,
    prefabs: BTreeMap<String, Rc<ReadPrefab>>,
    maps: BTreeMap<String, TiledMap>,
    /// By class and properties.
    pub objects: FxHashMap<String, Option<Document>>,
}

pub(super) struct ReadPrefab {
    pub description: Description,
    pub document: Document,
    /// The way to each entity that this file has a record of, by the byte at which that begins.
    pub ways: FxHashMap<usize, Vec<usize>>,
}

impl ReadPrefab {
    pub fn at(&self, source: &Source) -> Result<(&Description, &Document)> {
        let mut way = source.way().into_iter().flatten();
        let found =
            way.try_fold((&self.description, &self.document), |(description, document), index| {
                Some((&**description.children.get(*index)?, document.children.get(*index)?))
            });
        found.ok_or_else(|| gone(source))
    }
}

pub(super) fn gone(source: &Source) -> crate::Error {
    refuse(source.file(), "that is no longer in it")
}

/// Each with the path that picks it out among the others.
pub(super) fn with_paths<T>(
    parts: &[T],
    kind: fn(&T) -> &str,
) -> impl Iterator<Item = (String, &T)> {
    parts.iter().enumerate().map(move |(place, part)| {
        match parts[..place].iter().filter(|earlier| kind(earlier) == kind(part)).count() {
            0 => (kind(part).into(), part),
            earlier => (format!("{}[{earlier}]", kind(part)), part),
        }
    })
}

/// # Reading
impl Design {
    pub(super) fn cache(&self) -> std::cell::RefMut<'_, Cache> {
        let mut cache = self.cache.borrow_mut();
        if cache.version != self.version() {
            *cache = Cache { version: self.version(), ..Cache::default() };
        }
        cache
    }

    /// The game's own handles follow a draft only once they are reloaded, and keep their last good version.
    pub(super) fn fresh<T: Asset>(&self, file: &str) -> Result<T> {
        Ok(T::from_shared(Versions::new(self.factory.assets().decode::<T>(file).0?)))
    }

    pub(super) fn map(&self, file: &str) -> Result<TiledMap> {
        let known = self.cache().maps.get(file).cloned();
        let map = known.map_or_else(|| self.fresh(file), Ok)?;
        Ok(self.cache().maps.entry(file.into()).or_insert(map).clone())
    }

    pub(super) fn prefab(&self, file: &str) -> Result<Rc<ReadPrefab>> {
        fn index(
            entity: &Description,
            file: &str,
            way: &mut Vec<usize>,
            ways: &mut FxHashMap<usize, Vec<usize>>,
        ) {
            if entity.span.file_name() == file {
                ways.insert(entity.span.range().start, way.clone());
                for (place, child) in entity.children.iter().enumerate() {
                    way.push(place);
                    index(child, file, way, ways);
                    way.pop();
                }
            }
        }
        if let Some(known) = self.cache().prefabs.get(file) {
            return Ok(Rc::clone(known));
        }
        let description =
            self.factory.merged(&Span::of_file(file, &self.factory.assets().bytes(file)?)?)?;
        let (mut document, mut ways) = (self.factory.load(file)?.document(), FxHashMap::default());
        name_references(&mut document);
        index(&description, file, &mut Vec::new(), &mut ways);
        let read = Rc::new(ReadPrefab { description, document, ways });
        Ok(Rc::clone(self.cache().prefabs.entry(file.into()).or_insert(read)))
    }

    /// An entity as it is designed, with its components and without its children. Other entities are given by name.
    ///
    /// What is in a map has only the fields that the map can hold, and up to two more components. `Object` has its `class`, and its
    /// `size`, or its `points` and whether they are `closed`. `Properties` has those that are no parameters.
    ///
    /// # Errors
    /// If its file is not right, or no longer has it.
    pub fn document(&self, source: &Source) -> Result<Document> {
        if source.is_in_map() {
            return map_file::describe(self, source);
        }
        let prefab = self.prefab(source.file())?;
        let whole = prefab.at(source)?.1;
        let (fields, components, notes) =
            (whole.fields.clone(), whole.components.clone(), whole.notes.clone());
        Ok(Document {
            fields,
            components,
            notes,
            prefab: whole.prefab.clone(),
            ..Document::of(whole.kind.clone())
        })
    }

    /// The paths of the fields that are set at a source itself, and so can be [unset](crate::Patch::unset).
    pub fn overrides(&self, source: &Source) -> Vec<String> {
        if source.is_in_map() {
            return map_file::overrides(self, source).unwrap_or_default();
        }
        let Ok(prefab) = self.prefab(source.file()) else { return Vec::new() };
        let Ok((entity, _)) = prefab.at(source) else { return Vec::new() };
        let animation = entity.record.get("animation").and_then(|span| Record::read(span).ok());
        let parts = with_paths(&entity.components, |part| &part.kind)
            .map(|(path, part)| (path + ".", part));
        let records = parts
            .chain([(String::new(), &entity.record)])
            .chain(animation.iter().map(|record| ("ImageAnimation.".into(), record)));
        let own = |(path, record): (String, &Record)| {
            let fields =
                record.fields.iter().filter(|(_, value)| value.file_name() == source.file());
            Vec::from_iter(fields.map(|(name, _)| format!("{path}{name}")))
        };
        records.flat_map(own).collect()
    }

    /// What a source takes its other fields from, if that is a prefab or an entity of one.
    pub fn base_of(&self, source: &Source) -> Option<Source> {
        let Some(way) = source.way() else {
            return self.document(source).ok()?.prefab().map(Source::top);
        };
        let prefab = self.prefab(source.file()).ok()?;
        let entity = prefab.at(source).ok()?.0;
        let is_inherited = entity.is_override || entity.span.file_name() != source.file();
        let Some((_, above)) = way.split_last().filter(|_| is_inherited) else {
            return entity.prefab.as_deref().map(Source::top);
        };
        let parent = self.base_of(&source.with(Item::Node(above.into())))?;
        let base = self.prefab(parent.file()).ok()?;
        let index =
            base.at(&parent).ok()?.0.children.iter().position(|child| child.name == entity.name)?;
        Some(parent.child(index))
    }

    /// The first and the last cell of a map, unless it is endless.
    pub fn cells(&self, source: &Source) -> Option<[IVec2; 2]> {
        let map = self.map(source.file()).ok().filter(|map| !map.data().format.is_infinite)?;
        Some([map.data().cells.first, map.data().cells.last])
    }
}
