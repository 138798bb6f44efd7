//! Faults in a game's scripts and data, which it goes on from and its maker must see.

use glam::Vec2;

use super::Stage;
use crate::color::Color;
use crate::draw::DrawList;
use crate::error::Error;
use crate::geometry::Rect;
use crate::scene::Scene;
use crate::text::{Font, TextLayout};

/// In density-independent pixels.
const FONT_SIZE: f32 = 13.0;
const MARGIN: f32 = 8.0;
const MOST_LINES: usize = 12;
const BACKGROUND: Color = Color::hex(0x7a1020);

impl Stage {
    /// The first error that has been given to `Context::fail` since the last call.
    pub(crate) fn take_failure(&mut self) -> Option<Error> {
        self.stack.host.failure.take()
    }
}

pub(super) fn draw(message: &str, scene: &Scene, list: &mut DrawList) {
    let viewport = scene.viewport();
    let (unit, safe) =
        (viewport.density(), viewport.safe_area().transformed(viewport.screen_to_pixels()));
    let mut text =
        TextLayout::new(Font::default(), &message.replace('\t', "    "), FONT_SIZE * unit);
    text.set_max_width(Some(safe.size().x - 2.0 * MARGIN * unit));
    text.set_max_lines(Some(MOST_LINES));
    let corner = Vec2::new(safe.min.x, safe.max.y - text.size().y - 2.0 * MARGIN * unit);
    list.draw_in_pixels(|canvas, _| {
        canvas.rect(Rect::from_corners(corner, safe.max), BACKGROUND.with_alpha(0.92));
        canvas.text(&text, corner + MARGIN * unit, Color::WHITE);
    });
}
