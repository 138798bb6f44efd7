//! Finding what is on screen or under a pointer, in order, and drawing it.

use glam::{Affine2, Vec2};

use super::enclosure::{Drawing, NO_ENCLOSURE};
use super::standing::Likeness;
use super::{Layer, Placement, View};
use crate::color::Color;
use crate::draw::{DrawList, Ink, OVERSCAN, Pen, Recording};
use crate::geometry::{Rect, invert};
use crate::scene::component::Components;
use crate::scene::graph::{Flags, Node};
use crate::scene::prefetch::prefetch;
use crate::scene::{EntityId, Scene};

/// Pixels beyond an entity's bounds that snapped glyphs and rounding may reach.
const CULLING_MARGIN: f32 = 2.0;
/// How far ahead memory is fetched, unless the slots come in a row.
const LEAD: usize = 16;
/// The copies of more sprites than this would not stay in the processor's cache either.
const MOST_STANDING: usize = 16_384;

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
        self.view.standing.sweep();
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
            view: View { grids, orders, placements, recordings, standing, enclosures, .. },
            ..
        } = self;

        let order = &mut orders[layer as usize];
        list.stats.entities_considered +=
            grids[layer as usize].query(area, |slot| order.chosen.push(slot));
        order.sort(layer as usize, tree, nodes, placements);

        let (nodes, placements, recordings) =
            (&mut nodes[..], &placements[..], &mut recordings[..]);
        order
            .arrivals
            .iter()
            .for_each(|&it| prefetch_slot(it as usize, nodes, placements, recordings));
        let arrived = order.arrivals.iter().filter_map(|&it| nodes[it as usize].entity.as_deref());
        arrived.for_each(prefetch);

        let (sorted, mut next, mut open) = (&order.sorted[..], 0, NO_ENCLOSURE);
        let is_mostly_still =
            sorted.len() <= MOST_STANDING && grids[layer as usize].moving() <= sorted.len() / 2;
        while let Some(slot) = sorted.get(next).map(|&slot| slot as usize) {
            next += 1;
            if !is_mostly_still {
                prefetch_ahead(&sorted[next - 1..], nodes, placements, recordings);
            } else if let Some(Likeness { world, ink, enclosure, recording }) = standing.get(slot)
                && let pen = (Pen { local_to_pixels: to_pixels * *world, ink: *ink })
                && *enclosure == open
                && list.can_replay(recording, &pen)
            {
                list.replay(recording, &pen);
                list.stats.entities_drawn += 1;
                continue;
            }
            let (flags, placement, recording) =
                (nodes[slot].flags, &placements[slot], &mut recordings[slot]);
            if !flags.contains(Flags::DRAWS) {
                continue;
            }
            let enters = placement.enclosure != open;
            if enters {
                open = placement.enclosure;
                enclosures.enter(open, &Drawing { tree, nodes, placements, time }, list);
            }
            let pen = pen_of(&nodes[slot], placement, to_pixels);
            if flags.contains(Flags::RECORDING_STALE) || !list.can_replay(recording, &pen) {
                render(&mut nodes[slot], components, recording, pen, list);
            }
            list.replay(recording, &pen);
            list.stats.entities_drawn += 1;
            if is_mostly_still {
                if let Some(recording) = recording.copy_if_single().filter(|_| !enters) {
                    let (world, ink) = (placement.world(), pen.ink);
                    standing.keep(slot, Likeness { world, ink, enclosure: open, recording });
                }
                continue;
            }

            // Most of a crowd needs none of the above, and goes through a shorter loop.
            let (nodes, recordings, rest) = (&*nodes, &*recordings, &sorted[next..]);
            let run = list.replay_run(rest.iter().enumerate().map_while(move |(turn, &slot)| {
                prefetch_ahead(&rest[turn..], nodes, placements, recordings);
                let (node, placement) = (&nodes[slot as usize], &placements[slot as usize]);
                let is_ready = node.flags & (Flags::DRAWS | Flags::RECORDING_STALE) == Flags::DRAWS;
                (is_ready && placement.enclosure == open)
                    .then(|| (&recordings[slot as usize], pen_of(node, placement, to_pixels)))
            }));
            next += run;
            list.stats.entities_drawn += run;
        }
        enclosures.enter(NO_ENCLOSURE, &Drawing { tree, nodes, placements, time }, list);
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

#[inline(always)]
fn pen_of(node: &Node, placement: &Placement, to_pixels: Affine2) -> Pen {
    let ink = Ink { tint: placement.tint, equation: node.blend_mode.equation() };
    Pen { local_to_pixels: to_pixels * placement.world(), ink }
}

#[inline(always)]
fn prefetch_ahead(
    slots: &[u32],
    nodes: &[Node],
    placements: &[Placement],
    recordings: &[Recording],
) {
    if let Some(&coming) = slots.get(LEAD)
        && coming.wrapping_sub(slots[0]) != LEAD as u32
    {
        prefetch_slot(coming as usize, nodes, placements, recordings);
    }
}

#[inline(always)]
fn prefetch_slot(slot: usize, nodes: &[Node], placements: &[Placement], recordings: &[Recording]) {
    prefetch(&nodes[slot].flags);
    prefetch(&placements[slot]);
    prefetch(&recordings[slot]);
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
    node.flags.remove(Flags::RECORDING_STALE);
    list.record(recording, &pen, |canvas| {
        if node.flags.contains(Flags::HAS_COMPONENTS) {
            components.render_around(node.id.slot(), &**entity, canvas);
        } else {
            entity.__render(canvas);
        }
    });
    list.stats.entities_rendered += 1;
}
