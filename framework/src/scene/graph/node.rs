//! One slot of a scene's arena.

use bitflags::bitflags;

use super::kinds::Kind;
use crate::draw::BlendMode;
use crate::scene::{Entity, EntityId};

pub(in crate::scene) struct Node {
    pub id: EntityId,
    /// `None` while it is lent out, and in a free slot.
    pub entity: Option<Box<dyn Entity>>,
    pub flags: Flags,
    pub life: Life,
    pub kind: Kind,
    /// Its own or an inherited one, as it was last placed.
    pub blend_mode: BlendMode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::scene) enum Life {
    Live,
    /// Removed, and waiting for the outermost callback to return.
    Leaving,
    /// Its subtree's `on_detach` hooks are running.
    Detaching,
    Free,
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Flags: u32 {
        const ATTACHED = 1 << 0;
        const HAS_FIXED_UPDATE = 1 << 1;
        /// It is on the awake list.
        const AWAKE = 1 << 2;
        const WANTS_FRAME = 1 << 3;
        const WANTS_STEP = 1 << 4;

        const PAUSED_ITSELF = 1 << 5;
        const TOUCH_DISABLED_ITSELF = 1 << 6;
        /// It or an ancestor is paused.
        const PAUSED = 1 << 7;
        /// Touch is disabled on it or an ancestor.
        const TOUCH_DISABLED = 1 << 8;
        const IN_HUD = 1 << 9;

        /// Its placement is out of date. It is on the list of those to place, or is having its turn.
        const MISPLACED = 1 << 10;
        const RECORDING_STALE = 1 << 11;
        /// Its placement holds a transform that a fixed step can be blended from.
        const CAN_BLEND = 1 << 12;
        const BLENDING = 1 << 13;

        /// It and all its ancestors are visible.
        const SHOWN = 1 << 14;
        const DRAWS = 1 << 15;
        const TOUCHABLE = 1 << 16;
        /// It is on the list of those to refresh every frame.
        const VOLATILE = 1 << 17;
        const SORTS_CHILDREN_BY_Y = 1 << 18;
        const HIT_THROUGH_SUBTREE = 1 << 19;

        /// It has had a component.
        const HAS_COMPONENTS = 1 << 20;
        /// It or a descendant is or was watched.
        const WATCHED = 1 << 21;
        /// It is on the list of changes for watchers.
        const CHANGE_NOTED = 1 << 22;
        /// It has a clip or effects.
        const ENCLOSES = 1 << 23;
        /// It or an ancestor has had a time scale.
        const TIME_SCALED = 1 << 24;
        /// It was handed out mutably, so placing it must decide whether its recording is stale.
        const MAY_HAVE_CHANGED = 1 << 25;
        const INTERNAL = 1 << 26;
        /// It is internal, and its parent's own callback added it.
        const MADE_BY_PARENT = 1 << 27;
    }
}

impl Node {
    pub fn new(id: EntityId, entity: Box<dyn Entity>, kind: Kind) -> Self {
        let mut flags = Flags::empty();
        flags.set(Flags::HAS_FIXED_UPDATE, entity.__has_fixed_update());
        Self {
            id,
            entity: Some(entity),
            flags,
            life: Life::Live,
            kind,
            blend_mode: BlendMode::Normal,
        }
    }

    #[inline]
    pub fn want_updates(&mut self) {
        self.flags.insert(Flags::WANTS_FRAME);
        self.flags.set(Flags::WANTS_STEP, self.flags.contains(Flags::HAS_FIXED_UPDATE));
    }
}
