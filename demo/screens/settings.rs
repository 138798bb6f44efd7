use footlight::prelude::*;

use super::menu;
use crate::panel::Panel;
use crate::plank::Plank;
use crate::preferences::Preferences;
use crate::{res, style};

/// Each is named in itself, for a player who can read no other.
const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("ar", "العربية")];

/// The dialog of volumes and languages.
pub struct Settings;

impl Screen for Settings {
    fn on_enter(&mut self, cx: &mut Context) {
        menu::dim_what_is_behind(cx);
        fill(cx);
    }

    fn on_pause(&mut self, cx: &mut Context) {
        Preferences::save(cx);
    }
}

/// Makes the dialog afresh, in the present language.
fn fill(cx: &mut Context) {
    cx.clear_children(cx.hud());
    let panel = Panel::add(cx, 210.0, 4.0);
    cx.add_to(panel, style::heading(cx, &cx.tr("settings"), 20.0));
    add_volume(cx, panel, "music", |levels| &mut levels.music);
    add_volume(cx, panel, "sounds", |levels| &mut levels.sounds);

    let languages = cx.add_to(panel, Layout::row());
    for (tag, name) in LANGUAGES {
        let button = Button::new(name, move |_, cx| {
            cx.audio().play(res::sounds::CLICK_WAV);
            Preferences::change(cx, |chosen| chosen.language = Some(tag.into()));
            fill(cx);
        });
        let is_chosen = cx.language() == tag;
        let button = cx
            .add_to(languages, button.with_grow(1.0).with_alpha(if is_chosen { 1.0 } else { 0.5 }));
        cx.set_name(button, tag);
        if is_chosen {
            cx.focus(button);
        }
    }
    cx.add_to(panel, Widget::new().with_size(Vec2::splat(4.0)));
    Plank::add(cx, panel, "done", |cx| cx.pop_screen());
}

fn add_volume(
    cx: &mut Context,
    panel: Handle<Panel>,
    message: &str,
    volume: fn(&mut Preferences) -> &mut f32,
) {
    cx.add_to(panel, style::text(cx, &cx.tr(message), 10.0).with_color(style::MIST));
    let slider = Slider::new(0.0..=1.0, *volume(cx.shared_mut()), move |slider, cx| {
        Preferences::change(cx, |chosen| *volume(chosen) = slider.value());
        cx.audio().play(res::sounds::CLICK_WAV);
    });
    let slider = cx.add_to(panel, slider.with_step(0.1));
    cx.set_name(slider, message);
}
