use std::collections::VecDeque;
use std::fmt;

use glam::Vec2;

use crate::random::Random;
use crate::scene::EntityId;
use crate::scene::callbacks::Deferred;
use crate::scene::graph::{Flags, Graph};

/// What an [`AnimationHandler`](crate::AnimationHandler) gets besides its target.
/// It reaches no other entity, which is what makes handlers cheap.
pub struct Tick<'a> {
    pub(in crate::scene) dt: f32,
    pub(in crate::scene) me: EntityId,
    pub(in crate::scene) random: &'a mut Random,
    pub(in crate::scene) changes: &'a mut VecDeque<Deferred>,
    pub(in crate::scene) graph: &'a Graph,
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
        Tick { dt, me: self.me, random: self.random, changes: self.changes, graph: self.graph }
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
