//! The game's colours and lettering.

use footlight::prelude::*;
use footlight::{AssetId, Fade};

use crate::{SIZE, res};

pub const INK: Color = Color::hex(0x14122b);
pub const PLUM: Color = Color::hex(0x4a3a73);
pub const MIST: Color = Color::hex(0x8f9bbd);
pub const AMBER: Color = Color::hex(0xffb347);
pub const CREAM: Color = Color::hex(0xfff1c1);

pub fn theme() -> Theme {
    let serif = Font::from_bytes("DejaVu Serif Bold", dejavu::serif::bold());
    // The serif has no Arabic. The default font has, and is in the program anyway.
    let font = serif.expect("the font is part of the program").with_fallback(Font::default());
    Theme::default()
        .scaled(0.5)
        .with_font(font)
        .with_font_size(11.0)
        .with_corner_radius(2.0)
        .with_text_color(CREAM)
        .with_surface(PLUM)
        .with_accent(AMBER)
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
    let font = &cx.shared::<Theme>().font;
    TextSprite::new(text)
        .with_font(font)
        .with_font_size(size)
        .with_color(CREAM)
        .with_align(Align::Center)
        .with_max_width(SIZE.x - 10.0)
}

/// Large amber lettering over its own shadow.
pub fn heading(cx: &Context, words: &str, size: f32) -> TextSprite {
    let shadow = Effect::shadow(vec2(0.0, size / 16.0), size / 48.0, INK);
    text(cx, words, size).with_color(AMBER).with_effect(shadow)
}

pub fn fade() -> Fade {
    Fade::through(INK, 0.5)
}
