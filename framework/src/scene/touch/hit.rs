//! What a pointer looks like from one entity.

use glam::{Affine2, Vec2};

use super::Touch;
use crate::geometry::Rect;
use crate::input::{PointerId, TouchPhase};
use crate::scene::graph::Flags;
use crate::scene::view::{Layer, ViewFlags};
use crate::scene::{EntityId, HitShape, Renderable, Scene, Touchable};

/// In density-independent pixels.
const MAX_TARGET_SIZE: f32 = 64.0;

/// In pixels.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub pointer: PointerId,
    pub start: Vec2,
    pub previous: Vec2,
    pub now: Vec2,
    pub velocity: Vec2,
    /// From the start to where it first left the slop.
    pub heading: Option<Vec2>,
    /// The entity through whose camera it reaches the world.
    pub portal: Option<EntityId>,
}

impl Motion {
    pub fn at_rest(pointer: PointerId, pixel: Vec2) -> Self {
        Self {
            pointer,
            start: pixel,
            previous: pixel,
            now: pixel,
            velocity: Vec2::ZERO,
            heading: None,
            portal: None,
        }
    }

    fn transformed(self, matrix: Affine2) -> Self {
        let [start, previous, now] =
            [self.start, self.previous, self.now].map(|pixel| matrix.transform_point2(pixel));
        let heading = self.heading.map(|heading| matrix.transform_vector2(heading));
        Self {
            start,
            previous,
            now,
            heading,
            velocity: matrix.transform_vector2(self.velocity),
            ..self
        }
    }
}

impl Scene {
    pub(super) fn touch_for(&self, id: EntityId, phase: TouchPhase, real: Motion) -> Touch {
        let (slot, lens) = (id.slot(), real.portal.and_then(|portal| self.through_portal(portal)));
        let in_world = lens.map_or(real, |lens| real.transformed(lens));
        let holds_portal =
            || real.portal.is_some_and(|portal| self.lineage(portal).any(|above| above == id));
        let motion = if self.is_in_hud(id) || holds_portal() { real } else { in_world };
        let to_parent =
            self.graph.tree.parent(slot).and_then(|parent| self.pixels_to_local(parent));
        let delta = match to_parent {
            Some(to_parent) if phase == TouchPhase::Move => {
                to_parent.transform_vector2(motion.now - motion.previous)
            }
            _ => Vec2::ZERO,
        };
        Touch {
            pointer: motion.pointer,
            phase,
            position: self.local_point(slot, motion.now).unwrap_or_default(),
            delta,
            world_position: self.screen_to_world(self.viewport().pixel_to_screen(in_world.now)),
            screen_position: self.viewport().pixel_to_screen(real.now),
            screen_start: self.viewport().pixel_to_screen(real.start),
            is_inside: self.is_hit(slot, motion.now) || self.near_miss(slot, motion.now).is_some(),
            is_drag: motion.heading.is_some(),
            velocity: to_parent.map_or(Vec2::ZERO, |back| back.transform_vector2(motion.velocity)),
            heading: self
                .pixels_to_local(slot)
                .zip(motion.heading)
                .map_or(Vec2::ZERO, |(to_local, heading)| {
                    to_local.transform_vector2(heading).normalize_or_zero()
                }),
            fingers: 1 + self.other_pointers_within(slot, motion.pointer),
        }
    }

    /// The entities that a pointer at this pixel is offered to, topmost first, each with any portal that it is reached
    /// through. Then whether something stops it from going further down.
    pub(super) fn hits_at(&mut self, pixel: Vec2) -> (Vec<(EntityId, Option<EntityId>)>, bool) {
        let (direct, is_blocked) = self.hits_in(&[Layer::Hud, Layer::World], pixel);
        let mut hits = Vec::new();
        for id in direct {
            let Some((sight, lens)) = self.sight_of(id).zip(self.through_portal(id)) else {
                hits.push((id, None));
                continue;
            };
            if sight.passes_touches {
                let (mut seen, _) = self.hits_in(&[Layer::World], lens.transform_point2(pixel));
                seen.retain(|hit| {
                    *hit != id
                        && sight
                            .subject
                            .is_none_or(|top| self.lineage(*hit).any(|above| above == top))
                });
                hits.extend(seen.into_iter().map(|hit| (hit, Some(id))));
            }
            hits.push((id, Some(id)));
            return (hits, true);
        }
        (hits, is_blocked)
    }

