//! Gives back the memory that a scene's lists took in a burst, as when a level is loaded.

use super::Scene;

/// Long enough that lists which are busy in every other frame keep their room.
const FRAMES_BETWEEN_TRIMS: u8 = 4;
/// Less than this is not worth giving back.
const SPARE: usize = 1_024;

#[derive(Default)]
pub(in crate::scene) struct Slack {
    frames: u8,
    busiest: usize,
}

/// How many items a list may keep room for.
#[derive(Clone, Copy)]
pub(in crate::scene) struct Room {
    /// In one that has an item for each slot.
    pub slots: usize,
    /// In one that holds a frame's work.
    pub work: usize,
}

impl Slack {
    /// Notes that a list of work has been so long.
    pub fn note_work(&mut self, length: usize) {
        self.busiest = self.busiest.max(length);
    }
}

impl Scene {
    /// Called once a frame.
    pub(in crate::scene) fn trim_lists(&mut self) {
        self.slack.frames += 1;
        if self.slack.frames < FRAMES_BETWEEN_TRIMS {
            return;
        }
        let (count, busiest) = (self.nodes.len(), std::mem::take(&mut self.slack).busiest);
        let room = Room { slots: count + count / 32 + SPARE, work: 4 * busiest + SPARE };
        self.nodes.shrink_to(room.slots);
        self.tree.trim(room);
        self.view.trim(room);
        self.awake.trim(room);
        self.changes.shrink_to(room.work);
    }
}
