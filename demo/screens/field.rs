use std::any::Any;

use footlight::prelude::*;

use super::hud::Hud;
use super::pause::GiveUp;
use super::{Pause, Victory};
use crate::world::{self, Lantern, Tally};

/// Time to enjoy the last lantern before the ending.
const SECONDS_OF_GLORY: f64 = 1.5;

/// The game itself.
#[derive(Default)]
pub struct Field {
    /// Made in `on_enter`.
    hud: Option<Hud>,
    won_at: Option<f64>,
}

impl Screen for Field {
    fn on_enter(&mut self, cx: &mut Context) {
        cx.set_shared(Tally::default());
        world::populate(cx).expect("the world is part of the program");
        self.hud.insert(Hud::add(cx)).show(Tally::default(), cx);
    }

    fn on_resize(&mut self, cx: &mut Context) {
        if let Some(hud) = &self.hud {
            hud.lay_out(cx);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        let tally = *cx.shared::<Tally>();
        if let Some(hud) = &mut self.hud {
            hud.show(tally, cx);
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
