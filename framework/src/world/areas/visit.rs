//! The area that has entities: entering it, showing who is there, and leaving by its doors.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use glam::Vec2;

use super::memory::Memory;
use super::route::Spot;
use super::{Npc, World};
use crate::error::Result;
use crate::geometry::{Shape, invert};
use crate::scene::{
    AssetsReloaded, Component, ComponentExt, Context, Entity, EntityId, Handle, Propagation,
    Service,
};
use crate::sprite::Group;
use crate::world::tiled::{Content, MapRoot};
use crate::world::{FollowCamera, TiledMap};

/// The event that is broadcast once the player has entered an area, and its entities have been attached.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AreaEntered {
    /// The area's name.
    pub name: String,
    /// Its map.
    pub map: TiledMap,
}

/// The scene's visit. It is taken out while it is worked on.
#[derive(Default)]
struct Current(Option<Visit>);

impl Service for Current {}

pub(super) struct Visit {
    area: usize,
    root: EntityId,
    map: Handle<MapRoot>,
    player: EntityId,
    /// By the plan's people.
    npcs: BTreeMap<usize, EntityId>,
    /// A door takes the player only once they have been clear of all doors.
    is_clear_of_doors: bool,
}

/// The component at the top of an area's entities.
pub(super) struct AreaRoot {
    pub name: String,
}

/// Runs the world after the scene's entities have moved.
struct Turns;

/// # Areas
impl Context<'_> {
    /// Unloads the scene's area, if it has one, and loads that of `place`, such as `"inn/entrance"`. It
    /// needs the feature `paths`.
    ///
    /// `player` is moved there, among the area's actors, and from then on goes through the doors that it
    /// steps into. The map's background colour becomes the scene's, and its bounds those of any
    /// [`FollowCamera`]. Then [`AreaEntered`] is broadcast.
    ///
    /// # Errors
    /// If there is no such place, or its map cannot be [spawned](Self::spawn_map). Nothing changes then.
    ///
    /// # Panics
    /// If no [`World`] is shared.
    #[track_caller]
    pub fn enter_area(&mut self, place: &str, player: impl Into<EntityId>) -> Result<()> {
        let world = self.shared::<World>();
        let spot = world.plan.find(place).map_err(|cause| world.invalid(cause))?;
        travel(self, spot, player.into())
    }
}

fn travel(cx: &mut Context, spot: Spot, player: EntityId) -> Result<()> {
    Visit::note_changes(cx);
    let world = cx.shared::<World>();
    let memory = world.memories.get(&world.plan.areas[spot.area].name).cloned().unwrap_or_default();
    enter(cx, spot, player, &memory, |_| {})
}

/// `change` is made to the world between leaving and arriving, once nothing can fail.
pub(super) fn enter(
    cx: &mut Context,
    spot: Spot,
    player: EntityId,
    memory: &Memory,
    change: impl FnOnce(&mut World),
) -> Result<()> {
    let world = cx.shared::<World>();
    let (area, factory) = (&world.plan.areas[spot.area], world.factory.clone());
    let (name, file) = (area.name.clone(), world.plan.assets.load::<TiledMap>(&area.map)?);
    let root = cx.add(Group::new()).id();
    let map = MapRoot::spawn(cx, file.clone(), root, Some(&factory), &memory.removed)
        .inspect_err(|_| _ = cx.remove(root))?;
    memory.restore_tiles(map, cx);
    cx.attach(root, AreaRoot { name: name.clone() });
    // Beneath whatever else the game has in its world, however often areas change.
    cx.set_z(root, -1);

    let mut visit = Visit {
        area: spot.area,
        root,
        map,
        player,
        npcs: BTreeMap::new(),
        is_clear_of_doors: false,
    };
    let actors = visit.actors(cx);
    let _ = cx.reparent(player, actors);
    // It may be the player's own callback that is running.
    if cx.try_get(player).is_ok() {
        put(player, spot.position, cx);
    } else {
        cx.send_then(root, (), move |_, cx| put(player, spot.position, cx));
    }
    if let Some(old) = Visit::take(cx) {
        old.release_npcs(cx);
        cx.remove(old.root);
    }
    let world = cx.shared_mut::<World>();
    change(world);
    world.population.watch(Some(spot.area));
    visit.show_npcs(cx);
    visit.put_back(cx);

    file.background().into_iter().for_each(|color| cx.set_background(color));
    if let Some(camera) = cx.service_mut::<FollowCamera>() {
        camera.bounds = file.bounds();
        camera.jump();
    }
    cx.broadcast(AreaEntered { name, map: file });
    Ok(())
}

