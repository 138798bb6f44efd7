//! Entities that show the world through cameras of their own.

use std::mem;

use glam::{Affine2, Vec2};

use super::order::DrawOrder;
use super::paint::SideView;
use super::{Layer, ViewFlags};
use crate::color::Color;
use crate::draw::{Camera, DrawList, Recording, Viewport};
use crate::geometry::{Rect, invert};
use crate::scene::{EntityId, Scene};

/// What one shows.
pub(crate) struct Sight {
    /// Of a rectangle about its origin.
    pub size: Vec2,
    pub camera: Camera,
    pub subject: Option<EntityId>,
    pub background: Color,
    pub passes_touches: bool,
    pub replaces_camera: bool,
}

pub(super) struct Portals {
    /// Each keeps the order of what it sees.
    all: Vec<(EntityId, DrawOrder)>,
    read: fn(&Scene, EntityId) -> Option<Sight>,
    /// Through a pointer, so that a game with none has none of their code. It returns whether the layer is to be drawn.
    pub paint: fn(&mut Scene, Layer, &mut DrawList) -> bool,
}

impl Scene {
    /// It stays one for as long as `read` gives a sight.
    pub(crate) fn add_portal(&mut self, id: EntityId, read: fn(&Self, EntityId) -> Option<Sight>) {
        let new = || Portals { all: Vec::new(), read, paint: Self::paint_portals };
        let all = &mut self.view.portals.get_or_insert_with(new).all;
        all.retain(|(old, _)| *old != id && self.graph.is_live(*old));
        all.push((id, DrawOrder::default()));
    }

    pub(in crate::scene) fn sight_of(&self, id: EntityId) -> Option<Sight> {
        (self.view.portals.as_ref()?.read)(self, id)
    }

    /// The pixel at which the scene's own camera shows what a portal shows at a pixel.
    pub(in crate::scene) fn through_portal(&self, id: EntityId) -> Option<Affine2> {
        let to_world = invert(self.sight_of(id)?.camera.world_to_screen(Vec2::ZERO))?;
        Some(self.layer_to_pixels(Layer::World) * to_world * self.pixels_to_local(id.slot())?)
    }

    fn paint_portals(&mut self, layer: Layer, list: &mut DrawList) -> bool {
        let mut all = self.view.portals.as_mut().map(|portals| mem::take(&mut portals.all));
        let mut is_replaced = false;
        for (id, order) in all.iter_mut().flatten() {
            let is_drawn = |_: &Sight| self.is_drawn(*id);
            let Some(sight) = self.sight_of(*id).filter(is_drawn) else { continue };
            let (own_layer, to_pixels) =
                (Layer::of(&self.graph[id.slot()]), self.local_to_pixels(id.slot()));
            is_replaced |= sight.replaces_camera && own_layer != layer;
            let size = sight.size * Vec2::new(to_pixels.x_axis.length(), to_pixels.y_axis.length());
            let is_seen = Rect::centered(Vec2::ZERO, sight.size)
                .transformed(to_pixels)
                .overlaps(list.screen());
            if own_layer == layer && is_seen && size.is_finite() {
                let size =
                    size.round().clamp(Vec2::ONE, Vec2::splat(Viewport::MAX_SIDE as f32 / 2.0));
                let to_pixels = Affine2::from_scale(size / sight.size)
                    * sight.camera.world_to_screen(sight.size / 2.0);
                list.paint_inset(id.to_bits(), size.as_uvec2(), sight.background, |list| {
                    let side_view = SideView { subject: sight.subject, order };
                    self.paint_through(Layer::World, to_pixels, Some(side_view), list);
                });
            }
        }
        self.view.portals.iter_mut().zip(all).for_each(|(portals, all)| portals.all = all);
        layer == Layer::Hud || !is_replaced
    }

    /// Draws a subtree on a list that is not the stage's. It can be called from a callback.
    #[track_caller]
    pub(crate) fn paint_subtree(
        &mut self,
        top: EntityId,
        local_to_pixels: Affine2,
        list: &mut DrawList,
    ) {
        _ = &self[top];
        let slots = Vec::from_iter(self.graph.tree.subtree(top.slot()));
        for &slot in slots.iter().filter(|slot| self.graph.is_live(self.graph[**slot].id)) {
            _ = &self[self.graph[slot].id];
        }
        // One that has just had its turn is not yet on the list.
        self.view.dirty.extend(slots.iter().map(|slot| *slot as u32));
        self.settle();
        let Some(to_local) = invert(self.view.placements[top.slot()].world()) else { return };

        // A recording belongs to one list's atlas.
        let mut kept = Vec::from_iter(slots.iter().map(|_| (Recording::EMPTY, true)));
        let mut exchange = |scene: &mut Self| {
            for (&slot, (recording, is_stale)) in slots.iter().zip(&mut kept) {
                mem::swap(recording, &mut scene.view.placements[slot].recording);
                let flags = &mut scene.graph[slot].view;
                let was_stale = flags.contains(ViewFlags::RECORDING_STALE);
                flags.set(ViewFlags::RECORDING_STALE, mem::replace(is_stale, was_stale));
            }
        };
        let side_view = SideView { subject: Some(top), order: &mut DrawOrder::default() };
        let layer = Layer::of(&self.graph[top.slot()]);
        exchange(self);
        self.paint_through(layer, local_to_pixels * to_local, Some(side_view), list);
        exchange(self);
    }
}
