//! The evening landscape behind the menus.

use footlight::prelude::*;

use crate::style::{self, INK};
use crate::world::{Lantern, Spark};
use crate::{SIZE, res};

pub const GROUND_Y: f32 = 250.0;

/// Adds the landscape, with a lit lantern at each of these distances from the left.
pub fn add_backdrop(cx: &mut Context, lanterns: &[f32]) {
    // The picture's top and bottom rows are of this colour, so it blends into a taller screen.
    cx.set_background(INK);
    cx.add(style::pixel_art(res::TITLE_PNG).at(SIZE / 2.0));
    for &x in lanterns {
        cx.add(Lantern::new(true).at(vec2(x, GROUND_Y)));
    }
    cx.add_service(RisingSparks);
}

struct RisingSparks;

impl Service for RisingSparks {
    fn fixed_update(&mut self, cx: &mut Context) {
        const SPARKS_PER_SECOND: f32 = 9.0;
        let chance = SPARKS_PER_SECOND * cx.dt();
        let random = cx.random();
        if random.chance(chance) {
            let start = vec2(random.range(0.0..SIZE.x), GROUND_Y);
            let velocity = vec2(random.range(-6.0..12.0), random.range(-45.0..-20.0));
            cx.add(Spark::new(velocity, 4.0).at(start));
        }
    }
}
