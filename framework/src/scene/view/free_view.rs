//! The world as a tool sees it, through a camera that the game knows nothing of.

use std::mem;

use super::Layer;
use crate::draw::{Camera, DrawList, Viewport};
use crate::scene::{EntityId, Scene};

impl Scene {
    pub(crate) fn paint_freely(
        &mut self,
        camera: Camera,
        viewport: Viewport,
        left_out: &[EntityId],
        list: &mut DrawList,
    ) {
        let own = (
            mem::replace(&mut self.view.camera, camera),
            mem::replace(&mut self.view.viewport, viewport),
        );
        self.view.left_out.extend(left_out);
        self.paint_world(list);
        self.view.left_out.clear();
        (self.view.camera, self.view.viewport) = own;
    }

    /// The entities of the world that were on screen when it was last drawn, from the back to the front.
    pub(crate) fn last_drawn(&self) -> impl Iterator<Item = EntityId> {
        self.last_drawn_slots(Layer::World)
            .map(|slot| self.graph[slot].id)
            .filter(|id| self.contains(*id))
    }
}
