use std::any::Any;

use footlight::prelude::*;

use super::backdrop::{GROUND_Y, add_backdrop};
use super::start_over::{Agreed, StartOver};
use super::{Field, Settings, menu};
use crate::plank::Plank;
use crate::preferences::Preferences;
use crate::saved_game::SavedGame;
use crate::world::Lantern;
use crate::{best_score, res, style};

/// The first screen.
pub struct Title;

impl Screen for Title {
    fn on_enter(&mut self, cx: &mut Context) {
        Preferences::restore(cx);
        add_backdrop(cx);
        cx.add(Lantern::new(true).at(vec2(27.0, GROUND_Y)));
        let hero = style::pixel_art(res::HERO_PNG).with_grid(4, 3).with_anchor(Anchor::BOTTOM);
        cx.add(hero.at(vec2(47.0, GROUND_Y)));
        cx.add(style::heading(cx, "Emberfield", 40.0).at(menu::centered(72.0)));
        self.on_resume(cx);
        if Field::is_unfinished(cx) {
            let field = saved_field(cx);
            cx.push_screen(field);
        }
    }

    /// The language may have changed meanwhile, and the save come or gone.
    fn on_resume(&mut self, cx: &mut Context) {
        cx.audio().play_music(res::sounds::EVENING_OGG, 1.0);
        let hud = cx.hud();
        cx.clear_children(hud);
        cx.add_to(hud, style::text(cx, &cx.tr("tagline"), 11.0).at(menu::centered(108.0)));
        let how = style::text(cx, &cx.tr("how-to-play"), 8.0).with_color(style::MIST);
        cx.add_to(hud, how.at(menu::centered(261.0)));
        if let Some(score) = best_score::load(cx) {
            let best = style::text(cx, &cx.tr_with("best", &[("score", score.into())]), 9.0);
            let best = cx.add_to(hud, best.with_color(style::AMBER).at(menu::centered(124.0)));
            cx.set_name(best, "best");
        }

        let column = menu::add_column(cx, 150.0);
        let mut usual = Plank::add(cx, column, "play", play);
        if SavedGame::load(cx).is_some() {
            usual = Plank::add(cx, column, "continue", |cx| begin(saved_field(cx), cx));
        }
        Plank::add(cx, column, "settings", |cx| cx.push_dialog(Settings));
        cx.focus(usual);
    }

    fn on_result(&mut self, result: Box<dyn Any>, cx: &mut Context) {
        if result.is::<Agreed>() {
            SavedGame::forget(cx);
            begin(Field::default(), cx);
        }
    }
}

fn play(cx: &mut Context) {
    match SavedGame::load(cx) {
        Some(_) => cx.push_dialog(StartOver),
        None => begin(Field::default(), cx),
    }
}

fn saved_field(cx: &mut Context) -> Field {
    SavedGame::load(cx).map(Field::continuing).unwrap_or_default()
}

fn begin(field: Field, cx: &mut Context) {
    cx.with_transition(style::fade()).push_screen(field);
}
