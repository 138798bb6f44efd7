//! Where an entity is written.

use std::sync::Arc;

use super::{Design, FileKind};
use crate::prefab::{Instances, Span};
use crate::scene::{EntityId, Scene};
use crate::sprite::Group;
use crate::world::MapObject;
use crate::world::tiled::{Content, MapRoot};

/// The place in a prefab or a map where an entity is written. Get it from [`Design::source_of`]. A source in a
/// prefab stays valid until entities are added to that file, or moved or removed in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Source {
    pub(super) file: Arc<str>,
    pub(super) item: Item,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Item {
    Map,
    Layer(u32),
    Object(u32),
    /// An entity of a prefab, by the index of each child on the way to it.
    Node(Vec<usize>),
}

impl Source {
    /// The whole of a map, or the top entity of a prefab.
    pub(super) fn top(file: &str) -> Self {
        let is_map = FileKind::of(file) == FileKind::Map;
        Self { file: file.into(), item: if is_map { Item::Map } else { Item::Node(Vec::new()) } }
    }

    /// The file's path among the assets.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Whether it is the whole of a map, or the top entity of a prefab.
    pub fn is_top(&self) -> bool {
        self.item == Item::Map || self.way() == Some(&[])
    }

    /// Whether its file is a map.
    pub fn is_in_map(&self) -> bool {
        self.way().is_none()
    }

    pub(super) fn way(&self) -> Option<&[usize]> {
        if let Item::Node(way) = &self.item { Some(way) } else { None }
    }

    pub(super) fn with(&self, item: Item) -> Self {
        Self { file: Arc::clone(&self.file), item }
    }

    pub(super) fn child(&self, index: usize) -> Self {
        self.with(Item::Node([self.way().unwrap_or_default(), &[index]].concat()))
    }
}

/// # Sources
impl Design {
    /// Where an entity is written, unless code has made it.
    ///
    /// A child that a prefab has from another, and that it cannot override for want of a name, is written in that other. So is each
    /// child of a map's object.
    pub fn source_of(&self, scene: &Scene, entity: EntityId) -> Option<Source> {
        self.source_in_map(scene, entity).or_else(|| {
            let trail = Instances::trail(scene, entity)?;
            let top = trail.prefab.map(|file| Source::top(file));
            let start = top.filter(|_| trail.is_file || trail.steps.is_empty());
            trail.steps.into_iter().fold(start, |parent, (index, has_name, span)| {
                match parent.filter(|parent| has_name || parent.file() == span.file_name()) {
                    Some(parent) => Some(parent.child(index)),
                    None => self.source_of_span(span),
                }
            })
        })
    }

    fn source_of_span(&self, span: &Span) -> Option<Source> {
        let way = self.prefab(span.file_name()).ok()?.ways.get(&span.range().start)?.clone();
        Some(Source { file: span.file_name().into(), item: Item::Node(way) })
    }

    fn source_in_map(&self, scene: &Scene, entity: EntityId) -> Option<Source> {
        let object = scene.component::<MapObject>(entity).map(MapObject::id);
        scene.lineage(entity).find_map(|above| {
            let root = scene.try_get(above.cast::<MapRoot>()).ok()?;
            let item = match object {
                _ if above == entity => Item::Map,
                Some(id) => {
                    Item::Object(Some(id).filter(|id| root.spawned.entity_of(*id) == Some(entity))?)
                }
                None => {
                    Item::Layer(*root.spawned.layers.iter().find(|(_, own)| **own == entity)?.0)
                }
            };
            Some(Source {
                file: self.factory.assets().path_of(root.map.name(), None)?.into(),
                item,
            })
        })
    }

    /// The top of what the scene is a level of: its first map, or else the largest copy of a prefab that is a [`Group`] and
    /// that has no other copy.
    pub fn level(&self, scene: &Scene) -> Option<EntityId> {
        let is_ours = |map: &EntityId| self.source_of(scene, *map).is_some();
        scene.handles::<MapRoot>().map(|map| map.id()).find(is_ours).or_else(|| {
            let mut copies = std::collections::BTreeMap::<_, Vec<_>>::new();
            for (top, size) in Instances::tops(scene).filter(|(top, _)| scene.is_a::<Group>(*top)) {
                copies.entry(scene.prefab_of(top)).or_default().push((size, top));
            }
            let lone = copies.into_iter().filter(|(file, all)| file.is_some() && all.len() == 1);
            Some(lone.map(|(_, all)| all[0]).max()?.1)
        })
    }

    /// The entity that a [`Piece`](crate::Piece) goes into when it is put into this one. In a map, that is an object layer:
    /// this one, that of this object, or else the one that a world's actors would join.
    pub fn container(&self, scene: &Scene, entity: EntityId) -> Option<EntityId> {
        let source = self.source_of(scene, entity)?;
        if !source.is_in_map() {
            return Some(entity);
        }
        let spawned = &scene
            .lineage(entity)
            .find_map(|above| scene.try_get(above.cast::<MapRoot>()).ok())?
            .spawned;
        let map = &spawned.version;
        let own = match source.item {
            Item::Object(id) => map.place_of(id).map(|(layer, _)| &map.layers[layer]),
            Item::Layer(id) => map.layers.iter().find(|layer| layer.id == id),
            Item::Map | Item::Node(_) => None,
        };
        let layer =
            own.filter(|layer| matches!(layer.content, Content::Objects { .. })).or(map.actors())?;
        spawned.layers.get(&layer.id).copied()
    }
}
