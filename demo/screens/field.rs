use std::any::Any;

use footlight::Fade;
use footlight::prelude::*;

use super::hud::Hud;
use super::pause::GiveUp;
use super::thumbs::add_thumb_controls;
use super::{Ending, Outcome, Pause};
use crate::night::{NIGHTS, Tally};
use crate::saved_game::SavedGame;
use crate::world::{self, Lantern};
use crate::{best_score, res};

/// Time to see the last lantern flare, or the hero fall.
const SECONDS_BEFORE_THE_ENDING: f32 = 1.5;
const POINTS_FOR_HEALTH_LEFT: f32 = 3.0;

/// One night of the game. It is saved whenever it stops running.
#[derive(Default)]
pub struct Field {
    start: SavedGame,
    /// Made in `on_enter`.
    hud: Option<Hud>,
    /// Whether the save is this game's, and so ends with it.
    is_saved: bool,
    is_over: bool,
}

impl Field {
    pub(super) fn continuing(start: SavedGame) -> Self {
        Self { start, is_saved: true, ..Self::default() }
    }

    fn seconds(&self, cx: &Context) -> f64 {
        self.start.seconds + cx.elapsed()
    }

    fn save(&mut self, cx: &mut Context) {
        if !self.is_over {
            let (world, health) = (cx.save_world(), Some(health(cx)));
            let saved = SavedGame { world, health, tally: *cx.shared(), seconds: self.seconds(cx) };
            self.is_saved |= saved.save(cx);
        }
    }

    fn forget_save(&self, cx: &mut Context) {
        if self.is_saved {
            SavedGame::forget(cx);
        }
    }

    /// All is saved at once, since the phone may ring before the ending shows.
    fn end(&mut self, is_won: bool, cx: &mut Context) {
        self.is_over = true;
        let (mut tally, seconds) = (*cx.shared::<Tally>(), self.seconds(cx));
        if is_won {
            tally.score += (health(cx) * POINTS_FOR_HEALTH_LEFT) as u32;
            tally = tally.after_dawn();
        }
        let outcome = match is_won {
            true if tally.nights_won < NIGHTS.len() => Outcome::Dawn,
            true => Outcome::Victory,
            false => Outcome::Defeat,
        };
        let is_best = outcome != Outcome::Dawn && best_score::offer(tally.score, cx);
        if outcome == Outcome::Dawn {
            self.is_saved |= SavedGame::between_nights(tally, seconds).save(cx);
        } else {
            self.forget_save(cx);
        }
        cx.audio().stop_music(SECONDS_BEFORE_THE_ENDING);
        cx.after(SECONDS_BEFORE_THE_ENDING, move |cx| {
            let ending = Ending { outcome, tally, seconds, is_best };
            cx.with_transition(Fade::new(1.0)).replace_screen(ending);
        });
    }
}

fn health(cx: &Context) -> f32 {
    cx.named("hero").and_then(|hero| cx.component(hero)).map_or(0.0, Health::current)
}

impl Screen for Field {
    fn on_enter(&mut self, cx: &mut Context) {
        world::populate(&self.start, cx).expect("the world is part of the program");
        add_thumb_controls(cx);
        self.hud.insert(Hud::add(cx)).refresh(cx);
        cx.audio().play_music(res::sounds::LAMPLIGHTER_OGG, 2.0);
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(hud) = &self.hud {
            hud.refresh(cx);
        }
        if cx.controls().was_pressed("pause") {
            cx.push_dialog(Pause);
        }
        let is_won = cx.shared::<Tally>().lanterns_lit >= Lantern::COUNT;
        if !self.is_over && (is_won || health(cx) <= 0.0) {
            self.end(is_won, cx);
        }
    }

    fn on_back(&mut self, cx: &mut Context) {
        cx.push_dialog(Pause);
    }

    fn on_pause(&mut self, cx: &mut Context) {
        self.save(cx);
        if cx.is_in_background() {
            cx.push_dialog(Pause);
        }
    }

    fn on_result(&mut self, result: Box<dyn Any>, cx: &mut Context) {
        if result.is::<GiveUp>() {
            self.is_over = true;
            self.forget_save(cx);
            cx.pop_screen();
        }
    }

    fn on_exit(&mut self, cx: &mut Context) {
        self.save(cx);
    }
}
