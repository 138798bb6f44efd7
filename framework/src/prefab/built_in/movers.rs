//! How motion and movers are written in a prefab.

use std::convert::identity;
use std::f32::consts::FRAC_PI_2;

use glam::Vec2;
use serde::Deserialize;

use super::{maybe, when};
use crate::gameplay::{Bounds, FollowPath, Gravity, Motion, Separate, Slide, Wander};
use crate::prefab::Factory;
use crate::prefab::factory::Part;
use crate::prefab::values::Positive;

pub(super) fn register(factory: Factory) -> Factory {
    factory
        .with_part("Motion", identity::<MotionParams>, |params| {
            Part::Motion(Box::new(move |motion| params().apply(motion)))
        })
        .with_part("FollowPath", identity::<PathParams>, |params| {
            Part::Motion(Box::new(move |motion| params().add_to(motion)))
        })
        .with_mover("Gravity", |GravityParams { strength, terminal_speed }| {
            maybe(Gravity::new(strength), terminal_speed, Gravity::with_terminal_speed)
        })
        .with_mover("Slide", SlideParams::slide)
        .with_mover("Wander", |WanderParams { speed }| Wander::new(speed))
        .with_mover("Separate", |SeparateParams { radius, speed, mask }| {
            maybe(Separate::new(radius.0, speed), mask, Separate::with_mask)
        })
}

#[derive(Clone, Deserialize)]
struct MotionParams {
    velocity: Option<Vec2>,
    friction: Option<f32>,
    max_speed: Option<Positive>,
    agility: Option<Positive>,
    bounds: Option<Bounds>,
    rotates_with_heading: Option<bool>,
}

impl MotionParams {
    fn apply(self, motion: &mut Motion) {
        motion.velocity = self.velocity.unwrap_or(motion.velocity);
        motion.friction = self.friction.unwrap_or(motion.friction);
        motion.max_speed = self.max_speed.map_or(motion.max_speed, |speed| speed.0);
        motion.agility = self.agility.map_or(motion.agility, |agility| agility.0);
        motion.bounds = self.bounds.unwrap_or(motion.bounds);
        motion.rotates_with_heading =
            self.rotates_with_heading.unwrap_or(motion.rotates_with_heading);
    }
}

#[derive(Clone, Deserialize)]
struct GravityParams {
    strength: f32,
    terminal_speed: Option<f32>,
}

#[derive(Clone, Deserialize)]
struct SlideParams {
    #[serde(default)]
    platformer: bool,
    max_slope: Option<Slope>,
    #[serde(default)]
    restitution: f32,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "f32")]
struct Slope(f32);

impl TryFrom<f32> for Slope {
    type Error = String;

    fn try_from(radians: f32) -> Result<Self, String> {
        let is_slope = (0.0..=FRAC_PI_2).contains(&radians);
        let cause = || format!("it must be from 0 to 1.57 radians, not {radians}");
        is_slope.then_some(Self(radians)).ok_or_else(cause)
    }
}

impl SlideParams {
    fn slide(self) -> Slide {
        let slide = if self.platformer { Slide::platformer() } else { Slide::new() };
        let slide = maybe(slide, self.max_slope.map(|slope| slope.0), Slide::with_max_slope);
        slide.with_restitution(self.restitution)
    }
}

#[derive(Clone, Deserialize)]
struct WanderParams {
    speed: f32,
}

#[derive(Clone, Deserialize)]
struct PathParams {
    points: Vec<Vec2>,
    speed: Positive,
    #[serde(default)]
    looping: bool,
}

impl PathParams {
    /// The points are from where the entity starts, so that each copy has its own beat.
    fn add_to(self, motion: &mut Motion) {
        let path =
            FollowPath::new(self.points.iter().map(|point| point + motion.position), self.speed.0);
        motion.add_mover(when(path, self.looping, FollowPath::looping));
    }
}

#[derive(Clone, Deserialize)]
struct SeparateParams {
    radius: Positive,
    speed: f32,
    mask: Option<u32>,
}
