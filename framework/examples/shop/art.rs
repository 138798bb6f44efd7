//! The shop's pictures, and the theme that is skinned with them.

use footlight::Skin;
use footlight::prelude::*;

pub const GEMS: [u32; 8] =
    [0xef476f, 0x06d6a0, 0x4cc9f0, 0xffd166, 0xb388eb, 0xf78c6b, 0xe9ecef, 0x90be6d];

/// From the middle of a picture of 16 pixels a side.
fn offset(x: u32, y: u32) -> Vec2 {
    vec2(x as f32, y as f32) - 7.5
}

pub fn gem(number: usize) -> Image {
    let color = Color::hex(GEMS[number]);
    Image::from_fn(16, 16, |x, y| match offset(x, y) {
        point if point.abs().element_sum() > 8.0 => Color::TRANSPARENT,
        point if point.y < 0.0 => color.lerp(Color::WHITE, if point.x < 0.0 { 0.5 } else { 0.15 }),
        point => color.lerp(Color::BLACK, if point.x < 0.0 { 0.1 } else { 0.35 }),
    })
}

fn coin() -> Image {
    Image::from_fn(16, 16, |x, y| match offset(x, y).length() {
        ..5.0 => Color::hex(0xffd166),
        5.0..7.0 => Color::hex(0xd99a2b),
        _ => Color::TRANSPARENT,
    })
}

fn bevel(face: u32) -> Skin {
    let face = Color::hex(face);
    let image = Image::from_fn(16, 16, |x, y| match offset(x, y) {
        point if point.abs().min_element() > 7.0 => Color::TRANSPARENT,
        point if point.y > 6.0 => face.lerp(Color::BLACK, 0.45),
        point if point.abs().max_element() > 7.0 => face.lerp(Color::WHITE, 0.25),
        _ => face,
    });
    Skin::new(image, Rect::new(4.0, 4.0, 8.0, 8.0)).with_filter(Filter::Nearest).with_scale(2.0)
}

pub fn theme() -> Theme {
    Theme::default()
        .with_surface(Color::hex(0x4a3b5c))
        .with_accent(Color::hex(0xb5562d))
        .with_corner_radius(4.0)
        .with_icon("coin", coin())
        .with_skin("button", bevel(0x5d4a75))
        .with_skin("button.hovered", bevel(0x705a8c))
        .with_skin("button.pressed", bevel(0xb5562d))
        .with_skin("tab", bevel(0x3b2f4a))
        .with_skin("tab.pressed", bevel(0xb5562d))
        .with_skin("panel", bevel(0x2c2438))
}
