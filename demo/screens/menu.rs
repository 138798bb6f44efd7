//! What the menus have in common.

use footlight::Coverage;
use footlight::prelude::*;

use crate::{SIZE, style};

/// The middle of a menu at this distance from the top.
pub fn centered(y: f32) -> Vec2 {
    vec2(SIZE.x / 2.0, y)
}

/// Adds a column of planks to the HUD, the first of them at this distance from the top.
pub fn add_column(cx: &mut Context, y: f32) -> Handle<Layout> {
    // It is as tall as one plank, and the rest hang below.
    let column = Layout::column().with_size(vec2(0.0, 26.0)).with_align(Anchor::TOP).with_gap(8.0);
    cx.add_to(cx.hud(), column.at(centered(y)))
}

pub fn dim_what_is_behind(cx: &mut Context) {
    cx.set_background(style::INK.with_alpha(0.35));
    cx.set_screen_effects(Coverage::Backdrop, &[Effect::blur(3.0)]);
}
