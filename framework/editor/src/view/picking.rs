//! Finding entities by where they are.

use footlight::glam::Affine2;
use footlight::prelude::*;
use footlight::{MapObject, TileMap, Workbench};

use super::View;
use super::marks::REACH;
use crate::workspace::Workspace;

/// Those of the world that have a place, and neither a picture nor children to show it.
pub fn unseen(scene: &Scene) -> Vec<EntityId> {
    let (mut found, mut waiting) = (Vec::new(), vec![scene.root()]);
    while let Some(entity) = waiting.pop() {
        let count = waiting.len();
        waiting.extend(scene.children(entity));
        let is_bare = waiting.len() == count
            && scene[entity]
                .as_renderable()
                .is_none_or(|look| look.bounds().is_empty() || !look.is_visible());
        let is_layer = || {
            scene.is_a::<TileMap>(entity)
                || (scene.is_a::<Group>(entity) && !scene.has_component::<MapObject>(entity))
        };
        if is_bare && scene[entity].as_transformable().is_some() && !is_layer() {
            found.push(entity);
        }
    }
    found
}

fn around(points: &[Vec2]) -> Rect {
    let corners = points.iter().map(|point| Rect::centered(*point, Vec2::splat(1e-3)));
    corners.fold(Rect::EMPTY, Rect::union)
}

/// The box around what an entity shows, in its own space. Its children count only if it shows nothing itself.
pub fn local_box(scene: &Scene, entity: EntityId) -> Rect {
    let drawn = scene[entity]
        .as_renderable()
        .map(Renderable::bounds)
        .filter(|bounds| bounds.size().is_finite() && !bounds.is_empty());
    drawn.unwrap_or_else(|| {
        let outline = scene
            .component::<MapObject>(entity)
            .map_or(Rect::EMPTY, |object| around(object.points()));
        let (mut all, mut waiting) = (
            outline,
            Vec::from_iter(scene.children(entity).map(|child| (child, Affine2::IDENTITY))),
        );
        while let Some((below, above)) = waiting.pop() {
            let matrix = above
                * scene[below]
                    .as_transformable()
                    .map(|placed| placed.transform().matrix())
                    .unwrap_or_default();
            let bounds = scene[below]
                .as_renderable()
                .map(Renderable::bounds)
                .filter(|bounds| bounds.size().is_finite() && !bounds.is_empty());
            all = all.union(bounds.map_or(Rect::EMPTY, |bounds| bounds.transformed(matrix)));
            waiting.extend(scene.children(below).map(|child| (child, matrix)));
        }
        all
    })
}

/// It is never empty.
pub fn world_box(scene: &Scene, entity: EntityId) -> Rect {
    let (own, matrix) =
        (local_box(scene, entity), scene.drawn_transform(entity).unwrap_or_default());
    if own.is_empty() {
        Rect::centered(matrix.translation, Vec2::ONE)
    } else {
        own.transformed(matrix)
    }
}

fn distance_to_line(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = ((point - from).dot(to - from) / (to - from).length_squared().max(f32::EPSILON))
        .clamp(0.0, 1.0);
    point.distance(from.lerp(to, along))
}

impl View {
    /// Those in sight that a click can pick, from the front to the back.
    fn candidates(&self, workspace: &Workspace, game: &Workbench) -> Vec<EntityId> {
        let scene = game.scene();
        let has_picture = |entity: &EntityId| {
            scene[*entity]
                .as_renderable()
                .is_some_and(|look| !look.bounds().is_empty() && look.bounds().size().is_finite())
        };
        let mut all = Vec::from_iter(
            game.drawn()
                .filter(has_picture)
                .chain(self.unseen.iter().copied().filter(|entity| scene.contains(*entity))),
        );
        all.retain(|entity| {
            !scene.is_a::<TileMap>(*entity) && workspace.is_within_reach(scene, *entity)
        });
        all.reverse();
        all
    }

    /// All that is at a point of the world, in the order that clicks go through it: first what is plainly there, then what only
    /// its box or a glow covers, and last the parts of those.
    pub(super) fn pick(
        &self,
        point: Vec2,
        workspace: &Workspace,
        game: &Workbench,
    ) -> Vec<EntityId> {
        let (scene, reach) = (game.scene(), REACH / self.camera.zoom);
        let is_plainly_hit = |entity: EntityId| {
            let matrix = scene.drawn_transform(entity)?;
            let local = matrix.inverse().transform_point2(point);
            if let Some(look) =
                scene[entity].as_renderable().filter(|look| !look.bounds().is_empty())
            {
                let is_solid = || {
                    look.opacity_at(local) >= 0.5
                        && look.appearance().blend_mode == BlendMode::Normal
                };
                return look.bounds().contains(local).then(is_solid);
            }
            let outline = scene.component::<MapObject>(entity).map_or(&[][..], MapObject::points);
            let corners = Vec::from_iter(
                outline
                    .iter()
                    .chain(outline.first())
                    .map(|corner| matrix.transform_point2(*corner)),
            );
            let is_near = matrix.translation.distance(point) <= reach
                || corners
                    .windows(2)
                    .any(|ends| distance_to_line(point, ends[0], ends[1]) <= reach);
            (is_near || around(outline).contains(local)).then_some(is_near)
        };
        let mut hits = Vec::from_iter(
            self.candidates(workspace, game)
                .into_iter()
                .filter_map(|entity| Some((is_plainly_hit(entity)?, entity))),
        );
        hits.sort_by_key(|(is_plain, _)| !is_plain);
        let mut found = Vec::new();
        for entity in hits
            .iter()
            .map(|(_, part)| workspace.whole_of(scene, *part))
            .chain(hits.iter().map(|(_, part)| *part))
        {
            if !found.contains(&entity) {
                found.push(entity);
            }
        }
        found
    }

    /// The things whose middles lie in an area of the world.
    pub fn pick_within(
        &self,
        area: Rect,
        workspace: &Workspace,
        game: &Workbench,
    ) -> Vec<EntityId> {
        let (scene, parts) = (game.scene(), self.candidates(workspace, game).into_iter().rev());
        parts
            .map(|part| workspace.whole_of(scene, part))
            .filter(|whole| area.contains(world_box(scene, *whole).center()))
            .collect()
    }
}
