//! An object of an area's map, as far as it can be in someone's way.

use glam::{Affine2, Vec2};

use crate::geometry::Shape;
use crate::prefab::Footprint;
use crate::world::MapObject;

pub(super) struct Prop {
    pub id: u32,
    /// Among the plan's kinds of object.
    pub kind: usize,
    pub is_door: bool,
    pub position: Vec2,
    pub rotation: f32,
    /// Those that the map gives it, from its position and before it is turned.
    pub solids: Vec<Shape>,
}

impl Prop {
    /// `offset` is that of its layer.
    pub fn new(object: &MapObject, offset: Vec2, kind: usize) -> Self {
        Self {
            id: object.id(),
            kind,
            is_door: object.class().eq_ignore_ascii_case("door"),
            position: offset + object.position(),
            rotation: object.0.rotation,
            solids: object.0.solids.iter().map(|solid| solid.shape.clone()).collect(),
        }
    }

    /// Its solids in the area as it is spawned, from a prefab or not.
    pub fn placed_solids(&self, prefab: Option<&Footprint>) -> Vec<Shape> {
        let mut transform = prefab.map(|prefab| prefab.transform).unwrap_or_default();
        transform.position += self.position;
        transform.rotation += self.rotation;
        let unscaled = Affine2::from_angle_translation(transform.rotation, transform.position);
        let drawn = self.solids.iter().filter(|_| prefab.is_none_or(|prefab| prefab.takes_solids));
        let listed = prefab.into_iter().flat_map(|prefab| &prefab.solids);
        let drawn = drawn.map(|shape| shape.transformed(unscaled));
        drawn.chain(listed.map(|shape| shape.transformed(transform.matrix()))).collect()
    }
}

/// Whether two shapes are one, but for the rounding of the transforms that placed them.
pub(super) fn is_alike(a: &Shape, b: &Shape) -> bool {
    let (a, b) = (a.bounds(), b.bounds());
    let slack = 1e-3 + 1e-6 * a.center().abs().max_element();
    a.min.abs_diff_eq(b.min, slack) && a.max.abs_diff_eq(b.max, slack)
}
