//! The counts, the clock, the hints and the pause button, fixed above the field.

use footlight::prelude::*;
use footlight::{AssetId, World};

use super::Pause;
use super::coach::Coach;
use crate::caption::Caption;
use crate::night::{NIGHTS, Tally};
use crate::world::Lantern;
use crate::{SIZE, res, style};

const MARGIN: f32 = 6.0;

#[derive(Clone, Copy)]
pub struct Hud {
    clock: Handle<Caption>,
    /// Embers, lanterns and score.
    counts: [Handle<TextSprite>; 3],
}

impl Hud {
    pub fn add(cx: &mut Context) -> Self {
        let corner = |anchor| Anchored::to(anchor).with_margin(MARGIN);
        let bar =
            cx.add_to(cx.hud(), style::pixel_art(res::ui::BAR_PNG).with_anchor(Anchor::TOP_LEFT));
        cx.attach(bar, corner(Anchor::TOP_LEFT));
        let icon = |image: AssetId<Image>, x| style::pixel_art(image).at(vec2(x, 11.0));
        cx.add_to(bar, icon(res::EMBER_PNG, 13.0).with_grid(6, 1));
        cx.add_to(bar, icon(res::ui::LANTERN_PNG, 66.0));
        let places = [
            ("embers", 22.0, Anchor::LEFT),
            ("lanterns", 75.0, Anchor::LEFT),
            ("score", 160.0, Anchor::RIGHT),
        ];
        let counts = places.map(|(name, x, anchor)| {
            let label =
                cx.add_to(bar, style::text(cx, "", 11.0).with_anchor(anchor).at(vec2(x, 11.5)));
            cx.set_name(label, name);
            label
        });
        cx[counts[2]].set_color(style::AMBER);

        let button =
            TouchButton::new(style::pixel_art(res::ui::PAUSE_PNG), |_, cx| cx.push_dialog(Pause));
        let pause = cx.add_to(cx.hud(), button);
        cx.attach(pause, corner(Anchor::TOP_RIGHT));
        cx.set_name(pause, "pause");

        let clock = cx.add_to(cx.hud(), Caption::new(cx, "", 11.0, Anchor::RIGHT));
        cx.attach(clock, corner(Anchor::TOP_RIGHT).with_offset(vec2(-29.0, 2.5)));
        cx.set_name(clock, "clock");
        let hint = cx.add_to(cx.hud(), Coach::new(cx));
        cx.attach(hint, corner(Anchor::TOP).with_offset(vec2(0.0, 30.0)));
        cx.set_name(hint, "hint");
        announce_night(cx);
        Self { clock, counts }
    }

    pub fn refresh(&self, cx: &mut Context) {
        let (tally, time) = (*cx.shared::<Tally>(), cx.shared::<World>().time());
        let [embers, lanterns, score] = self.counts;
        cx[embers].set_text(format!("{}/{}", tally.embers, tally.night().cost));
        cx[lanterns].set_text(format!("{}/{}", tally.lanterns_lit, Lantern::COUNT));
        cx[score].set_text(tally.score.to_string());
        cx[self.clock].set_text(time.to_string());
    }
}

fn announce_night(cx: &mut Context) {
    let number = cx.shared::<Tally>().nights_won + 1;
    let words = cx.tr_with("night", &[("number", number.into()), ("count", NIGHTS.len().into())]);
    let passing = Tween::fade_out(0.6).delayed(2.0).then(Tween::remove());
    let banner = style::heading(cx, &words, 22.0).at(vec2(SIZE.x / 2.0, 92.0));
    cx.add_to(cx.hud(), banner.with_animation(passing));
}
