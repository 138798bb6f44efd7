//! The service that applies layouts and anchors. It writes only what differs, so a still menu stays asleep.

use glam::Vec2;

use super::line::SizeHint;
use super::{Anchored, Layout, Pattern};
use crate::geometry::{Rect, invert};
use crate::scene::{Context, EntityExt, EntityId, Renderable, Scene, Service};
use crate::ui::{Widget, WidgetChange, service};

/// Moves smaller than this are rounding.
const TOLERANCE: f32 = 1e-3;
/// A height that follows a width takes two, and the rows that a list adds for its height two more.
const MAX_PASSES: u32 = 8;

#[derive(Default)]
struct LayoutService {
    /// Layouts, labels and anchored entities, each with its depth in the tree.
    members: Vec<(usize, EntityId)>,
    /// The children of the layout in hand, what they ask for and what they get.
    children: Vec<EntityId>,
    hints: Vec<SizeHint>,
    places: Vec<Rect>,
    /// Whether this pass has told a widget of something that it may act on.
    has_news: bool,
}

/// An event that nobody hears, whose continuation runs once the widgets have.
struct Settled;

pub(in crate::ui) fn register(cx: &mut Context) {
    let me = cx.me();
    service::<LayoutService>(cx).members.push((0, me));
}

impl Service for LayoutService {
    fn late_update(&mut self, cx: &mut Context) {
        self.run_pass(cx);
        if self.has_news {
            pass_again(cx, MAX_PASSES - 1, true);
        }
    }
}

/// What a widget adds in answer to one pass may be attached only after the next.
fn pass_again(cx: &mut Context, passes_left: u32, had_news: bool) {
    cx.send_then(cx.root(), Settled, move |_, cx| {
        let mut own = std::mem::take(service::<LayoutService>(cx));
        own.run_pass(cx);
        if passes_left > 1 && (had_news || own.has_news) {
            pass_again(cx, passes_left - 1, own.has_news);
        }
        *service(cx) = own;
    });
}

impl LayoutService {
    fn run_pass(&mut self, cx: &mut Context) {
        self.has_news = false;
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
            self.tell_size(cx, id);
            self.arrange(cx, id);
        }
        self.members = members;
    }

    fn tell_size(&mut self, scene: &mut Scene, id: EntityId) {
        let widget = id.cast::<Widget>();
        if scene
            .get(widget)
            .is_some_and(|widget| !widget.size().abs_diff_eq(widget.fitted, TOLERANCE))
        {
            scene[widget].fitted = scene[widget].size();
            self.has_news = true;
            scene.send(id, WidgetChange::Resized);
        }
    }

    fn gather(&mut self, scene: &Scene, layout: EntityId) {
        self.children.clear();
        self.hints.clear();
        let sets_parts = scene[layout.cast::<Layout>()].sets_parts;
        let parts = scene
            .children_of::<Widget>(layout)
            .take_while(|_| sets_parts)
            .filter(|(_, part)| part.slot.is_some());
        let children = scene.children(layout).take_while(|_| !sets_parts);
        for child in parts
            .map(|(part, _)| part.id())
            .chain(children)
            .filter(|child| !scene.has_component::<Anchored>(*child))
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
            // It may want other rows now.
            if let Pattern::Rows { .. } = layout.pattern {
                self.has_news = true;
                scene.send(id, WidgetChange::Resized);
            }
        }
        self.gather(scene, id);
        self.places.clear();
        scene[handle].place_all(&self.hints, &mut self.places);
        for index in 0..self.places.len() {
            place_in(scene, self.children[index], self.places[index]);
            self.tell_size(scene, self.children[index]);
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
        let hint = SizeHint {
            size: widget.wanted_size(),
            limit: Some(limit),
            grow: widget.grow,
            slot: widget.slot,
        };
        return Some((hint, Vec2::ZERO));
    }
    let bounds = entity.as_renderable().map_or(Rect::EMPTY, Renderable::bounds);
    let bounds = bounds.transformed(transform.with_position(Vec2::ZERO).matrix());
    let bounds = if bounds.is_empty() || !bounds.size().is_finite() { Rect::EMPTY } else { bounds };
    Some((SizeHint { size: bounds.size(), limit: None, grow: 0.0, slot: None }, bounds.center()))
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
