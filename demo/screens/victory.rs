use footlight::prelude::*;

use super::Field;
use super::backdrop::add_backdrop;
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
        add_backdrop(cx, &[80.0, 160.0, 240.0, 320.0, 400.0]);
        style::add_heading(cx, "The field is alight", 30.0, vec2(240.0, 80.0));

        let (score, minutes, seconds) =
            (cx.shared::<Tally>().score, self.seconds / 60, self.seconds % 60);
        let summary = format!("{score} points in {minutes}:{seconds:02}");
        cx.add(style::text(cx, &summary, 13.0).at(vec2(240.0, 114.0)));
        style::add_button(cx, "Play again", vec2(178.0, 154.0), play_again);
        style::add_button(cx, "Title", vec2(302.0, 154.0), |cx| {
            cx.with_transition(style::fade()).pop_screen()
        });
    }

    fn update(&mut self, cx: &mut Context) {
        if style::is_confirming(cx) {
            play_again(cx);
        }
    }
}

fn play_again(cx: &mut Context) {
    cx.with_transition(style::fade()).replace_screen(Field::default());
}
