use super::collider::DEFAULT_LAYER;
use super::{Body, Collider, Index, Solidity};
use crate::geometry::{Rect, Shape};
use crate::scene::{Context, EntityId};

/// The event that the scene's root gets, on the next fixed step, when what [`Context::solids_in`]
/// finds may have changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolidChanged {
    /// The owner of the collider that has come, gone, moved or been replaced.
    pub entity: EntityId,
    /// Where in the world that was or is. A move makes an event for each.
    pub area: Rect,
}

/// # Overlap
/// These see every move so far, but for that of an entity in its own callback. A new
/// [`Collider`] is found by `overlapping` once its `on_attach` has run. One in the HUD is found from the HUD,
/// and from elsewhere only by a mask that is not every layer and picks out one of its own.
impl Context<'_> {
    /// The entities, oldest first, whose colliders are on a layer in `mask` and overlap a shape in
    /// the world. It looks only at those nearby.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// fn explode(at: Vec2, cx: &mut Context) {
    ///     for victim in cx.overlapping(&Shape::circle(at, 50.0), u32::MAX) {
    ///         cx.send(victim, Damage::new(30.0));
    ///     }
    /// }
    /// ```
    pub fn overlapping(&mut self, shape: &Shape, mask: u32) -> Vec<EntityId> {
        let mut found = Vec::new();
        let hud_mask = match mask {
            _ if self.is_in_hud(self.me()) => mask,
            u32::MAX => 0,
            _ => mask & !DEFAULT_LAYER,
        };
        if let Some(index) = Index::current(self) {
            index.near(shape.reach(), |body| {
                let mask = if body.is_in_hud { hud_mask } else { mask };
                if body.layers & mask != 0 && body.admits(shape) {
                    body.pieces_near(shape.reach(), |piece| {
                        found.extend(piece.shape.overlaps(shape).then_some(body.entity))
                    });
                }
            });
        }
        found.retain(|&entity| self.has_component::<Collider>(entity));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The world's solid and one-way colliders, or parts of them, whose bounds reach into an area. Each comes
    /// with its owner, oldest first, and has its shape in the world.
    pub fn solids_in(&mut self, area: Rect) -> Vec<(EntityId, Collider)> {
        let mut found = Vec::new();
        if let Some(index) = Index::current(self) {
            index.near(area, |body| {
                body.pieces_near(area, |piece| {
                    if piece.solidity != Solidity::None
                        && !piece.is_in_hud
                        && piece.shape.reach().overlaps(area)
                    {
                        let mut solid = Collider::new(piece.shape.clone());
                        solid.solidity = piece.solidity;
                        found.push((
                            body.entity,
                            solid.with_layers(body.layers).with_mask(body.mask),
                        ));
                    }
                });
            });
        }
        found.retain(|(entity, _)| self.has_component::<Collider>(*entity));
        found.sort_by_key(|(entity, _)| *entity);
        found
    }

    /// Whether both entities have colliders, and those overlap, whatever their layers.
    pub fn overlaps(&self, a: impl Into<EntityId>, b: impl Into<EntityId>) -> bool {
        let bodies = Body::of(a.into(), self).zip(Body::of(b.into(), self));
        bodies.is_some_and(|(a, b)| a.overlap(&b, |_, _, _| true).is_some())
    }
}
