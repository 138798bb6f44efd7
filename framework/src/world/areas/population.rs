//! Gives every NPC's drone its turns, and spreads their searches over many steps.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::sync::Arc;

use super::ground::Ground;
use super::npc::GoalUnreachable;
use super::npc_drone::NpcDrone;
use super::plan::Plan;
use super::route::Location;
use super::terrain::Terrain;

/// The cells and doors that one step's searches look at. The search that passes it is finished.
const EFFORT_PER_STEP: usize = 2_000;
/// What a search counts for at the least.
const EFFORT_TO_BEGIN: usize = 8;
/// How many of those who are out of sight get a turn in one step, as when all set out at once.
const UNSEEN_TURNS_PER_STEP: usize = 200;
/// How long the ground must stay as it is before routes are found ahead of time again.
const STEPS_TO_SETTLE: u32 = 60;

pub(super) struct Population {
    plan: Arc<Plan>,
    /// By the plan's people. `None` for one that is gone for good.
    drones: Vec<Option<NpcDrone>>,
    /// Kept apart, so that a step reads nothing else of those that need no turn.
    wake_times: Vec<f64>,
    areas: Vec<usize>,
    /// Those that lack their next route, soonest due first. A positive time's bits sort as it does.
    searches: BinaryHeap<Reverse<(u64, usize)>>,
    steps_to_settle: u32,
    /// Those that may have come into the watched area.
    pub newcomers: BTreeSet<usize>,
    pub watched: Option<usize>,
    pub unreachable: Vec<GoalUnreachable>,
    /// Each person and place of a schedule that has been logged as out of reach.
    logged: BTreeSet<(usize, i64)>,
}

impl Population {
    /// `locate` tells of each person whether they are still about, and where if not as scheduled.
    pub fn new(
        plan: &Arc<Plan>,
        now: f64,
        locate: impl Fn(usize) -> Option<Option<Location>>,
    ) -> Self {
        let people = plan.people.iter().enumerate();
        let drone = |(npc, person)| Some(NpcDrone::new(person, plan, now, locate(npc)?));
        let drones = Vec::from_iter(people.map(drone));
        let mut population = Self {
            plan: Arc::clone(plan),
            wake_times: vec![f64::INFINITY; drones.len()],
            areas: vec![usize::MAX; drones.len()],
            drones,
            searches: BinaryHeap::new(),
            steps_to_settle: 0,
            newcomers: BTreeSet::new(),
            watched: None,
            unreachable: Vec::new(),
            logged: BTreeSet::new(),
        };
        for npc in 0..population.drones.len() {
            population.queue_search(npc);
            population.update_index(npc, now);
        }
        population
    }

    pub fn get(&self, npc: usize) -> Option<&NpcDrone> {
        self.drones[npc].as_ref()
    }

    pub fn remove(&mut self, npc: usize) {
        (self.drones[npc], self.wake_times[npc], self.areas[npc]) =
            (None, f64::INFINITY, usize::MAX);
    }

    pub fn watch(&mut self, area: Option<usize>) {
        self.watched = area;
        self.newcomers =
            (0..self.areas.len()).filter(|npc| Some(self.areas[*npc]) == area).collect();
        // Any that waits for a route must have it now.
        self.newcomers.iter().for_each(|npc| self.wake_times[*npc] = 0.0);
    }

    pub fn set_stopped(&mut self, npc: usize, is_stopped: bool, now: f64) {
        let Some(drone) = &mut self.drones[npc] else { return };
        if drone.is_stopped() == is_stopped {
            return;
        }
        if is_stopped {
            drone.stop(now);
        } else {
            drone.walk_on(&self.plan.people[npc], now);
            self.queue_search(npc);
        }
        self.update_index(npc, now);
    }

    /// Has those look for a new way whose own has been cut by a change from an area's `old` ground, or
    /// who had none and now may.
    pub fn reconsider(&mut self, terrain: &Terrain, area: usize, old: &Ground, now: f64) {
        let has_opened = terrain.ground(area).opens(old);
        self.searches.clear();
        self.steps_to_settle = STEPS_TO_SETTLE;
        for npc in 0..self.drones.len() {
            let Some(drone) = &mut self.drones[npc] else { continue };
            let may_have_way = has_opened && drone.is_stranded;
            drone.reconsider(now, |route, done| {
                may_have_way || terrain.has_cut(route, done, area, old)
            });
            if drone.due.0 <= now && !drone.is_stopped() {
                self.wake_times[npc] = 0.0;
            }
            self.queue_search(npc);
        }
    }

    pub fn step(&mut self, terrain: &mut Terrain, now: f64) {
        let (mut effort, mut unseen_turns) = (0, 0);
        for npc in 0..self.wake_times.len() {
            if self.wake_times[npc] <= now
                && (unseen_turns < UNSEEN_TURNS_PER_STEP || Some(self.areas[npc]) == self.watched)
            {
                unseen_turns += 1;
                self.take_turn(npc, terrain, now, &mut effort);
            }
        }
        self.steps_to_settle = self.steps_to_settle.saturating_sub(1);
        let horizon = if self.steps_to_settle == 0 { f64::INFINITY } else { now };
        while effort < EFFORT_PER_STEP
            && self.searches.peek().is_some_and(|Reverse((due, _))| *due <= horizon.to_bits())
            && let Some(Reverse((due, npc))) = self.searches.pop()
        {
            let is_wanted = |drone: &&mut NpcDrone| {
                drone.next_route.is_none() && drone.due.0.to_bits() == due && !drone.is_stopped()
            };
            if let Some(drone) = self.drones[npc].as_mut().filter(is_wanted) {
                effort += EFFORT_TO_BEGIN;
                drone.find_next_route(&self.plan.people[npc], terrain, &mut effort);
                self.take_turn(npc, terrain, now, &mut effort);
            }
        }
    }

    fn take_turn(&mut self, npc: usize, terrain: &mut Terrain, now: f64, effort: &mut usize) {
        let (plan, is_seen) = (Arc::clone(&self.plan), Some(self.areas[npc]) == self.watched);
        let person = &plan.people[npc];
        while let Some(drone) = self.drones[npc].as_mut().filter(|drone| drone.due.0 <= now) {
            if drone.next_route.is_none() {
                // Unseen, it can wait its turn and then make up the time.
                if !is_seen {
                    break;
                }
                drone.find_next_route(person, terrain, effort);
            }
            if drone.set_out(person) {
                let (name, place) =
                    (person.name.clone(), person.appointment(drone.turn).place.clone());
                if self.logged.insert((npc, drone.turn.rem_euclid(person.schedule.len() as i64))) {
                    log::warn!("{}: {name} can find no way to {place}", plan.name);
                }
                self.unreachable.push(GoalUnreachable { npc: name, place });
            }
            self.queue_search(npc);
        }
        self.update_index(npc, now);
    }

    fn queue_search(&mut self, npc: usize) {
        self.searches
            .extend(self.drones[npc].as_ref().map(|drone| Reverse((drone.due.0.to_bits(), npc))));
    }

    fn update_index(&mut self, npc: usize, now: f64) {
        let Some(drone) = &self.drones[npc] else { return };
        (self.wake_times[npc], self.areas[npc]) = (drone.wakes_at(now), drone.at(now).0.area);
        if Some(self.areas[npc]) == self.watched {
            self.newcomers.insert(npc);
        }
    }
}
