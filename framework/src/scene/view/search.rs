//! Finding what is on screen or under a pointer, in the order it is drawn.

use glam::{Affine2, Vec2};

use super::{Layer, View, ViewFlags};
use crate::geometry::{Rect, invert};
use crate::scene::{EntityId, Scene};

/// Pixels beyond an entity's bounds that snapped glyphs and rounding may reach.
const CULLING_MARGIN: f32 = 2.0;

impl Scene {
    /// Leaves in the layer's order those that may be seen in these pixels, and returns how many were looked at.
    pub(super) fn find_on_screen(
        &mut self,
        layer: Layer,
        to_pixels: Affine2,
        window: Rect,
    ) -> usize {
        let area = area_under(to_pixels, window.grown(CULLING_MARGIN));
        let Self { graph, view: View { grids, orders, placements, .. }, .. } = self;
        let order = &mut orders[layer as usize];
        let considered = grids[layer as usize].query(area, |slot| order.chosen.push(slot));
        order.sort(layer as usize, graph, placements);
        considered
    }

    /// The entities that hear or block touches and may lie within `reach` of a pixel, topmost first.
    pub(in crate::scene) fn touchables_near(
        &mut self,
        layers: &[Layer],
        pixel: Vec2,
        reach: f32,
    ) -> Vec<EntityId> {
        let mut found = Vec::new();
        for &layer in layers {
            let area = area_under(
                self.layer_to_pixels(layer),
                Rect::from_corners(pixel, pixel).grown(reach + CULLING_MARGIN),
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

fn area_under(to_pixels: Affine2, pixels: Rect) -> Rect {
    invert(to_pixels).map_or(Rect::EMPTY, |back| pixels.transformed(back))
}
