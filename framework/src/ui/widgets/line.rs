//! One line of text in a widget.

use glam::Vec2;

use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::{Anchor, Rect};
use crate::text::TextLayout;
use crate::ui::Theme;

pub(super) fn label(text: &str, theme: &Theme) -> TextLayout {
    TextLayout::new(theme.font.clone(), text, theme.font_size)
}

/// Ends it with an ellipsis if it is wider than the area.
pub(super) fn draw_label(
    canvas: &mut Canvas,
    label: &TextLayout,
    area: Rect,
    anchor: Anchor,
    color: Color,
) {
    let corner = |size: Vec2| area.point(anchor) + anchor.place(size).min;
    // With room for rounding, since a widget's natural size is made from its label's.
    if label.size().x <= area.size().x + 0.01 {
        canvas.text(label, corner(label.size()), color);
    } else if !area.is_empty() {
        let mut short = label.clone();
        short.set_max_lines(Some(1));
        short.set_max_width(Some(area.size().x));
        canvas.text(&short, corner(short.size()), color);
    }
}

/// A box without the padding at its left and right.
pub(super) fn inside_padding(area: Rect, theme: &Theme) -> Rect {
    Rect::centered(area.center(), (area.size() - 2.0 * theme.padding * Vec2::X).max(Vec2::ZERO))
}
