//! Changes to drafts, which are made whole or not at all.

use std::collections::BTreeMap;
use std::fmt;

use glam::{IVec2, UVec2};

use super::{Design, FileKind, Piece, Source, map_file, prefab_file, refuse};
use crate::assets::path;
use crate::document::{Patch, PrefabText};
use crate::error::Result;
use crate::prefab::Record;
use crate::scene::Value;
use crate::world::Tile;

/// The edits that [`Design::edit`] can make. They apply in order, so each [`Source`] must describe its file as the
/// previous edit left it.
pub struct Edits<'a> {
    design: &'a Design,
    /// Each file that has been touched, with the draft that it had, and its contents if it existed.
    before: BTreeMap<String, [Option<Vec<u8>>; 2]>,
}

/// What [`Design::edit`] has done to one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Revision {
    /// Its path among the assets.
    pub file: String,
    /// What it held, unless it is new.
    pub before: Option<Vec<u8>>,
    /// Its draft now.
    pub after: Vec<u8>,
}

/// # Editing
impl Design {
    /// Makes some edits, and returns what `make` does with the files that have changed.
    ///
    /// # Errors
    /// If `make` fails, or leaves a map or a prefab that does not load. Every draft is then as it was.
    pub fn edit<R>(
        &self,
        make: impl FnOnce(&mut Edits) -> Result<R>,
    ) -> Result<(R, Vec<Revision>)> {
        let mut edits = Edits { design: self, before: BTreeMap::new() };
        let outcome = make(&mut edits);
        let outcome = outcome.and_then(|result| {
            edits.before.keys().try_for_each(|file| self.check(file)).map(|()| result)
        });
        let mut revisions = Vec::new();
        for (file, [draft, before]) in edits.before {
            let after = self
                .factory
                .assets()
                .draft(&file)
                .filter(|after| outcome.is_ok() && Some(after) != before.as_ref());
            match after {
                Some(after) => revisions.push(Revision { file, before, after }),
                None => self.set_draft(&file, draft),
            }
        }
        outcome.map(|result| (result, revisions))
    }
}

fn by_file<'a, T>(
    all: &'a [T],
    source: impl Fn(&'a T) -> &'a Source,
) -> BTreeMap<&'a str, Vec<&'a T>> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    all.iter().for_each(|one| files.entry(source(one).file()).or_default().push(one));
    files
}

