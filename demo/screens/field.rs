use std::any::Any;

use footlight::Fade;
use footlight::prelude::*;

use super::hud::Hud;
use super::pause::GiveUp;
use super::thumbs::add_thumb_controls;
use super::{Pause, Victory};
use crate::res;
use crate::saved_game::SavedGame;
use crate::world::{self, Lantern, Tally};

/// Time to enjoy the last lantern before the ending.
const SECONDS_OF_GLORY: f64 = 1.5;

/// The game itself. It is saved whenever it stops running.
#[derive(Default)]
pub struct Field {
    /// Taken by `on_enter`.
    to_restore: Option<SavedGame>,
    /// Made in `on_enter`.
    hud: Option<Hud>,
    earlier_seconds: f64,
    won_at: Option<f64>,
    /// Whether the save is this game's, and so ends with it.
    is_saved: bool,
    is_over: bool,
}

impl Field {
    pub(super) fn continuing(saved: SavedGame) -> Self {
        let earlier_seconds = saved.seconds;
        Self { to_restore: Some(saved), earlier_seconds, is_saved: true, ..Self::default() }
    }

    fn seconds(&self, cx: &Context) -> f64 {
        self.earlier_seconds + cx.elapsed()
    }

    fn save(&mut self, cx: &mut Context) {
        let health = cx.named("hero").and_then(|hero| cx.component(hero)).map(Health::current);
        if let (Some(world), Some(health)) = (cx.save_world(), health) {
            let (tally, seconds) = (*cx.shared(), self.seconds(cx));
            self.is_saved |= SavedGame { world, tally, health, seconds }.save(cx);
        }
    }
}

impl Screen for Field {
    fn on_enter(&mut self, cx: &mut Context) {
        let saved = self.to_restore.take();
        let tally = saved.as_ref().map_or_else(Tally::default, |it| it.tally);
        cx.set_shared(tally);
        world::populate(saved.as_ref(), cx).expect("the world is part of the program");
        add_thumb_controls(cx);
        self.hud.insert(Hud::add(cx)).show(tally, cx);
        cx.audio().play_music(res::sounds::LAMPLIGHTER_OGG, 2.0);
    }

    fn on_resume(&mut self, _: &mut Context) {
        self.hud.iter_mut().for_each(Hud::follow_language);
    }

    fn update(&mut self, cx: &mut Context) {
        let (tally, seconds) = (*cx.shared::<Tally>(), self.seconds(cx));
        if let Some(hud) = &mut self.hud {
            hud.show(tally, cx);
        }
        if cx.controls().was_pressed("pause") {
            cx.push_dialog(Pause);
        }
        if tally.lanterns_lit == Lantern::COUNT {
            let won_at = *self.won_at.get_or_insert(seconds);
            if seconds > won_at + SECONDS_OF_GLORY {
                self.is_over = true;
                cx.with_transition(Fade::new(1.0))
                    .replace_screen(Victory { seconds: won_at as u32 });
            }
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
            cx.pop_screen();
        }
    }

    fn on_exit(&mut self, cx: &mut Context) {
        if !self.is_over {
            self.save(cx);
        } else if self.is_saved {
            SavedGame::forget(cx);
        }
    }
}
