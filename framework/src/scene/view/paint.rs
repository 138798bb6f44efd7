//! Drawing what is on screen.

use super::enclosure::{Drawing, NO_ENCLOSURE};
use super::{Layer, View, ViewFlags};
use crate::color::Color;
use crate::draw::{DrawList, Ink, OVERSCAN, Pen, Recording};
use crate::scene::Scene;
use crate::scene::component::Components;
use crate::scene::graph::{Flags, Node};
use crate::scene::prefetch::prefetch;

/// How far ahead memory is fetched, unless the slots come in a row.
const LEAD: usize = 16;

impl Scene {
    /// The colour behind the scene.
    pub fn background(&self) -> Color {
        self.view.background
    }

    /// Sets the colour behind the scene. It starts out as the [app's](crate::App::with_background), or else
    /// transparent. What shows through is black or, for a dialog, the screen below, which a half-transparent colour dims.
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
        let (to_pixels, time) = (self.layer_to_pixels(layer), self.schedule.clock.elapsed);
        list.world_to_pixels = to_pixels;
        list.set_overscan(if self.view.enclosures.has_spreading() { OVERSCAN } else { 0.0 });
        list.stats.entities_considered += self.find_on_screen(layer, list.window());

        let Self { graph, components, view, .. } = self;
        let View { orders, placements, recordings, enclosures, .. } = view;
        let (slots, mut open) = (&orders[layer as usize].sorted, NO_ENCLOSURE);
        for (turn, &slot) in slots.iter().enumerate() {
            if let Some(&coming) = slots.get(turn + LEAD)
                && coming.wrapping_sub(slot) != LEAD as u32
            {
                prefetch(&graph[coming as usize].view);
                prefetch(&placements[coming as usize]);
                prefetch(&recordings[coming as usize]);
            }
            let (slot, placement) = (slot as usize, &placements[slot as usize]);
            if !graph[slot].view.contains(ViewFlags::DRAWS) {
                continue;
            }
            if placement.enclosure != open {
                open = placement.enclosure;
                enclosures.enter(open, &Drawing { graph, placements, time }, list);
            }
            let (node, recording) = (&mut graph[slot], &mut recordings[slot]);
            let ink = Ink { tint: placement.tint, equation: node.blend_mode.equation() };
            let pen = Pen { local_to_pixels: to_pixels * placement.world(), ink };
            if node.view.contains(ViewFlags::RECORDING_STALE) || !list.can_replay(recording, &pen) {
                render(node, components, recording, pen, list);
            }
            list.replay(recording, &pen);
            list.stats.entities_drawn += 1;
        }
        enclosures.enter(NO_ENCLOSURE, &Drawing { graph, placements, time }, list);
    }
}

#[inline(never)]
fn render(
    node: &mut Node,
    components: &Components,
    recording: &mut Recording,
    pen: Pen,
    list: &mut DrawList,
) {
    let Some(entity) = &node.entity else { return };
    node.view.remove(ViewFlags::RECORDING_STALE);
    list.record(recording, &pen, |canvas| {
        if node.flags.contains(Flags::HAS_COMPONENTS) {
            components.render_around(node.id.slot(), &**entity, canvas);
        } else {
            entity.__render(canvas);
        }
    });
    list.stats.entities_rendered += 1;
}
