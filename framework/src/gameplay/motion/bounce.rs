//! How much of its speed a slider gets back from a wall.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Bounce {
    pub restitution: f32,
    /// The part that comes back from the wall that was last met.
    pub kept: f32,
    pub last_velocity: Vec2,
    /// What this step and the last have added to the velocity. What both have is a steady pull, and no kick.
    pub gains: [Vec2; 2],
}

impl Bounce {
    pub fn new(restitution: f32) -> Self {
        let restitution = if restitution > 0.0 { restitution.min(1.0) } else { 0.0 };
        Self { restitution, kept: restitution, ..Self::default() }
    }

    pub fn begin_step(&mut self, velocity: Vec2) {
        self.gains = [velocity - self.last_velocity, self.gains[0]];
    }

    pub fn end_step(&mut self, velocity: Vec2) {
        self.last_velocity = velocity;
    }

    /// A pull towards the wall acts for the whole of the step in which that is met. Unless some of it is taken
    /// back, it makes up for what small hops lose, and they never end.
    pub fn meet(&mut self, velocity: Vec2, normal: Vec2) {
        let [now, before] = self.gains.map(|gain| -gain.dot(normal));
        let excess = now.min(before).max(0.0) * (20.0 * (1.0 - self.restitution)).min(1.0);
        let speed = velocity.dot(normal).abs();
        self.kept =
            if speed > 2.0 * excess { (self.restitution - excess / speed).max(0.0) } else { 0.0 };
    }

    pub fn is_lively(&self) -> bool {
        self.kept > 0.0
    }

    pub fn deflect(&self, way: Vec2, normal: Vec2) -> Vec2 {
        way - (1.0 + self.kept) * way.project_onto_normalized(normal)
    }
}
