//! Finding what is on screen or under a pointer, in the order it is drawn.

use glam::{Affine2, Vec2};

use super::{Layer, View, ViewFlags};
use crate::geometry::{Rect, invert};
use crate::scene::{EntityId, Scene};

/// Pixels beyond an entity's bounds that snapped glyphs and rounding may reach.
const CULLING_MARGIN: f32 = 2.0;

impl Scene {
    /// The entities that hear or block touches and may lie within `reach` of a pixel, topmost first.
    pub(in crate::scene) fn touchables_near(
        &mut self,
        layers: &[Layer],
        pixel: Vec2,
        reach: f32,
    ) -> Vec<EntityId> {
        let mut found = Vec::new();
        for &layer in layers {
            let area = area_in_sight(
                self.layer_to_pixels(layer),
                Rect::from_corners(pixel, pixel).grown(reach),
            );
            let Self { graph, view: View { grids, touch_order, placements, .. }, .. } = self;
            grids[layer as usize].query(area, |slot| {
                let node = &graph[slot as usize];
                let look = || node.entity.as_ref()?.as_renderable();
                if node.view.contains(ViewFlags::TOUCHABLE)
                    || look().is_some_and(|look| look.blocks_touches())
                {
                    touch_order.chosen.push(slot);
                }
                let hit_through = graph
                    .tree
                    .lineage(slot as usize)
                    .filter(|&above| graph[above].view.contains(ViewFlags::HIT_THROUGH_SUBTREE));
                touch_order.chosen.extend(hit_through.map(|ancestor| ancestor as u32));
            });
            touch_order.sort(layer as usize, graph, placements);
            found.extend(touch_order.sorted.iter().rev().map(|&slot| graph[slot as usize].id));
        }
        found
    }
}

/// Where in a tree something must lie to be seen in these pixels.
pub(super) fn area_in_sight(to_pixels: Affine2, pixels: Rect) -> Rect {
    invert(to_pixels).map_or(Rect::EMPTY, |back| pixels.grown(CULLING_MARGIN).transformed(back))
}
