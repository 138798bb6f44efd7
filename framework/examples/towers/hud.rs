//! The counters along the top, and the shop along the bottom.

use footlight::prelude::*;

use crate::Game;
use crate::level::{CallWave, Level, Notice, Purse};
use crate::tower::Model;

const FAST: f32 = 3.0;
const HINT: &str = "Tap the grass to build, or a tower to make it stronger";

pub struct Hud {
    status: Handle<Label>,
    next: Handle<Button>,
    speed: Handle<Button>,
    wares: Vec<(Option<Model>, Handle<Button>)>,
}

impl Hud {
    pub fn add(cx: &mut Context) -> Self {
        let top = cx.add_to(cx.hud(), Layout::row());
        cx.attach(top, Anchored::to(Anchor::TOP).with_margin(6.0));
        let status = cx.add_to(top, Label::new("").with_size(vec2(420.0, 0.0)));
        let next = cx.add_to(top, Button::new("Next wave", |_, cx| cx.broadcast(CallWave)));
        let speed = Button::new("Faster", |_, cx| {
            let scale = if cx.time_scale(cx.root()) == 1.0 { FAST } else { 1.0 };
            cx.set_time_scale(cx.root(), scale);
        });
        let speed = cx.add_to(top, speed.with_size(vec2(130.0, 0.0)));

        let bottom = cx.add_to(cx.hud(), Layout::column().with_gap(2.0));
        cx.attach(bottom, Anchored::to(Anchor::BOTTOM).with_margin(4.0));
        let notice =
            cx.add_to(bottom, Label::new(HINT).with_text_scale(0.8).with_align(Align::Center));
        cx.listen_to(cx.root(), 0, move |Notice(words): &mut Notice, cx| {
            cx[notice].set_text(*words);
            cx.transient(|cx| cx.after(2.0, move |cx| cx[notice].set_text(HINT)));
        });
        let shop = cx.add_to(bottom, Layout::row());
        let wares = Model::ALL.map(Some).into_iter().chain([None]).map(|choice| {
            let name =
                choice.map_or("Sell".into(), |model| format!("{model:?} {}", model.stats().price));
            let choose =
                move |_: &mut Button, cx: &mut Context| cx.resource_mut::<Purse>().choice = choice;
            (choice, cx.add_to(shop, Button::new(name, choose)))
        });
        Self { status, next, speed, wares: wares.collect() }
    }

    pub fn refresh(&self, level: &Level, cx: &mut Context) {
        let (Purse { gold, lives, choice, .. }, waves) =
            (cx.resource(), cx.shared::<Game>().waves.len());
        let (status, choice) =
            (format!("Wave {}/{waves}    Lives {lives}    Gold {gold}", level.wave), *choice);
        let speed = if cx.time_scale(cx.root()) == 1.0 { "Faster" } else { "Slower" };
        cx[self.status].set_text(status);
        cx[self.speed].set_text(speed);
        cx[self.next].set_enabled(!level.is_fighting);
        for &(ware, button) in &self.wares {
            cx[button].set_alpha(if ware == choice { 1.0 } else { 0.55 });
        }
    }
}
