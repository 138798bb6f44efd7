use glam::Vec2;

use super::fixture::Role;
use super::query::Layers;
use super::{Fixture, Index, Solidity};
use crate::geometry::{Rect, Shape};
use crate::scene::{Context, EntityId};

/// A ray is tested one stretch at a time, since a whole map can lie within its bounds.
const SHORTEST_STRETCH: f32 = 64.0;
const MOST_STRETCHES: f32 = 1_024.0;
/// Further off, floats are too coarse to tell shapes apart.
const MAX_LENGTH: f32 = 1e9;

/// What [`Context::cast_ray`] has met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The owner of the collider or body.
    pub entity: EntityId,
    /// Where in the world.
    pub point: Vec2,
    /// The direction that leads away from the surface.
    pub normal: Vec2,
    /// From the start of the ray.
    pub distance: f32,
}

/// # Rays
/// They see the shapes that [`overlapping`](Self::overlapping) does, and pass out of any shape or body that they start in.
impl Context<'_> {
    /// The first solid [`Collider`](crate::Collider), solid tile or physics `Body` on a layer in `mask` that a line
    /// through the world meets. It passes through triggers and sensors, and through one-way platforms unless it meets their top.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// const WALLS: u32 = 1;
    ///
    /// fn can_see(guard: Vec2, hero: Vec2, cx: &mut Context) -> bool {
    ///     cx.cast_ray(guard, hero, WALLS).is_none()
    /// }
    /// ```
    #[doc(alias("RayCast2D", "raycast"))]
    pub fn cast_ray(&mut self, from: Vec2, to: Vec2, mask: u32) -> Option<RayHit> {
        let is_stopped = |piece: &Fixture, normal: Vec2| match piece.solidity {
            Solidity::None => piece.role == Role::Dynamic,
            Solidity::OneWay => normal.y < 0.0,
            Solidity::Solid => true,
        };
        self.trace(from, to, mask, true, is_stopped).into_iter().next()
    }

    /// Every entity on a layer in `mask` that a line through the world meets, with triggers and sensors, nearest first.
    /// Each comes once, where the line first enters it.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// fn fire_laser(from: Vec2, far: Vec2, cx: &mut Context) {
    ///     let end = cx.cast_ray(from, far, u32::MAX).map_or(far, |wall| wall.point);
    ///     for hit in cx.cast_ray_all(from, end, u32::MAX) {
    ///         cx.send(hit.entity, Damage::new(5.0));
    ///     }
    /// }
    /// ```
    pub fn cast_ray_all(&mut self, from: Vec2, to: Vec2, mask: u32) -> Vec<RayHit> {
        self.trace(from, to, mask, false, |_, _| true)
    }

    fn trace(
        &mut self,
        from: Vec2,
        to: Vec2,
        mask: u32,
        stops_at_first: bool,
        counts: impl Fn(&Fixture, Vec2) -> bool,
    ) -> Vec<RayHit> {
        let (mut hits, layers) = (Vec::new(), Layers::seen_by(self, mask));
        Index::for_query(self, true);
        let Some((index, direction)) =
            self.try_resource::<Index>().zip((to - from).try_normalize())
        else {
            return hits;
        };
        let mut around_start = Vec::new();
        index.pieces_near(Shape::point(from).reach(), |piece| {
            let is_inside = piece.is_body() && piece.shape.overlaps(&Shape::point(from));
            around_start.extend(is_inside.then_some(piece.entity));
        });
        let length = from.distance(to).min(MAX_LENGTH);
        let stretches = (length / SHORTEST_STRETCH).ceil().clamp(1.0, MOST_STRETCHES);
        for stretch in 0..stretches as u16 {
            let [start, end] = [stretch, stretch + 1].map(|n| length * f32::from(n) / stretches);
            let margin = 1e-3 + 1e-6 * (end + from.abs().max_element());
            let area = Rect::from_corners(from + direction * start, from + direction * end);
            index.pieces_near(area.grown(margin), |piece| {
                if layers.has(piece)
                    && !around_start.contains(&piece.entity)
                    && let Some((distance, normal)) = piece.shape.cast_ray(from, direction)
                    && distance <= end
                    && counts(piece, normal)
                    && piece.is_in(self)
                {
                    let point = from + direction * distance;
                    hits.push(RayHit { entity: piece.entity, point, normal, distance });
                }
            });
            if stops_at_first && !hits.is_empty() {
                break;
            }
        }
        hits.sort_by(|a, b| a.entity.cmp(&b.entity).then(a.distance.total_cmp(&b.distance)));
        hits.dedup_by_key(|hit| hit.entity);
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits
    }
}
