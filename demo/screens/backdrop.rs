//! The evening landscape behind the menus.

use footlight::prelude::*;

use super::menu;
use crate::style::{self, INK};
use crate::{SIZE, flourishes, res};

const GROUND_Y: f32 = 250.0;
const PICTURE: &str = "landscape";

/// Returns the picture.
pub fn add_backdrop(cx: &mut Context) -> Handle<ImageSprite> {
    cx.set_background(INK);
    let picture = cx.add(style::pixel_art(res::TITLE_PNG).at(SIZE / 2.0));
    cx.set_name(picture, PICTURE);
    cover_screen(cx);
    let high_sky = Rect::new(0.0, -200.0, SIZE.x, 200.0);
    cx.add(flourishes::stars(high_sky));
    let horizon = Outline::line(vec2(-SIZE.x / 2.0, 0.0), vec2(1.5 * SIZE.x, 0.0));
    add_on_the_ground(cx, flourishes::rising_sparks(12.0, 5.0).along(horizon), 0.0);
    picture
}

pub fn add_on_the_ground(cx: &mut Context, entity: impl Transformable, x: f32) {
    menu::add_at(cx, cx.root(), entity, vec2(x, GROUND_Y));
}

pub fn cover_screen(cx: &mut Context) {
    let scale = Vec2::splat(menu::stretch(cx));
    cx.find_mut::<ImageSprite>(PICTURE).into_iter().for_each(|picture| picture.set_scale(scale));
}