impl Edits<'_> {
    /// Sets and unsets fields, and adds and removes components. Paths are those of the source's
    /// [`document`](Design::document).
    ///
    /// # Errors
    /// If a path or a value is not right, or its file has no way to hold the change.
    pub fn patch(&mut self, patches: &[(Source, Patch)]) -> Result<()> {
        for (file, patches) in by_file(patches, |(source, _)| source) {
            let edit = if patches[0].0.is_in_map() { map_file::patch } else { prefab_file::patch };
            self.write(file, edit(self.design, file, &patches)?);
        }
        Ok(())
    }

    /// Adds entities to a parent, before one of its children or else at the end, and returns their sources. Each stands where its
    /// piece has it, or at the parent's origin.
    ///
    /// # Errors
    /// If the parent cannot hold one. In a map only an object layer holds anything, and that takes prefabs and classes.
    pub fn insert(
        &mut self,
        pieces: &[Piece],
        parent: &Source,
        before: Option<&Source>,
    ) -> Result<Vec<Source>> {
        let edit = if parent.is_in_map() { map_file::insert } else { prefab_file::insert };
        let (contents, sources) = edit(self.design, pieces, parent, before)?;
        self.write(parent.file(), contents);
        Ok(sources)
    }

    /// Removes entities, none of which is below another.
    ///
    /// # Errors
    /// If one is the top of its file, or is inherited and has no name.
    pub fn remove(&mut self, sources: &[Source]) -> Result<()> {
        for (file, sources) in by_file(sources, |source| source) {
            if sources.iter().any(|source| source.is_top()) {
                return Err(refuse(file, "its top cannot be removed"));
            }
            let edit = if sources[0].is_in_map() { map_file::remove } else { prefab_file::remove };
            self.write(file, edit(self.design, file, &sources)?);
        }
        Ok(())
    }

    /// Moves entities as [`insert`](Self::insert) would place them, and returns their new sources. None may be below another.
    ///
    /// # Errors
    /// If they are not all in the parent's file, or it cannot hold them.
    pub fn rearrange(
        &mut self,
        sources: &[Source],
        parent: &Source,
        before: Option<&Source>,
    ) -> Result<Vec<Source>> {
        if sources.iter().any(|source| source.file() != parent.file() || source.is_top()) {
            return Err(refuse(
                parent.file(),
                "only what is in it can be moved about in it; cut and paste the rest",
            ));
        }
        let edit = if parent.is_in_map() { map_file::rearrange } else { prefab_file::rearrange };
        let (contents, sources) = edit(self.design, sources, parent, before)?;
        self.write(parent.file(), contents);
        Ok(sources)
    }

    /// Fills or empties cells of a map's tile layer. Those that lie outside the map are passed over.
    ///
    /// # Errors
    /// If the source is no such layer, or the map has no such tile.
    pub fn paint(&mut self, layer: &Source, cells: &[(IVec2, Option<Tile>)]) -> Result<()> {
        self.write(layer.file(), map_file::paint(self.design, layer, cells)?);
        Ok(())
    }

    /// Makes the prefab `prefabs/NAME.ron` of one piece, or else of a `Group` that holds them all, and returns its top.
    ///
    /// # Errors
    /// If the name is a file's, a kind's or a class's already, or cannot be a file's, or a piece cannot be written as a prefab.
    pub fn create_prefab(&mut self, name: &str, pieces: &[Piece]) -> Result<Source> {
        let top = Source::top(&self.new_path("prefabs/", name, ".ron")?);
        // In a map, a prefab comes before a kind.
        let is_alike = |class: &&str| super::plain(class) == super::plain(name);
        let files =
            self.design.files().into_iter().filter(|file| FileKind::of(file) == FileKind::Map);
        let maps = Vec::from_iter(files.filter_map(|file| self.design.map(&file).ok()));
        let classes = maps.iter().flat_map(|map| map.objects()).map(|object| object.class());
        let kinds =
            self.design.factory.kinds().filter(|kind| kind.is_entity()).map(|kind| kind.name());
        if let Some(class) = kinds.chain(classes).find(is_alike) {
            return Err(refuse(
                top.file(),
                format!(
                    "it would take the place of the class `{class}` in maps; choose another name"
                ),
            ));
        }
        if let [only] = pieces {
            self.write(top.file(), (only.to_ron(self.design)? + "\n").into());
        } else {
            self.write(top.file(), "Group()\n".into());
            self.insert(pieces, &top, None)?;
        }
        Ok(top)
    }

    /// Makes a map of so many cells beside another, with that one's tilesets, layers and properties and nothing in it, and returns
    /// its top. Each world that has the other as an area gets the new one too, by its name.
    ///
    /// # Errors
    /// If the name is taken or cannot be a file's, or the size is not from 1 to 4,096 each way.
    pub fn create_map(&mut self, name: &str, size: UVec2, like: &Source) -> Result<Source> {
        let file =
            self.new_path(path::folder(like.file()), name, path::split_extension(like.file()).1)?;
        if size.min_element() == 0 || size.max_element() > 4_096 {
            return Err(refuse(file, "a map has 1 to 4096 cells each way"));
        }
        self.write(&file, map_file::blank(self.design, like.file(), size)?);
        let assets = self.design.factory.assets();
        for world in assets.paths().into_iter().filter(|file| FileKind::of(file) == FileKind::World)
        {
            let original = assets.bytes(&world)?;
            let mut text = PrefabText::read(&self.design.factory, &world, &original)?;
            let (top, editor) = text.open()?;
            let Some(areas) = Record::read(&top.span)?.get("areas").cloned() else { continue };
            let entries = areas.entries()?;
            let is_like = |map: &str| assets.find(map).is_some_and(|map| map == like.file());
            if entries.iter().any(|(_, map)| map.parse::<String>().is_ok_and(|map| is_like(&map))) {
                let [name, file] = [name, &file].map(|text| Value::Text(text.into()));
                let last = entries.last().map(|(_, map)| map.range());
                text.splice(crate::document::splice::append(
                    &editor.text,
                    areas.range(),
                    last,
                    &format!("{name}: {file}"),
                    text.newline,
                ));
                self.write(&world, crate::assets::text::encode_like(&original, &text.text));
            }
        }
        Ok(Source::top(&file))
    }

    /// The name must also do for a constant in `res`, and on every system.
    fn new_path(&self, folder: &str, name: &str, extension: &str) -> Result<String> {
        const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
        let is_plain =
            |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_';
        let file = format!("{folder}{name}{extension}");
        if !name.starts_with(|letter: char| letter.is_ascii_lowercase())
            || !name.chars().all(is_plain)
            || name.len() > 64
        {
            return Err(refuse(
                format_args!("{name:?}"),
                "a name has up to 64 small letters, digits and `_`, and begins with a letter",
            ));
        }
        if DEVICES.contains(&name.trim_end_matches(|letter: char| letter.is_ascii_digit()))
            && name.len() <= 4
        {
            return Err(refuse(file, "Windows keeps that name for itself"));
        }
        let is_on_disk = self.design.folder().is_some_and(|folder| folder.join(&file).exists());
        if is_on_disk || self.design.factory.assets().resolve(&file).is_ok() {
            return Err(refuse(file, "there is such a file already"));
        }
        Ok(file)
    }

    fn write(&mut self, file: &str, contents: Vec<u8>) {
        let assets = self.design.factory.assets();
        self.before
            .entry(file.into())
            .or_insert_with(|| [assets.draft(file), assets.bytes(file).ok().map(Vec::from)]);
        assets.set_draft(file, Some(contents));
    }
}

impl fmt::Debug for Edits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.before.keys()).finish()
    }
}
