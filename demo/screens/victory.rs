use footlight::prelude::*;

use super::backdrop::add_backdrop;
use super::{Field, menu};
use crate::plank::Plank;
use crate::world::Tally;
use crate::{res, style};

/// The ending, once every lantern burns.
pub struct Victory {
    pub(super) seconds: u32,
}

impl Screen for Victory {
    fn on_enter(&mut self, cx: &mut Context) {
        cx.audio().play(res::sounds::FANFARE_OGG);
        cx.audio().play_music(res::sounds::EVENING_OGG, 3.0);
        add_backdrop(cx, &[27.0, 81.0, 135.0, 189.0, 243.0]);
        cx.add(style::heading(cx, &cx.tr("victory"), 25.0).at(menu::centered(72.0)));

        let time = format!("{}:{:02}", self.seconds / 60, self.seconds % 60);
        let summary = cx.tr_with(
            "summary",
            &[("score", cx.shared::<Tally>().score.into()), ("time", time.into())],
        );
        cx.add(style::text(cx, &summary, 13.0).at(menu::centered(104.0)));
        let column = menu::add_column(cx, 140.0);
        let again = Plank::add(cx, column, "play-again", play_again);
        Plank::add(cx, column, "title", |cx| cx.with_transition(style::fade()).pop_screen());
        cx.focus(again);
    }
}

fn play_again(cx: &mut Context) {
    cx.with_transition(style::fade()).replace_screen(Field::default());
}
