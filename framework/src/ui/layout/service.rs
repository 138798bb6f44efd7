//! The service that applies layouts and anchors. It writes only what differs, so a still menu stays asleep.

use glam::Vec2;

use super::line::SizeHint;
use super::{Anchored, Layout};
use crate::geometry::{Rect, invert};
use crate::scene::{Context, EntityExt, EntityId, Renderable, Scene, Service};
use crate::ui::{Widget, service};

/// Moves smaller than this are rounding.
const TOLERANCE: f32 = 1e-3;

#[derive(Default)]
struct LayoutService {
    /// Layouts and anchored entities, each with its depth in the tree.
    members: Vec<(usize, EntityId)>,
    /// The children of the layout in hand, what they ask for and what they get.
    children: Vec<EntityId>,
    hints: Vec<SizeHint>,
    places: Vec<Rect>,
}

pub(super) fn register(cx: &mut Context) {
    let me = cx.me();
    service::<LayoutService>(cx).members.push((0, me));
}

impl Service for LayoutService {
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

impl LayoutService {
    fn gather(&mut self, scene: &Scene, layout: EntityId) {
        self.children.clear();
        self.hints.clear();
        for child in scene.children(layout).filter(|child| !scene.has_component::<Anchored>(*child))
        {
            if scene[child].as_renderable().is_some_and(Renderable::is_visible)
                && let Some((hint, _)) = size_hint(scene, child)
            {
                self.children.push(child);
                self.hints.push(hint);
            }
        }
    }

    fn measure(&mut self, scene: &mut Scene, id: EntityId) {
        let handle = id.cast::<Layout>();
        let Some(layout) = scene.get(handle) else { return };
        self.gather(scene, id);
        let (natural, count) = (layout.measure(&self.hints), self.hints.len());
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
        self.places.extend(scene[handle].places(&self.hints));
        for (&child, place) in self.children.iter().zip(self.places.drain(..)) {
            place_in(scene, child, place);
        }
    }
}

/// With how far the middle of its box lies from its position.
fn size_hint(scene: &Scene, id: EntityId) -> Option<(SizeHint, Vec2)> {
    let entity = scene.get(id)?;
    let transform = entity.as_transformable()?.transform();
    // A widget's scale is left out, so that one which pulses does not shake its neighbours.
    if let Some(widget) = entity.cast::<Widget>() {
        let limit = widget.chosen.map(|side| if side > 0.0 { side } else { f32::MAX });
        let hint = SizeHint { size: widget.wanted_size(), limit: Some(limit), grow: widget.grow };
        return Some((hint, Vec2::ZERO));
    }
    let bounds = entity.as_renderable().map_or(Rect::EMPTY, Renderable::bounds);
    let bounds = bounds.transformed(transform.with_position(Vec2::ZERO).matrix());
    let bounds = if bounds.is_empty() || !bounds.size().is_finite() { Rect::EMPTY } else { bounds };
    Some((SizeHint { size: bounds.size(), limit: None, grow: 0.0 }, bounds.center()))
}

fn anchor(scene: &mut Scene, id: EntityId) -> Option<()> {
    let (anchored, parent) = (*scene.component::<Anchored>(id)?, scene.parent(id)?);
    let area = match scene.get(parent.cast::<Widget>()) {
        Some(widget) => widget.bounds(),
        None => scene.viewport().safe_area().transformed(invert(scene.screen_transform(parent)?)?),
    };
    place_in(scene, id, anchored.place(size_hint(scene, id)?.0, area))
}

fn place_in(scene: &mut Scene, id: EntityId, place: Rect) -> Option<()> {
    let position = place.center() - size_hint(scene, id)?.1;
    let (widget, size) = (id.cast::<Widget>(), place.size());
    if scene.get(widget).is_some_and(|widget| !widget.size().abs_diff_eq(size, TOLERANCE)) {
        scene[widget].assign_size(Some(size));
    }
    if !scene[id].as_transformable()?.position().abs_diff_eq(position, TOLERANCE) {
        scene[id].as_transformable_mut()?.set_position(position);
    }
    Some(())
}
