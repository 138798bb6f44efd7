//! The service that applies layouts and anchors. It writes only what differs, so a still menu stays asleep.

use glam::Vec2;

use super::line::Wish;
use super::{Anchored, Layout};
use crate::geometry::{Rect, invert};
use crate::scene::{Context, EntityExt, EntityId, Renderable, Scene, Service};
use crate::ui::{Widget, service};

/// Moves smaller than this are rounding.
const TOLERANCE: f32 = 1e-3;

#[derive(Default)]
struct Arranger {
    /// Layouts and anchored entities, each with its depth in the tree.
    members: Vec<(usize, EntityId)>,
    /// The children of the layout in hand, what they ask for and what they get.
    children: Vec<EntityId>,
    wishes: Vec<Wish>,
    places: Vec<Rect>,
}

pub(super) fn enlist(cx: &mut Context) {
    let me = cx.me();
    service::<Arranger>(cx).members.push((0, me));
}

impl Service for Arranger {
    fn late_update(&mut self, cx: &mut Context) {
        let mut members = std::mem::take(&mut self.members);
        members.retain(|&(_, id)| cx.contains(id));
        for (depth, id) in &mut members {
            *depth = cx.lineage(*id).count();
        }
        members.sort_unstable();
        members.dedup();
        for &(_, id) in members.iter().rev() {
            self.measure(cx, id);
        }
        for &(_, id) in &members {
            anchor(cx, id);
            self.arrange(cx, id);
        }
        self.members = members;
    }
}

impl Arranger {
    fn gather(&mut self, scene: &Scene, layout: EntityId) {
        self.children.clear();
        self.wishes.clear();
        for child in scene.children(layout).filter(|it| !scene.has_component::<Anchored>(*it)) {
            if scene[child].as_renderable().is_some_and(Renderable::is_visible)
                && let Some((wish, _)) = wish_of(scene, child)
            {
                self.children.push(child);
                self.wishes.push(wish);
            }
        }
    }

    fn measure(&mut self, scene: &mut Scene, id: EntityId) {
        let handle = id.cast::<Layout>();
        let Some(layout) = scene.get(handle) else { return };
        self.gather(scene, id);
        let (natural, count) = (layout.measure(&self.wishes), self.wishes.len());
        if (natural, count) != (layout.natural_size(), layout.count) {
            scene[handle].set_natural_size(natural);
            scene[handle].count = count;
        }
    }

    fn arrange(&mut self, scene: &mut Scene, id: EntityId) {
        let handle = id.cast::<Layout>();
        let Some(layout) = scene.get(handle) else { return };
        if layout.scroll > layout.max_scroll() || layout.scroll != layout.placed_at {
            let layout = &mut scene[handle];
            layout.scroll_to(layout.scroll);
            layout.placed_at = layout.scroll;
        }
        self.gather(scene, id);
        self.places.extend(scene[handle].places(&self.wishes));
        for (&child, place) in self.children.iter().zip(self.places.drain(..)) {
            put(scene, child, place);
        }
    }
}

/// With how far the middle of its box lies from its position.
fn wish_of(scene: &Scene, id: EntityId) -> Option<(Wish, Vec2)> {
    let entity = scene.get(id)?;
    let transform = entity.as_transformable()?.transform();
    // A widget's scale is left out, so that one which pulses does not shake its neighbours.
    if let Some(widget) = entity.cast::<Widget>() {
        let limit = widget.chosen.map(|it| if it > 0.0 { it } else { f32::MAX });
        let wish = Wish { size: widget.wanted_size(), limit: Some(limit), grow: widget.grow };
        return Some((wish, Vec2::ZERO));
    }
    let bounds = entity.as_renderable().map_or(Rect::EMPTY, Renderable::bounds);
    let bounds = bounds.transformed(transform.with_position(Vec2::ZERO).matrix());
    let bounds = if bounds.is_empty() || !bounds.size().is_finite() { Rect::EMPTY } else { bounds };
    Some((Wish { size: bounds.size(), limit: None, grow: 0.0 }, bounds.center()))
}

fn anchor(scene: &mut Scene, id: EntityId) -> Option<()> {
    let (anchored, parent) = (*scene.component::<Anchored>(id)?, scene.parent(id)?);
    let area = match scene.get(parent.cast::<Widget>()) {
        Some(widget) => widget.bounds(),
        None => scene.viewport().safe_area().transformed(invert(scene.screen_transform(parent)?)?),
    };
    put(scene, id, anchored.place(wish_of(scene, id)?.0, area))
}

fn put(scene: &mut Scene, id: EntityId, place: Rect) -> Option<()> {
    let position = place.center() - wish_of(scene, id)?.1;
    let size = place.max - place.min;
    if scene.get(id.cast::<Widget>()).is_some_and(|it| !it.size().abs_diff_eq(size, TOLERANCE)) {
        scene[id.cast::<Widget>()].impose(Some(size));
    }
    if !scene[id].as_transformable()?.position().abs_diff_eq(position, TOLERANCE) {
        scene[id].as_transformable_mut()?.set_position(position);
    }
    Some(())
}
