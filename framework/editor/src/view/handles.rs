//! Moving, turning and scaling what is selected.

use footlight::glam::Affine2;
use footlight::prelude::*;
use footlight::{Value, Workbench};

use super::Camera;
use super::marks::{Mark, REACH};
use super::picking::{local_box, world_box};
use crate::panels::style;
use crate::workspace::{Change, Workspace};

/// On screen: the least side of the box that has the handles, and how far the knob stands above that.
const LEAST_SIDE: f32 = 28.0;
const STALK: f32 = 20.0;
const DEGREES_OF_SNAP: f32 = 15.0;
const LEAST_SCALE: f32 = 0.01;

/// On screen.
pub struct Handles {
    corners: [Vec2; 4],
    can_turn: bool,
    can_scale: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    /// With the entity under the pointer.
    Move(EntityId),
    Turn,
    Scale,
}

/// How a drag is rounded and held.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The grid's step, if things snap to it.
    pub grid: Option<f32>,
    /// What a distance is otherwise rounded to.
    pub precision: f32,
    /// To one axis, or to the shape that it has.
    pub is_constrained: bool,
}

pub struct Transforming {
    gesture: Gesture,
    /// In the world.
    start: Vec2,
    /// Each with its transform and its parent's matrix as the drag began.
    entities: Vec<(EntityId, Transform, Affine2)>,
}

fn movable(workspace: &Workspace, scene: &Scene) -> Vec<EntityId> {
    let mut all = workspace.topmost(scene);
    all.retain(|entity| {
        scene[*entity].as_transformable().is_some() && workspace.is_within_reach(scene, *entity)
    });
    all
}

fn round_to(number: f32, step: f32) -> f32 {
    // Through a whole divisor, so that three steps of 0.1 make 0.3.
    if step < 1.0 {
        (number / step).round() / (1.0 / step).round() + 0.0
    } else {
        (number / step).round() * step + 0.0
    }
}

impl Rules {
    pub fn snap(self, point: Vec2) -> Vec2 {
        point.map(|number| round_to(number, self.grid.unwrap_or(self.precision)))
    }
}

impl Handles {
    pub fn of(camera: Camera, workspace: &Workspace, scene: &Scene) -> Option<Self> {
        let entities = movable(workspace, scene);
        let (area, matrix) = match entities[..] {
            [] => return None,
            _ if entities.iter().any(|entity| workspace.is_level_or_layer(scene, *entity)) => {
                return None;
            }
            [only] => (local_box(scene, only), camera.to_screen() * scene.drawn_transform(only)?),
            _ => (
                entities
                    .iter()
                    .fold(Rect::EMPTY, |all, entity| all.union(world_box(scene, *entity))),
                camera.to_screen(),
            ),
        };
        let stretch = vec2(matrix.matrix2.x_axis.length(), matrix.matrix2.y_axis.length())
            .max(Vec2::splat(1e-6));
        let middle = if area.is_empty() { Vec2::ZERO } else { area.center() };
        let area = Rect::centered(middle, area.size().max(LEAST_SIDE / stretch));
        let designed = workspace.designed(scene, entities[0]).filter(|_| entities.len() == 1);
        let has = |field: &str| {
            designed
                .as_ref()
                .is_none_or(|(_, document)| crate::workspace::value_at(document, field).is_some())
        };
        Some(Self {
            corners: area.corners().map(|corner| matrix.transform_point2(corner)),
            can_turn: has("rotation"),
            can_scale: has("scale"),
        })
    }

    /// With its foot.
    fn knob(&self) -> [Vec2; 2] {
        let [a, b, c, d] = self.corners;
        let foot = a.midpoint(b);
        [foot + (foot - c.midpoint(d)).normalize_or(Vec2::NEG_Y) * STALK, foot]
    }

    pub fn gesture_at(&self, point: Vec2) -> Option<Gesture> {
        let is_on = |grip: &Vec2| grip.distance(point) <= REACH;
        let turn = (self.can_turn && is_on(&self.knob()[0])).then_some(Gesture::Turn);
        turn.or((self.can_scale && self.corners.iter().any(is_on)).then_some(Gesture::Scale))
    }

    pub fn mark(&self, marks: &mut Vec<Mark>) {
        marks.push(Mark::outline(
            self.corners,
            Affine2::IDENTITY,
            style::SELECTED.with_alpha(0.5),
            1.0,
        ));
        if self.can_turn {
            marks.extend([
                Mark::Line(self.knob().into(), style::SELECTED, 1.0),
                Mark::Grip(self.knob()[0], style::SELECTED, true),
            ]);
        }
        marks.extend(
            self.corners
                .iter()
                .filter(|_| self.can_scale)
                .map(|corner| Mark::Grip(*corner, style::SELECTED, false)),
        );
    }
}

impl Transforming {
    pub fn begin(gesture: Gesture, start: Vec2, workspace: &Workspace, scene: &Scene) -> Self {
        let with_space = |entity: EntityId| {
            let parent = scene
                .world_transform(scene.parent(entity)?)
                .filter(|parent| parent.matrix2.determinant().is_normal())?;
            Some((entity, scene[entity].as_transformable()?.transform(), parent))
        };
        Self {
            gesture,
            start,
            entities: movable(workspace, scene).into_iter().filter_map(with_space).collect(),
        }
    }

