//! A scene's time, and which of its entities have turns in it.

mod clock;
mod time_scale;
mod trim;
mod turns;

pub(crate) use clock::Clock;
use rustc_hash::FxHashMap;
pub(super) use trim::Capacity;
use trim::Trimmer;

use super::EntityId;

pub(super) struct Schedule {
    pub clock: Clock,
    /// By slot, for those that have one of their own.
    time_scales: FxHashMap<usize, f32>,
    /// The entities to visit, in the order they were added, which is also kind to memory.
    awake: Vec<EntityId>,
    /// Woken since the last pass began.
    woken: Vec<EntityId>,
    /// Whether any of them may want the next fixed step.
    wants_step: bool,
    entities_updated: usize,
    pub trimmer: Trimmer,
}

impl Schedule {
    pub fn new(clock: Clock) -> Self {
        Self {
            clock,
            time_scales: FxHashMap::default(),
            awake: Vec::new(),
            woken: Vec::new(),
            wants_step: false,
            entities_updated: 0,
            trimmer: Trimmer::default(),
        }
    }

    pub fn forget_time_scale(&mut self, slot: usize) {
        self.time_scales.remove(&slot);
    }
}
