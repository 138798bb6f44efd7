//! Edits to a Tiled map's file.
//!
//! It is read into a tree that keeps every byte, from `xml` or `json`. Both are a `syntax`, in whose terms `fields`, `objects`
//! and `tiles` make their changes. What they do not touch is printed as it was read.

mod describe;
mod fields;
mod json;
mod objects;
mod syntax;
mod tiles;
mod xml;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(super) use describe::{describe, overrides};
use glam::{IVec2, UVec2};
use json::Json;
pub(super) use objects::{Copier, NewObject};
pub(super) use syntax::ObjectShape;
use syntax::{List, Style, Syntax};
use xml::Xml;

use super::reading::gone;
use super::source::Item;
use super::{Design, Piece, Source, refuse};
use crate::assets::text;
use crate::document::Patch;
use crate::error::Result;
use crate::world::Tile;
use crate::world::tiled::{Layer, MapData};

/// A map's file, with what the reader has made of it.
struct MapFile<'a, S> {
    design: &'a Design,
    path: &'a str,
    data: Arc<MapData>,
    root: S,
}

/// Runs the same code on a file of either syntax, and gives the file's contents with the result.
macro_rules! rewrite {
    ($design:expr, $path:expr, |$file:ident| $edit:expr) => {{
        let original = $design.factory.assets().bytes($path)?;
        let text = text::decode_verbatim($path, &original)?;
        let (edited, result) = if is_json(&text) {
            MapFile::<Json>::open($design, $path, &text)?.edit(&text, |$file| $edit)?
        } else {
            MapFile::<Xml>::open($design, $path, &text)?.edit(&text, |$file| $edit)?
        };
        (text::encode_like(&original, &edited), result)
    }};
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub(super) fn patch(design: &Design, path: &str, patches: &[&(Source, Patch)]) -> Result<Vec<u8>> {
    Ok(rewrite!(design, path, |file| file.patch(patches)).0)
}

pub(super) fn insert(
    design: &Design,
    pieces: &[Piece],
    parent: &Source,
    before: Option<&Source>,
) -> Result<(Vec<u8>, Vec<Source>)> {
    Ok(rewrite!(design, parent.file(), |file| file.insert(pieces, parent, before)))
}

pub(super) fn remove(design: &Design, path: &str, sources: &[&Source]) -> Result<Vec<u8>> {
    Ok(rewrite!(design, path, |file| file.remove(sources)).0)
}

pub(super) fn rearrange(
    design: &Design,
    sources: &[Source],
    parent: &Source,
    before: Option<&Source>,
) -> Result<(Vec<u8>, Vec<Source>)> {
    Ok((
        rewrite!(design, parent.file(), |file| file.rearrange(sources, parent, before)).0,
        sources.into(),
    ))
}

pub(super) fn paint(
    design: &Design,
    layer: &Source,
    cells: &[(IVec2, Option<Tile>)],
) -> Result<Vec<u8>> {
    if !layer.is_in_map() {
        return Err(refuse(layer.file(), "only a map's layers can be painted"));
    }
    Ok(rewrite!(design, layer.file(), |file| file.paint(layer, cells)).0)
}

pub(super) fn blank(design: &Design, like: &str, size: UVec2) -> Result<Vec<u8>> {
    Ok(rewrite!(design, like, |file| file.clear(size)).0)
}

impl<'a, S: Syntax> MapFile<'a, S> {
    /// The reader has had it first, so it is well formed and within the limits.
    fn open(design: &'a Design, path: &'a str, text: &str) -> Result<Self> {
        let data = Arc::clone(design.map(path)?.data());
        let root = S::parse(text)
            .ok_or_else(|| refuse(path, "it is written in a way that cannot be edited"))?;
        Ok(Self { design, path, data, root })
    }

    fn edit<R>(
        mut self,
        text: &str,
        edit: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<(String, R)> {
        let result = edit(&mut self)?;
        Ok((self.root.print(&Style::of(text)), result))
    }

    /// Visits each layer with its index among the map's.
    fn for_each_layer(&mut self, mut visit: impl FnMut(usize, &mut S) -> Result<()>) -> Result<()> {
        fn walk<S: Syntax>(
            parent: &mut S,
            next: &mut usize,
            visit: &mut dyn FnMut(usize, &mut S) -> Result<()>,
        ) -> Result<()> {
            parent.items(List::Layers).into_iter().try_for_each(|layer| {
                visit(std::mem::replace(next, *next + 1), layer)?;
                walk(layer, next, visit)
            })
        }
        walk(&mut self.root, &mut 0, &mut visit)
    }

    fn with_layer(
        &mut self,
        index: usize,
        mut edit: impl FnMut(&mut S) -> Result<()>,
    ) -> Result<()> {
        self.for_each_layer(|own, layer| if own == index { edit(layer) } else { Ok(()) })
    }
}

/// The index of a layer among its map's, and that layer.
fn find_layer<'d>(data: &'d MapData, source: &Source) -> Result<(usize, &'d Layer)> {
    let mut layers = data.layers.iter().enumerate();
    layers.find(|(_, layer)| source.item == Item::Layer(layer.id)).ok_or_else(|| gone(source))
}

/// Things by the index of their object's layer, and then by its place in that.
type ByPlace<T> = BTreeMap<usize, BTreeMap<usize, T>>;

fn by_place<'s, T>(
    data: &MapData,
    all: impl IntoIterator<Item = (&'s Source, T)>,
) -> Result<ByPlace<Vec<T>>> {
    let mut layers = ByPlace::<Vec<T>>::new();
    for (source, thing) in all {
        if let Item::Object(id) = source.item {
            let (layer, place) = data.place_of(id).ok_or_else(|| gone(source))?;
            layers.entry(layer).or_default().entry(place).or_default().push(thing);
        }
    }
    Ok(layers)
}
