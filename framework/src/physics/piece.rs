//! One convex piece of a body or a solid, and which of its contacts count.

use glam::Vec2;
use rapier2d::parry;
use rapier2d::prelude as rapier;

use super::BodyKind;
use super::body::Settings;
use crate::geometry::Shape;

/// How far from upright the top of a one-way platform can lean.
const ONE_WAY_SLOPE: f32 = 50_f32.to_radians();
/// The cosine within which a contact is taken to be with an edge, and not with a corner.
const ALONG_EDGE: f32 = 0.95;
/// The same for a body that is still some way off, and may be coming down at a shallow angle.
const LEVEL_WITH_EDGE: f32 = 0.9995;

/// The same for a ball, whose normal leans as soon as it is past the end of an edge.
const ON_EDGE: f32 = 0.99999;

/// What rapier keeps for us with each collider.
#[derive(Clone, Copy, Default)]
pub(super) struct PieceData {
    pub is_one_way: bool,
    /// A bit for each edge that lies against another piece. A body that slides over the join would
    /// catch on it.
    seams: u64,
    /// A bit for each corner where the surface goes on in another piece. A ball would bounce off it.
    flat_corners: u64,
}

impl PieceData {
    pub fn of(collider: &rapier::Collider) -> Self {
        let bits = collider.user_data;
        Self { is_one_way: bits >> 127 != 0, flat_corners: (bits >> 64) as u64, seams: bits as u64 }
    }
}

/// Nothing is thinner than `margin`. `is_filled` tells whether a point lies in a neighbouring piece; its flag
/// lets a one-way one count.
pub(super) fn collider(
    shape: &Shape,
    margin: f32,
    is_one_way: bool,
    mut is_filled: impl FnMut(Vec2, bool) -> bool,
) -> Option<rapier::ColliderBuilder> {
    let shared = solid_of(shape, margin)?;
    let (mut seams, mut flat_corners) = (0_u128, 0_u128);
    if let Some(polygon) = shared.as_convex_polygon() {
        let (corners, center) = (polygon.points(), shape.bounds().center());
        let count = corners.len().min(63);
        for (edge, normal) in polygon.normals().iter().enumerate().take(count) {
            let ends = [edge, (edge + 1) % corners.len()];
            let [from, to] = ends.map(|corner| center + corners[corner]);
            let mut is_covered = |t| is_filled(from.lerp(to, t) + normal * margin, false);
            seams |= u128::from([0.5, 0.1, 0.9].into_iter().all(&mut is_covered)) << edge;
            let onwards = (to - from).normalize_or_zero() * 10.0 * margin;
            for (corner, beyond) in ends.into_iter().zip([from - onwards, to + onwards]) {
                let is_flat = corner < count && is_filled(beyond - normal * margin, is_one_way);
                flat_corners |= u128::from(is_flat) << corner;
            }
        }
    }
    let data = u128::from(is_one_way) << 127 | flat_corners << 64 | seams;
    let mut hooks = rapier::ActiveHooks::empty();
    hooks.set(
        rapier::ActiveHooks::MODIFY_SOLVER_CONTACTS | rapier::ActiveHooks::FILTER_CONTACT_PAIRS,
        data != 0,
    );
    Some(
        rapier::ColliderBuilder::new(shared)
            .user_data(data)
            .active_hooks(hooks)
            .position(placement(shape)),
    )
}

/// Shapes are kept about their middles, where floats have the most digits to spare.
pub(super) fn placement(shape: &Shape) -> rapier::Pose {
    rapier::Pose::from_translation(shape.bounds().center())
}

pub(super) fn solid_of(shape: &Shape, margin: f32) -> Option<rapier::SharedShape> {
    let (bounds, radius) = (shape.bounds(), shape.radius().max(margin));
    let corners = Vec::from_iter(shape.corners().iter().map(|corner| corner - bounds.center()));
    let half = bounds.size() / 2.0;
    match corners[..] {
        [] => None,
        _ if !half.length_squared().is_finite() => None,
        [_] => Some(rapier::SharedShape::ball(radius)),
        [a, b] => Some(rapier::SharedShape::capsule(a, b, radius)),
        // parry's hull panics on corners too close to tell apart.
        _ if half.max_element() < margin => Some(rapier::SharedShape::ball(margin)),
        _ => rapier::SharedShape::convex_hull(&corners),
    }
}

/// A box is quicker than a polygon, but has no edges to mark as seams.
pub(super) fn simplified(
    shape: &Shape,
    collider: rapier::ColliderBuilder,
) -> rapier::ColliderBuilder {
    let (bounds, corners) = (shape.bounds(), shape.corners());
    let half = bounds.size() / 2.0;
    let is_corner = |corner: &Vec2| {
        (corner - bounds.center()).abs().abs_diff_eq(half, 1e-4 * half.min_element())
    };
    if collider.user_data == 0 && corners.len() == 4 && corners.iter().all(is_corner) {
        rapier::ColliderBuilder { shape: rapier::SharedShape::cuboid(half.x, half.y), ..collider }
    } else {
        collider
    }
}

