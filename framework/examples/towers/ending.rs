//! The dialog at the end, which posts the score.

use footlight::Request;
use footlight::prelude::*;

use crate::Game;
use crate::level::Level;
use crate::server::{Rank, Score};

pub struct Ending {
    pub has_won: bool,
    pub score: u32,
}

impl Screen for Ending {
    fn on_enter(&mut self, cx: &mut Context) {
        cx.set_background(Color::BLACK.with_alpha(0.65));
        let menu = cx.add_to(cx.hud(), Layout::column());
        cx.attach(menu, Anchored::to(Anchor::CENTER));
        let heading = if self.has_won { "The light still burns" } else { "The beetles have won" };
        cx.add_to(menu, Label::new(heading).with_text_scale(1.8));
        cx.add_to(menu, Label::new(format!("{} points", self.score)).with_align(Align::Center));
        let rank = cx.add_to(menu, Label::new("Posting your score…").with_align(Align::Center));
        let again = cx.add_to(
            menu,
            Button::new("Play again", |_, cx| cx.replace_all_screens(Level::default())),
        );
        cx.focus(again);

        let request =
            Request::post(&cx.shared::<Game>().scores_url).with_json(&Score { points: self.score });
        let task = cx.tasks().fetch(request.with_timeout(10.0), move |answer, cx| {
            let words = match answer.and_then(|response| response.json()) {
                Ok(Rank { place, players }) => format!("You are number {place} of {players}"),
                Err(_) => "The scores cannot be reached".into(),
            };
            // The player may have begun again.
            cx.get_mut(rank).into_iter().for_each(|rank| rank.set_text(&words));
        });
        cx.tasks().detach(task);
    }

    fn on_back(&mut self, cx: &mut Context) {
        cx.replace_all_screens(Level::default());
    }
}
