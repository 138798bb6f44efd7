//! What the system does for a stage's tool: a window that is large enough, and a question before a page is left.

use glam::{UVec2, Vec2, vec2};

use super::system::System;
use crate::stage::Stage;

/// In density-independent pixels. A window that is smaller than the first grows to the second.
const LEAST: Vec2 = vec2(1000.0, 600.0);
const ROOMY: Vec2 = vec2(1280.0, 720.0);

#[derive(Default)]
pub(super) struct ToolRoom {
    is_open: bool,
    has_work: bool,
    /// The size that the game had, and that which it was changed to.
    change: Option<(UVec2, UVec2)>,
}

impl ToolRoom {
    pub fn follow(&mut self, stage: &Stage, system: &mut impl System) {
        let now = (stage.has_open_tool(), stage.has_unsaved_work());
        if now == (self.is_open, self.has_work) {
            return;
        }
        system.guard_page(now.0, now.1);
        let (size, density) = (system.pixel_size(), system.density());
        if now.0 && !self.is_open && size.as_vec2().cmplt(LEAST * density).any() {
            let roomy = size.max((ROOMY * density).as_uvec2());
            system.ask_for_size(roomy);
            self.change = Some((size, roomy));
        } else if let Some((own, roomy)) = self.change.take_if(|_| !now.0)
            && size == roomy
        {
            system.ask_for_size(own);
        }
        (self.is_open, self.has_work) = now;
    }
}
