//! What a pointer looks like from one entity.

use glam::Vec2;

use super::Touch;
use crate::geometry::Rect;
use crate::input::{PointerId, TouchPhase};
use crate::scene::graph::Flags;
use crate::scene::{EntityId, HitShape, Scene};

/// In pixels.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub pointer: PointerId,
    pub start: Vec2,
    pub previous: Vec2,
    pub now: Vec2,
    pub is_drag: bool,
}

impl Motion {
    pub fn at_rest(pointer: PointerId, pixel: Vec2) -> Self {
        Self { pointer, start: pixel, previous: pixel, now: pixel, is_drag: false }
    }
}

impl Scene {
    pub(super) fn touch_for(&self, id: EntityId, phase: TouchPhase, motion: Motion) -> Touch {
        let slot = id.slot();
        let to_parent = self.tree.parent(slot).and_then(|parent| self.pixels_to_local(parent));
        let delta = match to_parent {
            Some(to_parent) if phase == TouchPhase::Move => {
                to_parent.transform_vector2(motion.now - motion.previous)
            }
            _ => Vec2::ZERO,
        };
        let screen_position = self.viewport().pixel_to_screen(motion.now);
        Touch {
            pointer: motion.pointer,
            phase,
            position: self.local_point(slot, motion.now).unwrap_or_default(),
            delta,
            world_position: self.screen_to_world(screen_position),
            screen_position,
            screen_start: self.viewport().pixel_to_screen(motion.start),
            is_inside: self.is_hit(slot, motion.now),
            is_drag: motion.is_drag,
        }
    }

    pub(super) fn is_hit(&self, slot: usize, pixel: Vec2) -> bool {
        let touchable = self.nodes[slot].entity.as_ref().and_then(|entity| entity.as_touchable());
        match touchable.map(|it| it.hit_shape()) {
            Some(HitShape::Subtree) => self.tree.subtree(slot).any(|member| {
                self.nodes[member].flags.contains(Flags::SHOWN)
                    && self.covers(member, &HitShape::Bounds, pixel)
            }),
            Some(shape) => self.covers(slot, &shape, pixel),
            None => false,
        }
    }

    fn covers(&self, slot: usize, shape: &HitShape, pixel: Vec2) -> bool {
        let renderable = self.nodes[slot].entity.as_ref().and_then(|entity| entity.as_renderable());
        let bounds = renderable.map_or(Rect::EMPTY, |it| it.bounds());
        self.local_point(slot, pixel).is_some_and(|point| shape.contains(point, bounds))
            && !self.is_clipped_away(slot, pixel)
    }

    fn local_point(&self, slot: usize, pixel: Vec2) -> Option<Vec2> {
        Some(self.pixels_to_local(slot)?.transform_point2(pixel))
    }
}
