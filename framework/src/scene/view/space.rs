//! The camera, and conversions between local, world, screen and pixel coordinates.

use glam::{Affine2, Vec2};

use super::Layer;
use crate::draw::{Camera, Viewport};
use crate::geometry::{Rect, Transform, invert};
use crate::scene::graph::Flags;
use crate::scene::{EntityId, Scene};

/// # Coordinates
/// *World* coordinates are those of the [`root`](Self::root), and *screen* coordinates those of the
/// [`hud`](Self::hud). Both are in logical units. For an entity in the HUD, "world" below means
/// screen.
impl Scene {
    /// The matrix from the entity's local space to the world, with all changes so far.
    /// It takes one step for each ancestor. An entity that is lent out counts as it stood before
    /// its callback.
    pub fn world_transform(&self, entity: impl Into<EntityId>) -> Option<Affine2> {
        self.compose(entity.into(), |slot| self.local_transform(slot))
    }

    /// Where the entity's origin is in the world.
    pub fn world_position(&self, entity: impl Into<EntityId>) -> Option<Vec2> {
        Some(self.world_transform(entity)?.translation)
    }

    /// The smallest upright rectangle of the world around the entity's own
    /// [bounds](crate::Renderable::bounds). `None` if it is gone, lent out or not renderable.
    pub fn world_bounds(&self, entity: impl Into<EntityId>) -> Option<Rect> {
        let id = entity.into();
        let bounds = self.try_get(id).ok()?.as_renderable()?.bounds();
        Some(bounds.transformed(self.world_transform(id)?))
    }

    /// Like [`world_transform`](Self::world_transform), but as drawn in this frame, between two
    /// fixed steps. A camera that follows this does not judder.
    pub fn drawn_transform(&self, entity: impl Into<EntityId>) -> Option<Affine2> {
        self.compose(entity.into(), |slot| self.interpolated(slot, self.local_transform(slot)))
    }

    /// The camera.
    pub fn camera(&self) -> &Camera {
        &self.view.camera
    }

    /// The camera, to move.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.view.camera
    }

    /// How the screen lies on the window.
    pub fn viewport(&self) -> &Viewport {
        &self.view.viewport
    }

    /// Where a point of the world appears on screen.
    pub fn world_to_screen(&self, point: Vec2) -> Vec2 {
        self.camera_matrix().transform_point2(point)
    }

    /// The point of the world that appears at a place on screen.
    /// With a zoom of 0 it is the camera's position.
    pub fn screen_to_world(&self, point: Vec2) -> Vec2 {
        invert(self.camera_matrix())
            .map_or(self.camera().position, |back| back.transform_point2(point))
    }

    /// The matrix from the entity's local space to the screen, whether it is in the world or the HUD.
    pub fn screen_transform(&self, entity: impl Into<EntityId>) -> Option<Affine2> {
        let id = entity.into();
        let matrix = self.world_transform(id)?;
        Some(match Layer::of(&self.graph[id.slot()]) {
            Layer::World => self.camera_matrix() * matrix,
            Layer::Hud => matrix,
        })
    }

    pub(crate) fn is_in_hud(&self, id: EntityId) -> bool {
        self.graph.has_flag(id, Flags::IN_HUD)
    }

    pub(crate) fn set_viewport(&mut self, viewport: Viewport) {
        self.view.viewport = viewport;
    }

    fn camera_matrix(&self) -> Affine2 {
        self.camera().world_to_screen(self.viewport().logical_size() / 2.0)
    }

    pub(super) fn layer_to_pixels(&self, layer: Layer) -> Affine2 {
        match layer {
            Layer::World => self.viewport().screen_to_pixels() * self.camera_matrix(),
            Layer::Hud => self.viewport().screen_to_pixels(),
        }
    }

    /// The inverse of the matrix that the entity was last placed with.
    pub(in crate::scene) fn pixels_to_local(&self, slot: usize) -> Option<Affine2> {
        invert(self.local_to_pixels(slot))
    }

    pub(in crate::scene) fn local_to_pixels(&self, slot: usize) -> Affine2 {
        self.layer_to_pixels(Layer::of(&self.graph[slot])) * self.view.placements[slot].world()
    }

    pub(in crate::scene) fn local_transform(&self, slot: usize) -> Transform {
        match &self.graph[slot].entity {
            Some(entity) => {
                entity.as_transformable().map_or(Transform::IDENTITY, |placed| placed.transform())
            }
            None => self.callbacks.lent_transform(slot).unwrap_or(self.view.placements[slot].local),
        }
    }

    fn compose(&self, id: EntityId, local: impl Fn(usize) -> Transform) -> Option<Affine2> {
        let lineage = self.graph.tree.lineage(self.graph.get(id)?.id.slot());
        Some(lineage.fold(Affine2::IDENTITY, |below, slot| local(slot).matrix() * below))
    }
}
