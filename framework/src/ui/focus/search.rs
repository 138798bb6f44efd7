//! Finds the widget that the focus goes to next.

use glam::Vec2;

use crate::geometry::{Rect, invert};
use crate::input::Side;
use crate::scene::{Entity, EntityId, Renderable, Scene};
use crate::ui::layout::Flow;
use crate::ui::{Layout, Widget};

/// How many times farther to the side than ahead a widget may lie, and how much more that distance counts.
const SIDEWAYS: f32 = 2.0;

pub(super) fn is_usable(scene: &Scene, id: EntityId) -> bool {
    scene.try_get(id.cast::<Widget>()).is_ok_and(Widget::is_focusable) && is_open(scene, id)
}

/// Whether it is a widget that the player can see and use.
pub(in crate::ui) fn is_open(scene: &Scene, id: EntityId) -> bool {
    let lets_through = |id: EntityId| {
        let renderable = scene.try_get(id).ok().and_then(Entity::as_renderable);
        renderable.is_none_or(Renderable::is_visible) && scene.is_touch_enabled(id)
    };
    scene.try_get(id.cast::<Widget>()).is_ok_and(Widget::is_enabled)
        && !scene.is_paused(id)
        && scene.lineage(id).all(lets_through)
        && !scene.is_disabled_from_above(id)
}

pub(super) fn screen_box(scene: &Scene, id: EntityId) -> Option<Rect> {
    Some(scene.try_get(id.cast::<Widget>()).ok()?.bounds().transformed(scene.screen_transform(id)?))
}

/// The lists and pagers that keep it out of sight, from the inside out. One of `lenient` shows half its length more at each end.
fn clipping_ancestors(
    scene: &Scene,
    id: EntityId,
    lenient: &[EntityId],
) -> impl Iterator<Item = EntityId> {
    let hides = move |above: &EntityId| {
        let layout = scene.try_get(above.cast::<Layout>()).ok();
        let layout = layout.filter(|layout| layout.flow != Flow::Fixed)?;
        let area = screen_box(scene, id)?.transformed(invert(scene.screen_transform(*above)?)?);
        let is_lenient = layout.flow == Flow::Scrolling && lenient.contains(above);
        let view =
            layout.settled_view().grown(if is_lenient { layout.length() / 2.0 } else { 0.0 });
        let apart = (area.center() - view.center()).dot(layout.axis).abs();
        Some(apart > area.size().max(view.size()).dot(layout.axis) / 2.0)
    };
    scene.lineage(id).skip(1).filter(move |above| hides(above) == Some(true))
}

/// In the tree's order. A list or a pager takes the focus itself only while it shows nothing that can.
fn candidates(scene: &Scene) -> Vec<EntityId> {
    let mut found: Vec<EntityId> = Vec::new();
    let mut filled = Vec::new();
    for id in
        scene.all::<Widget>().map(|(handle, _)| handle.id()).filter(|id| is_usable(scene, *id))
    {
        let clipper = clipping_ancestors(scene, id, &[]).next();
        let showing = scene.lineage(id).skip(1).take_while(|above| Some(*above) != clipper);
        filled.extend(showing.filter(|above| scene.try_get(above.cast::<Layout>()).is_ok()));
        found.push(id);
    }
    filled.sort_unstable();
    found.retain(|id| filled.binary_search(id).is_err());
    found
}

/// The first that can be seen, within an entity or anywhere.
pub(super) fn first_in_view(scene: &Scene, within: Option<EntityId>) -> Option<EntityId> {
    let is_within = |id| within.is_none_or(|top| scene.lineage(id).any(|above| above == top));
    let is_seen = |id| clipping_ancestors(scene, id, &[]).next().is_none();
    candidates(scene).into_iter().find(|&id| is_within(id) && is_seen(id))
}

/// Who should have the focus in place of a widget that has scrolled away, or of a list that has come to show one.
pub(super) fn successor(scene: &Scene, focused: EntityId) -> Option<EntityId> {
    let own = scene.try_get(focused.cast::<Layout>()).is_ok().then_some(focused);
    first_in_view(scene, Some(clipping_ancestors(scene, focused, &[]).last().or(own)?))
        .filter(|id| *id != focused)
}

pub(super) fn next_in_order(scene: &Scene, from: EntityId, is_back: bool) -> Option<EntityId> {
    let mut all = candidates(scene);
    // A list adds the rows that it scrolls back to after the others.
    let slot =
        |id: &EntityId| Some((scene.parent(*id), scene.try_get(id.cast::<Widget>()).ok()?.slot?));
    for rows in all.chunk_by_mut(|a, b| slot(a).zip(slot(b)).is_some_and(|(a, b)| a.0 == b.0)) {
        rows.sort_by_key(|id| slot(id).map(|(_, slot)| slot));
    }
    if is_back {
        all.reverse();
    }
    all.iter().skip_while(|id| **id != from).nth(1).or(all.first()).copied()
}

/// The nearest that way among the closest relatives, with how many generations up they are related.
pub(super) fn next_towards(scene: &Scene, from: EntityId, side: Side) -> Option<(EntityId, usize)> {
    let (start, way) = (screen_box(scene, from)?, side.vector());
    let ancestors: Vec<_> = scene.lineage(from).collect();
    let rank = |id: EntityId| {
        let area = screen_box(scene, id)?;
        let apart = area.center() - start.center();
        let gaps = (apart.abs() - (area.size() + start.size()) / 2.0).max(Vec2::ZERO);
        let (ahead, aside) = (apart.dot(way), gaps.dot(way.perp().abs()));
        let is_that_way = ahead > start.size().dot(way.abs()) / 2.0 && aside <= SIDEWAYS * ahead;
        let generation = |above| ancestors.iter().position(|own| *own == above);
        let generations = scene.lineage(id).find_map(generation).unwrap_or(ancestors.len());
        let is_reachable = is_that_way
            && !ancestors.contains(&id)
            && clipping_ancestors(scene, id, &ancestors[1..]).next().is_none();
        is_reachable.then_some((generations, ahead + SIDEWAYS * aside, id))
    };
    let ranked = candidates(scene).into_iter().filter_map(rank);
    let (generations, _, id) = ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
    Some((id, generations))
}
