//! A shape sprite's fields.

use serde::{Deserialize, Serialize};

use super::paint::Gradient;
use super::{LineCap, LineJoin, Paint, ShapeSprite, Stroke};
use crate::color::Color;
use crate::geometry::Outline;
use crate::inspect::{Inspect, KindBuilder, fields, is_default};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stroke", deny_unknown_fields)]
struct StrokeForm {
    width: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gradient: Option<Gradient>,
    #[serde(default, skip_serializing_if = "is_default")]
    cap: LineCap,
    #[serde(default, skip_serializing_if = "is_default")]
    join: LineJoin,
}

impl From<&Stroke> for StrokeForm {
    fn from(Stroke { width, paint, cap, join }: &Stroke) -> Self {
        Self {
            width: *width,
            color: paint.plain(),
            gradient: paint.recipe(),
            cap: *cap,
            join: *join,
        }
    }
}

impl From<StrokeForm> for Stroke {
    fn from(StrokeForm { width, color, gradient, cap, join }: StrokeForm) -> Self {
        let paint = gradient.map_or(color.unwrap_or(Color::WHITE).into(), Paint::from);
        Self::new(width, paint).with_cap(cap).with_join(join)
    }
}

impl Inspect for ShapeSprite {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::new(|arguments| arguments.take("outline").map(Self::new)), |shape| {
            /// What it draws.
            param outline: Outline => shape.outline.clone(), shape.set_outline(outline);
            /// The colour of its inside.
            param fill: Option<Color> => shape.fill.as_ref().and_then(Paint::plain),
                shape.put_fill(fill.map(Paint::from), false);
            /// The gradient of its inside, in place of a colour.
            param gradient: Option<Gradient> => shape.fill.as_ref().and_then(Paint::recipe),
                shape.put_fill(gradient.map(Paint::from), true);
            /// The line along it: a `width`, a `color` or a `gradient`, a `cap` and a `join`.
            param stroke: Option<StrokeForm> => shape.stroke.as_ref().map(Into::into), shape.set_stroke(stroke.map(Into::into));
        })
        .entity()
    }
}

impl ShapeSprite {
    /// Having no colour leaves a gradient alone, and the other way round.
    fn put_fill(&mut self, paint: Option<Paint>, is_gradient: bool) {
        let has_gradient = self.fill.as_ref().is_some_and(|paint| paint.plain().is_none());
        if paint.is_some() || has_gradient == is_gradient {
            self.set_fill(paint);
        }
    }
}
