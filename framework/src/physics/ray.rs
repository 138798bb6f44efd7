use glam::Vec2;
use rapier2d::prelude as rapier;

use super::member::MAX_DISTANCE;
use super::simulation::{Simulation, slot_of};
use super::solids::solids_in;
use super::{Physics, piece};
use crate::geometry::Rect;
use crate::scene::{Context, EntityId};

/// A ray is held against solids one stretch at a time, since a whole map can lie within its bounds.
const SHORTEST_STRETCH: f32 = 64.0;
const MOST_STRETCHES: f32 = 1_024.0;

/// What [`Context::cast_ray`] has met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The owner of the body or solid.
    pub entity: EntityId,
    /// Where in the world.
    pub point: Vec2,
    /// The direction that leads away from the surface.
    pub normal: Vec2,
    /// From the start of the ray.
    pub distance: f32,
}

/// # Rays
impl Context<'_> {
    /// The first [`Body`](crate::Body) or solid [`Collider`](crate::Collider) on a layer in `mask` that a
    /// line through the world meets. It needs the feature `physics`.
    ///
    /// It passes through sensors, any shape that it starts in, and one-way platforms unless it goes
    /// down. A kinematic body counts as it stood after the last step.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// fn can_see(guard: Vec2, hero: EntityId, cx: &mut Context) -> Option<bool> {
    ///     Some(cx.cast_ray(guard, cx.world_position(hero)?, u32::MAX)?.entity == hero)
    /// }
    /// ```
    #[doc(alias("RayCast2D", "raycast"))]
    pub fn cast_ray(&mut self, from: Vec2, to: Vec2, mask: u32) -> Option<RayHit> {
        let ray = rapier::Ray::new(from, (to - from).try_normalize()?);
        let length = from.distance(to).min(MAX_DISTANCE);
        let body = Physics::with(self, |simulation, cx| {
            simulation.catch_up(cx);
            first_body(&ray, length, mask, simulation, cx)
        });
        let body = body.flatten();
        first_solid(&ray, body.map_or(length, |it| it.distance), mask, self).or(body)
    }
}

fn hit(
    ray: &rapier::Ray,
    length: f32,
    entity: EntityId,
    shape: &dyn rapier::Shape,
    pose: &rapier::Pose,
) -> Option<RayHit> {
    let found = shape.cast_ray_and_get_normal(pose, ray, length, true);
    let found = found.filter(|_| !shape.contains_point(pose, ray.origin))?;
    let distance = found.time_of_impact;
    Some(RayHit { entity, point: ray.point_at(distance), normal: found.normal, distance })
}

fn nearest(hits: impl Iterator<Item = RayHit>) -> Option<RayHit> {
    hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
}

fn first_body(
    ray: &rapier::Ray,
    length: f32,
    mask: u32,
    simulation: &Simulation,
    cx: &Context,
) -> Option<RayHit> {
    let world = &simulation.world;
    let try_collider = |collider: &rapier::Collider| {
        let member = simulation.member(slot_of(collider.parent()?))?;
        let pose = world.bodies[member.handle].position() * collider.position_wrt_parent()?;
        let counts = member.settings.layers & mask != 0 && !collider.is_sensor();
        hit(ray, length, member.entity, collider.shape(), &pose)
            .filter(|_| counts && cx.has_component::<super::Body>(member.entity))
    };
    let counts = |_, collider: &rapier::Collider| try_collider(collider).is_some();
    let filed = world.cast_ray(ray, length, true, rapier::QueryFilter::new().predicate(&counts));
    let near = simulation.unfiled_colliders().chain(filed.map(|(it, _)| it));
    nearest(near.filter_map(|it| try_collider(&world.colliders[it])))
}

fn first_solid(ray: &rapier::Ray, length: f32, mask: u32, cx: &mut Context) -> Option<RayHit> {
    let count = (length / SHORTEST_STRETCH).ceil().clamp(1.0, MOST_STRETCHES);
    (0..count as u16).find_map(|stretch| {
        let [start, end] = [stretch, stretch + 1].map(|it| length * f32::from(it) / count);
        let area =
            Rect::from_corners(ray.point_at(start), ray.point_at(end)).grown(1e-3 + 1e-6 * end);
        nearest(solids_in(area, cx).iter().filter_map(|(owner, solid)| {
            let shape =
                piece::solid_of(solid.shape(), 0.0).filter(|_| solid.layers() & mask != 0)?;
            hit(ray, end, *owner, &*shape, &piece::placement(solid.shape()))
                .filter(|hit| !solid.is_one_way() || hit.normal.y < 0.0)
        }))
    })
}
