//! What a game sees of an NPC.

use glam::Vec2;

use crate::scene::Component;

/// The component of an NPC's entity, which exists while the NPC is in the loaded area.
///
/// The [`World`](crate::World) sets the entity's position on each fixed step. If the game removes the
/// entity, the NPC is gone for good.
#[derive(Clone, Debug)]
pub struct Npc {
    pub(super) name: String,
    pub(super) velocity: Vec2,
    pub(super) is_stopped: bool,
}

impl Npc {
    /// Its name in the world's file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// In units a second, and zero while it stands.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Whether it has been stopped.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Stops the NPC, as while it is spoken to, or lets it walk on. The time that it stands still delays its
    /// arrival by as much. It also walks on when the player leaves the area.
    pub fn set_stopped(&mut self, is_stopped: bool) {
        self.is_stopped = is_stopped;
    }
}

impl Component for Npc {}

/// Where an NPC is, seen or not. Get it from [`World::npc`](crate::World::npc).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NpcStatus<'a> {
    /// Its name.
    pub name: &'a str,
    /// The area that it is in.
    pub area: &'a str,
    /// Where it is there.
    pub position: Vec2,
    /// The place of its schedule that it is at or going to.
    pub goal: &'a str,
    /// Whether it is on the move.
    pub is_walking: bool,
}

/// The event that is broadcast when an NPC has no route to its scheduled place, either when it is due to set out or
/// on the way. The NPC stays where it is until a route opens, or until the next time in its schedule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GoalUnreachable {
    /// The NPC's name.
    pub npc: String,
    /// The place, as its schedule has it.
    pub place: String,
}

mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Npc {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| {
                Ok(Self { name: arguments.take("name")?, velocity: Vec2::ZERO, is_stopped: false })
            });
            fields!(kind, |npc| {
                /// Its name in the world's file.
                state name: String => npc.name;
                /// How it is walking.
                state velocity: Vec2 = Vec2::ZERO => npc.velocity;
                /// Whether the game has stopped it.
                state stopped: bool = false => npc.is_stopped;
            })
            .component()
        }
    }
}
