//! The evening landscape behind the menus.

use footlight::prelude::*;

use crate::style::{self, INK};
use crate::{SIZE, flourishes, res};

pub const GROUND_Y: f32 = 250.0;

/// Returns the picture.
pub fn add_backdrop(cx: &mut Context) -> Handle<ImageSprite> {
    // The picture's top and bottom rows are of this colour, so it blends into a taller screen.
    cx.set_background(INK);
    let picture = cx.add(style::pixel_art(res::TITLE_PNG).at(SIZE / 2.0));
    let high_sky = Rect::new(0.0, -200.0, SIZE.x, 200.0);
    cx.add(flourishes::stars(high_sky));
    let horizon = Outline::line(vec2(-SIZE.x / 2.0, GROUND_Y), vec2(1.5 * SIZE.x, GROUND_Y));
    cx.add(flourishes::rising_sparks(12.0, 5.0).along(horizon));
    picture
}
