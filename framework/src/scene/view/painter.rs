//! Puts entities' recordings into the draw list, and renders those that are out of date.

use glam::Affine2;

use super::composite::{Composites, Drawing, NO_COMPOSITE};
use super::display_list::{Block, SHORTEST_RUN, Style};
use super::order::DrawOrder;
use super::{Layer, Placement, ViewFlags};
use crate::draw::{Blending, DrawList, DrawParams, Quad};
use crate::geometry::{Grid, Rect};
use crate::scene::component::Components;
use crate::scene::graph::{Flags, Graph, Node};
use crate::scene::prefetch::prefetch;

/// How far ahead memory is fetched, unless the slots come in a row.
const LEAD: usize = 16;

/// The parts of a scene that drawing one of its trees needs.
pub(super) struct Painter<'a> {
    pub graph: &'a mut Graph,
    pub components: &'a Components,
    pub placements: &'a mut [Placement],
    pub composites: &'a mut Composites,
    pub time: f64,
    pub list: &'a mut DrawList,
}

impl Painter<'_> {
    /// Leaves in `order` those that overlap the area.
    pub fn find(&mut self, layer: Layer, area: Rect, grid: &Grid, order: &mut DrawOrder) {
        self.list.stats.entities_considered += grid.query(area, |slot| order.chosen.push(slot));
        order.sort(layer as usize, self.graph, self.placements);
    }

    pub fn paint_block(&mut self, block: &Block) {
        let Some(Style { equation, composite, .. }) = block.style else {
            self.paint_slots(&block.slots);
            return;
        };
        self.enter(composite);
        self.list.push_retained(&block.quads, equation);
        self.list.stats.entities_drawn += block.slots.len();
    }

    /// Returns how many were plain sprites in long runs.
    pub fn paint_slots(&mut self, mut slots: &[u32]) -> usize {
        let (to_pixels, mut in_long_runs) = (self.list.world_to_pixels, 0);
        while let [slot, rest @ ..] = slots {
            self.prefetch(slots);
            let slot = *slot as usize;
            slots = rest;
            if !self.graph[slot].view.contains(ViewFlags::DRAWS) {
                continue;
            }
            let open = self.placements[slot].composite;
            self.enter(open);
            let params = self.record(slot);
            self.list.replay(&mut self.placements[slot].recording, &params);
            self.list.stats.entities_drawn += 1;
            if self.placements[slot].recording.only_quad().is_none() {
                continue;
            }

            // Those that follow and only need replaying, as most do, go through a shorter loop.
            let (graph, placements) = (&*self.graph, &*self.placements);
            let run = self.list.replay_run(rest.iter().enumerate().map_while(|(turn, &slot)| {
                prefetch_ahead(&rest[turn..], graph, placements);
                let (node, placement) = (&graph[slot as usize], &placements[slot as usize]);
                let state = node.view & (ViewFlags::DRAWS | ViewFlags::RECORDING_STALE);
                (state == ViewFlags::DRAWS && placement.composite == open)
                    .then(|| (&placement.recording, params_of(node, placement, to_pixels)))
            }));
            self.list.stats.entities_drawn += run;
            in_long_runs += if run >= SHORTEST_RUN { run } else { 0 };
            slots = &rest[run..];
        }
        in_long_runs
    }

    /// All that the entity draws, in world space, if that is one quad that looks the same through any camera.
    #[inline]
    pub fn plain_quad(&mut self, slot: usize) -> Option<(Style, Quad)> {
        let Blending { tint, equation } = self.record(slot).blending;
        let placement = &self.placements[slot];
        let quad = placement.recording.only_quad().filter(|quad| !quad.fill.is_snapped())?;
        let style = Style { page: quad.fill.page, equation, composite: placement.composite };
        Some((style, Quad { fill: quad.fill.tinted(tint), ..quad.in_world(&placement.world())? }))
    }

    #[inline(always)]
    pub fn prefetch(&self, slots: &[u32]) {
        prefetch_ahead(slots, self.graph, self.placements);
    }

    pub fn finish(&mut self) {
        self.enter(NO_COMPOSITE);
        self.list.end_tree();
    }

    #[inline]
    fn enter(&mut self, composite: u32) {
        if self.composites.innermost() != composite {
            let drawing =
                Drawing { graph: self.graph, placements: self.placements, time: self.time };
            self.composites.enter(composite, &drawing, self.list);
        }
    }

    /// Brings the entity's recording up to date.
    #[inline(always)]
    fn record(&mut self, slot: usize) -> DrawParams {
        let (node, placement) = (&self.graph[slot], &self.placements[slot]);
        let params = params_of(node, placement, self.list.world_to_pixels);
        if node.view.contains(ViewFlags::RECORDING_STALE)
            || !self.list.can_replay(&placement.recording, &params)
        {
            self.render(slot, params);
        }
        params
    }

    #[inline(never)]
    fn render(&mut self, slot: usize, params: DrawParams) {
        let node = &mut self.graph[slot];
        let Some(entity) = &node.entity else { return };
        node.view.remove(ViewFlags::RECORDING_STALE);
        self.list.record(&mut self.placements[slot].recording, &params, |canvas| {
            if node.flags.contains(Flags::HAS_COMPONENTS) {
                self.components.render_around(slot, &**entity, canvas);
            } else {
                entity.__render(canvas);
            }
        });
        self.list.stats.entities_rendered += 1;
    }
}

#[inline(always)]
fn params_of(node: &Node, placement: &Placement, to_pixels: Affine2) -> DrawParams {
    DrawParams {
        local_to_pixels: to_pixels * placement.world(),
        blending: Blending { tint: placement.tint, equation: node.blend_mode.equation() },
    }
}

#[inline(always)]
fn prefetch_ahead(slots: &[u32], graph: &Graph, placements: &[Placement]) {
    if let Some(&coming) = slots.get(LEAD)
        && coming.wrapping_sub(slots[0]) != LEAD as u32
    {
        prefetch(&graph[coming as usize].view);
        prefetch(&placements[coming as usize]);
    }
}
