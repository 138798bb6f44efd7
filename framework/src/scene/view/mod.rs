//! Where entities are and how they look, cached in dense arrays so that still ones cost nothing.

mod blend;
mod crowd;
mod enclosure;
mod inspection;
mod order;
mod paint;
mod placement;
mod screen_effects;
mod search;
mod space;
mod standing;

use blend::Blend;
pub(super) use crowd::Crowd;
use enclosure::Enclosures;
pub(crate) use inspection::Inspection;
use order::DrawOrder;
use placement::Placement;
pub use screen_effects::Coverage;
use standing::Standing;

use super::EntityId;
use super::graph::{Flags, Room};
use crate::color::Color;
use crate::draw::{Camera, Effect, Recording, Viewport};
use crate::geometry::Grid;

pub(super) struct View {
    camera: Camera,
    viewport: Viewport,
    background: Color,
    world_effects: Vec<Effect>,
    backdrop_effects: Vec<Effect>,
    enclosures: Enclosures,
    /// By slot.
    placements: Vec<Placement>,
    /// By slot.
    recordings: Vec<Recording>,
    standing: Standing,
    /// The slots to place again. One that is no longer flagged is passed over.
    misplaced: Vec<u32>,
    volatile: Vec<EntityId>,
    /// By slot, up to the last that has had one.
    blends: Vec<Blend>,
    /// The slots that the last step moved. One that is no longer flagged is passed over.
    blending: Vec<u32>,
    /// By [`Layer`].
    grids: [Grid; 2],
    /// By [`Layer`].
    orders: [DrawOrder; 2],
    /// Kept apart from `orders`, so that a touch does not spoil their cache.
    touch_order: DrawOrder,
}

/// One of the scene's two trees. Its number is also the slot of its root.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    World = 0,
    Hud = 1,
}

impl Layer {
    #[inline]
    pub fn of(flags: Flags) -> Self {
        if flags.contains(Flags::IN_HUD) { Self::Hud } else { Self::World }
    }
}

impl View {
    pub fn new(viewport: Viewport) -> Self {
        Self {
            camera: Camera::looking_at(viewport.logical_size() / 2.0),
            viewport,
            background: Color::TRANSPARENT,
            world_effects: Vec::new(),
            backdrop_effects: Vec::new(),
            enclosures: Enclosures::default(),
            placements: Vec::new(),
            recordings: Vec::new(),
            standing: Standing::default(),
            misplaced: Vec::new(),
            volatile: Vec::new(),
            blends: Vec::new(),
            blending: Vec::new(),
            grids: Default::default(),
            orders: Default::default(),
            touch_order: DrawOrder::default(),
        }
    }

    pub fn trim(&mut self, room: Room) {
        self.placements.shrink_to(room.slots);
        self.recordings.shrink_to(room.slots);
        self.standing.trim(room);
        self.misplaced.shrink_to(room.work);
        self.grids.iter_mut().for_each(|it| it.trim(room.slots, room.work));
    }

    pub fn push_slot(&mut self) {
        self.placements.push(Placement::ROOT);
        self.recordings.push(Recording::default());
    }
}
