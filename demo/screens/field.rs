use std::any::Any;

use footlight::prelude::*;

use super::hud::Hud;
use super::pause::GiveUp;
use super::{Pause, Victory};
use crate::style;
use crate::world::{self, Hero, Lantern, Tally};

/// Time to enjoy the last lantern before the ending.
const SECONDS_OF_GLORY: f64 = 1.5;

/// The game itself.
#[derive(Default)]
pub struct Field {
    /// Made in `on_enter`.
    parts: Option<(Handle<Hero>, Hud)>,
    won_at: Option<f64>,
}

impl Screen for Field {
    fn on_enter(&mut self, cx: &mut Context) {
        cx.set_shared(Tally::default());
        cx.set_background(style::NIGHT);
        let (hero, mut hud) = (world::populate(cx), Hud::add(cx));
        hud.show(Tally::default(), cx);
        self.parts = Some((hero, hud));
    }

    fn on_resize(&mut self, cx: &mut Context) {
        if let Some((hero, hud)) = &self.parts {
            hud.lay_out(cx);
            follow(*hero, cx);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        let tally = *cx.shared::<Tally>();
        if let Some((hero, hud)) = &mut self.parts {
            hud.show(tally, cx);
            follow(*hero, cx);
        }
        if tally.lanterns_lit == Lantern::COUNT {
            let won_at = *self.won_at.get_or_insert(cx.elapsed());
            if cx.elapsed() > won_at + SECONDS_OF_GLORY {
                cx.replace_screen(Victory { seconds: won_at as u32 });
            }
        }
    }

    fn on_back(&mut self, cx: &mut Context) {
        cx.push_dialog(Pause);
    }

    fn on_pause(&mut self, cx: &mut Context) {
        if cx.is_in_background() {
            cx.push_dialog(Pause);
        }
    }

    fn on_result(&mut self, result: Box<dyn Any>, cx: &mut Context) {
        if result.is::<GiveUp>() {
            cx.pop_screen();
        }
    }
}

/// Keeps the hero in the middle, short of showing what lies beyond the field.
fn follow(hero: Handle<Hero>, cx: &mut Context) {
    let Some(drawn) = cx.drawn_transform(hero) else { return };
    let slack = (world::AREA.size() - cx.viewport().visible().size()).max(Vec2::ZERO);
    let range = Rect::centered(world::AREA.center(), slack);
    cx.camera_mut().position = drawn.translation.clamp(range.min, range.max);
}
