use crate::random::Random;
use crate::scene::EntityId;

/// What an [`AnimationHandler`](crate::AnimationHandler) gets besides its target.
/// It reaches no other entity, which is what makes handlers cheap.
#[derive(Debug)]
pub struct Tick<'a> {
    pub(in crate::scene) dt: f32,
    pub(in crate::scene) me: EntityId,
    pub(in crate::scene) random: &'a mut Random,
    pub(in crate::scene) removals: &'a mut Vec<EntityId>,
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
        self.removals.push(entity.into());
    }

    /// A tick of another length, for a handler that runs other handlers.
    pub fn with_dt(&mut self, dt: f32) -> Tick<'_> {
        Tick { dt, me: self.me, random: self.random, removals: self.removals }
    }
}
