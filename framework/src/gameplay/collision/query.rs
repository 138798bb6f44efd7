use super::collider::DEFAULT_LAYER;
use super::{Collider, Fixture, Index, Solidity};
use crate::geometry::{Rect, Shape};
use crate::scene::{Context, EntityId};

/// The event that the scene's root gets when a solid has been added, removed, moved or replaced, so that
/// [`Context::solids_in`] may give another answer. It is sent on the next fixed step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolidChanged {
    /// The owner of the collider or body that has come, gone, moved or been replaced.
    pub entity: EntityId,
    /// Where in the world that was or is. A move makes an event for each.
    pub area: Rect,
}

/// The layers that a query looks at.
#[derive(Clone, Copy)]
pub(super) struct Layers {
    in_world: u32,
    in_hud: u32,
}

impl Layers {
    pub fn seen_by(cx: &Context, mask: u32) -> Self {
        let in_hud = match mask {
            _ if cx.is_in_hud(cx.me()) => mask,
            u32::MAX => 0,
            _ => mask & !DEFAULT_LAYER,
        };
        Self { in_world: mask, in_hud }
    }

    pub fn has(self, fixture: &Fixture) -> bool {
        fixture.layers & if fixture.is_in_hud { self.in_hud } else { self.in_world } != 0
    }
}

/// # Overlap
/// A [`Collider`], a tile map and a physics `Body` are all found alike, once their `on_attach` has run. These see every
/// move so far, but for that of an entity in its own callback. What is in the HUD is found from the HUD,
/// and from elsewhere only by a mask that is not every layer and picks out one of its own.
impl Context<'_> {
    /// The entities, oldest first, that are on a layer in `mask` and overlap a shape in
    /// the world, which can be a [point](Shape::point). It looks only at those nearby.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// fn explode(at: Vec2, cx: &mut Context) {
    ///     for victim in cx.overlapping(&Shape::circle(at, 50.0), u32::MAX) {
    ///         cx.send(victim, Damage::new(30.0));
    ///     }
    /// }
    /// ```
    #[doc(alias("intersect_shape", "intersect_point", "QueryAABB"))]
    pub fn overlapping(&mut self, shape: &Shape, mask: u32) -> Vec<EntityId> {
        let (mut found, layers) = (Vec::new(), Layers::seen_by(self, mask));
        Index::for_query(self, true);
        let Some(index) = self.try_resource::<Index>() else { return found };
        index.pieces_near(shape.reach(), |piece| {
            if layers.has(piece)
                && piece.shape.overlaps(shape)
                && piece.admits(shape)
                && piece.is_in(self)
            {
                found.push(piece.entity);
            }
        });
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The world's solids whose bounds reach into an area: solid and one-way colliders or their parts, and the shapes of
    /// fixed and kinematic bodies. Each comes with its owner, oldest first, and has its shape in the world.
    pub fn solids_in(&mut self, area: Rect) -> Vec<(EntityId, Collider)> {
        let mut found = Vec::new();
        Index::for_query(self, false);
        let Some(index) = self.try_resource::<Index>() else { return found };
        index.pieces_near(area, |piece| {
            if piece.solidity != Solidity::None
                && !piece.is_in_hud
                && piece.shape.reach().overlaps(area)
                && piece.is_in(self)
            {
                let mut solid = Collider::new(piece.shape.clone());
                solid.solidity = piece.solidity;
                found.push((piece.entity, solid.with_layers(piece.layers).with_mask(piece.mask)));
            }
        });
        found.sort_by_key(|(entity, _)| *entity);
        found
    }

    /// The [`SolidChanged`] events that the next step will send.
    pub(crate) fn untold_solid_changes(&mut self) -> Vec<SolidChanged> {
        Index::for_query(self, false);
        self.try_resource::<Index>().map(|index| index.changed_solids.clone()).unwrap_or_default()
    }

    /// Whether the colliders or bodies of two entities overlap, whatever their layers.
    pub fn overlaps(&self, a: impl Into<EntityId>, b: impl Into<EntityId>) -> bool {
        let [a, b] = [a.into(), b.into()].map(|entity| Fixture::all_of(entity, self));
        let overlaps = |a: &Fixture, b| a.overlap(b, |_, _, _| true).is_some();
        a.iter().flatten().any(|a| b.iter().flatten().any(|b| overlaps(a, b)))
    }
}
