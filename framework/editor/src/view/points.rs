//! Dragging the points of colliders and paths.

use footlight::glam::Affine2;
use footlight::prelude::*;
use footlight::{Value, Workbench};

use super::View;
use super::marks::{Mark, REACH};
use super::pointer::Drag;
use crate::panels::style;
use crate::workspace::{Change, Workspace};

const LEAST_RADIUS: f32 = 0.5;

/// A field that is made of points.
#[derive(Clone)]
pub struct Figure {
    entity: EntityId,
    path: &'static str,
    form: Form,
    /// From the space of its points to the world.
    matrix: Affine2,
}

#[derive(Clone)]
enum Form {
    /// One or two centres, and a radius.
    Round(Vec<Vec2>, f32),
    Box(Rect),
    /// A map's rectangle, whose first corner is its object's position.
    Size(Vec2),
    Convex(Vec<Vec2>),
    /// With whether it is closed.
    Run(Vec<Vec2>, bool),
}

/// Where an entity starts in the world, if a file says.
pub fn home(entity: EntityId, workspace: &Workspace, scene: &Scene) -> Option<Vec2> {
    let (_, document) = workspace
        .designed(scene, entity)
        .filter(|designed| workspace.is_saved(designed, "position"))?;
    Some(
        scene
            .world_transform(scene.parent(entity)?)?
            .transform_point2(document.get("position").ok()?),
    )
}

/// Gives the space of a `FollowPath`'s points, which is the parent's, from where the entity starts if they are relative.
pub fn path_space(
    entity: EntityId,
    workspace: &Workspace,
    scene: &mut Scene,
) -> impl Fn(bool) -> Affine2 + use<> {
    let parent =
        scene.parent(entity).and_then(|parent| scene.world_transform(parent)).unwrap_or_default();
    let now = scene.world_position(entity).unwrap_or_default();
    let inspector = workspace
        .factory()
        .inspect(scene, entity)
        .ok()
        .filter(|inspector| inspector.has("FollowPath.origin"));
    let origin =
        inspector.and_then(|inspector| inspector.get("FollowPath.origin").ok()?.to::<Vec2>().ok());
    let translation = origin.map_or(now, |origin| parent.transform_point2(origin));
    move |is_relative| if is_relative { Affine2 { translation, ..parent } } else { parent }
}

impl Form {
    fn of_shape(shape: &Shape) -> Self {
        match shape.corners() {
            centers if shape.radius() > 0.0 => Self::Round(centers.into(), shape.radius()),
            _ if Shape::rect(shape.bounds()) == *shape => Self::Box(shape.bounds()),
            points => Self::Convex(points.into()),
        }
    }

    fn grips(&self) -> Vec<Vec2> {
        match self {
            Self::Round(centers, radius) => {
                let aside = (centers[centers.len() - 1] - centers[0])
                    .try_normalize()
                    .map_or(Vec2::X, |along| -along.perp());
                centers.iter().copied().chain([centers[0] + aside * radius]).collect()
            }
            Self::Box(area) => area.corners().into(),
            Self::Size(size) => vec![*size],
            Self::Convex(points) | Self::Run(points, _) => points.clone(),
        }
    }

    /// Those where a point can be added, after the one of the same index. An open run also has one past its end.
    fn midpoints(&self) -> Vec<Vec2> {
        let (points, is_closed) = match self {
            Self::Convex(points) => (points, true),
            Self::Run(points, is_closed) => (points, *is_closed),
            _ => return Vec::new(),
        };
        let beyond = match points[..] {
            _ if is_closed => points.first().copied(),
            [.., before, last] => Some(last + (last - before).clamp_length_max(24.0)),
            _ => points.last().map(|last| last + vec2(24.0, 0.0)),
        };
        points
            .iter()
            .zip(points.iter().copied().skip(1).chain(beyond))
            .map(|(from, to)| from.midpoint(to))
            .collect()
    }

    fn with_grip(&self, grip: usize, point: Vec2) -> Self {
        let mut form = self.clone();
        match &mut form {
            Self::Round(centers, radius) if grip == centers.len() => {
                *radius =
                    (10.0 * centers[0].distance(point)).round().max(10.0 * LEAST_RADIUS) / 10.0
            }
            Self::Round(points, _) | Self::Convex(points) | Self::Run(points, _) => {
                points[grip] = point
            }
            Self::Box(area) => *area = Rect::from_corners(point, area.corners()[(grip + 2) % 4]),
            Self::Size(size) => *size = point.max(Vec2::ONE),
        }
        form
    }

    fn shape(&self) -> Option<Shape> {
        match self {
            Self::Round(centers, radius) if centers.len() == 1 => {
                Some(Shape::circle(centers[0], *radius))
            }
            Self::Round(centers, radius) => Some(Shape::capsule(centers[0], centers[1], *radius)),
            Self::Box(area) => Some(Shape::rect(*area)),
            Self::Convex(points) => Some(Shape::polygon(points.iter().copied())),
            Self::Size(_) | Self::Run(..) => None,
        }
    }
}

