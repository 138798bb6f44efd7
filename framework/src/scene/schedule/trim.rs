//! Gives back the memory that a scene's lists took in a burst, as when a level is loaded.

use crate::scene::Scene;

/// Long enough that lists which are busy in every other frame keep their room.
const FRAMES_BETWEEN_TRIMS: u8 = 4;
/// Less than this is not worth giving back.
const SPARE: usize = 1_024;

#[derive(Default)]
pub(in crate::scene) struct Trimmer {
    frames: u8,
    busiest: usize,
}

/// How many items a list may keep room for.
#[derive(Clone, Copy)]
pub(in crate::scene) struct Capacity {
    /// In one that has an item for each slot.
    pub slots: usize,
    /// In one that holds a frame's work.
    pub work: usize,
}

impl Trimmer {
    /// Notes that a list of work has been so long.
    pub fn note_work(&mut self, length: usize) {
        self.busiest = self.busiest.max(length);
    }
}

impl Scene {
    /// Called once a frame.
    pub(in crate::scene) fn trim_lists(&mut self) {
        self.schedule.trimmer.frames += 1;
        if self.schedule.trimmer.frames < FRAMES_BETWEEN_TRIMS {
            return;
        }
        let (count, busiest) =
            (self.graph.slot_count(), std::mem::take(&mut self.schedule.trimmer).busiest);
        let capacity = Capacity { slots: count + count / 32 + SPARE, work: 4 * busiest + SPARE };
        self.graph.trim(capacity.slots);
        self.view.trim(capacity);
        self.origins.trim(capacity.slots);
        self.schedule.awake.shrink_to(capacity.work);
        self.schedule.woken.shrink_to(capacity.work);
        self.callbacks.queue.shrink_to(capacity.work);
    }
}
