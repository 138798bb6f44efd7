use footlight::prelude::*;

use super::menu;
use crate::panel::Panel;
use crate::plank::Plank;
use crate::style;

/// The dialog that asks before a new game takes the place of a saved one.
pub struct StartOver;

/// Its result when the player agrees.
pub struct Agreed;

impl Screen for StartOver {
    fn on_enter(&mut self, cx: &mut Context) {
        menu::dim_what_is_behind(cx);
        let panel = Panel::add(cx, 200.0, 8.0);
        cx.add_to(panel, style::text(cx, &cx.tr("start-over"), 11.0).with_max_width(170.0));
        Plank::add(cx, panel, "new-game", |cx| cx.pop_screen_with(Agreed));
        let keep = Plank::add(cx, panel, "keep", |cx| cx.pop_screen());
        cx.focus(keep);
    }
}
