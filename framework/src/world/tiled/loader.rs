//! Opens a map's files, each once: the map itself, its tilesets, templates and images.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::object_def::ObjectDef;
use super::tileset_def::TilesetDef;
use super::{attributes, json, tile_count};
use crate::assets::xml::Element;
use crate::assets::{Image, Reading, path, text};
use crate::error::Result;

/// A map, a template, its tileset, and a template among that one's shapes.
const MAX_OPEN_FILES: usize = 4;

/// What has been read from other files, by path.
type Cache<T> = BTreeMap<String, Rc<T>>;

pub(super) struct Loader<'a> {
    map: &'a Reading<'a>,
    /// The files that are being read, outermost first.
    open: Vec<String>,
    tilesets: Cache<TilesetDef>,
    templates: Cache<ObjectDef>,
    /// The kinds of tile in every tileset so far.
    tile_count: usize,
    pub images: Vec<Image>,
}

impl<'a> Loader<'a> {
    pub fn new(map: &'a Reading) -> Self {
        let (tilesets, templates, images) = Default::default();
        Self { map, open: vec![map.path().into()], tilesets, templates, tile_count: 0, images }
    }

    /// The file that is being read, from which its references lead.
    pub fn path(&self) -> &str {
        self.open.last().expect("the map stays open")
    }

    /// The root of the file that is being read, which must be a `kind`.
    pub fn parse(&self, bytes: &[u8], kind: &str) -> Result<Element> {
        let name = self.map.assets().name_of(self.path());
        let source = text::decode(&name, bytes)?;
        let is_json = source.trim_start().starts_with('{');
        tile_count::check(self.tile_count + tile_count::in_text(&source, is_json), &name)?;
        let root = if is_json {
            json::parse(&name, &source, kind)?
        } else {
            Element::parse(&name, &source)?
        };
        if root.name != kind {
            let cause = format!("this is not a Tiled {kind}, but a `{}`", root.name);
            return Err(root.place.error(cause));
        }
        attributes::check_numbers(&root)?;
        Ok(root)
    }

    /// The one that an element holds or names.
    pub fn tileset(&mut self, element: &Element) -> Result<Rc<TilesetDef>> {
        let read = |tileset: &Element, loader: &mut Self| {
            let def = TilesetDef::read(tileset, loader)?;
            loader.tile_count += def.tile_count();
            tile_count::check(loader.tile_count, &tileset.place).map(|()| def)
        };
        match element.get("source") {
            Some(path) => self.follow(element, path, "tileset", |all| &mut all.tilesets, read),
            None => read(element, self).map(Rc::new),
        }
    }

    pub fn template(&mut self, object: &Element, path: &str) -> Result<Rc<ObjectDef>> {
        self.follow(object, path, "template", |all| &mut all.templates, ObjectDef::read_template)
    }

    /// That of a tileset, a tile or an image layer, if it has one.
    pub fn image(&mut self, parent: &Element) -> Result<Option<Image>> {
        let Some(element) = parent.child("image") else { return Ok(None) };
        let Some(source) = element.get("source").filter(|source| !source.is_empty()) else {
            let cause = "an image inside a map is not supported; save it as a file";
            let is_blank = element.children.is_empty();
            return if is_blank { Ok(None) } else { Err(element.place.error(cause)) };
        };
        let image = self.resolve(source).and_then(|path| self.map.assets().load::<Image>(&path));
        let mut image = image.map_err(|error| error.within(&element.place))?;
        if let Some(key) = element.get("trans").and_then(attributes::parse_color) {
            let [red, green, blue, _] = key.to_bytes();
            image = image
                .mapped(move |pixel| if pixel == [red, green, blue, 255] { [0; 4] } else { pixel });
        }
        self.images.push(image.clone());
        Ok(Some(image))
    }

    fn resolve(&self, reference: &str) -> Result<String> {
        self.map.resolve(&path::join(self.path(), reference)?)
    }

    /// Reads the file that an element refers to, unless that has been done.
    fn follow<T>(
        &mut self,
        from: &Element,
        reference: &str,
        kind: &str,
        cache: fn(&mut Self) -> &mut Cache<T>,
        read: fn(&Element, &mut Self) -> Result<T>,
    ) -> Result<Rc<T>> {
        let path = self.resolve(reference).map_err(|error| error.within(&from.place))?;
        if self.open.contains(&path) || self.open.len() == MAX_OPEN_FILES {
            let cause = format!("{path} leads back to itself, or through too many other files");
            return Err(from.place.error(cause));
        }
        if !cache(self).contains_key(&path) {
            let bytes =
                self.map.assets().bytes(&path).map_err(|error| error.within(&from.place))?;
            self.open.push(path.clone());
            let contents = read(&self.parse(&bytes, kind)?, self)?;
            self.open.pop();
            cache(self).insert(path.clone(), Rc::new(contents));
        }
        Ok(Rc::clone(&cache(self)[&path]))
    }
}
