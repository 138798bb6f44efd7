//! The editor's colours and measures.

use footlight::prelude::*;

pub const WINDOW: Color = Color::hex(0x14161c);
pub const PANEL: Color = Color::hex(0x2c303b);
pub const RAISED: Color = Color::hex(0x363b49);
pub const TEXT: Color = Color::hex(0xdfe3ec);
pub const FAINT: Color = Color::hex(0x8b92a5);
pub const ACCENT: Color = Color::hex(0x3670d0);
pub const OVERRIDE: Color = Color::hex(0x74b2ff);
pub const WARNING: Color = Color::hex(0xf0c35a);
pub const ERROR: Color = Color::hex(0xff7b72);

pub const SELECTED: Color = Color::hex(0xffa630);
pub const COLLIDER: Color = Color::hex(0x4be3c0);
pub const PATH: Color = Color::hex(0xd291ff);
pub const PLACE: Color = Color::hex(0x9fc4ff);
pub const CAMERA: Color = Color::hex(0x7f86ff);

pub const TEXT_SIZE: f32 = 12.0;
pub const SMALL_TEXT: f32 = 11.0;
pub const CONTROL: f32 = 24.0;
pub const GAP: f32 = 4.0;

pub fn theme() -> Theme {
    let mut theme =
        Theme::default().with_font_size(TEXT_SIZE).with_text_color(TEXT).with_mirror(false);
    (theme.control_size, theme.padding, theme.gap) = (CONTROL, 6.0, GAP);
    theme.with_surface(Color::hex(0x1f222b)).with_accent(ACCENT).with_corner_radius(4.0)
}

/// A column whose children begin at its top.
pub fn column() -> Layout {
    Layout::column().with_align(Anchor::TOP_LEFT)
}

pub fn row() -> Layout {
    Layout::row().with_align(Anchor::LEFT)
}
