//! What tweens change, as four numbers, through the behaviours.

use glam::{Vec4, Vec4Swizzles, vec4};

use crate::color::Color;
use crate::scene::{Animatable, EntityExt, Renderable, Transformable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Property {
    Position,
    Scale,
    Rotation,
    Alpha,
    Tint,
}

impl Property {
    pub fn get(self, target: &mut dyn Animatable) -> Vec4 {
        match self {
            Self::Position => widened(target.expect::<dyn Transformable>().position()),
            Self::Scale => widened(target.expect::<dyn Transformable>().scale()),
            Self::Rotation => Vec4::X * target.expect::<dyn Transformable>().rotation(),
            Self::Alpha => Vec4::X * target.expect::<dyn Renderable>().alpha(),
            Self::Tint => target.expect::<dyn Renderable>().tint().channels(),
        }
    }

    pub fn set(self, target: &mut dyn Animatable, value: Vec4) {
        match self {
            Self::Position => target.expect::<dyn Transformable>().set_position(value.xy()),
            Self::Scale => target.expect::<dyn Transformable>().set_scale(value.xy()),
            Self::Rotation => target.expect::<dyn Transformable>().set_rotation(value.x),
            Self::Alpha => target.expect::<dyn Renderable>().set_alpha(value.x),
            Self::Tint => target.expect::<dyn Renderable>().set_tint(Color::from_channels(value)),
        }
    }
}

pub(super) fn widened(pair: glam::Vec2) -> Vec4 {
    vec4(pair.x, pair.y, 0.0, 0.0)
}
