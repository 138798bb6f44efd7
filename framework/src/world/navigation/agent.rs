//! The mover that walks a route.

use std::fmt;
use std::rc::Rc;

use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};

use super::planner::{Answer, Ticket};
use super::{NavArea, NavGrid};
use crate::gameplay::{Arrive, Motion, Mover, Target, parent_to_world};
use crate::geometry::invert;
use crate::inspect::{Inspect, KindBuilder, fields};
use crate::scene::{Context, Handle};
use crate::world::roster::Roster;

/// Of a cell. So near to a corner of its route, it turns for the next.
const CORNER_REACH: f32 = 0.25;

/// The event that an entity gets when its [`Navigate`] has brought it to its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Arrived {}

/// The event that an entity gets when its [`Navigate`] finds no route to the target. The entity waits until one
/// opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NoRoute {}

/// A [`Mover`] that takes its entity round whatever is in the way to a target, over the scene's [`NavArea`]. It needs the
/// feature `paths`.
///
/// It finds a new route when a wall goes up or comes down, and when its target moves to another cell. The area works on
/// those a little in each step, so a route can take some steps to come. Meanwhile it keeps to the old one, and never steps
/// into a blocked cell. A crowd with one target shares a [`FlowField`](crate::FlowField). With no area, it stands still.
///
/// ```
/// # use footlight::{Arrived, NavArea, Navigate, prelude::*};
/// let mut scene = Scene::new();
/// scene.add(NavArea::new(Rect::new(0.0, 0.0, 400.0, 300.0), 10.0));
/// let motion = Motion::new().with_mover(Navigate::new(vec2(350.0, 150.0), 120.0));
/// let ant = scene.add(MovingEntity::new(Sprite::new().at(vec2(50.0, 150.0)), motion));
/// scene.listen_to(ant, 0, |_: &mut Arrived, cx| _ = cx.remove(cx.me()));
/// scene.advance(4.0);
/// assert!(!scene.contains(ant));
/// ```
#[non_exhaustive]
#[doc(alias("NavigationAgent2D", "NavMeshAgent"))]
pub struct Navigate {
    /// Where to.
    pub target: Target,
    /// How fast, in the units of the entity's parent.
    pub speed: f32,
    area: Option<Handle<NavArea>>,
    /// The one in use.
    found: Option<Handle<NavArea>>,
    /// The corners ahead in the world, from the last to the next.
    route: Vec<Vec2>,
    /// The goal that was last answered for, and the revision of the grid then.
    planned: Option<(Vec2, u64)>,
    ticket: Option<Rc<Ticket>>,
    has_arrived: bool,
    is_stranded: bool,
}

impl Navigate {
    /// One that goes to a point or follows an entity.
    pub fn new(target: impl Into<Target>, speed: f32) -> Self {
        Self {
            target: target.into(),
            speed,
            area: None,
            found: None,
            route: Vec::new(),
            planned: None,
            ticket: None,
            has_arrived: false,
            is_stranded: false,
        }
    }

    /// Chooses among several areas, as for a large walker and a small one. The default is the scene's oldest.
    #[must_use]
    pub fn with_area(self, area: Handle<NavArea>) -> Self {
        Self { area: Some(area), ..self }
    }

    /// The corners that it has yet to pass, in the world. There are none before its first route, or with no way.
    pub fn route(&self) -> impl Iterator<Item = Vec2> {
        self.route.iter().rev().copied()
    }

    /// How far it has yet to go from a point of the world, which is usually its own. `None` while it has no route.
    pub fn distance_left(&self, from: Vec2) -> Option<f32> {
        let legs = [from].into_iter().chain(self.route()).zip(self.route());
        (!self.route.is_empty()).then(|| legs.map(|(from, to)| from.distance(to)).sum())
    }

    /// Whether it is waiting for a route.
    pub fn is_searching(&self) -> bool {
        self.ticket.is_some()
    }

