use std::collections::VecDeque;
use std::fmt;

use glam::Vec2;

use crate::random::Random;
use crate::scene::callbacks::Deferred;
use crate::scene::graph::{Flags, Graph};
use crate::scene::{EntityId, Profiler};

/// What an [`AnimationHandler`](crate::AnimationHandler) gets besides its target.
/// It reaches no other entity, which is what makes handlers cheap.
pub struct Tick<'a> {
    pub(in crate::scene) dt: f32,
    pub(in crate::scene) me: EntityId,
    pub(in crate::scene) random: &'a mut Random,
    pub(in crate::scene) changes: &'a mut VecDeque<Deferred>,
    pub(in crate::scene) graph: &'a Graph,
    pub(in crate::scene) profiler: &'a mut Option<Box<Profiler>>,
}

impl Tick<'_> {
    /// The seconds of game time to move on by.
    #[inline]
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The id of the target.
    pub fn me(&self) -> EntityId {
        self.me
    }

    /// The stage's seeded random source.
    pub fn random(&mut self) -> &mut Random {
        self.random
    }

    /// Removes an entity, such as [`me`](Self::me), once the target's handlers have all returned.
    pub fn remove(&mut self, entity: impl Into<EntityId>) {
        self.changes.push_back(Deferred::Remove(entity.into()));
    }

    /// See [`Scene::send`](crate::Scene::send).
    pub fn send<E: 'static>(&mut self, target: impl Into<EntityId>, event: E) {
        self.changes.push_back(Deferred::event(Some(target.into()), event));
    }

    /// See [`Scene::broadcast`](crate::Scene::broadcast).
    pub fn broadcast<E: 'static>(&mut self, event: E) {
        self.changes.push_back(Deferred::event(None, event));
    }

    /// A tick of another length, for a handler that runs other handlers.
    pub fn with_dt(&mut self, dt: f32) -> Tick<'_> {
        let Self { me, random, changes, graph, profiler, .. } = self;
        Tick { dt, me: *me, random, changes, graph, profiler }
    }

    /// Has the debug overlay list the time of `work` under this name, and not under the target's. It costs nothing
    /// while the overlay is hidden.
    #[inline]
    pub fn profile<R>(&mut self, name: &str, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.profiler.as_mut().map(|profiler| profiler.charge(name));
        let result = work(self);
        if let Some((profiler, outer)) = self.profiler.as_mut().zip(outer) {
            profiler.switch_to(outer);
        }
        result
    }

    /// Whether anything follows the target's moves, as collisions do.
    pub(crate) fn is_watched(&self) -> bool {
        self.graph[self.me.slot()].flags.contains(Flags::WATCHED)
    }

    /// Vouches that the target has gone smoothly, by so much of its parent's space.
    pub(crate) fn note_travel(&mut self, shift: Vec2) {
        self.changes.push_back(Deferred::Travel(self.me, shift));
    }
}

impl fmt::Debug for Tick<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tick").field("dt", &self.dt).field("me", &self.me).finish_non_exhaustive()
    }
}
