use footlight::prelude::*;

use super::backdrop::{add_backdrop, add_on_the_ground};
use super::{Field, menu};
use crate::night::{NIGHTS, Tally};
use crate::plank::Plank;
use crate::saved_game::SavedGame;
use crate::world::Lantern;
use crate::{SIZE, res, style};

/// How a night has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It is won, and another follows.
    Dawn,
    /// The last is won.
    Victory,
    /// The hero has fainted.
    Defeat,
}

/// The screen after a night. It has a lantern for each of the five, lit for those that are won.
pub struct Ending {
    /// How the night went.
    pub outcome: Outcome,
    pub(super) tally: Tally,
    pub(super) seconds: f64,
    pub(super) is_best: bool,
}

impl Ending {
    /// What the next night holds, or what the game came to.
    fn news(&self, cx: &Context) -> String {
        let seconds = self.seconds as u32;
        let time = format!("{}:{:02}", seconds / 60, seconds % 60);
        let summary =
            cx.tr_with("summary", &[("score", self.tally.score.into()), ("time", time.into())]);
        match self.outcome {
            Outcome::Dawn => format!("{summary}\n{}", cx.tr("harder")),
            _ if self.is_best => format!("{summary}\n{}", cx.tr("new-best")),
            _ => summary,
        }
    }
}

impl Screen for Ending {
    fn on_enter(&mut self, cx: &mut Context) {
        let (heading, onward, jingle) = match self.outcome {
            Outcome::Dawn => ("dawn", "next-night", res::sounds::FANFARE_OGG),
            Outcome::Victory => ("victory", "play-again", res::sounds::FANFARE_OGG),
            Outcome::Defeat => ("defeat", "play-again", res::sounds::FAINT_OGG),
        };
        cx.audio().play(jingle);
        cx.audio().play_music(res::sounds::EVENING_OGG, 3.0);
        let landscape = add_backdrop(cx);
        if self.outcome == Outcome::Defeat {
            cx[landscape].set_alpha(0.3);
        }
        for night in 0..NIGHTS.len() {
            let x = SIZE.x * (night as f32 + 0.5) / NIGHTS.len() as f32;
            add_on_the_ground(cx, Lantern::new(night < self.tally.nights_won), x);
        }
        menu::add_centered(cx, style::heading(cx, &cx.tr(heading), 23.0), 66.0);
        menu::add_centered(cx, style::text(cx, &self.news(cx), 11.0), 103.0);

        let next = (self.outcome == Outcome::Dawn).then_some((self.tally, self.seconds));
        let column = menu::add_column(cx, 144.0);
        let onward = Plank::add(cx, column, onward, move |cx| {
            let saved = next.map(|(tally, seconds)| SavedGame::between_nights(tally, seconds));
            let field = saved.map(Field::continuing).unwrap_or_default();
            cx.with_transition(style::fade()).replace_screen(field);
        });
        Plank::add(cx, column, "title", |cx| cx.with_transition(style::fade()).pop_screen());
        cx.focus(onward);
    }

    fn on_resize(&mut self, cx: &mut Context) {
        menu::follow_resize(cx);
    }
}
