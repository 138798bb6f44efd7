//! One collider as it stands in the world.

use std::borrow::Cow;

use glam::{Affine2, Vec2};

use super::collider::{Parts, Test, is_same};
use super::{Collider, SolidChanged, Solidity};
use crate::geometry::{Rect, Separation, Shape, invert};
use crate::scene::{EntityId, Scene};

#[derive(Clone)]
pub(in crate::gameplay) struct Body {
    pub entity: EntityId,
    pub shape: Shape,
    pub to_world: Affine2,
    pub layers: u32,
    pub mask: u32,
    pub solidity: Solidity,
    /// The HUD is a space of its own.
    pub is_in_hud: bool,
    test: Option<Test>,
    parts: Option<Parts>,
    pub(super) changed_in_step: u64,
    pub(super) last_shift: Vec2,
}

impl Body {
    pub fn of(entity: EntityId, scene: &Scene) -> Option<Self> {
        let (collider, to_world) =
            (scene.component::<Collider>(entity)?, scene.world_transform(entity)?);
        Some(Self {
            entity,
            shape: collider.shape().transformed(to_world),
            to_world,
            layers: collider.layers(),
            mask: collider.mask(),
            solidity: collider.solidity,
            is_in_hud: scene.is_in_hud(entity),
            test: collider.test.clone(),
            parts: collider.parts.clone(),
            changed_in_step: 0,
            last_shift: Vec2::ZERO,
        })
    }

    pub fn has_parts(&self) -> bool {
        self.parts.is_some()
    }

    /// Reports itself or, if it is made of parts, those near an area of the world.
    pub fn pieces_near<'a>(&'a self, area: Rect, mut found: impl FnMut(Cow<'a, Self>)) {
        let Some(parts) = &self.parts else { return found(Cow::Borrowed(self)) };
        let Some(to_local) = invert(self.to_world) else { return };
        // Rounding would otherwise leave nothing of the area around a point.
        let margin = 1e-3 + 1e-6 * area.center().abs().max_element();
        parts(area.grown(margin).transformed(to_local), &mut |part| {
            let shape = part.shape().transformed(self.to_world);
            if shape.reach().overlaps(area) {
                found(Cow::Owned(Self {
                    shape,
                    solidity: part.solidity,
                    parts: None,
                    ..self.clone()
                }));
            }
        });
    }

    /// As it would stand after a move.
    pub(super) fn moved(&self, by: Affine2) -> Self {
        Self { shape: self.shape.transformed(by), to_world: by * self.to_world, ..self.clone() }
    }

    /// What it can move by and still overlap where it was. Nothing is known of how thin its parts are.
    pub(super) fn width(&self) -> f32 {
        if self.has_parts() { 0.0 } else { self.shape.width() }
    }

    /// How far its shape moves as it turns by a radian. One that is made of parts is not swept as it turns.
    pub(super) fn arm(&self) -> f32 {
        let corners = if self.has_parts() { &[] } else { self.shape.corners() };
        let squares = corners.iter().map(|it| it.distance_squared(self.to_world.translation));
        squares.fold(0.0, f32::max).sqrt()
    }

    pub fn is_one_way(&self) -> bool {
        self.solidity == Solidity::OneWay
    }

    /// How near to a solid counts as touching it. Far from the origin, that must stay well above the
    /// spacing of floats.
    pub fn skin(&self) -> f32 {
        let bounds = self.shape.bounds();
        (bounds.size().min_element() * 2e-3)
            .max(bounds.center().abs().max_element() * 2e-6)
            .max(1e-4)
    }

    /// Whether it is no deeper in a solid than sliding leaves it.
    pub fn leans_on(&self, other: &Self, depth: f32) -> bool {
        // Of two solids, the smaller is taken for the slider.
        let may_slide = || self.solidity == Solidity::None || self.skin() <= other.skin();
        other.solidity != Solidity::None && may_slide() && depth <= self.skin()
    }

    pub fn minds(&self, other: &Self) -> bool {
        self.mask & other.layers != 0 && self.is_in_hud == other.is_in_hud
    }

    /// The deepest overlap of its pieces with the other's among those that `counts` accepts, and
    /// where that is.
    pub fn overlap(
        &self,
        other: &Self,
        counts: impl Fn(&Self, &Self, f32) -> bool,
    ) -> Option<(Separation, Vec2)> {
        let mut deepest = None::<(Separation, Vec2)>;
        self.pieces_near(other.shape.reach(), |mine| {
            other.pieces_near(mine.shape.reach(), |theirs| {
                let separation = mine.shape.separation(Vec2::ZERO, &theirs.shape);
                if separation.gap < deepest.map_or(0.0, |(it, _)| it.gap)
                    && counts(&mine, &theirs, -separation.gap)
                    && mine.admits(&theirs.shape)
                    && theirs.admits(&mine.shape)
                {
                    deepest =
                        Some((separation, mine.shape.meeting_point(&theirs.shape, separation)));
                }
            });
        });
        deepest
    }

    /// What the game's own test says of a shape in the world.
    pub fn admits(&self, shape: &Shape) -> bool {
        self.test.as_ref().is_none_or(|test| test(&shape.transformed(self.to_world.inverse())))
    }

    /// The change that it makes by coming or going, if it can be solid.
    pub(super) fn as_change(&self) -> Option<SolidChanged> {
        (self.solidity != Solidity::None || self.has_parts())
            .then(|| SolidChanged { entity: self.entity, area: self.shape.reach() })
    }

    pub(super) fn blocks_as(&self, other: &Self) -> bool {
        (self.layers, self.solidity, self.to_world)
            == (other.layers, other.solidity, other.to_world)
            && self.is_in_hud == other.is_in_hud
            && self.shape == other.shape
            && is_same(&self.parts, &other.parts)
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.layers, self.mask, self.solidity) == (other.layers, other.mask, other.solidity)
            && self.is_in_hud == other.is_in_hud
            && self.shape == other.shape
            && [self, other].iter().all(|body| body.test.is_none() && !body.has_parts())
    }
}
