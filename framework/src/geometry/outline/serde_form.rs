//! How an outline is written in files.

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Outline, Run};
use crate::geometry::Rect;
use crate::geometry::serde_forms::is_origin;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Outline", deny_unknown_fields)]
pub(super) enum Form {
    Circle {
        radius: f32,
        #[serde(default, skip_serializing_if = "is_origin")]
        center: Vec2,
    },
    Rect(Rect),
    RoundedRect {
        area: Rect,
        radius: f32,
    },
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Path(Vec<Command>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Command {
    Move(Vec2),
    Line(Vec2),
    /// Two control points, and the end.
    Cubic(Vec2, Vec2, Vec2),
    Close,
}

impl Run {
    fn commands(&self) -> impl Iterator<Item = Command> {
        let pieces = self.pieces.iter().map(|&(controls, end)| {
            controls
                .map_or(Command::Line(end), |[first, second]| Command::Cubic(first, second, end))
        });
        let close = self.is_closed.then_some(Command::Close);
        [Command::Move(self.start)].into_iter().chain(pieces).chain(close)
    }
}

impl Outline {
    /// Its points and whether it is closed, if it is one run of straight lines.
    pub(crate) fn as_lines(&self) -> Option<(Vec<Vec2>, bool)> {
        let [run] = &self.0.runs[..] else { return None };
        let ends = run.pieces.iter().map(|(controls, end)| controls.is_none().then_some(*end));
        Some(([Some(run.start)].into_iter().chain(ends).collect::<Option<_>>()?, run.is_closed))
    }
}

/// As `Circle(radius: r, center: (x, y))`, `Rect(x, y, width, height)`, `RoundedRect(area: (…), radius: r)`,
/// `Polygon([(x, y), …])`, `Polyline([(x, y), …])`, or a `Path([…])` of `Move(x, y)`, `Line(x, y)`,
/// `Cubic((x, y), (x, y), (x, y))` and `Close`.
impl Serialize for Outline {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let form = self.0.form.clone().unwrap_or_else(|| match self.as_lines() {
            Some((points, true)) => Form::Polygon(points),
            Some((points, false)) => Form::Polyline(points),
            None => Form::Path(self.0.runs.iter().flat_map(Run::commands).collect()),
        });
        form.serialize(serializer)
    }
}

/// From any form that it is written in.
impl<'de> Deserialize<'de> for Outline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let follow = |outline: Self, command| match command {
            Command::Move(point) => outline.move_to(point),
            Command::Line(end) => outline.line_to(end),
            Command::Cubic(first, second, end) => outline.cubic_to(first, second, end),
            Command::Close => outline.close(),
        };
        Ok(match Form::deserialize(deserializer)? {
            Form::Circle { radius, center } => Self::circle(center, radius),
            Form::Rect(area) => Self::rect(area),
            Form::RoundedRect { area, radius } => Self::rounded_rect(area, radius),
            Form::Polygon(points) => Self::polygon(points),
            Form::Polyline(points) => Self::polyline(points),
            Form::Path(commands) => commands.into_iter().fold(Self::default(), follow),
        })
    }
}