/// Moves an entity to a point of the world.
fn put(entity: EntityId, point: Vec2, cx: &mut Context) {
    let to_local = cx
        .parent(entity)
        .and_then(|parent| invert(cx.world_transform(parent)?))
        .unwrap_or_default();
    let (point, now) =
        (to_local.transform_point2(point), cx.get(entity).and_then(Entity::as_transformable));
    if now.is_some_and(|it| it.position() != point) {
        cx[entity].as_transformable_mut().into_iter().for_each(|it| it.set_position(point));
    }
}

impl Visit {
    fn take(cx: &mut Context) -> Option<Self> {
        cx.service_mut::<Current>()?.0.take()
    }

    fn put_back(self, cx: &mut Context) {
        match cx.service_mut::<Current>() {
            Some(current) => current.0 = Some(self),
            None => {
                cx.add_service(Current(Some(self)));
                cx.add_service(Turns);
            }
        }
    }

    fn with<R>(cx: &mut Context, work: impl FnOnce(&mut Self, &mut Context) -> R) -> Option<R> {
        let mut visit = Self::take(cx)?;
        let result = work(&mut visit, cx);
        visit.put_back(cx);
        Some(result)
    }

    /// Brings the world up to date with what the game has done here, and returns where the player is.
    pub fn note_changes(cx: &mut Context) -> Option<Spot> {
        Self::with(cx, |visit, cx| {
            visit.hear_npcs(cx);
            let world = cx.shared_mut::<World>();
            let name = world.plan.areas[visit.area].name.clone();
            let mut memory = world.memories.remove(&name).unwrap_or_default();
            memory.note(visit.map, cx);
            cx.shared_mut::<World>().memories.insert(name, memory);
            Spot { area: visit.area, position: cx.world_position(visit.player).unwrap_or_default() }
        })
    }

    /// The layer with the property `actors`, or else the topmost object layer that is shown.
    fn actors(&self, cx: &Context) -> EntityId {
        let made = &cx[self.map].made;
        let layers = || {
            made.version
                .layers
                .iter()
                .rev()
                .filter(|it| matches!(it.content, Content::Objects { .. }))
        };
        let chosen = layers()
            .find(|it| it.properties.flag("actors") == Some(true))
            .or(layers().find(|it| it.is_visible));
        chosen
            .map(|layer| made.layers[&layer.id])
            .filter(|layer| cx.contains(*layer))
            .unwrap_or(self.map.id())
    }

    /// Tells the world which NPCs the game has stopped or removed.
    fn hear_npcs(&mut self, cx: &mut Context) {
        self.npcs.retain(|&npc, &mut entity| {
            let is_stopped = cx
                .contains(entity)
                .then(|| cx.component::<Npc>(entity).is_some_and(Npc::is_stopped));
            let World { population, now, .. } = cx.shared_mut();
            match is_stopped {
                Some(is_stopped) => population.set_stopped(npc, is_stopped, *now),
                None => population.remove(npc),
            }
            is_stopped.is_some()
        });
    }

    fn release_npcs(&self, cx: &mut Context) {
        let World { population, now, .. } = cx.shared_mut();
        self.npcs.keys().for_each(|npc| population.set_stopped(*npc, false, *now));
        population.watch(None);
    }

