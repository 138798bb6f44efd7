//! Adds, copies, moves and removes a map's objects, and moves and removes its layers.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::Vec2;

use super::fields::set_property;
use super::json::Json;
use super::syntax::{List, ObjectShape, Scalar, Syntax};
use super::xml::Xml;
use super::{MapFile, by_place, find_layer, is_json};
use crate::assets::path;
use crate::design::reading::gone;
use crate::design::source::Item;
use crate::design::{Design, Piece, Source, refuse};
use crate::error::Result;
use crate::scene::Value;
use crate::world::Tile;
use crate::world::tiled::{Content, MapData};

/// An object in no map's terms.
#[derive(Default)]
pub(in crate::design) struct NewObject {
    pub class: String,
    pub name: String,
    /// In pixels.
    pub position: Vec2,
    pub size: Vec2,
    pub degrees: f32,
    pub is_hidden: bool,
    pub shape: ObjectShape,
    pub properties: Vec<(String, Value)>,
    /// Its tileset's name, and its global id if that were the first.
    pub tile: Option<(String, u32)>,
    pub original: Option<Original>,
}

/// An object as its file has it, with all that Footlight does not read.
pub(in crate::design) struct Original {
    /// From which its references lead.
    folder: String,
    /// An `Xml` or a `Json`.
    written: Rc<dyn Any>,
    /// Whether the other fields say all that matters.
    is_portable: bool,
}

fn name_tile(data: &MapData, tile: Tile) -> Option<(String, u32)> {
    let (name, first) = data.tileset_starts.iter().rfind(|(_, first)| *first <= tile.number())?;
    Some((name.clone(), tile.bits() - first))
}

impl NewObject {
    pub fn of_tile(data: &MapData, tile: Tile) -> Result<Self> {
        let size = data.tileset.get(tile.number()).map(|kind| kind.part.size());
        let size = size.ok_or_else(|| refuse(&data.name, format_args!("it has no {tile:?}")))?;
        // An object can be flipped, but not across its diagonal.
        let upright =
            Tile::from_bits(tile.bits() & !(0b11 << 28)).and_then(|tile| name_tile(data, tile));
        Ok(Self { size, shape: ObjectShape::Rectangle, tile: upright, ..Self::default() })
    }
}

/// Copies objects, and reads each map once for that.
pub(in crate::design) struct Copier<'a> {
    design: &'a Design,
    maps: BTreeMap<String, BTreeMap<u32, Piece>>,
}

impl<'a> Copier<'a> {
    pub fn new(design: &'a Design) -> Self {
        Self { design, maps: BTreeMap::new() }
    }

    pub fn copy(&mut self, source: &Source) -> Result<Piece> {
        let (path, Item::Object(id)) = (source.file(), &source.item) else {
            return Err(refuse(source.file(), "only its objects can be copied"));
        };
        if !self.maps.contains_key(path) {
            let text = crate::assets::text::decode_verbatim(
                path,
                &self.design.factory.assets().bytes(path)?,
            )?
            .into_owned();
            let pieces = match is_json(&text) {
                true => MapFile::<Json>::open(self.design, path, &text)?.pieces()?,
                false => MapFile::<Xml>::open(self.design, path, &text)?.pieces()?,
            };
            self.maps.insert(path.into(), pieces);
        }
        self.maps[path].get(id).cloned().ok_or_else(|| gone(source))
    }
}

