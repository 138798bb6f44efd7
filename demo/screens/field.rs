use std::any::Any;

use footlight::prelude::*;
use footlight::{Factory, Fade};
use footlight_lua::Scripts;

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
const SLOT: &str = "night";
const POINTS_FOR_HEALTH_LEFT: f32 = 3.0;

/// One night of the game. It resumes, however the game was ended.
#[derive(Default)]
pub struct Field {
    start: SavedGame,
    /// Made in `on_enter`.
    hud: Option<Hud>,
    is_over: bool,
}

impl Field {
    pub(super) fn continuing(start: SavedGame) -> Self {
        Self { start, ..Self::default() }
    }

    /// Whether the game was ended in the middle of a night.
    pub(super) fn is_unfinished(cx: &mut Context) -> bool {
        cx.saves().slots().is_ok_and(|slots| slots.iter().any(|slot| slot == SLOT))
    }

    fn seconds(&self, cx: &Context) -> f64 {
        self.start.seconds + cx.elapsed()
    }

    fn open_pause(&self, cx: &mut Context) {
        if !self.is_over {
            cx.push_dialog(Pause);
        }
    }

    /// All is saved at once, since the phone may ring before the ending shows.
    fn end(&mut self, is_won: bool, cx: &mut Context) {
        self.is_over = true;
        Factory::stop_resuming(cx);
        cx.set_touch_enabled(cx.hud(), false);
        let (mut tally, seconds) = (*cx.shared::<Tally>(), self.seconds(cx));
        if is_won {
            tally.score += (health(cx) * POINTS_FOR_HEALTH_LEFT) as u32;
            tally = tally.after_dawn();
            // No late bite can spoil it.
            if let Some(hero) = cx.named("hero") {
                cx.detach::<Health>(hero);
            }
        }
        let outcome = match is_won {
            true if tally.nights_won < NIGHTS.len() => Outcome::Dawn,
            true => Outcome::Victory,
            false => Outcome::Defeat,
        };
        let is_best = outcome != Outcome::Dawn && best_score::offer(tally.score, cx);
        if outcome == Outcome::Dawn {
            SavedGame::between_nights(tally, seconds).save(cx);
        } else {
            SavedGame::forget(cx);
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
        let scripts = cx.service::<Scripts>().expect("the app has them");
        let factory = scripts.factory().clone().with_transient::<Self>();
        world::populate(&self.start, &factory, cx).expect("the world is part of the program");
        self.start.save(cx);
        cx.transient(add_thumb_controls);
        let hud = *self.hud.insert(cx.transient(Hud::add));
        factory.resume(cx, SLOT, move |is_restored, cx| {
            hud.refresh(cx);
            if is_restored {
                cx.push_dialog(Pause);
            }
        });
        cx.audio().play_music(res::sounds::LAMPLIGHTER_OGG, 2.0);
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(hud) = &self.hud {
            hud.refresh(cx);
        }
        if cx.controls().was_pressed("pause") {
            self.open_pause(cx);
        }
        let is_won = cx.shared::<Tally>().lanterns_lit >= Lantern::COUNT;
        if !self.is_over && (is_won || health(cx) <= 0.0) {
            self.end(is_won, cx);
        }
    }

    fn on_back(&mut self, cx: &mut Context) {
        self.open_pause(cx);
    }

    fn on_pause(&mut self, cx: &mut Context) {
        if cx.is_in_background() {
            self.open_pause(cx);
        }
    }

    fn on_result(&mut self, result: Box<dyn Any>, cx: &mut Context) {
        if result.is::<GiveUp>() {
            self.is_over = true;
            Factory::stop_resuming(cx);
            best_score::offer(cx.shared::<Tally>().score, cx);
            SavedGame::forget(cx);
            cx.pop_screen();
        }
    }
}
