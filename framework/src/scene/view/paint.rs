//! Drawing what is on screen.

use glam::Affine2;

use super::order::DrawOrder;
use super::painter::Painter;
use super::search::area_in_sight;
use super::{Layer, View, ViewFlags};
use crate::color::Color;
use crate::draw::{DrawList, OVERSCAN};
use crate::scene::{EntityId, Scene};

/// A look at a tree other than through the scene's own camera.
pub(super) struct SideView<'a> {
    /// With one, only that and what is below it are drawn.
    pub subject: Option<EntityId>,
    /// Its own, so that it does not spoil the camera's.
    pub order: &'a mut DrawOrder,
}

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

    /// The slots of a tree that were on screen when it was last drawn, from back to front.
    pub(super) fn last_drawn_slots(&self, layer: Layer) -> impl Iterator<Item = usize> {
        let is_listed = layer == Layer::World && self.view.display_list.is_on();
        let listed = is_listed.then(|| self.view.display_list.slots());
        let found = (!is_listed).then(|| self.view.orders[layer as usize].sorted.iter().copied());
        listed.into_iter().flatten().chain(found.into_iter().flatten()).map(|slot| slot as usize)
    }

    pub(super) fn paint_through(
        &mut self,
        layer: Layer,
        to_pixels: Affine2,
        side_view: Option<SideView>,
        list: &mut DrawList,
    ) {
        let subject = side_view.as_ref().and_then(|side| side.subject);
        list.world_to_pixels = to_pixels;
        list.set_overscan(if self.view.composites.has_spreading() { OVERSCAN } else { 0.0 });
        let visible = area_in_sight(to_pixels, list.window());
        if let Some(light) = self.view.lighting.filter(|_| layer == Layer::World) {
            light(self, subject, list);
        }

        let Self { graph, components, view, schedule, .. } = self;
        let View { display_list, grids, orders, placements, composites, left_out, .. } = view;
        let time = schedule.clock.elapsed;
        let mut painter = Painter { graph, components, placements, composites, time, list };
        let is_main_view = layer == Layer::World && side_view.is_none();
        let order = side_view.map_or(&mut orders[layer as usize], |side| side.order);
        let (grid, leaves_out) =
            (&grids[layer as usize], subject.is_some() || !left_out.is_empty());
        if is_main_view && leaves_out {
            display_list.turn_off();
        } else if is_main_view {
            display_list.update(visible, grid, order, &mut painter);
        }

        if is_main_view && display_list.is_on() {
            display_list.blocks().for_each(|block| painter.paint_block(block));
        } else if leaves_out {
            painter.find(layer, visible, grid, order);
            let graph = &*painter.graph;
            let remains = |slot: &u32| {
                let lineage = || graph.tree.lineage(*slot as usize).map(|slot| graph[slot].id);
                subject.is_none_or(|subject| lineage().any(|id| id == subject))
                    && !lineage().any(|id| left_out.contains(&id))
            };
            let remaining = Vec::from_iter(order.sorted.iter().copied().filter(remains));
            painter.paint_slots(&remaining);
        } else {
            painter.find(layer, visible, grid, order);
            let in_long_runs = painter.paint_slots(&order.sorted);
            if is_main_view {
                display_list.consider(order.sorted.len(), in_long_runs);
            }
        }
        painter.finish();
    }
}
