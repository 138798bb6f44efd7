//! Tells when a frame would look just like the last, so that the GPU and the display can rest.

use glam::UVec2;

use super::batch::Pass;
use super::{Batch, Corner, DrawList, Quad, RetainedRun, Shading, Stamps};
use crate::assets::Region;

const MOST_AWAKE: usize = 1_000;

/// A copy of the last draw list, unless that came from a game in motion.
#[derive(Default)]
pub(crate) struct LastFrame {
    window: Option<(UVec2, Region, [u8; 4])>,
    quads: Vec<Quad>,
    corners: Vec<Corner>,
    stamps: Vec<Stamps>,
    retained: Vec<RetainedRun>,
    batches: Vec<Batch>,
    passes: Vec<Pass>,
    shadings: Vec<Shading>,
}

impl LastFrame {
    pub fn forget(&mut self) {
        self.window = None;
        self.stamps.clear();
        self.retained.clear();
        self.shadings.clear();
    }

    /// Returns whether the list is the same as the last that it was given.
    pub fn is_repeated_by(&mut self, list: &DrawList) -> bool {
        // Only a `render` changes a texture. And a crowd in motion is not worth copying.
        if list.stats.entities_rendered > 0 || list.stats.entities_updated > MOST_AWAKE {
            self.forget();
            return false;
        }
        let (window, shapes) = (Some((list.size, list.clip, list.background)), &list.batches);
        let batches = || shapes.iter().chain(list.offscreen.iter().cloned());
        let mut is_same = std::mem::replace(&mut self.window, window) == window
            && batches().eq(self.batches.iter().cloned());
        self.batches.clear();
        self.batches.extend(batches());
        is_same &= follow(&mut self.quads, &shapes.quads);
        is_same &= follow(&mut self.corners, &shapes.corners);
        is_same &= follow(&mut self.stamps, &shapes.stamps);
        is_same &= follow(&mut self.retained, &shapes.retained);
        is_same &= follow(&mut self.passes, &list.passes);
        is_same & follow(&mut self.shadings, &list.shadings)
    }
}

/// Returns whether the copy was right already.
fn follow<T: Clone + PartialEq>(copy: &mut Vec<T>, original: &[T]) -> bool {
    let is_same = copy == original;
    if !is_same {
        original.clone_into(copy);
    }
    is_same
}
