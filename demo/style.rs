//! The game's colours, fonts and buttons.

use footlight::prelude::*;
use footlight::{AssetId, Fade};

use crate::res;

pub const INK: Color = Color::hex(0x14122b);
pub const MIST: Color = Color::hex(0x8f9bbd);
pub const AMBER: Color = Color::hex(0xffb347);
pub const CREAM: Color = Color::hex(0xfff1c1);

/// Shared by all screens, so that the font is parsed once.
pub struct Style {
    font: Font,
}

impl Style {
    pub fn load() -> Self {
        let font = Font::from_bytes("DejaVu Serif Bold", dejavu::serif::bold());
        Self { font: font.expect("the font is part of the program") }
    }
}

pub fn pixel_art(image: AssetId<Image>) -> ImageSprite {
    ImageSprite::new(image).with_filter(Filter::Nearest)
}

pub fn glow(diameter: f32) -> ImageSprite {
    let glow = ImageSprite::new(res::GLOW_PNG);
    let scale = diameter / glow.size();
    glow.with_scale(scale).with_blend_mode(BlendMode::Add)
}

pub fn text(cx: &Context, text: &str, size: f32) -> TextSprite {
    let font = &cx.shared::<Style>().font;
    TextSprite::new(text)
        .with_font(font)
        .with_font_size(size)
        .with_color(CREAM)
        .with_align(Align::Center)
}

/// Adds large amber lettering over its own shadow.
pub fn add_heading(cx: &mut Context, words: &str, size: f32, position: Vec2) {
    let shadow = Effect::shadow(vec2(0.0, size / 16.0), size / 48.0, INK);
    cx.add(text(cx, words, size).with_color(AMBER).with_effect(shadow).at(position));
}

/// Adds a button that is named after its label.
pub fn add_button(cx: &mut Context, label: &str, position: Vec2, on_click: fn(&mut Context)) {
    let face = pixel_art(res::ui::BUTTON_PNG).at(position);
    let button = cx.add(TouchButton::new(face, move |_, cx| {
        cx.audio().play(res::sounds::CLICK_WAV);
        on_click(cx);
    }));
    cx.add_to(button, text(cx, label, 11.0).at(vec2(0.0, -1.0)));
    cx.set_name(button, label);
}

pub fn fade() -> Fade {
    Fade::through(INK, 0.5)
}

pub fn is_confirming(cx: &Context) -> bool {
    [Key::Enter, Key::Space].into_iter().any(|key| cx.keyboard().was_pressed(key))
}
