//! A slider's fields.

use std::f32::consts::FRAC_PI_2;

use super::{Bounce, Bump, DEFAULT_MAX_SLOPE, Ground, Slide};
use crate::inspect::{Inspect, KindBuilder, fields};

impl Inspect for Slide {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::new(|_| Ok(Self::new())), |slide| {
            /// Whether it is seen from the side, and stands on ground.
            param platformer: bool = false => slide.max_slope.is_some(),
                slide.max_slope = platformer.then_some(slide.max_slope.unwrap_or(DEFAULT_MAX_SLOPE));
            /// The steepest ground, in radians. Giving it makes a platformer's.
            param[usually(0.0..=FRAC_PI_2)] max_slope: Option<f32> => slide.max_slope.filter(|slope| *slope != DEFAULT_MAX_SLOPE),
                slide.put_slope(max_slope);
            /// The part of its speed that it keeps as it bounces.
            param[usually(0.0..=1.0)] restitution: f32 = 0.0 => slide.bounce.restitution, slide.bounce = Bounce::new(restitution);
            /// How it has lately met walls.
            state bounce: Bounce => slide.bounce, slide.bounce = Bounce { restitution: slide.bounce.restitution, ..bounce };
            /// What it stands on.
            state ground: Option<Ground> => slide.ground;
            /// How long ago it left the ground.
            state seconds_in_air: f32 = 0.0 => slide.seconds_in_air;
            /// Whether it is about to fall through a one-way platform.
            state dropping: bool = false => slide.is_dropping;
            /// Whether it was crushed in each of the last two steps.
            state crushed: [bool; 2] = [false; 2] => slide.is_crushed;
            /// The solids that it pressed on in the last step.
            state touched: Vec<Bump> = Vec::new() => slide.touched.to_vec(), slide.touched = touched.into();
            /// Those of the step before.
            state touched_before: Vec<Bump> = Vec::new() => slide.touched_before.to_vec(), slide.touched_before = touched_before.into();
        })
        .mover()
    }
}

impl Slide {
    fn put_slope(&mut self, radians: Option<f32>) -> Result<(), String> {
        self.max_slope = match radians {
            Some(radians) if (0.0..=FRAC_PI_2).contains(&radians) => {
                Self::new().with_max_slope(radians).max_slope
            }
            Some(radians) => {
                return Err(format!("it must be from 0 to 1.57 radians, not {radians}"));
            }
            None => self.max_slope.map(|_| DEFAULT_MAX_SLOPE),
        };
        Ok(())
    }
}
