//! Finding what is on screen or under a pointer, in order, and drawing it.

use glam::Vec2;

use super::enclosure::{Drawing, NO_ENCLOSURE};
use super::{Layer, View};
use crate::color::Color;
use crate::draw::{DrawList, OVERSCAN, Pen};
use crate::geometry::{Rect, invert};
use crate::scene::graph::Flags;
use crate::scene::{EntityId, Scene};

/// Pixels beyond an entity's bounds that snapped glyphs and rounding may reach.
const CULLING_MARGIN: f32 = 2.0;

impl Scene {
    /// The colour behind the scene.
    pub fn background(&self) -> Color {
        self.view.background
    }

    /// Sets the colour behind the scene. It starts out transparent: what shows through is black or,
    /// for a dialog, the screen below, which a half-transparent colour dims.
    pub fn set_background(&mut self, color: Color) {
        self.view.background = color;
    }

    /// It comes first.
    pub(crate) fn paint_world(&mut self, list: &mut DrawList) {
        self.settle();
        self.paint_layer(Layer::World, list);
    }

    pub(crate) fn paint_hud(&mut self, list: &mut DrawList) {
        self.paint_layer(Layer::Hud, list);
    }

    fn paint_layer(&mut self, layer: Layer, list: &mut DrawList) {
        let (to_pixels, time) = (self.layer_to_pixels(layer), self.clock.elapsed);
        list.world_to_pixels = to_pixels;
        list.set_overscan(if self.view.enclosures.has_spreading() { OVERSCAN } else { 0.0 });
        let area = self.area_under(layer, list.window().grown(CULLING_MARGIN));
        let Self {
            nodes,
            tree,
            components,
            view: View { grids, orders, placements, recordings, enclosures, .. },
            ..
        } = self;

        let order = &mut orders[layer as usize];
        list.stats.entities_considered +=
            grids[layer as usize].query(area, |slot| order.chosen.push(slot));
        order.sort(layer as usize, tree, nodes, placements);

        let (nodes, placements, recordings) =
            (&mut nodes[..], &placements[..], &mut recordings[..]);
        let pen = |slot: usize| Pen {
            local_to_pixels: to_pixels * placements[slot].world,
            ink: placements[slot].ink,
        };
        // Two passes: reading a quad straight after writing it stalls the processor.
        for slot in order.sorted.iter().map(|&slot| slot as usize) {
            let (node, recording) = (&mut nodes[slot], &mut recordings[slot]);
            if let Some(entity) = &node.entity
                && node.flags.contains(Flags::DRAWS)
                && (node.flags.contains(Flags::RECORDING_STALE)
                    || !list.can_replay(recording, &pen(slot)))
            {
                node.flags.remove(Flags::RECORDING_STALE);
                list.record(recording, &pen(slot), |canvas| {
                    if node.flags.contains(Flags::HAS_COMPONENTS) {
                        components.render_around(slot, &**entity, canvas);
                    } else {
                        entity.__render(canvas);
                    }
                });
                list.stats.entities_rendered += 1;
            }
        }
        let (drawing, mut open) = (Drawing { tree, nodes, placements, time }, NO_ENCLOSURE);
        for slot in order.sorted.iter().map(|&slot| slot as usize) {
            if nodes[slot].flags.contains(Flags::DRAWS) {
                if placements[slot].enclosure != open {
                    open = placements[slot].enclosure;
                    enclosures.enter(open, &drawing, list);
                }
                list.replay(&recordings[slot], &pen(slot));
                list.stats.entities_drawn += 1;
            }
        }
        enclosures.enter(NO_ENCLOSURE, &drawing, list);
    }

    /// The touchable entities that may lie within `reach` of a pixel, topmost first.
    pub(in crate::scene) fn touchables_near(&mut self, pixel: Vec2, reach: f32) -> Vec<EntityId> {
        let mut found = Vec::new();
        for layer in [Layer::Hud, Layer::World] {
            let area = self
                .area_under(layer, Rect::from_corners(pixel, pixel).grown(reach + CULLING_MARGIN));
            let Self { nodes, tree, view: View { grids, touch_order, placements, .. }, .. } = self;
            grids[layer as usize].query(area, |slot| {
                if nodes[slot as usize].flags.contains(Flags::TOUCHABLE) {
                    touch_order.chosen.push(slot);
                }
                let hit_through = tree
                    .lineage(slot as usize)
                    .filter(|&it| nodes[it].flags.contains(Flags::HIT_THROUGH_SUBTREE));
                touch_order.chosen.extend(hit_through.map(|ancestor| ancestor as u32));
            });
            touch_order.sort(layer as usize, tree, nodes, placements);
            found.extend(touch_order.sorted.iter().rev().map(|&slot| nodes[slot as usize].id));
        }
        found
    }

    fn area_under(&self, layer: Layer, pixels: Rect) -> Rect {
        invert(self.layer_to_pixels(layer)).map_or(Rect::EMPTY, |back| pixels.transformed(back))
    }
}
