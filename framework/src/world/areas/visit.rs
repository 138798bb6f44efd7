//! The area that has entities: showing who is there, and telling the world what has happened.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;

use super::memory::Memory;
use super::plan::Plan;
use super::route::Spot;
use super::survey::{Changes, Survey};
use super::travel::travel;
use super::{Npc, World};
use crate::geometry::invert;
use crate::scene::{
    AssetsReloaded, Component, ComponentExt, Context, Entity, EntityId, Handle, Propagation,
    Service,
};
use crate::world::tiled::{Content, MapRoot};

/// The scene's visit. It is taken out while it is worked on.
#[derive(Default)]
struct Current(Option<Visit>);

pub(super) struct Visit {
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
    survey: Option<Survey>,
}

/// The component at the top of an area's entities.
pub(super) struct AreaRoot {
    pub name: String,
    pub playthrough: Rc<()>,
}

/// Runs the world after the scene's entities have moved.
struct Turns;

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
    pub fn begin(
        cx: &mut Context,
        spot: Spot,
        root: EntityId,
        map: Handle<MapRoot>,
        player: EntityId,
    ) {
        let world = cx.shared_mut::<World>();
        world.population.watch(Some(spot.area));
        world.last_visit = Some(root);
        world.player =
            Some((world.plan.areas[spot.area].name.clone(), spot.position.x, spot.position.y));
        let mut visit = Self {
            playthrough: Rc::clone(&world.playthrough),
            plan: Arc::clone(&world.plan),
            area: spot.area,
            root,
            map,
            player,
            last_position: spot.position,
            // It may be the player's own callback that is running.
            has_arrived: cx.try_get(player).is_ok(),
            npcs: BTreeMap::new(),
            is_clear_of_doors: false,
            survey: None,
        };
        let actors = visit.actors(cx);
        let _ = cx.reparent(player, actors);
        if visit.has_arrived {
            put(player, spot.position, cx);
        } else {
            cx.send_then(root, (), move |_, cx| {
                put(player, spot.position, cx);
                Self::with(cx, |visit, _| visit.has_arrived = true);
            });
        }
        visit.show_npcs(cx);
        visit.put_back(cx);
    }

    /// Returns the top of the area's entities.
    pub fn end(cx: &mut Context) -> Option<EntityId> {
        Self::with(cx, |visit, cx| {
            visit.release_npcs(cx);
            let world = cx.shared_mut::<World>();
            world.reshape(visit.area, world.terrain.recall(visit.area, &world.memories));
        });
        Self::take(cx).map(|visit| visit.root)
    }

    fn take(cx: &mut Context) -> Option<Self> {
        cx.try_resource_mut::<Current>()?.0.take()
    }

    fn put_back(self, cx: &mut Context) {
        match cx.try_resource_mut::<Current>() {
            Some(current) => current.0 = Some(self),
            None => {
                cx.set_resource(Current(Some(self)));
                Changes::install(cx);
                cx.add_service(Turns);
            }
        }
    }

    /// Does nothing to a visit that is left over from another world.
    fn with<R>(cx: &mut Context, work: impl FnOnce(&mut Self, &mut Context) -> R) -> Option<R> {
        let mut visit = Self::take(cx)?;
        let result = visit.catch_up(cx).then(|| work(&mut visit, cx));
        visit.put_back(cx);
        result
    }

    /// Follows what another screen or a reload has done to the world. Returns whether this is part of it.
    fn catch_up(&mut self, cx: &mut Context) -> bool {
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
        let was_away = world.last_visit.replace(self.root) != Some(self.root);
        if was_away || has_new_plan {
            self.survey = None;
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
        Self::with(cx, |visit, cx| {
            visit.hear_npcs(cx);
            let (name, position) = (visit.plan.areas[visit.area].name.clone(), visit.locate(cx));
            let mut memory = cx.shared_mut::<World>().memories.remove(&name).unwrap_or_default();
            memory.note(visit.map, visit.player, cx);
            visit.note_solids(&mut memory, cx);
            let world = cx.shared_mut::<World>();
            world.memories.insert(name.clone(), memory);
            world.player = Some((name, position.x, position.y));
        });
    }

    fn note_solids(&mut self, memory: &mut Memory, cx: &mut Context) {
        let Some(survey) = &mut self.survey else { return };
        // Otherwise the colliders have gone already.
        if !cx.is_ending() && survey.is_current(cx) {
            survey.update(&survey.everything(cx), cx);
        }
        let (mut seen, terrain) = (survey.solids_by_object(), &cx.shared::<World>().terrain);
        memory.note_solids(self.plan.areas[self.area].props.iter().map(|prop| {
            (prop.id, seen.remove(&prop.id).unwrap_or_default(), terrain.solids_of(prop))
        }));
    }

    fn follow_solids(&mut self, changed: &BTreeSet<EntityId>, cx: &mut Context) {
        match self.survey.as_mut().filter(|it| it.is_current(cx)) {
            Some(survey) => survey.update(changed, cx),
            None => self.survey = Survey::begin(self.area, self.map, self.player, cx),
        }
    }

    /// Takes up the world's file if it has been saved again.
    pub fn follow_file(cx: &mut Context) {
        Self::with(cx, |visit, cx| visit.hear_npcs(cx));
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
        let (plan, area) = (Arc::clone(&self.plan), self.area);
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
                last.distance(position)
                    > 2.0 * plan.people[npc].speed * cx.dt() * cx.time_scale(cx.root()).max(1.0)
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
        let feet = self.locate(cx);
        let made = &cx.get(self.map).filter(|_| cx.contains(self.player))?.made;
        let mut doors = self.plan.doors.of(self.area).map(|(_, door)| door);
        let door = doors.find(|door| door.contains(feet) && made.has_object(door.object, cx));
        let was_clear = mem::replace(&mut self.is_clear_of_doors, door.is_none());
        door.filter(|_| was_clear).map(|door| door.to)
    }
}

impl Service for Turns {
    fn fixed_update(&mut self, cx: &mut Context) {
        let changed = Changes::take(cx);
        let door = Visit::with(cx, |visit, cx| {
            visit.hear_npcs(cx);
            visit.follow_solids(&changed, cx);
            let (dt, world) = (cx.dt_at(cx.time_scale(cx.root())), cx.shared_mut::<World>());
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

    /// The screen above may save the world, or show a part of it.
    fn on_pause(&mut self, cx: &mut Context) {
        Visit::note_changes(cx);
    }
}

impl Component for AreaRoot {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.listen(cx, 0, |_, _: &mut AssetsReloaded, _, cx| {
            Visit::follow_file(cx);
            Propagation::Continue
        });
    }

    /// The scene is ending, unless another area has taken this one's place.
    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        if Visit::with(cx, |visit, cx| visit.root == cx.me()) == Some(true) {
            Visit::note_changes(cx);
            Visit::end(cx);
        }
    }
}