    fn show_npcs(&mut self, cx: &mut Context) {
        let (plan, area) = (Arc::clone(&cx.shared::<World>().plan), self.area);
        let find = |npc: usize, cx: &Context| {
            let world = cx.shared::<World>();
            let (spot, direction) = world.population.get(npc)?.at(world.now);
            (spot.area == area)
                .then(|| (spot.position, direction.unwrap_or_default() * plan.people[npc].speed))
        };
        for npc in mem::take(&mut cx.shared_mut::<World>().population.newcomers) {
            if let Some((position, velocity)) =
                find(npc, cx).filter(|_| !self.npcs.contains_key(&npc))
            {
                let (prefab, name) =
                    (cx.shared::<World>().prefabs[npc].clone(), plan.people[npc].name.clone());
                let entity = cx.spawn(&prefab, self.actors(cx), position);
                cx.set_name(entity, &name);
                cx.attach(entity, Npc { name, velocity, is_stopped: false });
                self.npcs.insert(npc, entity);
            }
        }
        self.npcs.retain(|&npc, &mut entity| {
            let Some((position, velocity)) = find(npc, cx) else { return !cx.remove(entity) };
            // A door can lead to another part of the same area.
            if cx.world_position(entity).is_some_and(|last| {
                last.distance(position) > 2.0 * plan.people[npc].speed * cx.dt()
            }) {
                cx.skip_interpolation(entity);
            }
            put(entity, position, cx);
            if cx.component::<Npc>(entity).is_some_and(|it| it.velocity != velocity) {
                cx.component_mut::<Npc>(entity).into_iter().for_each(|it| it.velocity = velocity);
            }
            true
        });
    }

    /// Where the door leads that the player has just stepped into. Removing its object shuts it.
    fn door_taken(&mut self, cx: &Context) -> Option<Spot> {
        let (feet, objects) =
            (Shape::point(cx.world_position(self.player)?), &cx.get(self.map)?.made.objects);
        let is_there = |object| {
            objects.get(&object).and_then(|(_, entity)| *entity).is_some_and(|it| cx.contains(it))
        };
        let mut doors = cx.shared::<World>().plan.doors.of(self.area).map(|(_, door)| door);
        let door = doors.find(|door| {
            door.shapes.iter().any(|shape| shape.overlaps(&feet)) && is_there(door.object)
        });
        let was_clear = mem::replace(&mut self.is_clear_of_doors, door.is_none());
        door.filter(|_| was_clear).map(|door| door.to)
    }

    fn follow_file(&mut self, name: &str, cx: &mut Context) {
        self.hear_npcs(cx);
        let world = cx.shared_mut::<World>();
        if world
            .follow_file()
            .inspect_err(|error| log::error!("{error}; the last good version stays"))
            == Ok(true)
        {
            self.area = world.plan.area_named(name).expect("a plan without it is refused");
            world.population.watch(Some(self.area));
            mem::take(&mut self.npcs).into_values().for_each(|entity| _ = cx.remove(entity));
            self.show_npcs(cx);
        }
    }
}

impl Service for Turns {
    fn fixed_update(&mut self, cx: &mut Context) {
        let door = Visit::with(cx, |visit, cx| {
            visit.hear_npcs(cx);
            let (dt, world) = (cx.dt(), cx.shared_mut::<World>());
            // Another screen may have shown another area meanwhile.
            if world.population.watched != Some(visit.area) {
                world.population.watch(Some(visit.area));
            }
            world.step(dt);
            mem::take(&mut world.population.unreachable)
                .into_iter()
                .for_each(|event| cx.broadcast(event));
            visit.show_npcs(cx);
            Some((visit.door_taken(cx)?, visit.player))
        });
        if let Some((spot, player)) = door.flatten() {
            travel(cx, spot, player).unwrap_or_else(|error| log::error!("{error}"));
        }
    }
}

impl Component for AreaRoot {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.listen(cx, 0, |root, _: &mut AssetsReloaded, _, cx| {
            Visit::with(cx, |visit, cx| visit.follow_file(&root.name, cx));
            Propagation::Continue
        });
    }

    /// The scene is ending, unless another area has taken this one's place.
    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        if Visit::with(cx, |visit, cx| visit.root == cx.me()) == Some(true) {
            Visit::note_changes(cx);
            Visit::take(cx).into_iter().for_each(|visit| visit.release_npcs(cx));
        }
    }
}
