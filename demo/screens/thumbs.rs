//! A stick for the left thumb, and a button to run by for the right.

use footlight::prelude::*;

use crate::style::CREAM;

pub fn add_thumb_controls(cx: &mut Context) {
    let stick = cx.add_to(cx.hud(), VirtualStick::fixed("walk").with_radius(28.0));
    cx.attach(stick, Anchored::to(Anchor::BOTTOM_LEFT).with_margin(8.0));
    cx.set_name(stick, "stick");

    let face = ShapeSprite::circle(22.0).with_fill(CREAM.with_alpha(0.2));
    let run = cx.add_to(cx.hud(), ActionButton::new("run", face));
    cx.attach(run, Anchored::to(Anchor::BOTTOM_RIGHT).with_margin(26.0));
    cx.set_name(run, "run");
    for x in [-7.0, 2.0] {
        let chevron = Outline::polyline([vec2(x, -7.0), vec2(x + 7.0, 0.0), vec2(x, 7.0)]);
        cx.add_to(
            run,
            ShapeSprite::new(chevron).with_stroke(Stroke::new(2.5, CREAM.with_alpha(0.7))),
        );
    }
}