    pub fn name(&self) -> &'static str {
        match self.gesture {
            Gesture::Move(_) => "Move",
            Gesture::Turn => "Turn",
            Gesture::Scale => "Scale",
        }
    }

    /// Each entity's transform with the pointer at a point of the world. All is worked out in its parent's space, so that it
    /// follows the pointer however that is turned, stretched or mirrored.
    fn transforms(
        &self,
        pointer: Vec2,
        rules: Rules,
    ) -> impl Iterator<Item = (EntityId, Transform, Transform)> {
        let origin = |(_, own, parent): &(EntityId, Transform, Affine2)| {
            parent.transform_point2(own.position)
        };
        let pivot =
            self.entities.iter().map(origin).sum::<Vec2>() / self.entities.len().max(1) as f32;
        let grabbed = self
            .entities
            .iter()
            .find(|(entity, ..)| self.gesture == Gesture::Move(*entity))
            .map_or(pivot, origin);
        let way = pointer - self.start;
        let axes = if !rules.is_constrained {
            Vec2::ONE
        } else if way.x.abs() >= way.y.abs() {
            Vec2::X
        } else {
            Vec2::Y
        };
        let way = axes
            * if rules.grid.is_some() {
                rules.snap(grabbed + way) - grabbed
            } else {
                rules.snap(way)
            };
        let is_alone = self.entities.len() == 1;
        self.entities.iter().map(move |&(entity, old, parent)| {
            let (back, mut new) = (parent.inverse(), old);
            let center = if is_alone { old.position } else { back.transform_point2(pivot) };
            let [from, to] =
                [self.start, pointer].map(|point| back.transform_point2(point) - center);
            match self.gesture {
                Gesture::Move(_) => new.position += back.transform_vector2(way),
                Gesture::Turn => {
                    let (step, base) = (
                        if rules.grid.is_some() { DEGREES_OF_SNAP } else { 1.0 },
                        if is_alone { old.rotation } else { 0.0 },
                    );
                    let angle =
                        round_to((base + from.perp_dot(to).atan2(from.dot(to))).to_degrees(), step)
                            .to_radians()
                            - base;
                    new = old.with_rotation(old.rotation + angle).with_position(
                        center + Vec2::from_angle(angle).rotate(old.position - center),
                    );
                }
                Gesture::Scale => {
                    let [from, to] =
                        [from, to].map(|point| Vec2::from_angle(-old.rotation).rotate(point));
                    // A corner that lies on an axis says nothing of the stretch across that.
                    let free = Vec2::select(
                        from.abs().cmpgt(Vec2::splat(0.1 * from.length())),
                        to / from,
                        Vec2::ONE,
                    );
                    let factor = if is_alone && !rules.is_constrained {
                        free
                    } else {
                        Vec2::splat(to.dot(from) / from.length_squared().max(f32::EPSILON))
                    };
                    let step = if rules.grid.is_some() { 0.25 } else { LEAST_SCALE };
                    new.scale = old.scale.signum()
                        * (old.scale.abs() * factor).map(|scale| round_to(scale, step).max(step));
                    new.position =
                        center + (old.position - center) * factor.max(Vec2::splat(LEAST_SCALE));
                }
            }
            if new.position != old.position {
                new.position = new.position.map(|number| round_to(number, 0.001));
            }
            (entity, old, new)
        })
    }

    /// For the entities as they stand.
    pub fn preview(&self, pointer: Vec2, rules: Rules) -> Vec<Change> {
        self.transforms(pointer, rules)
            .flat_map(|(entity, _, new)| {
                fields(new).map(|(path, value)| (entity, path.into(), Some(value)))
            })
            .collect()
    }

    /// For their files. Each is changed from its design by as much as it was dragged, so that what play has done is not saved.
    /// Only the one that was picked up starts where it was put down. The preview must have ended.
    pub fn changes(
        &self,
        pointer: Vec2,
        rules: Rules,
        workspace: &Workspace,
        game: &mut Workbench,
    ) -> Vec<Change> {
        let mut changes = Vec::new();
        for (entity, old, new) in self.transforms(pointer, rules) {
            let mut designed = |path: &str| workspace.value(entity, path, game).unwrap_or_default();
            let (position, rotation, scale) =
                (designed("position").to(), designed("rotation").to(), designed("scale").to());
            let start = position
                .ok()
                .filter(|_| self.gesture != Gesture::Move(entity))
                .unwrap_or(old.position);
            let wanted = new
                .with_position(if start == old.position {
                    new.position
                } else {
                    start + new.position - old.position
                })
                .with_rotation(rotation.unwrap_or(old.rotation) - old.rotation + new.rotation)
                .with_scale(
                    scale
                        .ok()
                        .filter(|scale| *scale != old.scale)
                        .map_or(new.scale, |scale: Vec2| scale * new.scale / old.scale),
                );
            let changed = fields(old).into_iter().zip(fields(new)).map(|(old, new)| old != new);
            let can_hold = |path: &str| {
                workspace.designed(game.scene(), entity).is_none_or(|(_, document)| {
                    crate::workspace::value_at(&document, path).is_some()
                })
            };
            let wanted = fields(wanted)
                .into_iter()
                .zip(changed)
                .filter(|((path, _), is_changed)| *is_changed && can_hold(path));
            changes.extend(wanted.map(|((path, value), _)| (entity, path.into(), Some(value))));
        }
        changes
    }
}

fn fields(transform: Transform) -> [(&'static str, Value); 3] {
    [
        ("position", Value::Vec2(transform.position)),
        ("rotation", Value::F32(transform.rotation)),
        ("scale", Value::Vec2(transform.scale)),
    ]
}

/// Moves the design of all that is selected by a distance in the world.
pub fn nudge(way: Vec2, workspace: &Workspace, game: &mut Workbench) -> Vec<Change> {
    let moving = Transforming::begin(
        Gesture::Move(game.scene().root()),
        Vec2::ZERO,
        workspace,
        game.scene(),
    );
    moving.changes(
        way,
        Rules { grid: None, precision: 0.001, is_constrained: false },
        workspace,
        game,
    )
}
