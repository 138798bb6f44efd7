//! The counts, the clock and the pause button, fixed above the field.

use footlight::prelude::*;
use footlight::{AssetId, World};

use super::Pause;
use crate::caption::Caption;
use crate::world::{Lantern, Tally};
use crate::{res, style};

const MARGIN: f32 = 6.0;

pub struct Hud {
    clock: Handle<Caption>,
    hint: Handle<Caption>,
    /// Embers, lanterns and score.
    counts: [Handle<TextSprite>; 3],
    shown: Option<Tally>,
}

impl Hud {
    pub fn add(cx: &mut Context) -> Self {
        let corner = |anchor| Anchored::to(anchor).with_margin(MARGIN);
        let bar =
            cx.add_to(cx.hud(), style::pixel_art(res::ui::BAR_PNG).with_anchor(Anchor::TOP_LEFT));
        cx.attach(bar, corner(Anchor::TOP_LEFT));
        let icon = |image: AssetId<Image>, x| style::pixel_art(image).at(vec2(x, 11.0));
        cx.add_to(bar, icon(res::EMBER_PNG, 13.0).with_grid(6, 1));
        cx.add_to(bar, icon(res::ui::LANTERN_PNG, 58.0));
        let places = [
            ("embers", 22.0, Anchor::LEFT),
            ("lanterns", 67.0, Anchor::LEFT),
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
        let hint = cx.add_to(cx.hud(), Caption::new(cx, "", 10.0, Anchor::BOTTOM));
        cx.attach(hint, corner(Anchor::TOP).with_offset(vec2(0.0, 30.0)));
        cx.set_name(hint, "hint");
        Self { clock, hint, counts, shown: None }
    }

    /// Has the next `show` write everything afresh.
    pub fn follow_language(&mut self) {
        self.shown = None;
    }

    pub fn show(&mut self, tally: Tally, cx: &mut Context) {
        let time = cx.shared::<World>().time().to_string();
        if cx[self.clock].text() != time {
            cx[self.clock].set_text(time);
        }
        if self.shown.replace(tally) == Some(tally) {
            return;
        }
        let [embers, lanterns, score] = self.counts;
        cx[embers].set_text(tally.embers.to_string());
        cx[lanterns].set_text(format!("{}/{}", tally.lanterns_lit, Lantern::COUNT));
        cx[score].set_text(tally.score.to_string());
        let hint = match tally {
            Tally { lanterns_lit: 1.., .. } => String::new(),
            Tally { embers: Lantern::COST.., .. } => cx.tr("hint-light"),
            _ => cx.tr_with("hint-gather", &[("cost", Lantern::COST.into())]),
        };
        cx[self.hint].set_text(hint);
    }
}
