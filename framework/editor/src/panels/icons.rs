//! Small line drawings, which are sharp at any density.

use footlight::prelude::*;
use footlight::{LineCap, LineJoin};

/// Runs of points on a grid of 16, parted by `;`. One that ends in `z` is closed, and in `f` filled too. `o x y r` is a circle.
#[derive(Clone, Copy, PartialEq)]
pub struct Icon(&'static str);

impl Icon {
    pub const OPEN: Self = Self("2 3 6 3 8 5 14 5 14 13 2 13 z");
    pub const SAVE: Self = Self(
        "3 2.5 11 2.5 13.5 5 13.5 13.5 3 13.5 z; 5.5 2.5 5.5 6 10 6; 5.5 13.5 5.5 9.5 11 9.5 11 13.5",
    );
    pub const MAP: Self =
        Self("9 13 2.5 13 2.5 2.5 13 2.5 13 8; 2.5 8 8 8 8 2.5; 12.5 10 12.5 15; 10 12.5 15 12.5");
    pub const PREFAB: Self =
        Self("8 2 13.5 5 13.5 11 8 14 2.5 11 2.5 5 z; 2.5 5 8 8 13.5 5; 8 8 8 14");
    pub const UNDO: Self =
        Self("6 3 2.5 6.5 6 10; 2.5 6.5 10 6.5 12.5 7.5 13.5 10 12.5 12.5 10 13.5 8 13.5");
    pub const REDO: Self =
        Self("10 3 13.5 6.5 10 10; 13.5 6.5 6 6.5 3.5 7.5 2.5 10 3.5 12.5 6 13.5 8 13.5");
    pub const SELECT: Self = Self("4 2 12.5 9 8.5 9.5 6 13.5 4 13 z");
    pub const POINTS: Self =
        Self("4 11 7 5; 9.5 4.5 12 9; o 3.5 12.5 1.6; o 8 3.5 1.6; o 12.5 10.5 1.6");
    pub const BRUSH: Self =
        Self("13.5 2.5 14 4 8.5 10 6 7.5 12 2 z; 5 9 7 11 5.5 13.5 2 14 3 10.5 f");
    pub const RECTANGLE: Self = Self("2.5 4 13.5 4 13.5 12 2.5 12 z");
    pub const FILL: Self = Self("5 2 12 8 7 13 2 8 7 3.5; 2 8 12 8; o 13.5 12.5 1");
    pub const ERASER: Self = Self("9.5 2.5 14 7 8 13 4.5 13 2 10 z; 5.5 6.5 10.5 10.5; 8 13 14 13");
    pub const PICKER: Self =
        Self("8.5 5 3 10.5 2.5 13.5 5.5 13 11 7.5; 7.5 4 12 8.5; 9 4.5 12 2 14 4 11.5 7 f");
    pub const OBJECT: Self = Self("8 2 12.5 10.5 3.5 10.5 z; 8 10.5 8 14");
    pub const PLAY: Self = Self("4.5 3 13 8 4.5 13 f");
    pub const PAUSE: Self =
        Self("4.5 3.5 6 3.5 6 12.5 4.5 12.5 f; 10 3.5 11.5 3.5 11.5 12.5 10 12.5 f");
    pub const STEP: Self = Self("3.5 3.5 10 8 3.5 12.5 f; 12.5 3.5 12.5 12.5");
    pub const RESET: Self = Self("12.5 3.5 6 8 12.5 12.5 f; 3.5 3.5 3.5 12.5");
    pub const GRID: Self = Self("5.5 2 5.5 14; 10.5 2 10.5 14; 2 5.5 14 5.5; 2 10.5 14 10.5");
    pub const SNAP: Self = Self(
        "3 2.5 3 9 4.5 12.5 8 14 11.5 12.5 13 9 13 2.5 10 2.5 10 9 8 10.8 6 9 6 2.5 z; 3 5.5 6 5.5; 10 5.5 13 5.5",
    );
    pub const SHAPES: Self = Self("o 6 6 4; 7.5 7.5 14 7.5 14 14 7.5 14 z");
    pub const HELP: Self = Self("5 5.5 6 3.2 8 2.5 10 3.2 11 5.2 10 7 8 8.3 8 10; o 8 13 0.3");
    pub const EYE: Self =
        Self("1.5 8 4.5 4.8 8 3.8 11.5 4.8 14.5 8 11.5 11.2 8 12.2 4.5 11.2 z; o 8 8 1.6");
    pub const HIDDEN: Self =
        Self("2 7 4.5 9.8 8 10.8 11.5 9.8 14 7; 4.5 10 3.5 12; 8 11 8 13; 11.5 10 12.5 12");
    pub const LOCK: Self =
        Self("4 7.5 12 7.5 12 13 4 13 z; 5.5 7.5 5.5 4.5 7 3 9 3 10.5 4.5 10.5 7.5");
    pub const CLOSED: Self = Self("6.5 4.5 10 8 6.5 11.5");
    pub const OPENED: Self = Self("4.5 6.5 8 10 11.5 6.5");
    pub const TICK: Self = Self("3.5 8.5 6.5 11.5 12.5 4.5");
    pub const DASH: Self = Self("4 8 12 8");
    pub const PLUS: Self = Self("3.5 8 12.5 8; 8 3.5 8 12.5");
    pub const CROSS: Self = Self("4.5 4.5 11.5 11.5; 11.5 4.5 4.5 11.5");
    pub const APPLY: Self = Self("8 13 8 5.5; 4.5 9 8 5.5 11.5 9; 3.5 3 12.5 3");
    pub const ACROSS: Self =
        Self("8 2 8 14; 5.5 4.5 5.5 11.5 2 11.5 z; 10.5 4.5 10.5 11.5 14 11.5 f");
    pub const DOWN: Self =
        Self("2 8 14 8; 4.5 5.5 11.5 5.5 11.5 2 z; 4.5 10.5 11.5 10.5 11.5 14 f");
    pub const PLACE: Self = Self("8 3.5 12.5 8 8 12.5 3.5 8 z");
    pub const TEXT: Self = Self("3.5 4 12.5 4; 8 4 8 13");
    pub const PICTURE: Self = Self("3 3.5 13 3.5 13 12.5 3 12.5 z; 3 11.5 7 7.5 12 12.5");

    pub fn draw(self, canvas: &mut Canvas, center: Vec2, size: f32, color: Color) {
        let scale = size / 16.0;
        let stroke = Stroke::new(1.25, color).with_cap(LineCap::Round).with_join(LineJoin::Round);
        for run in self.0.split(';').map(str::trim) {
            let numbers =
                Vec::from_iter(run.split(' ').filter_map(|word| word.parse::<f32>().ok()));
            let points = Vec::from_iter(
                numbers.as_chunks().0.iter().map(|pair| center + (Vec2::from(*pair) - 8.0) * scale),
            );
            let shape = ShapeSprite::new(match run.chars().last() {
                _ if run.starts_with('o') => Outline::circle(points[0], numbers[2] * scale),
                Some('z' | 'f') => Outline::polygon(points),
                _ => Outline::polyline(points),
            });
            if run.ends_with('f') { shape.with_fill(color) } else { shape }
                .with_stroke(stroke.clone())
                .render(canvas);
        }
    }
}
