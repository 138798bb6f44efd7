//! The area that has entities: showing who is there, and telling the world what has happened.

mod kind;

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;

use super::memory::Memory;
use super::plan::Plan;
use super::route::Location;
use super::solid_tracker::SolidTracker;
use super::travel::travel;
use super::{Npc, World};
use crate::gameplay::SolidChanged;
use crate::geometry::invert;
use crate::scene::{
    AssetsReloaded, Component, ComponentExt, Context, Entity, EntityId, Handle, Propagation,
    Service,
};
use crate::world::tiled::MapRoot;

/// A resource of each scene that has shown an area.
#[derive(Default)]
pub(super) struct SceneState {
    /// It is taken out while it is worked on.
    loaded: Option<LoadedArea>,
    /// What a snapshot has given, until that is first needed.
    restored: Option<kind::StoredArea>,
    /// The entities whose solids have changed since the last step.
    changed: BTreeSet<EntityId>,
}

pub(super) struct LoadedArea {
    playthrough: Rc<()>,
    /// The version of the plan that `area` and `npcs` count by.
    plan: Arc<Plan>,
    area: usize,
    root: EntityId,
    map: Handle<MapRoot>,
    player: EntityId,
    /// It stands in for a player that has been removed, or has yet to be moved here.
    last_position: Vec2,
    has_arrived: bool,
    /// By the plan's people.
    npcs: BTreeMap<usize, EntityId>,
    /// A door takes the player only once they have been clear of all doors.
    is_clear_of_doors: bool,
    /// From its first step, when its colliders are there.
    tracker: Option<SolidTracker>,
}

/// The component at the top of an area's entities.
pub(super) struct AreaRoot {
    pub name: String,
    /// `None` for one from a snapshot, which is of whichever is being played.
    pub playthrough: Option<Rc<()>>,
}

/// Runs the world after the scene's entities have moved.
struct WorldStepper;

/// Moves an entity to a point of the world.
fn put(entity: EntityId, point: Vec2, cx: &mut Context) {
    let to_local = cx.parent(entity).and_then(|parent| invert(cx.world_transform(parent)?));
    let point = to_local.unwrap_or_default().transform_point2(point);
    let placed = cx.get(entity).and_then(Entity::as_transformable);
    if placed.is_some_and(|placed| placed.position() != point) {
        cx[entity].as_transformable_mut().into_iter().for_each(|placed| placed.set_position(point));
    }
}

impl SceneState {
    fn install(cx: &mut Context) {
        if cx.try_resource::<Self>().is_some() {
            return;
        }
        cx.install(|cx| {
            cx.set_resource(Self::default());
            cx.listen_to(cx.root(), i32::MAX, |change: &mut SolidChanged, cx| {
                cx.resource_mut::<Self>().changed.insert(change.entity);
            });
            cx.add_service(WorldStepper);
        });
    }
}

impl LoadedArea {
    pub fn begin(
        cx: &mut Context,
        location: Location,
        root: EntityId,
        map: Handle<MapRoot>,
        player: EntityId,
    ) {
        let world = cx.shared_mut::<World>();
        world.population.watch(Some(location.area));
        world.last_root = Some(root);
        world.note_player(location);
        let mut loaded = Self {
            playthrough: Rc::clone(&world.playthrough),
            plan: Arc::clone(&world.plan),
            area: location.area,
            root,
            map,
            player,
            last_position: location.position,
            // It may be the player's own callback that is running.
            has_arrived: cx.try_get(player).is_ok(),
            npcs: BTreeMap::new(),
            is_clear_of_doors: false,
            tracker: None,
        };
        let actors = loaded.actors(cx);
        let _ = cx.reparent(player, actors);
        if loaded.has_arrived {
            put(player, location.position, cx);
        } else {
            cx.send_then(root, (), move |_, cx| {
                put(player, location.position, cx);
                Self::with(cx, |loaded, _| loaded.has_arrived = true);
            });
        }
        loaded.show_npcs(cx);
        SceneState::install(cx);
        cx.resource_mut::<SceneState>().loaded = Some(loaded);
    }

    /// Returns the top of the area's entities.
    pub fn end(cx: &mut Context) -> Option<EntityId> {
        Self::with(cx, |loaded, cx| {
            loaded.release_npcs(cx);
            let world = cx.shared_mut::<World>();
            world.set_ground(loaded.area, world.terrain.recall(loaded.area, &world.memories));
        });
        Self::take(cx).map(|loaded| loaded.root)
    }

    fn take(cx: &mut Context) -> Option<Self> {
        let SceneState { loaded, restored, .. } = cx.try_resource_mut()?;
        let (loaded, restored) = (loaded.take(), restored.take());
        loaded.or_else(|| restored?.load(cx.try_shared_mut()?))
    }