impl<S: Syntax> MapFile<'_, S> {
    fn pieces(&mut self) -> Result<BTreeMap<u32, Piece>> {
        let (data, folder, mut pieces) =
            (self.data.clone(), path::folder(self.path), BTreeMap::new());
        self.for_each_layer(|index, layer| {
            for (written, object) in
                layer.take(List::Objects, &|_| true).into_iter().zip(data.layers[index].objects())
            {
                let (shape, values) = (written.shape(), object.properties().values.iter());
                let new = NewObject {
                    class: object.class().into(),
                    name: object.name().into(),
                    position: object.position(),
                    size: object.size(),
                    degrees: object.0.rotation.to_degrees(),
                    is_hidden: !object.0.is_visible,
                    properties: values
                        .map(|(name, value)| Ok((name.clone(), Value::of(value)?)))
                        .collect::<Result<_>>()?,
                    tile: Tile::from_bits(written.number("gid") as i64 as u32)
                        .and_then(|tile| name_tile(&data, tile)),
                    original: Some(Original {
                        folder: folder.into(),
                        is_portable: shape.is_some(),
                        written: Rc::new(written),
                    }),
                    shape: shape.unwrap_or_default(),
                };
                pieces.insert(
                    object.id(),
                    Piece::of_object(object.name(), new, Some(object.clone())),
                );
            }
            Ok(())
        })?;
        Ok(pieces)
    }

    fn write_object(&self, new: &NewObject, id: u32) -> Result<S, String> {
        let gid = new.tile.as_ref().map(|(name, bits)| {
            let tileset = self.data.tileset_starts.iter().find(|(own, _)| own == name);
            tileset
                .map(|(_, first)| Scalar::whole(bits + first))
                .ok_or(format!("it does not have the tileset {name:?}"))
        });
        let original = new.original.as_ref();
        let verbatim = original
            .filter(|old| old.folder == path::folder(self.path))
            .and_then(|old| old.written.downcast_ref::<S>());
        let mut written = verbatim.cloned().unwrap_or_else(|| S::blank(List::Objects));
        if verbatim.is_none() && original.is_some_and(|old| !old.is_portable) {
            return Err("a text, or an object from a template, can go only to a map of the same format in the same folder".into());
        }
        written.set("id", Scalar::whole(id));
        if verbatim.is_none() {
            written.put("name", Scalar::text(&new.name), Scalar::text(""));
            written.put("type", Scalar::text(&new.class), Scalar::text(""));
        }
        gid.transpose()?.into_iter().for_each(|gid| written.set("gid", gid));
        let place = self.data.projection.inverse().transform_point2(new.position);
        written.set_measure("x", place.x);
        written.set_measure("y", place.y);
        if verbatim.is_none() {
            for (key, number) in
                [("width", new.size.x), ("height", new.size.y), ("rotation", new.degrees)]
            {
                written.put_measure(key, number, 0);
            }
            written.put("visible", Scalar::Flag(!new.is_hidden), Scalar::Flag(true));
            written.set_shape(&new.shape);
            new.properties
                .iter()
                .try_for_each(|(name, value)| set_property(&mut written, name, value, self.path))?;
        }
        Ok(written)
    }

    /// The index of an object layer, and the place in it of the object `before`, or else its end.
    fn find_gap(&self, parent: &Source, before: Option<&Source>) -> Result<(usize, usize)> {
        let layer = find_layer(&self.data, parent)
            .ok()
            .filter(|(_, layer)| matches!(layer.content, Content::Objects { .. }));
        let (index, layer) = layer
            .ok_or_else(|| refuse(self.path, "in a map, only an object layer holds objects"))?;
        let place = layer
            .objects()
            .iter()
            .position(|object| before.is_some_and(|next| next.item == Item::Object(object.id())));
        Ok((index, place.unwrap_or(layer.objects().len())))
    }

    pub(super) fn insert(
        &mut self,
        pieces: &[Piece],
        parent: &Source,
        before: Option<&Source>,
    ) -> Result<Vec<Source>> {
        let (index, place) = self.find_gap(parent, before)?;
        // The reader gives ids from here up to objects that lack one.
        let taken = self.data.objects().map(|(_, object)| object.id()).filter(|id| *id < 1 << 30);
        let first =
            (taken.max().unwrap_or(0) + 1).max(self.root.number("nextobjectid").min(1e9) as u32);
        let write = |(piece, id): (&Piece, u32)| {
            self.write_object(&*piece.to_object(self.design)?, id)
                .map_err(|cause| refuse(self.path, cause))
        };
        let mut objects = pieces.iter().zip(first..).map(write).collect::<Result<Vec<_>>>()?;
        let next = first + objects.len() as u32;
        self.root.set("nextobjectid", Scalar::whole(next));
        self.with_layer(index, |layer| {
            layer.insert(List::Objects, place, std::mem::take(&mut objects));
            Ok(())
        })?;
        Ok((first..next).map(|id| parent.with(Item::Object(id))).collect())
    }

    /// In the order of the file.
    fn take_objects(&mut self, sources: &[&Source]) -> Result<Vec<S>> {
        let (places, mut taken) =
            (by_place(&self.data, sources.iter().map(|source| (*source, ())))?, Vec::new());
        self.for_each_layer(|index, layer| {
            taken.extend(places.get(&index).into_iter().flat_map(|places| {
                layer.take(List::Objects, &|place| places.contains_key(&place))
            }));
            Ok(())
        })?;
        Ok(taken)
    }

    /// Runs `edit` on the map or the group that holds a layer, with the ids of its layers.
    fn with_group(
        &mut self,
        group: Option<u32>,
        mut edit: impl FnMut(&mut S, &[u32]),
    ) -> Result<()> {
        let ids = Vec::from_iter(
            self.data.layers.iter().filter(|layer| layer.parent == group).map(|layer| layer.id),
        );
        match self.data.layers.iter().position(|layer| Some(layer.id) == group) {
            Some(index) => self.with_layer(index, |group| {
                edit(group, &ids);
                Ok(())
            })?,
            None => edit(&mut self.root, &ids),
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, sources: &[&Source]) -> Result<()> {
        self.take_objects(sources)?;
        let data = self.data.clone();
        let doomed = BTreeSet::from_iter(
            sources.iter().filter_map(|source| Some(find_layer(&data, source).ok()?.1.id)),
        );
        // From the last, so that the earlier keep their indices.
        for group in data.layers.iter().rev().map(|layer| Some(layer.id)).chain([None]) {
            if data.layers.iter().any(|layer| layer.parent == group && doomed.contains(&layer.id)) {
                self.with_group(group, |group, ids| {
                    _ = group.take(List::Layers, &|place| doomed.contains(&ids[place]))
                })?;
            }
        }
        Ok(())
    }

    pub(super) fn rearrange(
        &mut self,
        sources: &[Source],
        parent: &Source,
        before: Option<&Source>,
    ) -> Result<()> {
        let (data, moved) =
            (self.data.clone(), BTreeSet::from_iter(sources.iter().map(|source| &source.item)));
        if sources.iter().all(|source| matches!(source.item, Item::Object(_))) {
            let (index, place) = self.find_gap(parent, before)?;
            let staying = data.layers[index].objects()[..place]
                .iter()
                .filter(|object| !moved.contains(&Item::Object(object.id())));
            let mut taken = self.take_objects(&Vec::from_iter(sources))?;
            return self.with_layer(index, |layer| {
                layer.insert(List::Objects, staying.clone().count(), std::mem::take(&mut taken));
                Ok(())
            });
        }
        let group = find_layer(&data, parent).ok().map(|(_, group)| group.id);
        if !sources
            .iter()
            .all(|source| find_layer(&data, source).is_ok_and(|(_, layer)| layer.parent == group))
        {
            return Err(refuse(self.path, "a layer can be moved only within its group"));
        }
        self.with_group(group, |group, ids| {
            let earlier = ids
                .iter()
                .map(|id| Item::Layer(*id))
                .take_while(|layer| before.is_none_or(|next| next.item != *layer));
            let taken = group.take(List::Layers, &|place| moved.contains(&Item::Layer(ids[place])));
            group.insert(
                List::Layers,
                earlier.filter(|layer| !moved.contains(layer)).count(),
                taken,
            );
        })
    }
}
