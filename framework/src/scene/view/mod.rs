//! Where entities are and how they look, cached in dense arrays so that still ones cost nothing.

mod batch;
mod composite;
mod display_list;
#[cfg(feature = "design")]
mod free_view;
mod inspection;
mod interpolation;
mod order;
mod paint;
mod painter;
mod placement;
mod portals;
mod screen_effects;
mod search;
mod space;

pub(super) use batch::PlacementBatch;
use composite::Composites;
use display_list::DisplayList;
pub(crate) use inspection::Inspection;
use interpolation::Interpolation;
use order::DrawOrder;
use placement::Placement;
use portals::Portals;
pub(crate) use portals::Sight;
pub use screen_effects::Coverage;

use super::graph::{Flags, Node};
use super::schedule::Capacity;
use super::{EntityId, Scene};
use crate::color::Color;
use crate::draw::{Camera, DrawList, Effect, Viewport};
use crate::geometry::Grid;

bitflags::bitflags! {
    /// What the view keeps in each node.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct ViewFlags: u16 {
        /// Its placement is out of date. It is on the list of those to place, or is having its turn.
        const DIRTY = 1 << 0;
        /// It was handed out mutably, so placing it must decide whether its recording is stale.
        const MAY_HAVE_CHANGED = 1 << 1;
        const RECORDING_STALE = 1 << 2;
        /// Its placement holds a transform that a fixed step can be interpolated from.
        const CAN_INTERPOLATE = 1 << 3;
        const INTERPOLATING = 1 << 4;

        /// It and all its ancestors are visible.
        const SHOWN = 1 << 5;
        const DRAWS = 1 << 6;
        const TOUCHABLE = 1 << 7;
        /// It is on the list of those to refresh every frame.
        const VOLATILE = 1 << 8;
        const SORTS_CHILDREN_BY_Y = 1 << 9;
        const HIT_THROUGH_SUBTREE = 1 << 10;
        /// It has a clip or effects.
        const IS_COMPOSITE = 1 << 11;
        const BEHIND_PARENT = 1 << 12;
    }
}

pub(super) struct View {
    camera: Camera,
    viewport: Viewport,
    background: Color,
    world_effects: Vec<Effect>,
    backdrop_effects: Vec<Effect>,
    composites: Composites,
    portals: Option<Portals>,
    /// Gives the list its lights, before the world or a subtree of it is drawn.
    lighting: Option<fn(&Scene, Option<EntityId>, &mut DrawList)>,
    /// By slot.
    placements: Vec<Placement>,
    /// The slots to place again. One that is no longer flagged is passed over.
    dirty: Vec<u32>,
    volatile: Vec<EntityId>,
    /// By slot, up to the last that has had one.
    interpolations: Vec<Interpolation>,
    /// The slots that the last step moved. One that is no longer flagged is passed over.
    interpolating: Vec<u32>,
    /// By [`Layer`].
    grids: [Grid; 2],
    /// By [`Layer`].
    orders: [DrawOrder; 2],
    /// The world's, while it shows a crowd.
    display_list: DisplayList,
    /// Kept apart from `orders`, so that a touch does not spoil their cache.
    touch_order: DrawOrder,
    /// Those that a tool leaves out of the picture, with all below them.
    left_out: rustc_hash::FxHashSet<EntityId>,
}

/// One of the scene's two trees. Its number is also the slot of its root.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    World = 0,
    Hud = 1,
}

impl Layer {
    #[inline]
    pub fn of(node: &Node) -> Self {
        if node.flags.contains(Flags::IN_HUD) { Self::Hud } else { Self::World }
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
            composites: Composites::default(),
            portals: None,
            lighting: None,
            placements: Scene::ROOT_IDS.map(|_| Placement::ROOT).into(),
            dirty: Vec::new(),
            volatile: Vec::new(),
            interpolations: Vec::new(),
            interpolating: Vec::new(),
            grids: Default::default(),
            orders: Default::default(),
            display_list: DisplayList::default(),
            touch_order: DrawOrder::default(),
            left_out: Default::default(),
        }
    }

    pub fn trim(&mut self, capacity: Capacity) {
        self.placements.shrink_to(capacity.slots);
        self.dirty.shrink_to(capacity.work);
        self.grids.iter_mut().for_each(|grid| grid.trim(capacity.slots, capacity.work));
    }

    /// Makes room for a slot, unless it has been used before.
    pub fn add_slot(&mut self, slot: usize) {
        if slot == self.placements.len() {
            self.placements.push(Placement::ROOT);
        }
    }
}
