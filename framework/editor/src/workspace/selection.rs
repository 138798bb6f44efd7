//! What is selected, locked and hidden.

use std::collections::BTreeSet;

use footlight::prelude::*;
use footlight::{MapObject, TileMap};

use super::Workspace;

impl Workspace {
    pub fn toggle(&mut self, entity: EntityId) {
        match self.selection.iter().position(|selected| *selected == entity) {
            Some(place) => _ = self.selection.remove(place),
            None => self.selection.push(entity),
        }
    }

    pub fn add_to_selection(&mut self, entities: impl IntoIterator<Item = EntityId>) {
        let mut known = BTreeSet::from_iter(self.selection.iter().copied());
        self.selection.extend(entities.into_iter().filter(|entity| known.insert(*entity)));
    }

    /// Every thing of the level, or else of the world.
    pub fn select_all(&mut self, scene: &Scene) {
        let (mut waiting, mut all) =
            (vec![self.level.as_ref().map_or(scene.root(), |(top, _)| *top)], Vec::new());
        while let Some(holder) = waiting.pop() {
            for child in scene.children(holder).filter(|child| self.is_within_reach(scene, *child))
            {
                if self.is_level_or_layer(scene, child) { &mut waiting } else { &mut all }
                    .push(child);
            }
        }
        self.selection = all;
    }

    /// Those that are below no other that is selected.
    pub fn topmost(&self, scene: &Scene) -> Vec<EntityId> {
        let all = BTreeSet::from_iter(&self.selection);
        let is_topmost =
            |entity: &EntityId| !scene.lineage(*entity).skip(1).any(|above| all.contains(&above));
        self.selection
            .iter()
            .copied()
            .filter(is_topmost)
            .filter(|entity| scene.parent(*entity).is_some())
            .collect()
    }

    /// Whether the view lets it be picked and dragged.
    pub fn is_within_reach(&self, scene: &Scene, entity: EntityId) -> bool {
        let is_barred = |above: EntityId| {
            self.locked.contains(&above) || self.hidden.contains(&above) || above == scene.hud()
        };
        !scene.lineage(entity).any(is_barred)
    }

    /// The thing that an entity is a part of, which a first click picks: a map's object, a copy of a prefab, or what code has
    /// added it to.
    pub fn whole_of(&self, scene: &Scene, part: EntityId) -> EntityId {
        let is_level_own = |entity: EntityId| {
            let source = self
                .design
                .source_of(scene, entity)
                .filter(|source| Some(source.file()) == self.file());
            source.is_some_and(|source| {
                source.is_in_map() || self.design.base_of(&source).is_none_or(|base| base.is_top())
            })
        };
        let is_thing = |entity: EntityId| {
            let is_holder =
                scene.is_a::<Group>(entity) && self.design.source_of(scene, entity).is_none();
            entity != scene.root()
                && !is_holder
                && !scene.is_a::<TileMap>(entity)
                && !self.is_level_or_layer(scene, entity)
        };
        let is_whole = |entity: &EntityId| {
            is_level_own(*entity) || !scene.parent(*entity).is_some_and(is_thing)
        };
        scene.lineage(part).find(is_whole).unwrap_or(part)
    }

    pub fn is_level_or_layer(&self, scene: &Scene, entity: EntityId) -> bool {
        let is_top = self.level.as_ref().is_some_and(|(top, _)| *top == entity);
        let is_in_map =
            || self.design.source_of(scene, entity).is_some_and(|source| source.is_in_map());
        (is_top && scene.is_a::<Group>(entity))
            || (!scene.has_component::<MapObject>(entity) && is_in_map())
    }

    /// Locks or hides all that is selected, unless all of that is so already.
    pub fn flip_selected(&mut self, set: fn(&mut Self) -> &mut BTreeSet<EntityId>) {
        let (selection, set) = (self.selection.clone(), set(self));
        if selection.iter().all(|entity| set.contains(entity)) {
            selection.iter().for_each(|entity| _ = set.remove(entity));
        } else {
            set.extend(selection);
        }
    }
}
