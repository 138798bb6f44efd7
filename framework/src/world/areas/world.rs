use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::ground::Ground;
use super::memory::Memory;
use super::plan::Plan;
use super::population::Population;
use super::route::Location;
use super::saved::SavedLocation;
use super::terrain::Terrain;
use super::time::MINUTES_PER_DAY;
use super::{NpcStatus, WorldPlan, WorldTime};
use crate::error::Result;
use crate::prefab::{Factory, Prefab, Span};
use crate::scene::EntityId;

/// The state of a game's areas and NPCs, which outlives scenes. It needs the feature `paths`.
///
/// [Share](crate::Context::set_shared) one, and then [enter an area](crate::Context::enter_area). Its
/// clock runs, and every NPC keeps its schedule, on the fixed steps of the scene that shows an area. So
/// a dialog halts it.
///
/// ```
/// # use footlight::{Assets, Factory, World, WorldPlan, prelude::*};
/// # let assets = Assets::from_files([("world.ron", r#"(starts_at: "17:59", areas: {"farm": "farm.tmx"},
/// #   npcs: [(name: "Ada", prefab: TextSprite(text: "A"), schedule: {"06:00": "farm/field", "18:00": "farm/table"})])"#),
/// #   ("farm.tmx", r#"<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16">
/// #   <objectgroup><object name="field" x="8" y="8"/><object name="table" x="104" y="8"/></objectgroup></map>"#)]);
/// let plan: WorldPlan = assets.load("world.ron")?;
/// let world = World::new(plan, Factory::new(assets))?;
///
/// let mut game = Harness::new(App::new("Farm", |cx: &mut Context| {
///     let hero = cx.add(TextSprite::new("@"));
///     cx.enter_area("farm/field", hero).unwrap();
/// }).with_shared(world));
///
/// game.advance(10.0);
/// game.with_context(|cx| {
///     let world = cx.shared::<World>();
///     assert_eq!(world.time().to_string(), "18:09");
///     assert_eq!(world.npc("Ada").unwrap().position, vec2(104.0, 8.0));
/// });
/// # Ok::<(), footlight::Error>(())
/// ```
///
/// Routes are found ahead of time, soonest first, and each step looks at about 2,000 cells. An NPC out of sight
/// whose route comes late makes up the time at once.
///
/// After a new world is shared, or after [`restore_world`](crate::Context::restore_world), an area that another
/// screen still shows stands still and changes nothing in the world.
pub struct World {
    file: WorldPlan,
    pub(super) plan: Arc<Plan>,
    pub(super) factory: Factory,
    /// By the plan's people.
    pub(super) prefabs: Vec<Prefab>,
    /// In minutes.
    pub(super) now: f64,
    pub(super) population: Population,
    pub(super) terrain: Terrain,
    /// By the area's name.
    pub(super) memories: BTreeMap<String, Memory>,
    /// Where the player was last seen.
    pub(super) player: Option<SavedLocation>,
    /// Tells this game from one that was abandoned for it, whose entities may still be about.
    pub(super) playthrough: Rc<()>,
    /// The root of the loaded area that last had to do with it.
    pub(super) last_root: Option<EntityId>,
}

impl World {
    /// A world as it is at its starting time. `factory` makes the entities of its maps and NPCs.
    ///
    /// # Errors
    /// If the prefab of an NPC or of an object in any area is not right. Each is tried now, so that a
    /// mistake does not wait behind a door.
    #[track_caller]
    pub fn new(plan: impl Into<WorldPlan>, factory: Factory) -> Result<Self> {
        let file = plan.into();
        let plan = Arc::clone(file.data());
        Ok(Self {
            player: None,
            playthrough: Rc::new(()),
            last_root: None,
            terrain: Terrain::new(&plan, &factory, &BTreeMap::new())?,
            prefabs: prefabs(&plan, &factory)?,
            population: Population::new(&plan, plan.start, |_| Some(None)),
            now: plan.start,
            memories: BTreeMap::new(),
            file,
            plan,
            factory,
        })
    }

