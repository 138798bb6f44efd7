//! What is drawn over the game, in the editor's own units.

use footlight::TextLayout;
use footlight::glam::Affine2;
use footlight::prelude::*;

use crate::panels::style;

#[derive(Clone)]
pub enum Mark {
    /// Straight lines through some points.
    Line(Vec<Vec2>, Color, f32),
    Fill(Rect, Color),
    /// Something to drag, which is round or square.
    Grip(Vec2, Color, bool),
    Label(Vec2, String, Color),
    /// A part of an image, with the matrix that a square of side 1 is put through.
    Picture(Image, Rect, Affine2),
}

/// How near to a grip a press must be.
pub const REACH: f32 = 7.0;
const ARC_SIDES: u8 = 24;

impl Mark {
    pub fn outline(
        points: impl IntoIterator<Item = Vec2>,
        matrix: Affine2,
        color: Color,
        width: f32,
    ) -> Self {
        let mut points =
            Vec::from_iter(points.into_iter().map(|point| matrix.transform_point2(point)));
        points.extend(points.first().copied());
        Self::Line(points, color, width)
    }

    pub fn shape(shape: &Shape, matrix: Affine2, color: Color) -> Self {
        let (shape, turn) =
            (shape.transformed(matrix), std::f32::consts::TAU / f32::from(ARC_SIDES));
        let (Some(&first), Some(&last), true) =
            (shape.corners().first(), shape.corners().last(), shape.radius() > 0.0)
        else {
            return Self::outline(shape.corners().iter().copied(), Affine2::IDENTITY, color, 1.0);
        };
        let start = (last - first).normalize_or(Vec2::X).perp();
        let half = |center: Vec2, from: u8| {
            (from..=from + ARC_SIDES / 2)
                .map(move |side| (center, Vec2::from_angle(f32::from(side) * turn)))
        };
        let points = half(first, 0)
            .chain(half(last, ARC_SIDES / 2))
            .map(|(center, way)| center + way.rotate(start) * shape.radius());
        Self::outline(points, Affine2::IDENTITY, color, 1.0)
    }

    /// The cross at an entity's origin, where its anchor is.
    pub fn origin(point: Vec2, color: Color) -> [Self; 2] {
        [Vec2::X, Vec2::Y]
            .map(|axis| Self::Line(vec![point - 5.0 * axis, point + 5.0 * axis], color, 1.0))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        match self {
            Self::Line(points, color, width) => {
                // On whole pixels, so that thin lines are even.
                let scale = canvas.pixel_scale();
                let (pixels, snap) = ((width * scale).round().max(1.0), |point: Vec2, odd: f32| {
                    ((point * scale).round() + odd / 2.0) / scale
                });
                for ends in points.windows(2) {
                    canvas.line(
                        snap(ends[0], pixels % 2.0),
                        snap(ends[1], pixels % 2.0),
                        pixels / scale,
                        *color,
                    );
                }
            }
            Self::Fill(area, color) => canvas.rect(*area, *color),
            Self::Grip(center, color, is_round) => {
                let outline = Outline::rounded_rect(
                    Rect::centered(center.round(), Vec2::splat(8.0)),
                    if *is_round { 4.0 } else { 1.0 },
                );
                ShapeSprite::new(outline)
                    .with_fill(Color::WHITE)
                    .with_stroke(Stroke::new(1.5, *color))
                    .render(canvas);
            }
            Self::Label(corner, text, color) => {
                let text = TextLayout::new(Font::default(), text, style::SMALL_TEXT);
                canvas.rect(
                    Rect::from_corners(
                        *corner - vec2(2.0, 0.0),
                        *corner + text.size() + vec2(2.0, 0.0),
                    ),
                    style::WINDOW.with_alpha(0.7),
                );
                canvas.text(&text, *corner, *color);
            }
            Self::Picture(image, part, placement) => {
                canvas.with_tint(Color::WHITE.with_alpha(0.75), |canvas| {
                    canvas.tile(image, *part, *placement, Filter::Nearest)
                });
            }
        }
    }
}