    /// Does nothing to an area that is left over from another world.
    fn with<R>(cx: &mut Context, work: impl FnOnce(&mut Self, &mut Context) -> R) -> Option<R> {
        let mut loaded = Self::take(cx)?;
        let result = loaded.sync(cx).then(|| work(&mut loaded, cx));
        cx.resource_mut::<SceneState>().loaded = Some(loaded);
        result
    }

    /// Follows what another screen or a reload has done to the world. Returns whether this is part of it.
    fn sync(&mut self, cx: &mut Context) -> bool {
        let world = cx.shared_mut::<World>();
        if !Rc::ptr_eq(&self.playthrough, &world.playthrough) {
            return false;
        }
        let has_new_plan = !Arc::ptr_eq(&self.plan, &world.plan);
        if has_new_plan {
            let Ok(area) = world.plan.area_named(&self.plan.areas[self.area].name) else {
                return false;
            };
            (self.plan, self.area) = (Arc::clone(&world.plan), area);
        }
        if world.population.watched != Some(self.area) {
            world.population.watch(Some(self.area));
        }
        let was_away = world.last_root.replace(self.root) != Some(self.root);
        if was_away || has_new_plan {
            self.tracker = None;
        }
        if was_away
            && let Some(memory) = world.memories.get(&self.plan.areas[self.area].name).cloned()
        {
            memory.apply(self.map, self.player, cx);
        }
        if has_new_plan {
            mem::take(&mut self.npcs).into_values().for_each(|entity| _ = cx.remove(entity));
            self.show_npcs(cx);
        }
        true
    }

    /// Brings the world up to date with what the game has done here.
    pub fn note_changes(cx: &mut Context) {
        Self::with(cx, |loaded, cx| {
            loaded.read_npc_states(cx);
            let player = Location { area: loaded.area, position: loaded.locate(cx) };
            let name = loaded.plan.areas[loaded.area].name.clone();
            let mut memory = cx.shared_mut::<World>().memories.remove(&name).unwrap_or_default();
            memory.note(loaded.map, loaded.player, cx);
            loaded.note_solids(&mut memory, cx);
            let world = cx.shared_mut::<World>();
            world.memories.insert(name, memory);
            world.note_player(player);
        });
    }

    fn note_solids(&mut self, memory: &mut Memory, cx: &mut Context) {
        let Some(tracker) = &mut self.tracker else { return };
        // Otherwise the colliders have gone already.
        if !cx.is_ending() && tracker.is_current(cx) {
            tracker.update(&tracker.everything(cx), cx);
        }
        let (mut seen, terrain) = (tracker.solids_by_object(), &cx.shared::<World>().terrain);
        memory.note_solids(self.plan.areas[self.area].props.iter().map(|prop| {
            (prop.id, seen.remove(&prop.id).unwrap_or_default(), terrain.solids_of(prop))
        }));
    }

    fn follow_solids(&mut self, changed: &BTreeSet<EntityId>, cx: &mut Context) {
        match self.tracker.as_mut().filter(|tracker| tracker.is_current(cx)) {
            Some(tracker) => tracker.update(changed, cx),
            None => self.tracker = SolidTracker::begin(self.area, self.map, self.player, cx),
        }
    }

    /// Takes up the world's file if it has been saved again.
    pub fn follow_file(cx: &mut Context) {
        Self::with(cx, |loaded, cx| loaded.read_npc_states(cx));
        if let Err(error) = cx.shared_mut::<World>().follow_file() {
            log::error!("{error}; the last good version stays");
        }
        Self::with(cx, |_, _| {});
    }

    fn locate(&mut self, cx: &Context) -> Vec2 {
        let seen = cx.world_position(self.player).filter(|_| self.has_arrived);
        self.last_position = seen.unwrap_or(self.last_position);
        self.last_position
    }

    fn actors(&self, cx: &Context) -> EntityId {
        let spawned = &cx[self.map].spawned;
        let entity = spawned.version.actors().map(|layer| spawned.layers[&layer.id]);
        entity.filter(|entity| cx.contains(*entity)).unwrap_or(self.map.id())
    }

    /// Tells the world which NPCs the game has stopped or removed.
    fn read_npc_states(&mut self, cx: &mut Context) {
        self.npcs.retain(|&npc, &mut entity| {
            let is_there = cx.contains(entity);
            let is_stopped = cx.component::<Npc>(entity).is_some_and(Npc::is_stopped);
            let World { population, now, .. } = cx.shared_mut();
            if is_there {
                population.set_stopped(npc, is_stopped, *now);
            } else {
                population.remove(npc);
            }
            is_there
        });
    }

