//! One collider or body as it stands in the world.

use std::borrow::Cow;

use glam::{Affine2, Vec2};

use super::collider::{Parts, Test, is_same};
use super::{Collider, SolidChanged, Solidity};
use crate::geometry::{Rect, Separation, Shape, invert};
use crate::scene::{EntityId, Scene};

/// A component that physics moves, as the collision world sees it.
pub(crate) trait RigidBody {
    /// With its shapes, layers and mask. It is solid if it can stop a slider.
    fn as_collider(&self) -> (Collider, Role);
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "physics"), expect(dead_code))]
pub(crate) enum Role {
    Collider,
    Fixed,
    /// A body that moves and that nothing pushes, as a falling sensor is too.
    Kinematic,
    Dynamic,
}

#[derive(Clone)]
pub(in crate::gameplay) struct Fixture {
    pub entity: EntityId,
    pub role: Role,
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
    pub(super) has_moved: bool,
}

/// The bounds in the world of an entity's collider and body.
#[cfg(feature = "paths")]
pub(crate) fn extent_of(entity: EntityId, scene: &Scene) -> Option<Rect> {
    let fixtures = Fixture::all_of(entity, scene).into_iter().flatten();
    fixtures.map(|fixture| fixture.shape.bounds()).reduce(Rect::union)
}

/// The shapes of a component that is a solid body.
#[cfg(feature = "paths")]
pub(crate) fn solid_outline(component: &dyn crate::scene::Component) -> Option<Collider> {
    let caster = component.custom_behaviors().iter().find_map(|of| of.caster::<dyn RigidBody>())?;
    let (collider, _) = (caster.get)(component)?.as_collider();
    (collider.solidity == Solidity::Solid).then_some(collider)
}

impl Fixture {
    pub(super) fn of_collider(entity: EntityId, scene: &Scene) -> Option<Self> {
        Self::new(entity, scene.component::<Collider>(entity)?, Role::Collider, scene)
    }

    pub(super) fn of_body(entity: EntityId, scene: &Scene) -> Option<Self> {
        let (collider, role) = scene.component::<dyn RigidBody>(entity)?.as_collider();
        let mut body = Self::new(entity, &collider, role, scene)?;
        if let Some(parts) = &body.parts {
            // A stretched circle stays round, and so can outgrow the stretched bounds.
            let mut bounds = Rect::EMPTY;
            parts(Rect::EVERYTHING, &mut |part| {
                bounds = bounds.union(part.shape().transformed(body.to_world).bounds())
            });
            body.shape = Shape::rect(bounds);
        }
        Some(body)
    }

    pub(super) fn all_of(entity: EntityId, scene: &Scene) -> [Option<Self>; 2] {
        [Self::of_collider(entity, scene), Self::of_body(entity, scene)]
    }

    #[inline]
    fn new(entity: EntityId, collider: &Collider, role: Role, scene: &Scene) -> Option<Self> {
        let to_world = scene.world_transform(entity)?;
        Some(Self {
            entity,
            role,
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
            has_moved: false,
        })
    }

    /// Whether the entity has any.
    pub(super) fn exists(entity: EntityId, scene: &Scene) -> bool {
        scene.has_component::<Collider>(entity) || scene.has_component::<dyn RigidBody>(entity)
    }

    /// False once it has been removed, though its `on_detach` may have yet to run.
    pub(super) fn is_in(&self, scene: &Scene) -> bool {
        match self.role {
            Role::Collider => scene.has_component::<Collider>(self.entity),
            _ => scene.has_component::<dyn RigidBody>(self.entity),
        }
    }

    pub fn has_parts(&self) -> bool {
        self.parts.is_some()
    }

    pub(super) fn is_body(&self) -> bool {
        self.role != Role::Collider
    }

    /// Whether it or one of its parts may be.
    pub fn can_be_solid(&self) -> bool {
        self.solidity != Solidity::None || (self.has_parts() && !self.is_body())
    }

    /// Whether it is a body that physics keeps out of every solid and every other such body.
    pub(super) fn is_always_solved(&self) -> bool {
        self.role == Role::Dynamic && self.mask == u32::MAX && self.layers != 0
    }

    /// False for a pair whose touches physics reports, and for a fixed body among the rest of the scenery.
    pub(super) fn can_overlap(&self, other: &Self) -> bool {
        let is_left_out = |a: &Self, b: &Self| match (a.role, b.solidity != Solidity::None) {
            (Role::Dynamic, true) => a.detects(b),
            (Role::Dynamic, false) => b.role == Role::Dynamic && a.detects(b) && b.detects(a),
            (Role::Fixed, is_solid) => {
                b.role == Role::Fixed || (is_solid && !b.is_body() && !b.has_moved)
            }
            _ => false,
        };
        self.entity != other.entity && !is_left_out(self, other) && !is_left_out(other, self)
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
                    solidity: if self.is_body() { self.solidity } else { part.solidity },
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

    /// How far its shape moves as it turns by a radian. A collider of parts is not swept as it turns.
    pub(super) fn arm(&self) -> f32 {
        let corners = if self.has_parts() && !self.is_body() { &[] } else { self.shape.corners() };
        let squares =
            corners.iter().map(|corner| corner.distance_squared(self.to_world.translation));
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

    pub fn detects(&self, other: &Self) -> bool {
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
                if separation.gap < deepest.map_or(0.0, |(old, _)| old.gap)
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
        self.can_be_solid().then(|| SolidChanged { entity: self.entity, area: self.shape.reach() })
    }

    pub(super) fn blocks_as(&self, other: &Self) -> bool {
        (self.layers, self.mask, self.solidity, self.to_world)
            == (other.layers, other.mask, other.solidity, other.to_world)
            && self.is_in_hud == other.is_in_hud
            && self.shape == other.shape
            && is_same(&self.parts, &other.parts)
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.layers, self.mask, self.solidity) == (other.layers, other.mask, other.solidity)
            && (self.is_in_hud, self.role) == (other.is_in_hud, other.role)
            && self.shape == other.shape
            && [self, other].iter().all(|fixture| fixture.test.is_none() && !fixture.has_parts())
    }
}