    fn area<'a>(&mut self, cx: &'a Context) -> Option<&'a NavArea> {
        if self
            .found
            .is_none_or(|found| !cx.contains(found) || self.area.is_some_and(|area| area != found))
        {
            let oldest = || Roster::of(cx).next();
            (self.found, self.planned, self.ticket) = (self.area.or_else(oldest), None, None);
        }
        cx.try_get(self.found?).ok()
    }

    /// Returns whether it has just learnt that there is no way.
    fn plan(&mut self, ends @ [here, goal]: [Vec2; 2], area: &NavArea) -> bool {
        let (grid, was_stranded) = (&area.ground.grid, self.is_stranded);
        let answered = self
            .ticket
            .as_ref()
            .and_then(|ticket| Some((ticket.answer.take()?, ticket.ends.get())));
        if let Some((Answer { route, revision }, [_, asked])) = answered {
            let asked = route.as_ref().and_then(|route| route.last().copied()).unwrap_or(asked);
            (self.ticket, self.planned, self.is_stranded) =
                (None, Some((asked, revision)), route.is_none());
            let asked_from = route.as_ref().map_or(here, |route| route[0]);
            self.route = route.into_iter().flatten().rev().collect();
            // It has gone on since the search began, and turns back only if it must.
            let is_in_sight = |next| grid.cells_along(here, next).all(|cell| grid.is_free(cell));
            self.route.pop_if(|start| *start == here);
            if matches!(self.route[..], [.., next, start] if start == asked_from && is_in_sight(next))
            {
                self.route.pop();
            }
        }
        let is_current = self.planned.is_some_and(|(planned, revision)| {
            revision == area.ground.revision && grid.cell_at(planned) == grid.cell_at(goal)
        });
        match (&self.ticket, self.route.first_mut()) {
            (Some(ticket), _) => ticket.ends.set(ends),
            (None, _) if !is_current => self.ticket = Some(area.ask(ends)),
            (None, Some(last)) => *last = goal,
            (None, None) => {}
        }
        self.is_stranded && !was_stranded
    }

    fn steer(&mut self, to_parent: Affine2, reach: f32, motion: &mut Motion, cx: &mut Context) {
        let reach = (reach * to_parent.x_axis.length()).max(self.speed * cx.dt());
        let offset = |point: Vec2| to_parent.transform_point2(point) - motion.position;
        while matches!(self.route[..], [.., _, next] if offset(next).length() <= reach) {
            self.route.pop();
        }
        match self.route[..] {
            [] => motion.steer(Vec2::ZERO),
            [last] => Arrive::new(to_parent.transform_point2(last), self.speed).push(motion, cx),
            [.., after, next] => {
                // Slow enough to make the turn within its reach, braking on half its agility.
                let (way, distance) = offset(next).normalize_and_length();
                let turn = way.distance((offset(after) - offset(next)).normalize_or_zero());
                let agility = motion.agility.max(0.0);
                let most = (agility * (2.0 * reach / (turn * turn) + distance - reach)).sqrt();
                motion.steer(way * self.speed.min(most));
            }
        }
    }
}

impl Mover for Navigate {
    fn push(&mut self, motion: &mut Motion, cx: &mut Context) {
        let to_world = parent_to_world(cx);
        let goal = match self.target {
            Target::Point(point) => Some(to_world.transform_point2(point)),
            Target::Entity(entity) => cx.world_position(entity).filter(|_| cx.contains(entity)),
        };
        let (Some(area), Some(goal), Some(to_parent)) = (self.area(cx), goal, invert(to_world))
        else {
            self.route.clear();
            return motion.steer(Vec2::ZERO);
        };
        let here = to_world.transform_point2(motion.position);
        let reach = CORNER_REACH * area.ground.grid.cell_size().min_element();
        if self.plan([here, goal], area) {
            cx.send(cx.me(), NoRoute {});
        }
        self.steer(to_parent, reach, motion, cx);
        // It has to leave by more than it came, so that one which is jostled does not arrive again and again.
        let is_there = here.distance(goal) <= if self.has_arrived { 4.0 * reach } else { reach };
        if !std::mem::replace(&mut self.has_arrived, is_there) && is_there {
            cx.send(cx.me(), Arrived {});
        }
    }

    fn constrain(&mut self, offset: Vec2, motion: &mut Motion, cx: &mut Context) -> Vec2 {
        let Some(area) = self.area(cx) else { return offset };
        let (grid, to_world): (&NavGrid, _) = (&area.ground.grid, parent_to_world(cx));
        let cell = |offset: Vec2| grid.cell_at(to_world.transform_point2(motion.position + offset));
        // A goal in a wall is walked into, and a wall that has come down on it is walked out of.
        let is_at_end = matches!(self.route[..], [last] if !grid.is_free(grid.cell_at(last)));
        if grid.is_free(cell(offset)) || !grid.is_free(cell(Vec2::ZERO)) || is_at_end {
            return offset;
        }
        let axis = Vec2::AXES.into_iter().find(|axis| grid.is_free(cell(offset * axis)));
        motion.velocity *= axis.unwrap_or_default();
        offset * axis.unwrap_or_default()
    }
}

impl fmt::Debug for Navigate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Navigate");
        fields.field("target", &self.target).field("speed", &self.speed).finish_non_exhaustive()
    }
}

impl Inspect for Navigate {
    fn kind() -> KindBuilder<Self> {
        let kind = KindBuilder::new(|arguments| {
            Ok(Self::new(arguments.take::<Target>("target")?, arguments.take("speed")?))
        });
        fields!(kind, |agent| {
            /// Where to: `Point(x, y)` or `Entity("name")`.
            param target: Target => agent.target;
            /// How fast.
            param speed: f32 => agent.speed;
            /// The `NavArea` that it walks on, if not the scene's oldest.
            param area: Option<crate::EntityId> => agent.area.map(Into::into), agent.area = area.map(|id| id.cast());
            /// The corners ahead, from the last to the next.
            state route: Vec<Vec2> = Vec::new() => agent.route;
            /// Whether it is at its target.
            state has_arrived: bool = false => agent.has_arrived;
            /// Whether it has found that there is no way.
            state is_stranded: bool = false => agent.is_stranded;
        })
        .mover()
    }
}
