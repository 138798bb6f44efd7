//! Marks for what a level has that the game does not show: the grid, colliders, paths and places.

use footlight::prelude::*;
use footlight::{MapObject, Value, Workbench};

use super::marks::Mark;
use super::picking::local_box;
use super::{Mode, View, handles, points};
use crate::panels::style;
use crate::workspace::Workspace;

/// More would only be a blur.
const MOST_ENTITIES: usize = 1_000;
const MOST_SHAPES: usize = 4_000;
/// On screen.
const LEAST_GRID_STEP: f32 = 8.0;
/// Below this zoom, names would hide the level.
const LEAST_ZOOM_FOR_NAMES: f32 = 1.0;

/// The part of the world that the game's own camera shows.
pub fn seen_by_the_game(scene: &Scene) -> Rect {
    let [a, b, c, d] =
        scene.viewport().visible().corners().map(|corner| scene.screen_to_world(corner));
    Rect::from_corners(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
}

impl View {
    pub(super) fn mark_level(
        &self,
        workspace: &Workspace,
        game: &mut Workbench,
        marks: &mut Vec<Mark>,
    ) {
        let (scene, to_screen, visible) =
            (game.scene(), self.camera.to_screen(), self.camera.visible());
        if self.shows_grid || self.mode.is_for_tiles() {
            self.mark_grid(marks);
        }
        marks.extend(
            self.painter
                .bounds(workspace, scene)
                .map(|map| Mark::outline(map.corners(), to_screen, style::FAINT, 1.0)),
        );
        if !workspace.has_open_file() {
            let seen =
                scene.viewport().visible().corners().map(|corner| scene.screen_to_world(corner));
            marks.push(Mark::outline(seen, to_screen, style::CAMERA, 1.0));
        }
        if !self.shows_shapes {
            return;
        }
        let is_near = |entity: &EntityId| {
            let area = local_box(scene, *entity).union(Rect::centered(Vec2::ZERO, Vec2::ONE));
            area.transformed(scene.drawn_transform(*entity).unwrap_or_default()).overlaps(visible)
        };
        let is_shown = |entity: &EntityId| {
            scene.contains(*entity)
                && !scene.lineage(*entity).any(|above| workspace.hidden.contains(&above))
        };
        let unseen = Vec::from_iter(
            self.unseen.iter().copied().filter(is_shown).filter(is_near).take(MOST_ENTITIES),
        );
        let all = Vec::from_iter(
            game.drawn().filter(is_shown).take(MOST_ENTITIES).chain(unseen.iter().copied()),
        );
        unseen.iter().for_each(|entity| self.mark_place(*entity, scene, marks));
        game.with_context(|cx| {
            all.iter().for_each(|entity| self.mark_shapes(*entity, workspace, cx, marks))
        });
    }

    fn mark_grid(&self, marks: &mut Vec<Mark>) {
        let (visible, to_screen) = (self.camera.visible(), self.camera.to_screen());
        let step = self.grid_step
            * (LEAST_GRID_STEP / (self.grid_step * self.camera.zoom)).log2().ceil().exp2().max(1.0);
        for axis in [Vec2::X, Vec2::Y] {
            let first = (visible.min.dot(axis) / step).ceil();
            for line in (0..=(visible.size().dot(axis) / step) as u32)
                .map(|count| (first + count as f32) * step)
            {
                let ends = [visible.min, visible.max]
                    .map(|corner| to_screen.transform_point2(corner * (1.0 - axis) + axis * line));
                marks.push(Mark::Line(
                    ends.into(),
                    Color::WHITE.with_alpha(if line == 0.0 { 0.3 } else { 0.1 }),
                    1.0,
                ));
            }
        }
    }

    fn mark_place(&self, entity: EntityId, scene: &Scene, marks: &mut Vec<Mark>) {
        let matrix = self.camera.to_screen() * scene.drawn_transform(entity).unwrap_or_default();
        let object = scene.component::<MapObject>(entity);
        match object.map_or(&[][..], MapObject::points) {
            [] => marks.push(Mark::outline(
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                    .map(|way| matrix.translation + 4.0 * way),
                Default::default(),
                style::PLACE,
                1.0,
            )),
            // A line has no size, and a polygon's last side shows when it is selected.
            points if object.is_some_and(|object| object.size() == Vec2::ZERO) => {
                marks.push(Mark::Line(
                    points.iter().map(|point| matrix.transform_point2(*point)).collect(),
                    style::PLACE,
                    1.0,
                ));
            }
            points => marks.push(Mark::outline(points.iter().copied(), matrix, style::PLACE, 1.0)),
        }
        let name =
            scene.name(entity).or(object.map(MapObject::class)).filter(|name| !name.is_empty());
        let is_pointed_at =
            self.mouse.is_some_and(|mouse| mouse.distance(matrix.translation) < 24.0);
        if let Some(name) = name.filter(|_| {
            is_pointed_at || (self.camera.zoom >= LEAST_ZOOM_FOR_NAMES && self.unseen.len() <= 24)
        }) {
            marks.push(Mark::Label(
                matrix.translation + vec2(7.0, -16.0),
                name.into(),
                style::PLACE,
            ));
        }
    }

    fn mark_shapes(
        &self,
        entity: EntityId,
        workspace: &Workspace,
        scene: &mut Scene,
        marks: &mut Vec<Mark>,
    ) {
        let world = scene.drawn_transform(entity).unwrap_or_default();
        let (matrix, near) =
            (self.camera.to_screen() * world, self.camera.visible().transformed(world.inverse()));
        // A layer of tiles would list every cell in sight.
        let is_legible = !scene.is_a::<footlight::TileMap>(entity)
            || self.camera.zoom * self.grid_step >= LEAST_GRID_STEP;
        let mut shapes = scene
            .component::<Collider>(entity)
            .filter(|_| is_legible)
            .map(|collider| collider.shapes_near(near))
            .unwrap_or_default();
        let space = points::path_space(entity, workspace, scene);
        let Ok(inspector) = workspace.factory().inspect(scene, entity) else { return };
        let field = |path: &str| {
            inspector.has(path).then(|| inspector.get(path).ok()).flatten().unwrap_or(Value::None)
        };
        shapes.extend(field("Body.shape").to::<Shape>().ok());
        let color = style::COLLIDER.with_alpha(0.55);
        marks
            .extend(shapes.iter().take(MOST_SHAPES).map(|shape| Mark::shape(shape, matrix, color)));
        marks.extend(
            field("Body.outline")
                .to::<Vec<Vec2>>()
                .ok()
                .map(|outline| Mark::outline(outline, matrix, color, 1.0)),
        );
        if let Ok(path) = field("FollowPath.points").to::<Vec<Vec2>>() {
            let matrix =
                self.camera.to_screen() * space(field("FollowPath.relative") == Value::Bool(true));
            marks.push(Mark::Line(
                path.iter().map(|point| matrix.transform_point2(*point)).collect(),
                style::PATH.with_alpha(0.7),
                1.0,
            ));
        }
    }

    pub(super) fn mark_selection(
        &self,
        workspace: &Workspace,
        game: &mut Workbench,
        marks: &mut Vec<Mark>,
    ) {
        let (scene, to_screen) = (game.scene(), self.camera.to_screen());
        let is_in_world = |entity: &&EntityId| {
            scene.contains(**entity) && scene.lineage(**entity).last() == Some(scene.root())
        };
        for &entity in workspace
            .selection
            .iter()
            .filter(is_in_world)
            .filter(|entity| !workspace.is_level_or_layer(scene, **entity))
            .take(MOST_ENTITIES)
        {
            let (area, matrix) = (
                local_box(scene, entity),
                to_screen * scene.drawn_transform(entity).unwrap_or_default(),
            );
            marks.extend(
                (!area.is_empty())
                    .then(|| Mark::outline(area.corners(), matrix, style::SELECTED, 1.0)),
            );
            marks.extend(Mark::origin(matrix.translation, style::SELECTED));
            // Where it starts, if play has taken it elsewhere.
            let home =
                points::home(entity, workspace, scene).map(|home| to_screen.transform_point2(home));
            if let Some(home) =
                home.filter(|home| home.distance(matrix.translation) > 2.0 && !self.is_dragging())
            {
                marks.push(Mark::Line(
                    vec![home, matrix.translation],
                    style::SELECTED.with_alpha(0.4),
                    1.0,
                ));
                marks.push(Mark::shape(
                    &Shape::circle(home, 3.0),
                    Default::default(),
                    style::SELECTED,
                ));
            }
        }
        match self.mode {
            Mode::Select => handles::Handles::of(self.camera, workspace, scene)
                .into_iter()
                .for_each(|handles| handles.mark(marks)),
            Mode::Points => self
                .figures(workspace, game)
                .iter()
                .for_each(|figure| figure.mark(to_screen, marks)),
            _ => {}
        }
    }
}
