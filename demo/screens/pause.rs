use footlight::Coverage;
use footlight::prelude::*;

use crate::{SIZE, res, style};

/// The dialog over a halted field.
pub struct Pause;

/// The dialog's result when the player leaves the field.
pub(super) struct GiveUp;

impl Screen for Pause {
    fn on_enter(&mut self, cx: &mut Context) {
        let center = SIZE / 2.0;
        cx.set_background(style::INK.with_alpha(0.35));
        cx.set_screen_effects(Coverage::Backdrop, &[Effect::blur(3.0)]);
        cx.add(style::pixel_art(res::ui::PANEL_PNG).at(center));
        style::add_heading(cx, "Paused", 20.0, center - vec2(0.0, 38.0));
        style::add_button(cx, "Resume", center, |cx| cx.pop_screen());
        style::add_button(cx, "Give up", center + vec2(0.0, 34.0), |cx| cx.pop_screen_with(GiveUp));
    }

    fn update(&mut self, cx: &mut Context) {
        if style::is_confirming(cx) {
            cx.pop_screen();
        }
    }
}
