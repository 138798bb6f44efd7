//! Drawing what is on screen.

use glam::Affine2;

use super::composite::{Drawing, NO_COMPOSITE};
use super::{Layer, Placement, View, ViewFlags};
use crate::color::Color;
use crate::draw::{Blending, DrawList, DrawParams, OVERSCAN, Recording};
use crate::scene::component::Components;
use crate::scene::graph::{Flags, Graph, Node};
use crate::scene::prefetch::prefetch;
use crate::scene::{EntityId, Scene};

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
        let paint_portals = self.view.portals.as_ref().map(|portals| portals.paint);
        if paint_portals.is_none_or(|paint| paint(self, layer, list)) {
            self.paint_through(layer, self.layer_to_pixels(layer), None, list);
        }
    }

    pub(crate) fn set_lighting(&mut self, lighting: fn(&Self, Option<EntityId>, &mut DrawList)) {
        self.view.lighting = Some(lighting);
    }

    /// Whether what it draws would be, if that were on screen, as it was last placed.
    pub(crate) fn is_drawn(&self, id: EntityId) -> bool {
        self.graph.is_live(id)
            && self.graph[id.slot()].view.contains(ViewFlags::SHOWN)
            && self.drawn_color(id).a > 0.0
    }

    /// Its tint and alpha with its ancestors', as it was last placed.
    pub(crate) fn drawn_color(&self, id: EntityId) -> Color {
        self.view.placements[id.slot()].color
    }

    /// With a subject, only that and what is below it are drawn.
    pub(super) fn paint_through(
        &mut self,
        layer: Layer,
        to_pixels: Affine2,
        subject: Option<EntityId>,
        list: &mut DrawList,
    ) {
        let time = self.schedule.clock.elapsed;
        list.world_to_pixels = to_pixels;
        list.set_overscan(if self.view.composites.has_spreading() { OVERSCAN } else { 0.0 });
        list.stats.entities_considered += self.find_on_screen(layer, to_pixels, list.window());
        if let Some(light) = self.view.lighting.filter(|_| layer == Layer::World) {
            light(self, subject, list);
        }

        let Self { graph, components, view, .. } = self;
        let remaining = view.remaining(layer, subject, graph);
        let View { orders, placements, recordings, composites, .. } = view;
        let (mut slots, mut open) = (&orders[layer as usize].sorted[..], NO_COMPOSITE);
        remaining.iter().for_each(|remaining| slots = remaining);
        let params_of = move |node: &Node, placement: &Placement| DrawParams {
            local_to_pixels: to_pixels * placement.world(),
            blending: Blending { tint: placement.tint, equation: node.blend_mode.equation() },
        };
        while let [slot, rest @ ..] = slots {
            prefetch_ahead(slots, graph, placements, recordings);
            let (slot, placement) = (*slot as usize, &placements[*slot as usize]);
            slots = rest;
            if !graph[slot].view.contains(ViewFlags::DRAWS) {
                continue;
            }
            if placement.composite != open {
                open = placement.composite;
                composites.enter(open, &Drawing { graph, placements, time }, list);
            }
            let (node, recording) = (&mut graph[slot], &mut recordings[slot]);
            let params = params_of(node, placement);
            if node.view.contains(ViewFlags::RECORDING_STALE)
                || !list.can_replay(recording, &params)
            {
                render(node, components, recording, params, list);
            }
            list.replay(recording, &params);

            // Those that follow and only need replaying, as most do, go through a shorter loop.
            let (graph, placements, recordings) = (&*graph, &placements[..], &recordings[..]);
            let run = list.replay_run(rest.iter().enumerate().map_while(move |(turn, &slot)| {
                prefetch_ahead(&rest[turn..], graph, placements, recordings);
                let (node, placement) = (&graph[slot as usize], &placements[slot as usize]);
                let state = node.view & (ViewFlags::DRAWS | ViewFlags::RECORDING_STALE);
                (state == ViewFlags::DRAWS && placement.composite == open)
                    .then(|| (&recordings[slot as usize], params_of(node, placement)))
            }));
            list.stats.entities_drawn += 1 + run;
            slots = &rest[run..];
        }
        composites.enter(NO_COMPOSITE, &Drawing { graph, placements, time }, list);
        list.end_tree();
    }
}

impl View {
    /// The slots to draw, if any are left out.
    fn remaining(
        &self,
        layer: Layer,
        subject: Option<EntityId>,
        graph: &Graph,
    ) -> Option<Vec<u32>> {
        let remains = |slot: &u32| {
            let lineage = || graph.tree.lineage(*slot as usize).map(|slot| graph[slot].id);
            subject.is_none_or(|subject| lineage().any(|id| id == subject))
                && !lineage().any(|id| self.left_out.contains(&id))
        };
        (subject.is_some() || !self.left_out.is_empty())
            .then(|| self.orders[layer as usize].sorted.iter().copied().filter(remains).collect())
    }
}

#[inline(always)]
fn prefetch_ahead(slots: &[u32], graph: &Graph, placed: &[Placement], recorded: &[Recording]) {
    if let Some(&coming) = slots.get(LEAD)
        && coming.wrapping_sub(slots[0]) != LEAD as u32
    {
        prefetch(&graph[coming as usize].view);
        prefetch(&placed[coming as usize]);
        prefetch(&recorded[coming as usize]);
    }
}

#[inline(never)]
fn render(
    node: &mut Node,
    components: &Components,
    recording: &mut Recording,
    params: DrawParams,
    list: &mut DrawList,
) {
    let Some(entity) = &node.entity else { return };
    node.view.remove(ViewFlags::RECORDING_STALE);
    list.record(recording, &params, |canvas| {
        if node.flags.contains(Flags::HAS_COMPONENTS) {
            components.render_around(node.id.slot(), &**entity, canvas);
        } else {
            entity.__render(canvas);
        }
    });
    list.stats.entities_rendered += 1;
}
