use footlight::prelude::*;

use super::{Settings, menu};
use crate::plank::Plank;
use crate::{res, style};

/// The dialog over a halted field.
pub struct Pause;

/// The dialog's result when the player leaves the field.
pub(super) struct GiveUp;

impl Screen for Pause {
    fn on_enter(&mut self, cx: &mut Context) {
        menu::dim_what_is_behind(cx);
        self.on_resume(cx);
    }

    /// The language may have changed meanwhile.
    fn on_resume(&mut self, cx: &mut Context) {
        cx.clear_children(cx.hud());
        let panel = NineSlice::new(
            res::ui::PANEL_PNG,
            Rect::new(12.0, 12.0, 152.0, 104.0),
            vec2(176.0, 162.0),
        )
        .with_filter(Filter::Nearest);
        cx.add_to(cx.hud(), panel.at(menu::centered(135.0)));
        cx.add_to(cx.hud(), style::heading(cx, &cx.tr("paused"), 20.0).at(menu::centered(80.0)));
        let column = menu::add_column(cx, 118.0);
        let resume = Plank::add(cx, column, "resume", |cx| cx.pop_screen());
        Plank::add(cx, column, "settings", |cx| cx.push_dialog(Settings));
        Plank::add(cx, column, "give-up", |cx| cx.pop_screen_with(GiveUp));
        cx.focus(resume);
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.controls().was_pressed("pause") {
            cx.pop_screen();
        }
    }
}
