//! The loaded area in a snapshot.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{AreaRoot, LoadedArea, SceneState};
use crate::inspect::{Inspect, KindBuilder, fields};
use crate::scene::{EntityId, Handle};
use crate::world::World;
use crate::world::tiled::MapRoot;

/// By names, so that it outlasts edits to the plan.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredArea {
    area: String,
    root: EntityId,
    map: Handle<MapRoot>,
    player: EntityId,
    last_position: Vec2,
    npcs: BTreeMap<String, EntityId>,
    is_clear_of_doors: bool,
}

impl StoredArea {
    fn of(loaded: &LoadedArea) -> Self {
        let LoadedArea {
            ref plan, area, root, map, player, last_position, is_clear_of_doors, ..
        } = *loaded;
        let npcs =
            loaded.npcs.iter().map(|(npc, entity)| (plan.people[*npc].name.clone(), *entity));
        let (area, npcs) = (plan.areas[area].name.clone(), npcs.collect());
        Self { area, root, map, player, last_position, npcs, is_clear_of_doors }
    }

    pub fn load(self, world: &mut World) -> Option<LoadedArea> {
        let Self { area, root, map, player, last_position, npcs, is_clear_of_doors } = self;
        let by_number = |(name, entity)| Some((*world.plan.people_by_name.get(&name)?, entity));
        let npcs = npcs.into_iter().filter_map(by_number).collect();
        // Its entities are as they were, and need nothing from the world's memory.
        world.last_root = Some(root);
        Some(LoadedArea {
            playthrough: Rc::clone(&world.playthrough),
            plan: Arc::clone(&world.plan),
            area: world.plan.area_named(&area).ok()?,
            root,
            map,
            player,
            last_position,
            has_arrived: true,
            npcs,
            is_clear_of_doors,
            tracker: None,
        })
    }
}

impl Inspect for SceneState {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::<Self>::existing(), |state| {
            /// Which area it is, and the entities of its map, player and people.
            state area: Option<StoredArea> => state.loaded.as_ref().map(StoredArea::of).or_else(|| state.restored.clone()),
                (state.loaded, state.restored) = (None, area);
        })
    }
}

impl Inspect for AreaRoot {
    fn kind() -> KindBuilder<Self> {
        let kind = KindBuilder::new(|arguments| {
            Ok(Self { name: arguments.take("name")?, playthrough: None })
        });
        fields!(kind, |root| {
            /// The area's name.
            state name: String => root.name;
        })
        .component()
    }
}
