use footlight::prelude::*;

use super::{Settings, menu};
use crate::panel::Panel;
use crate::plank::Plank;
use crate::style;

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
        let panel = Panel::add(cx, 176.0, 8.0);
        cx.add_to(panel, style::heading(cx, &cx.tr("paused"), 20.0));
        let resume = Plank::add(cx, panel, "resume", |cx| cx.pop_screen());
        Plank::add(cx, panel, "settings", |cx| cx.push_dialog(Settings));
        Plank::add(cx, panel, "give-up", |cx| cx.pop_screen_with(GiveUp));
        cx.focus(resume);
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.controls().was_pressed("pause") {
            cx.pop_screen();
        }
    }
}
