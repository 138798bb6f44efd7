use footlight::prelude::*;

use super::Field;
use super::backdrop::{GROUND_Y, add_backdrop};
use crate::saved_game::SavedGame;
use crate::{res, style};

/// The first screen.
pub struct Title;

impl Screen for Title {
    fn on_enter(&mut self, cx: &mut Context) {
        add_backdrop(cx, &[132.0]);
        let hero = style::pixel_art(res::HERO_PNG).with_grid(4, 3).with_anchor(Anchor::BOTTOM);
        cx.add(hero.at(vec2(152.0, GROUND_Y)));

        style::add_heading(cx, "Emberfield", 48.0, vec2(240.0, 72.0));
        cx.add(
            style::text(cx, "Gather the embers. Relight the lanterns.", 11.0)
                .at(vec2(240.0, 110.0)),
        );
        style::add_button(cx, "Play", vec2(240.0, 150.0), play);
        let controls = style::text(cx, "Touch the field, or use the arrow keys or WASD", 8.0);
        cx.add(controls.with_color(style::MIST).at(vec2(240.0, 261.0)));
        self.on_resume(cx);
    }

    fn on_resume(&mut self, cx: &mut Context) {
        cx.audio().play_music(res::sounds::EVENING_OGG, 1.0);
        cx.named("Continue").into_iter().for_each(|button| _ = cx.remove(button));
        if SavedGame::load(cx).is_some() {
            style::add_button(cx, "Continue", vec2(240.0, 184.0), carry_on);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        if style::is_confirming(cx) {
            carry_on(cx);
        }
    }
}

fn play(cx: &mut Context) {
    cx.with_transition(style::fade()).push_screen(Field::default());
}

fn carry_on(cx: &mut Context) {
    let field = SavedGame::load(cx).map(Field::continuing);
    cx.with_transition(style::fade()).push_screen(field.unwrap_or_default());
}