    /// The time on its clock.
    pub fn time(&self) -> WorldTime {
        WorldTime { minutes: self.now }
    }

    /// Jumps to the next time that the clock shows this, as after a night's sleep. Every NPC is then at
    /// the place where its schedule has it.
    ///
    /// # Panics
    /// If that is no time of day.
    #[track_caller]
    pub fn skip_to(&mut self, hour: u32, minute: u32) {
        assert!(hour < 24 && minute < 60, "there is no time {hour:02}:{minute:02}");
        let minute = f64::from(hour * 60 + minute);
        self.now =
            ((self.now - minute) / MINUTES_PER_DAY).ceil().max(0.0) * MINUTES_PER_DAY + minute;
        let mut population =
            Population::new(&self.plan, self.now, |npc| self.population.get(npc).map(|_| None));
        population.watch(self.population.watched);
        self.population = population;
    }

    /// The name of the area that is loaded, if one is.
    pub fn area(&self) -> Option<&str> {
        Some(&self.plan.areas[self.population.watched?].name)
    }

    /// An NPC, unless there is none of this name or it is gone.
    pub fn npc(&self, name: &str) -> Option<NpcStatus<'_>> {
        self.status(*self.plan.people_by_name.get(name)?)
    }

    /// Every NPC that is not gone, in the file's order.
    pub fn npcs(&self) -> impl Iterator<Item = NpcStatus<'_>> {
        (0..self.plan.people.len()).filter_map(|npc| self.status(npc))
    }

    fn status(&self, npc: usize) -> Option<NpcStatus<'_>> {
        let (person, drone) = (&self.plan.people[npc], self.population.get(npc)?);
        let (Location { area, position }, direction) = drone.at(self.now);
        let area = &self.plan.areas[area].name;
        let goal = &person.appointment(drone.turn_at(self.now)).place;
        let is_walking = direction.is_some();
        Some(NpcStatus { name: &person.name, area, position, goal, is_walking })
    }

    pub(super) fn step(&mut self, seconds: f32) {
        self.now += f64::from(seconds) * self.plan.minutes_per_second;
        self.population.step(&mut self.terrain, self.now);
    }

    pub(super) fn set_ground(&mut self, area: usize, ground: Ground) {
        if let Some(old) = self.terrain.replace(area, ground) {
            self.population.reconsider(&self.terrain, area, &old, self.now);
        }
    }

    /// Takes up the plan's file as it has been saved again.
    pub(super) fn follow_file(&mut self) -> Result<()> {
        let new = Arc::clone(self.file.data());
        if Arc::ptr_eq(&new, &self.plan) {
            return Ok(());
        }
        if let Some(area) = self.area() {
            new.area_named(area).map_err(|cause| self.invalid(cause))?;
        }
        (self.terrain, self.prefabs) =
            (Terrain::new(&new, &self.factory, &self.memories)?, prefabs(&new, &self.factory)?);
        let people = self.saved_people();
        self.plan = new;
        self.repopulate(&people);
        Ok(())
    }

    pub(super) fn invalid(&self, cause: String) -> crate::Error {
        crate::Error::new(crate::ErrorKind::InvalidData, &self.plan.name, cause)
    }
}

fn prefabs(plan: &Plan, factory: &Factory) -> Result<Vec<Prefab>> {
    let mut by_text = BTreeMap::<&str, Prefab>::new();
    let each = plan.people.iter().map(|person| {
        if let Some(known) = by_text.get(&*person.prefab) {
            return Ok(known.clone());
        }
        let owner = format!("{}: {}'s prefab", plan.name, person.name);
        let prefab = factory.read_span(Span::of_text(&owner, person.prefab.clone(), false)?)?;
        Ok(by_text.entry(&person.prefab).or_insert(prefab).clone())
    });
    each.collect()
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("plan", &self.file)
            .field("time", &self.time())
            .field("area", &self.area())
            .finish_non_exhaustive()
    }
}