/// Whatever has one of its layers in its mask is stopped by it.
pub(super) fn solid_groups(layers: u32) -> rapier::InteractionGroups {
    groups(layers, u32::MAX, rapier::InteractionTestMode::Or)
}

pub(super) fn body_groups(settings: &Settings) -> rapier::InteractionGroups {
    use rapier::InteractionTestMode::{And, Or};
    match *settings {
        // It is there only for its mass.
        Settings { is_sensor: true, .. } => groups(0, 0, And),
        // Under `And`, one on no layer would fall through solids.
        Settings { kind: BodyKind::Dynamic, layers: 0, mask, .. } => groups(0, mask, Or),
        Settings { kind: BodyKind::Dynamic, layers, mask, .. } => groups(layers, mask, And),
        Settings { layers, .. } => solid_groups(layers),
    }
}

fn groups(layers: u32, mask: u32, mode: rapier::InteractionTestMode) -> rapier::InteractionGroups {
    let [layers, mask] = [layers, mask].map(rapier::Group::from_bits_retain);
    rapier::InteractionGroups::new(layers, mask, mode)
}

/// Drops the contacts with seams, and those that a one-way platform lets pass.
pub(super) struct ContactRules {
    /// Below this speed no body is swept.
    pub fast: f32,
}

impl rapier::PhysicsHooks for ContactRules {
    /// rapier asks only this before it cuts a fast body's step short at what lies ahead.
    fn filter_contact_pair(
        &self,
        context: &rapier::PairFilterContext,
    ) -> Option<rapier::SolverFlags> {
        let [a, b] =
            [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let bodies = [context.rigid_body1, context.rigid_body2].into_iter().flatten();
        let velocity = bodies
            .map(|body| context.bodies[body].linvel())
            .find(|velocity| velocity.length() > self.fast);
        let is_passing = velocity.is_some_and(|velocity| {
            let found =
                parry::query::contact(a.position(), a.shape(), b.position(), b.shape(), f32::MAX);
            let Ok(Some(found)) = found else { return false };
            [(a, b, found.normal1), (b, a, found.normal2)].into_iter().any(
                |(piece, other, normal)| {
                    if PieceData::of(piece).is_one_way {
                        normal.y >= 0.0 || velocity.dot(normal) > self.fast
                    } else {
                        let [normal, way] =
                            [normal, velocity].map(|of| piece.rotation().inverse() * of);
                        (found.dist > 0.0 && faces_seam(piece, normal, LEVEL_WITH_EDGE))
                            || (is_round(other)
                                && faces_flat_corner(piece, normal)
                                && skims(piece, way.normalize()))
                    }
                },
            )
        });
        (!is_passing).then(rapier::SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut rapier::ContactModificationContext) {
        let pair = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        if let Some(side) = pair.iter().position(|piece| PieceData::of(piece).is_one_way) {
            let from_first = if side == 0 { Vec2::NEG_Y } else { Vec2::Y };
            context.update_as_oneway_platform(
                pair[0].rotation().inverse() * from_first,
                ONE_WAY_SLOPE,
            );
        }
        let Some(contacts) = context.rigid_mut() else { return };
        let normals = [contacts.manifold.local_n1, contacts.manifold.local_n2];
        let is_false = |side: usize| {
            faces_seam(pair[side], normals[side], ALONG_EDGE)
                || (is_round(pair[1 - side]) && faces_flat_corner(pair[side], normals[side]))
        };
        if is_false(0) || is_false(1) {
            contacts.solver_contacts.clear();
        }
    }
}

fn is_round(collider: &rapier::Collider) -> bool {
    collider.shape().as_ball().is_some() || collider.shape().as_capsule().is_some()
}

fn faces_flat_corner(collider: &rapier::Collider, normal: Vec2) -> bool {
    let Some(polygon) = collider.shape().as_convex_polygon() else { return false };
    let reaches = polygon.points().iter().map(|corner| corner.dot(normal)).zip(0..63);
    let foremost = reaches.max_by(|a, b| a.0.total_cmp(&b.0));
    polygon.normals().iter().all(|edge| edge.dot(normal) < ON_EDGE)
        && foremost.is_some_and(|(_, bit)| PieceData::of(collider).flat_corners >> bit & 1 != 0)
}

/// Whether a direction runs along one of its open edges.
fn skims(collider: &rapier::Collider, way: Vec2) -> bool {
    [way.perp(), -way.perp()].into_iter().any(|side| {
        let edges = collider.shape().as_convex_polygon().map_or(&[][..], |of| of.normals());
        edges.iter().any(|edge| edge.dot(side) > LEVEL_WITH_EDGE)
            && !faces_seam(collider, side, LEVEL_WITH_EDGE)
    })
}

fn faces_seam(collider: &rapier::Collider, normal: Vec2, within: f32) -> bool {
    let edges = collider.shape().as_convex_polygon().map_or(&[][..], |polygon| polygon.normals());
    let facing = edges.iter().map(|edge| edge.dot(normal)).zip(0..u64::BITS);
    let nearest = facing.max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.is_some_and(|(cosine, edge)| {
        cosine > within && PieceData::of(collider).seams >> edge & 1 != 0
    })
}
