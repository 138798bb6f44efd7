//! How a physics body is written in a prefab.

use glam::Vec2;
use serde::Deserialize;

use super::{maybe, when};
use crate::geometry::Shape;
use crate::physics::{Body, BodyKind};
use crate::prefab::values::Positive;

#[derive(Clone, Deserialize)]
struct BodyParams {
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
#[serde(try_from = "BodyParams")]
pub(super) struct CheckedBody(Vec<Shape>, BodyParams);

impl TryFrom<BodyParams> for CheckedBody {
    type Error = &'static str;

    fn try_from(params: BodyParams) -> Result<Self, Self::Error> {
        const MAX_CORNERS: usize = 1_000;
        if params.outline.len() > MAX_CORNERS {
            return Err("an `outline` can have at most 1,000 points");
        }
        let shapes =
            Vec::from_iter(params.shape.iter().cloned().chain(Shape::pieces(&params.outline)));
        match params.mass {
            Some(Positive(f32::INFINITY)) => Err("`mass` is too large"),
            _ if shapes.is_empty() => Err("it needs a `shape`, or an `outline` that has an area"),
            _ => Ok(Self(shapes, params)),
        }
    }
}

impl CheckedBody {
    pub fn body(self) -> Body {
        let Self(shapes, params) = self;
        let mut body = Body::new(params.kind.unwrap_or(BodyKind::Dynamic), shapes)
            .with_damping(params.damping, params.spin_damping);
        body = maybe(body, params.mass.map(|mass| mass.0), Body::with_mass);
        body = maybe(body, params.friction, Body::with_friction);
        body = maybe(body, params.restitution, Body::with_restitution);
        body = maybe(body, params.gravity_scale, Body::with_gravity_scale);
        body = maybe(maybe(body, params.layers, Body::with_layers), params.mask, Body::with_mask);
        body = when(maybe(body, params.velocity, Body::with_velocity), params.sensor, Body::sensor);
        when(when(body, params.upright, Body::upright), params.bullet, Body::bullet)
    }
}
