//! Has fast solids push what they have run into.

use glam::Vec2;

use super::path::Impact;
use super::{Index, Solidity};
use crate::geometry::Shape;
use crate::scene::{Context, EntityId};

/// The event that has a slider get out of a solid's way.
#[derive(Clone, Copy)]
pub(in crate::gameplay) struct Shove {
    pub solid: EntityId,
    pub is_one_way: bool,
    /// The way to go in the world, and how far.
    pub normal: Vec2,
    pub distance: f32,
}

/// The event that tells the root of a fast solid, for physics to move its bodies.
#[cfg_attr(not(feature = "physics"), expect(dead_code))]
pub(crate) struct SolidSwept {
    pub entity: EntityId,
    /// Where it is now, having come by `shift`.
    pub shape: Shape,
    pub shift: Vec2,
    pub layers: u32,
    pub is_one_way: bool,
}

/// Returns whether any slider was told to move.
pub(super) fn shove_all(cx: &mut Context) -> bool {
    let Some(index) = cx.try_resource::<Index>() else { return false };
    let (mut shoves, mut sweeps) = (Vec::new(), Vec::new());
    for (solid, path) in index.rushing_solids() {
        index.near(path.area_of(solid), |fixture| {
            let is_above = || cx.lineage(solid.entity).any(|id| id == fixture.entity);
            // Of an entity with a collider and a body, the collider slides.
            let slides = || index.get(fixture.entity).is_some_and(|own| own.role == fixture.role);
            if fixture.detects(solid)
                && slides()
                && cx.is_heard::<Shove>(fixture.entity)
                && !is_above()
            {
                let pair = [(fixture, index.path(fixture.entity)), (solid, Some(path))];
                let impact = Impact::between(pair, |_, piece| piece.solidity != Solidity::None);
                shoves.extend(impact.filter(|impact| impact.overshoot > 0.0).map(|impact| {
                    let (normal, distance) = (impact.separation.normal, impact.overshoot);
                    (
                        fixture.entity,
                        Shove {
                            solid: solid.entity,
                            is_one_way: impact.is_one_way,
                            normal,
                            distance,
                        },
                    )
                }));
            }
        });
        if !solid.has_parts()
            && !solid.is_body()
            && !solid.is_in_hud
            && cx.is_heard::<SolidSwept>(cx.root())
        {
            let (entity, shape, layers) = (solid.entity, solid.shape.clone(), solid.layers);
            sweeps.push(SolidSwept {
                entity,
                shape,
                shift: path.shift(),
                layers,
                is_one_way: solid.is_one_way(),
            });
        }
    }
    cx.resource_mut::<Index>().end_shoves();
    sweeps.sort_by_key(|sweep| sweep.entity);
    sweeps.into_iter().for_each(|sweep| _ = cx.send_now(cx.root(), sweep));
    // An entity with both a collider and a body shoves once.
    shoves.sort_by(|(_, a), (_, b)| b.distance.total_cmp(&a.distance));
    shoves.sort_by_key(|(slider, shove)| (*slider, shove.solid));
    shoves.dedup_by_key(|(slider, shove)| (*slider, shove.solid));
    shoves.retain(|(slider, _)| !cx.is_paused(*slider) && cx.time_scale(*slider) > 0.0);
    shoves.iter().for_each(|&(slider, shove)| _ = cx.send_now(slider, shove));
    !shoves.is_empty()
}
