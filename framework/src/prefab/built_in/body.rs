//! How a physics body is written in a prefab.

use glam::Vec2;
use serde::Deserialize;

use super::{maybe, when};
use crate::geometry::Shape;
use crate::physics::{Body, BodyKind};
use crate::prefab::values::Positive;

#[derive(Clone, Deserialize)]
struct Written {
    kind: Option<BodyKind>,
    shape: Option<Shape>,
    #[serde(default)]
    outline: Vec<Vec2>,
    mass: Option<Positive>,
    friction: Option<f32>,
    restitution: Option<f32>,
    #[serde(default)]
    damping: f32,
    #[serde(default)]
    spin_damping: f32,
    gravity_scale: Option<f32>,
    layers: Option<u32>,
    mask: Option<u32>,
    velocity: Option<Vec2>,
    #[serde(default)]
    sensor: bool,
    #[serde(default)]
    upright: bool,
    #[serde(default)]
    bullet: bool,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "Written")]
pub(super) struct BodyParams(Vec<Shape>, Written);

impl TryFrom<Written> for BodyParams {
    type Error = &'static str;

    fn try_from(it: Written) -> Result<Self, Self::Error> {
        const MAX_CORNERS: usize = 1_000;
        if it.outline.len() > MAX_CORNERS {
            return Err("an `outline` can have at most 1,000 points");
        }
        let shapes = Vec::from_iter(it.shape.iter().cloned().chain(Shape::pieces(&it.outline)));
        match it.mass {
            Some(Positive(f32::INFINITY)) => Err("`mass` is too large"),
            _ if shapes.is_empty() => Err("it needs a `shape`, or an `outline` that has an area"),
            _ => Ok(Self(shapes, it)),
        }
    }
}

impl BodyParams {
    pub fn body(self) -> Body {
        let Self(shapes, it) = self;
        let mut body = Body::new(it.kind.unwrap_or(BodyKind::Dynamic), shapes)
            .with_damping(it.damping, it.spin_damping);
        body = maybe(body, it.mass.map(|mass| mass.0), Body::with_mass);
        body = maybe(body, it.friction, Body::with_friction);
        body = maybe(body, it.restitution, Body::with_restitution);
        body = maybe(body, it.gravity_scale, Body::with_gravity_scale);
        body = maybe(maybe(body, it.layers, Body::with_layers), it.mask, Body::with_mask);
        body = when(maybe(body, it.velocity, Body::with_velocity), it.sensor, Body::sensor);
        when(when(body, it.upright, Body::upright), it.bullet, Body::bullet)
    }
}
