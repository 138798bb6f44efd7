//! The free camera, and the screens that the game can be tried on.

use footlight::GameView;
use footlight::glam::Affine2;
use footlight::prelude::*;

const ZOOMS: [f32; 2] = [1.0 / 64.0, 64.0];
/// Around a device's screen, or what is framed.
const MARGIN: f32 = 16.0;

/// In density-independent pixels. The insets are at the left, top, right and bottom.
pub struct Device {
    pub name: &'static str,
    /// `None` is whatever room there is.
    size: Option<Vec2>,
    insets: [f32; 4],
}

pub const DEVICES: [Device; 6] = [
    Device { name: "Game", size: None, insets: [0.0; 4] },
    Device { name: "Small phone", size: Some(vec2(360.0, 640.0)), insets: [0.0, 24.0, 0.0, 0.0] },
    Device { name: "Tall phone", size: Some(vec2(393.0, 852.0)), insets: [0.0, 59.0, 0.0, 34.0] },
    Device { name: "Wide phone", size: Some(vec2(852.0, 393.0)), insets: [59.0, 0.0, 59.0, 21.0] },
    Device { name: "Tall tablet", size: Some(vec2(820.0, 1180.0)), insets: [0.0, 24.0, 0.0, 20.0] },
    Device { name: "Wide tablet", size: Some(vec2(1180.0, 820.0)), insets: [0.0, 24.0, 0.0, 20.0] },
];

impl Device {
    pub fn view(&self, room: Rect) -> GameView {
        let zoom = self.size.map_or(1.0, |size| {
            ((room.size() - 2.0 * MARGIN) / size).min_element().clamp(0.05, 1.0)
        });
        let (area, [left, top, right, bottom]) = (
            self.size.map_or(room, |size| Rect::centered(room.center(), size * zoom)),
            self.insets,
        );
        let safe_area = Rect::from_corners(
            area.min + vec2(left, top) * zoom,
            area.max - vec2(right, bottom) * zoom,
        );
        GameView::Screen { area, zoom, safe_area }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    /// Among the editor's widgets.
    pub area: Rect,
    pub center: Vec2,
    pub zoom: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { area: Rect::EMPTY, center: Vec2::ZERO, zoom: 1.0 }
    }
}

impl Camera {
    pub fn to_screen(self) -> Affine2 {
        Affine2::from_scale_angle_translation(
            Vec2::splat(self.zoom),
            0.0,
            self.area.center() - self.center * self.zoom,
        )
    }

    pub fn to_world(self, point: Vec2) -> Vec2 {
        self.center + (point - self.area.center()) / self.zoom
    }

    pub fn visible(self) -> Rect {
        Rect::centered(self.center, self.area.size() / self.zoom)
    }

    /// What is at `point` on screen stays there.
    pub fn zoom_at(&mut self, point: Vec2, factor: f32) {
        let fixed = self.to_world(point);
        self.zoom = (self.zoom * factor).clamp(ZOOMS[0], ZOOMS[1]);
        self.center += fixed - self.to_world(point);
    }

    /// Shows all of an area of the world, magnified by `most` at most.
    pub fn frame(&mut self, area: Rect, most: f32) {
        let fit = ((self.area.size() - 2.0 * MARGIN) / area.size().max(Vec2::ONE))
            .min_element()
            .min(most);
        // Whole and half steps keep pixel art even.
        self.zoom = if fit >= 1.0 { (2.0 * fit).floor() / 2.0 } else { fit.max(ZOOMS[0]) };
        self.center = area.center();
    }
}