impl Figure {
    pub fn change(&self) -> Change {
        let value = match &self.form {
            Form::Size(size) => Value::of(size),
            Form::Run(points, _) => Value::of(points),
            form => Value::of(&form.shape()),
        };
        (self.entity, self.path.into(), Some(value.unwrap_or_default()))
    }

    /// With a grip at a point of the world.
    pub fn dragged(&self, grip: usize, point: Vec2) -> Self {
        let point = self
            .matrix
            .inverse()
            .transform_point2(point)
            .map(|number| (100.0 * number).round() / 100.0 + 0.0);
        Self { form: self.form.with_grip(grip, point), ..self.clone() }
    }

    /// The figure and the grip that a press takes hold of. One on a midpoint adds a point there.
    pub fn grabbed(&self, point: Vec2, to_screen: Affine2) -> Option<(Self, usize)> {
        let nearest = |grips: Vec<Vec2>| {
            let distances = grips
                .into_iter()
                .map(|grip| (to_screen * self.matrix).transform_point2(grip).distance(point))
                .enumerate();
            distances
                .filter(|(_, distance)| *distance <= REACH)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(grip, _)| grip)
        };
        nearest(self.form.grips()).map(|grip| (self.clone(), grip)).or_else(|| {
            let (side, mut figure) = (nearest(self.form.midpoints())?, self.clone());
            if let Form::Convex(points) | Form::Run(points, _) = &mut figure.form {
                points.insert(side + 1, self.form.midpoints()[side]);
            }
            Some((figure, side + 1))
        })
    }

    pub fn without(mut self, grip: usize) -> Option<Self> {
        let (Form::Convex(points) | Form::Run(points, _)) = &mut self.form else { return None };
        points.remove(grip);
        Some(self)
    }

    pub fn mark(&self, to_screen: Affine2, marks: &mut Vec<Mark>) {
        let (matrix, color) = (
            to_screen * self.matrix,
            if self.form.shape().is_some() { style::COLLIDER } else { style::PATH },
        );
        let on_screen =
            |points: Vec<Vec2>| points.into_iter().map(move |point| matrix.transform_point2(point));
        marks.push(match (&self.form, self.form.shape()) {
            (_, Some(shape)) => Mark::shape(&shape, matrix, color),
            (Form::Size(size), _) => {
                Mark::outline(Rect::from_corners(Vec2::ZERO, *size).corners(), matrix, color, 2.0)
            }
            (Form::Run(points, true), _) => Mark::outline(points.clone(), matrix, color, 2.0),
            (form, _) => Mark::Line(on_screen(form.grips()).collect(), color, 2.0),
        });
        marks.extend(
            on_screen(self.form.midpoints())
                .map(|point| Mark::Fill(Rect::centered(point, Vec2::splat(5.0)), color)),
        );
        marks.extend(on_screen(self.form.grips()).map(|point| Mark::Grip(point, color, true)));
    }
}

impl View {
    /// Those of the entity that was selected last, or the one that is being dragged.
    pub(super) fn figures(&self, workspace: &Workspace, game: &mut Workbench) -> Vec<Figure> {
        if let Some(Drag::Point { now, .. }) = &self.drag {
            return vec![now.clone()];
        }
        let Some(&entity) = workspace.selection.last().filter(|entity| {
            game.scene().contains(**entity) && workspace.is_within_reach(game.scene(), **entity)
        }) else {
            return Vec::new();
        };
        let (own, space) = (
            game.scene().drawn_transform(entity).unwrap_or_default(),
            game.with_context(|cx| path_space(entity, workspace, cx)),
        );
        // The collider that a map makes of an object's outline is not that object's to change.
        let is_plain = workspace.designed(game.scene(), entity).is_some_and(|designed| {
            designed.0.is_in_map() && !workspace.is_saved(&designed, "Collider.shape")
        });
        let mut get = |path: &str| workspace.value(entity, path, game).unwrap_or_default();
        let shape = |value: Value| {
            value
                .to::<Shape>()
                .ok()
                .filter(|shape| !shape.corners().is_empty())
                .map(|shape| Form::of_shape(&shape))
        };
        let run = |points: Value, is_closed: Value| {
            points.to().ok().map(|points| Form::Run(points, is_closed == Value::Bool(true)))
        };
        let all = [
            ("Collider.shape", shape(get("Collider.shape")).filter(|_| !is_plain), own),
            ("Body.shape", shape(get("Body.shape")), own),
            ("Body.outline", run(get("Body.outline"), Value::Bool(true)), own),
            (
                "FollowPath.points",
                run(get("FollowPath.points"), get("FollowPath.looping")),
                space(get("FollowPath.relative") == Value::Bool(true)),
            ),
            ("Object.points", run(get("Object.points"), get("Object.closed")), own),
            ("Object.size", get("Object.size").to().ok().map(Form::Size), own),
        ];
        all.into_iter()
            .filter_map(|(path, form, matrix)| Some(Figure { entity, path, form: form?, matrix }))
            .collect()
    }
}