    fn hits_in(&mut self, layers: &[Layer], pixel: Vec2) -> (Vec<EntityId>, bool) {
        let mut hits =
            self.touchables_near(layers, pixel, MAX_TARGET_SIZE / 2.0 * self.viewport().density());
        let blocker = hits.iter().position(|&id| self.blocks(id, pixel));
        let blocker = blocker.map(|place| hits.split_off(place)[0]);
        hits.retain(|&id| self.can_be_touched(id));
        let is_hit = |id: &EntityId| self.is_hit(id.slot(), pixel);
        let misses = hits
            .iter()
            .filter(|id| !is_hit(id))
            .filter_map(|id| Some((self.near_miss(id.slot(), pixel)?, *id)));
        let yields = |missed: EntityId| {
            let is_rival = |id: &EntityId| {
                self.target_size(id.slot()) > 0.0
                    && !self.graph.tree.lineage(missed.slot()).any(|above| above == id.slot())
            };
            hits.iter().any(|id| is_hit(id) && is_rival(id))
        };
        let nearest = misses
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|nearest| nearest.1)
            .filter(|id| !yields(*id));
        hits.retain(|id| Some(*id) == nearest || is_hit(id));
        hits.extend(blocker.and_then(|id| self.touchable_lineage(id).next()));
        (hits, blocker.is_some())
    }

    /// Whether it is a panel at this pixel, or would have heard if an ancestor did not disable it.
    fn blocks(&self, id: EntityId, pixel: Vec2) -> bool {
        let (slot, node) = (id.slot(), &self.graph[id.slot()]);
        let mut looks = self.graph.tree.lineage(slot).filter_map(|above| self.renderable_at(above));
        let is_panel = self.renderable_at(slot).is_some_and(Renderable::blocks_touches)
            && looks.all(|look| look.alpha() > 0.0);
        node.view.contains(ViewFlags::SHOWN)
            && !node.flags.contains(Flags::TOUCH_DISABLED)
            && ((is_panel && self.covers(slot, &HitShape::Bounds, pixel))
                || (self.is_disabled_from_above(id) && self.is_hit(slot, pixel)))
    }

    /// Of an entity that is in the scene.
    pub(crate) fn is_disabled_from_above(&self, id: EntityId) -> bool {
        let mut above = self
            .graph
            .tree
            .lineage(id.slot())
            .skip(1)
            .filter_map(|above| self.renderable_at(above));
        above.any(Renderable::disables_descendants)
    }

    /// How far a pixel is from an entity that is smaller than its least size, if it lies within that size.
    fn near_miss(&self, slot: usize, pixel: Vec2) -> Option<f32> {
        let least = Some(self.target_size(slot)).filter(|size| *size > 0.0)?;
        let area = self.hit_pixels(slot)?;
        let target = Rect::centered(area.center(), area.size().max(Vec2::splat(least)));
        let is_near =
            !area.is_empty() && area.size().min_element() < least && target.contains(pixel);
        (is_near && !self.is_clipped_away(slot, pixel))
            .then(|| pixel.distance(pixel.max(area.min).min(area.max)))
    }

    /// In pixels.
    fn target_size(&self, slot: usize) -> f32 {
        self.touchable_at(slot)
            .map_or(0.0, |touch| touch.min_target_size().clamp(0.0, MAX_TARGET_SIZE))
            * self.viewport().density()
    }

    /// The upright box around an entity's hit shape.
    pub(in crate::scene) fn hit_pixels(&self, slot: usize) -> Option<Rect> {
        let shape = self.touchable_at(slot)?.hit_shape();
        let members = self.graph.tree.subtree(slot).take(if shape == HitShape::Subtree {
            usize::MAX
        } else {
            1
        });
        let boxes = members
            .filter(|&member| self.graph[member].view.contains(ViewFlags::SHOWN))
            .map(|member| {
                let bounds = self.renderable_at(member).map_or(Rect::EMPTY, Renderable::bounds);
                shape.extent(bounds).transformed(self.local_to_pixels(member))
            });
        Some(boxes.fold(Rect::EMPTY, Rect::union))
    }

    pub(in crate::scene) fn touchable_at(&self, slot: usize) -> Option<&dyn Touchable> {
        self.graph[slot].entity.as_ref()?.as_touchable()
    }

    pub(in crate::scene) fn renderable_at(&self, slot: usize) -> Option<&dyn Renderable> {
        self.graph[slot].entity.as_ref()?.as_renderable()
    }

    fn is_hit(&self, slot: usize, pixel: Vec2) -> bool {
        match self.touchable_at(slot).map(|touch| touch.hit_shape()) {
            Some(HitShape::Subtree) => self.graph.tree.subtree(slot).any(|member| {
                self.graph[member].view.contains(ViewFlags::SHOWN)
                    && self.covers(member, &HitShape::Bounds, pixel)
            }),
            Some(shape) => self.covers(slot, &shape, pixel),
            None => false,
        }
    }

    fn covers(&self, slot: usize, shape: &HitShape, pixel: Vec2) -> bool {
        let renderable = self.renderable_at(slot);
        self.local_point(slot, pixel).is_some_and(|point| shape.contains(point, renderable))
            && !self.is_clipped_away(slot, pixel)
    }

    fn local_point(&self, slot: usize, pixel: Vec2) -> Option<Vec2> {
        Some(self.pixels_to_local(slot)?.transform_point2(pixel))
    }
}