    fn release_npcs(&self, cx: &mut Context) {
        let World { population, now, .. } = cx.shared_mut();
        self.npcs.keys().for_each(|npc| population.set_stopped(*npc, false, *now));
        population.watch(None);
    }

    fn show_npcs(&mut self, cx: &mut Context) {
        let (plan, area) = (Arc::clone(&self.plan), self.area);
        let find = |npc: usize, cx: &Context| {
            let world = cx.shared::<World>();
            let (location, direction) = world.population.get(npc)?.at(world.now);
            (location.area == area).then(|| {
                (location.position, direction.unwrap_or_default() * plan.people[npc].speed)
            })
        };
        for npc in mem::take(&mut cx.shared_mut::<World>().population.newcomers) {
            if !self.npcs.contains_key(&npc)
                && let Some((position, velocity)) = find(npc, cx)
            {
                let prefab = cx.shared::<World>().prefabs[npc].clone();
                let name = plan.people[npc].name.clone();
                let entity = cx.spawn(&prefab, self.actors(cx), position);
                cx.set_name(entity, &name);
                cx.attach(entity, Npc { name, velocity, is_stopped: false });
                self.npcs.insert(npc, entity);
            }
        }
        self.npcs.retain(|&npc, &mut entity| {
            let Some((position, velocity)) = find(npc, cx) else { return !cx.remove(entity) };
            // A door can lead to another part of the same area.
            let stride = plan.people[npc].speed * cx.dt() * cx.time_scale(cx.root()).max(1.0);
            if cx.world_position(entity).is_some_and(|last| last.distance(position) > 2.0 * stride)
            {
                cx.skip_interpolation(entity);
            }
            put(entity, position, cx);
            if cx.component::<Npc>(entity).is_some_and(|npc| npc.velocity != velocity) {
                cx.component_mut::<Npc>(entity).into_iter().for_each(|npc| npc.velocity = velocity);
            }
            true
        });
    }

    /// Where the door leads that the player has just stepped into. Removing its object shuts it.
    fn door_taken(&mut self, cx: &Context) -> Option<Location> {
        let feet = self.locate(cx);
        let spawned = &cx.get(self.map).filter(|_| cx.contains(self.player))?.spawned;
        let mut doors = self.plan.doors.of(self.area).map(|(_, door)| door);
        let door = doors.find(|door| door.contains(feet) && spawned.has_object(door.object, cx));
        let was_clear = mem::replace(&mut self.is_clear_of_doors, door.is_none());
        door.filter(|_| was_clear).map(|door| door.to)
    }
}

/// Has the world forget what has happened in the scene's area.
#[cfg(feature = "design")]
pub(crate) fn forget_loaded_area(cx: &mut Context) {
    if cx.try_shared::<World>().is_some() {
        LoadedArea::with(cx, |loaded, cx| {
            cx.shared_mut::<World>().memories.remove(&loaded.plan.areas[loaded.area].name);
        });
    }
}

impl Service for WorldStepper {
    fn fixed_update(&mut self, cx: &mut Context) {
        let changed = mem::take(&mut cx.resource_mut::<SceneState>().changed);
        let door = LoadedArea::with(cx, |loaded, cx| {
            loaded.read_npc_states(cx);
            loaded.follow_solids(&changed, cx);
            let (dt, world) = (cx.dt_at(cx.time_scale(cx.root())), cx.shared_mut::<World>());
            world.step(dt);
            for event in mem::take(&mut world.population.unreachable) {
                cx.broadcast(event);
            }
            loaded.show_npcs(cx);
            Some((loaded.door_taken(cx)?, loaded.player))
        });
        if let Some((location, player)) = door.flatten() {
            travel(cx, location, player).unwrap_or_else(|error| log::error!("{error}"));
        }
    }

    /// The screen above may save the world, or show a part of it.
    fn on_pause(&mut self, cx: &mut Context) {
        LoadedArea::note_changes(cx);
    }
}

impl Component for AreaRoot {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        SceneState::install(cx);
        let world = cx.try_shared::<World>();
        self.playthrough =
            self.playthrough.take().or(world.map(|world| Rc::clone(&world.playthrough)));
        self.listen(cx, 0, |_, _: &mut AssetsReloaded, _, cx| {
            LoadedArea::follow_file(cx);
            Propagation::Continue
        });
    }

    /// The scene is ending, unless another area has taken this one's place.
    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        if LoadedArea::with(cx, |loaded, cx| loaded.root == cx.me()) == Some(true) {
            LoadedArea::note_changes(cx);
            LoadedArea::end(cx);
        }
    }
}
