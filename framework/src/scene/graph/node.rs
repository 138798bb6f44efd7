//! One slot of a scene's arena.

use bitflags::bitflags;

use crate::draw::BlendMode;
use crate::scene::view::ViewFlags;
use crate::scene::{Entity, EntityId};

/// Aligned, so that it lies in one line of the processor's cache.
#[repr(align(32))]
pub(in crate::scene) struct Node {
    pub id: EntityId,
    /// `None` while it is lent out, and in a free slot.
    pub entity: Option<Box<dyn Entity>>,
    pub flags: Flags,
    pub view: ViewFlags,
    pub life: Life,
    pub(super) type_index: u16,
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
    pub struct Flags: u16 {
        const ATTACHED = 1 << 0;
        const INTERNAL = 1 << 1;
        /// It is internal, and its parent's own callback added it.
        const MADE_BY_PARENT = 1 << 2;
        /// It has had a component.
        const HAS_COMPONENTS = 1 << 3;

        const HAS_FIXED_UPDATE = 1 << 4;
        /// It is on the awake list.
        const AWAKE = 1 << 5;
        const WANTS_FRAME = 1 << 6;
        const WANTS_STEP = 1 << 7;

        const PAUSED_ITSELF = 1 << 8;
        const TOUCH_DISABLED_ITSELF = 1 << 9;
        /// It or an ancestor is paused.
        const PAUSED = 1 << 10;
        /// Touch is disabled on it or an ancestor.
        const TOUCH_DISABLED = 1 << 11;
        const IN_HUD = 1 << 12;
        /// It or an ancestor has had a time scale.
        const TIME_SCALED = 1 << 13;

        /// It or a descendant is or was watched.
        const WATCHED = 1 << 14;
        /// It is on the list of changes for watchers.
        const CHANGE_NOTED = 1 << 15;
    }
}

impl Node {
    #[cfg(feature = "prefab")]
    pub(super) fn vacant(id: EntityId) -> Self {
        let (flags, view, blend_mode) = (Flags::empty(), ViewFlags::empty(), BlendMode::Normal);
        Self { id, entity: None, flags, view, life: Life::Free, type_index: 0, blend_mode }
    }

    pub(super) fn new(id: EntityId, type_index: u16, entity: Box<dyn Entity>) -> Self {
        let mut flags = Flags::empty();
        flags.set(Flags::HAS_FIXED_UPDATE, entity.has_fixed_update());
        let (view, life, blend_mode) = (ViewFlags::empty(), Life::Live, BlendMode::Normal);
        Self { id, entity: Some(entity), flags, view, life, type_index, blend_mode }
    }
}
