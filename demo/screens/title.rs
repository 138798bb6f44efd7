use std::any::Any;

use footlight::prelude::*;

use super::backdrop::{add_backdrop, add_on_the_ground};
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
        add_on_the_ground(cx, Lantern::new(true), 27.0);
        let hero = style::pixel_art(res::HERO_PNG).with_grid(4, 3).with_anchor(Anchor::BOTTOM);
        add_on_the_ground(cx, hero, 47.0);
        self.on_resume(cx);
        if Field::is_unfinished(cx) {
            let field = saved_field(cx);
            cx.push_screen(field);
        }
    }

    /// The language may have changed meanwhile, and the save come or gone.
    fn on_resume(&mut self, cx: &mut Context) {
        cx.audio().play_music(res::sounds::EVENING_OGG, 1.0);
        cx.clear_children(cx.hud());
        menu::add_centered(cx, style::heading(cx, "Emberfield", 40.0), 72.0);
        menu::add_centered(cx, style::text(cx, &cx.tr("tagline"), 11.0), 108.0);
        let how = style::text(cx, &cx.tr("how-to-play"), 8.0).with_color(style::MIST);
        menu::add_centered(cx, how, 261.0);
        if let Some(score) = best_score::load(cx) {
            let best = style::text(cx, &cx.tr_with("best", &[("score", score.into())]), 9.0);
            let best = menu::add_centered(cx, best.with_color(style::AMBER), 124.0);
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

    fn on_resize(&mut self, cx: &mut Context) {
        menu::follow_resize(cx);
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
