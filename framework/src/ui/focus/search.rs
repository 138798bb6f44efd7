//! Finds the widget that the focus goes to next.

use glam::Vec2;

use crate::geometry::Rect;
use crate::input::Side;
use crate::scene::{Entity, EntityId, Renderable, Scene};
use crate::ui::Widget;

/// How many times farther to the side than ahead a widget may lie, and how much more that distance counts.
const SIDEWAYS: f32 = 2.0;

fn lineage(scene: &Scene, id: EntityId) -> impl Iterator<Item = EntityId> {
    std::iter::successors(Some(id), |it| scene.parent(*it))
}

pub(super) fn is_usable(scene: &Scene, id: EntityId) -> bool {
    let is_open = |id: EntityId| {
        let look = scene.try_get(id).ok().and_then(Entity::as_renderable);
        look.is_none_or(Renderable::is_visible) && scene.is_touch_enabled(id)
    };
    scene.try_get(id.typed::<Widget>()).is_ok_and(|it| it.is_enabled() && it.is_focusable())
        && !scene.is_paused(id)
        && lineage(scene, id).all(is_open)
}

pub(super) fn screen_box(scene: &Scene, id: EntityId) -> Option<Rect> {
    Some(
        scene.try_get(id.typed::<Widget>()).ok()?.bounds().transformed(scene.screen_transform(id)?),
    )
}

/// In the tree's order. A list or a pager takes the focus itself only if nothing in it can.
fn candidates(scene: &Scene) -> Vec<EntityId> {
    let mut found: Vec<EntityId> = Vec::new();
    for id in scene.all::<Widget>().map(|it| it.0.id()).filter(|it| is_usable(scene, *it)) {
        found.pop_if(|last| lineage(scene, id).any(|it| it == *last));
        found.push(id);
    }
    found
}

pub(super) fn next_in_order(
    scene: &Scene,
    from: Option<EntityId>,
    is_back: bool,
) -> Option<EntityId> {
    let mut all = candidates(scene);
    if is_back {
        all.reverse();
    }
    all.iter().skip_while(|it| Some(**it) != from).nth(1).or(all.first()).copied()
}

/// The nearest that way among the closest relatives, so that a list is gone through before it is left.
pub(super) fn next_towards(scene: &Scene, from: EntityId, side: Side) -> Option<EntityId> {
    let (start, way) = (screen_box(scene, from)?, side.vector());
    let family: Vec<_> = lineage(scene, from).collect();
    let rank = |id: EntityId| {
        let area = screen_box(scene, id)?;
        let apart = area.center() - start.center();
        let gaps = (apart.abs() - (area.size() + start.size()) / 2.0).max(Vec2::ZERO);
        let (ahead, aside) = (apart.dot(way), gaps.dot(way.perp().abs()));
        let is_that_way = ahead > start.size().dot(way.abs()) / 2.0 && aside <= SIDEWAYS * ahead;
        let remove = lineage(scene, id)
            .find_map(|it| family.iter().position(|own| *own == it))
            .unwrap_or(family.len());
        is_that_way.then_some((remove, ahead + SIDEWAYS * aside, id))
    };
    let ranked = candidates(scene).into_iter().filter_map(rank);
    ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|it| it.2)
}
