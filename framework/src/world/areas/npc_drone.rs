//! The logic that takes one NPC through its day, with or without an entity.
//!
//! Its place follows from its route and the time, so watching it changes nothing, and it needs a turn
//! only when it sets out, goes through a door or arrives. Times are the world's minutes.

use glam::Vec2;

use super::plan::{Appointment, Person, Plan};
use super::route::{Location, Route};
use super::terrain::Terrain;
use super::time::MINUTES_PER_DAY;

pub(super) struct NpcDrone {
    /// The appointment that it is keeping, counted from the first of day 0.
    pub turn: i64,
    route: Route,
    /// When it would have set out to be where it is, had it never stopped.
    set_out: f64,
    /// When it stopped, while it is being spoken to.
    stopped: Option<f64>,
    /// When it is to set out next, and for which turn.
    pub due: (f64, i64),
    /// The route for that, found ahead of time. `Some(None)` if there is none.
    pub next_route: Option<Option<Route>>,
    /// The appointment that it is keeping has no way to it.
    pub is_stranded: bool,
    /// Units for each minute.
    pace: f64,
}

impl Person {
    pub fn appointment(&self, turn: i64) -> &Appointment {
        &self.schedule[turn.rem_euclid(self.schedule.len() as i64) as usize]
    }

    fn time_of(&self, turn: i64) -> f64 {
        turn.div_euclid(self.schedule.len() as i64) as f64 * MINUTES_PER_DAY
            + self.appointment(turn).minute
    }

    /// The latest whose time has come.
    fn turn_at(&self, now: f64) -> i64 {
        let minute = now % MINUTES_PER_DAY;
        let today = self.schedule.partition_point(|appointment| appointment.minute <= minute);
        (now / MINUTES_PER_DAY) as i64 * self.schedule.len() as i64 + today as i64 - 1
    }
}

impl NpcDrone {
    /// One that goes on from a location, or else is where its schedule has it.
    pub fn new(person: &Person, plan: &Plan, now: f64, location: Option<Location>) -> Self {
        let turn = person.turn_at(now);
        let goal = person.appointment(turn).location;
        let location = location.unwrap_or(goal);
        Self {
            turn,
            route: Route::standing_at(location),
            set_out: now,
            stopped: None,
            due: if location == goal { (person.time_of(turn + 1), turn + 1) } else { (now, turn) },
            next_route: None,
            is_stranded: false,
            pace: f64::from(person.speed) / plan.minutes_per_second,
        }
    }

    /// Where it is and, if it is walking, which way.
    pub fn at(&self, now: f64) -> (Location, Option<Vec2>) {
        if let Some(route) = self.route_due(now) {
            return route.at(((now - self.due.0) * self.pace) as f32);
        }
        let (location, direction) = self.route.at(self.distance(now));
        (location, direction.filter(|_| self.stopped.is_none() && now <= self.due.0))
    }

    /// The appointment that it is keeping.
    pub fn turn_at(&self, now: f64) -> i64 {
        if self.route_due(now).is_some() { self.due.1 } else { self.turn }
    }

    /// The next route, if it is to be on that already and only its turn is late.
    fn route_due(&self, now: f64) -> Option<&Route> {
        self.next_route.as_ref().filter(|_| now > self.due.0 && !self.is_stopped())?.as_ref()
    }

    /// Past its next appointment's time it waits for the route.
    fn distance(&self, now: f64) -> f32 {
        ((self.stopped.unwrap_or(now).min(self.due.0) - self.set_out) * self.pace) as f32
    }

    /// When it next needs a turn. While it waits for a route, finding that gives it one.
    pub fn wakes_at(&self, now: f64) -> f64 {
        if self.is_stopped() || self.due.0 <= now {
            return f64::INFINITY;
        }
        let Some(change) = self.route.next_change(self.distance(now)) else { return self.due.0 };
        (self.set_out + f64::from(change) / self.pace).min(self.due.0)
    }

    pub fn find_next_route(&mut self, person: &Person, terrain: &mut Terrain, effort: &mut usize) {
        let (from, to) = (self.at(self.due.0).0, person.appointment(self.due.1).location);
        self.next_route = Some(terrain.route(from, to, effort));
    }

    /// Takes the route that has been found, as from the time that was due, or else stays. Returns whether
    /// it is news that there is no way.
    pub fn set_out(&mut self, person: &Person) -> bool {
        let (found, here) = (self.next_route.take().flatten(), self.at(self.due.0).0);
        let was_known = self.is_stranded && self.due.1 == self.turn;
        self.is_stranded = found.is_none();
        self.route = found.unwrap_or_else(|| Route::standing_at(here));
        (self.set_out, self.turn) = self.due;
        self.due = (person.time_of(self.turn + 1), self.turn + 1);
        self.is_stranded && !was_known
    }

    /// Drops its next route. If `is_outdated` says so of the present one, and of how far along that it
    /// is, it is due to set out afresh from there.
    pub fn reconsider(&mut self, now: f64, is_outdated: impl FnOnce(&Route, f32) -> bool) {
        self.next_route = None;
        if now < self.due.0 && is_outdated(&self.route, self.distance(now)) {
            self.route = Route::standing_at(self.at(now).0);
            self.due = (now, self.turn);
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.is_some()
    }

    pub fn stop(&mut self, now: f64) {
        self.stopped = Some(now);
    }

    pub fn walk_on(&mut self, person: &Person, now: f64) {
        let Some(stopped) = self.stopped.take() else { return };
        self.set_out += now - stopped.min(self.due.0);
        self.next_route = None;
        if self.due.0 <= now {
            self.due = (now, person.turn_at(now));
        }
    }
}
