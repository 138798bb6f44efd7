//! Drawing what is on screen.

use glam::Affine2;

use super::enclosure::{Drawing, Enclosures, NO_ENCLOSURE};
use super::standing::{Likeness, Standing};
use super::{Layer, Placement, View};
use crate::color::Color;
use crate::draw::{DrawList, Ink, OVERSCAN, Pen, Recording};
use crate::scene::Scene;
use crate::scene::component::Components;
use crate::scene::graph::{Flags, Node, Tree};
use crate::scene::prefetch::prefetch;

/// How far ahead memory is fetched, unless the slots come in a row.
const LEAD: usize = 16;
/// The copies of more sprites than this would not stay in the processor's cache either.
const MOST_STANDING: usize = 16_384;

impl Scene {
    /// The colour behind the scene.
    pub fn background(&self) -> Color {
        self.view.background
    }

    /// Sets the colour behind the scene. It starts out as the [app's](crate::App::with_background), or else
    /// transparent. What shows through is black or, for a dialog, the screen below, which a half-transparent colour dims.
    pub fn set_background(&mut self, color: Color) {
        self.view.background = color;
    }

    /// It comes first.
    pub(crate) fn paint_world(&mut self, list: &mut DrawList) {
        self.settle();
        self.paint_layer(Layer::World, list);
        self.view.standing.sweep();
    }

    pub(crate) fn paint_hud(&mut self, list: &mut DrawList) {
        self.paint_layer(Layer::Hud, list);
    }

    fn paint_layer(&mut self, layer: Layer, list: &mut DrawList) {
        let (to_pixels, time) = (self.layer_to_pixels(layer), self.clock.elapsed);
        list.world_to_pixels = to_pixels;
        list.set_overscan(if self.view.enclosures.has_spreading() { OVERSCAN } else { 0.0 });
        list.stats.entities_considered += self.find_on_screen(layer, list.window());

        let Self { nodes, tree, components, view, .. } = self;
        let View { grids, orders, placements, recordings, standing, enclosures, .. } = view;
        let (order, open) = (&orders[layer as usize], NO_ENCLOSURE);
        let mut painter = Painter {
            nodes,
            placements,
            recordings,
            tree,
            components,
            enclosures,
            list,
            to_pixels,
            time,
            open,
        };
        painter.prefetch_arrivals(&order.arrivals);
        let count = order.sorted.len();
        if count <= MOST_STANDING && grids[layer as usize].moving() <= count / 2 {
            painter.paint_mostly_still(&order.sorted, standing);
        } else {
            painter.paint_crowd(&order.sorted);
        }
        painter.enter(NO_ENCLOSURE);
    }
}

/// Draws one layer's slots into a list.
struct Painter<'a> {
    nodes: &'a mut [Node],
    placements: &'a [Placement],
    recordings: &'a mut [Recording],
    tree: &'a Tree,
    components: &'a Components,
    enclosures: &'a mut Enclosures,
    list: &'a mut DrawList,
    to_pixels: Affine2,
    time: f64,
    /// The enclosure that is being drawn into.
    open: u32,
}

impl Painter<'_> {
    fn prefetch_arrivals(&self, slots: &[u32]) {
        let slots = slots.iter().map(|&it| it as usize);
        slots
            .clone()
            .for_each(|it| prefetch_slot(it, self.nodes, self.placements, self.recordings));
        slots.filter_map(|it| self.nodes[it].entity.as_deref()).for_each(prefetch);
    }

    /// Draws each from its copy, and makes a copy of each that has none.
    fn paint_mostly_still(&mut self, slots: &[u32], standing: &mut Standing) {
        let to_pixels = self.to_pixels;
        for slot in slots.iter().map(|&it| it as usize) {
            if let Some(Likeness { world, ink, enclosure, recording }) = standing.get(slot)
                && let pen = (Pen { local_to_pixels: to_pixels * *world, ink: *ink })
                && *enclosure == self.open
                && self.list.can_replay(recording, &pen)
            {
                self.list.replay(recording, &pen);
                self.list.stats.entities_drawn += 1;
                continue;
            }
            let enclosure = self.open;
            if let Some(Pen { ink, .. }) = self.paint(slot)
                && self.open == enclosure
                && let Some(recording) = self.recordings[slot].copy_if_single()
            {
                let world = self.placements[slot].world();
                standing.keep(slot, Likeness { world, ink, enclosure, recording });
            }
        }
    }

    fn paint_crowd(&mut self, mut slots: &[u32]) {
        while let [first, rest @ ..] = slots {
            prefetch_ahead(slots, self.nodes, self.placements, self.recordings);
            let run = self.paint(*first as usize).map_or(0, |_| self.paint_run(rest));
            slots = &rest[run..];
        }
    }

    /// Returns the pen, unless the entity draws nothing.
    #[inline(always)]
    fn paint(&mut self, slot: usize) -> Option<Pen> {
        let (flags, placement) = (self.nodes[slot].flags, &self.placements[slot]);
        if !flags.contains(Flags::DRAWS) {
            return None;
        }
        if placement.enclosure != self.open {
            self.enter(placement.enclosure);
        }
        let (node, recording) = (&mut self.nodes[slot], &mut self.recordings[slot]);
        let pen = pen_of(node, placement, self.to_pixels);
        if flags.contains(Flags::RECORDING_STALE) || !self.list.can_replay(recording, &pen) {
            render(node, self.components, recording, pen, self.list);
        }
        self.list.replay(recording, &pen);
        self.list.stats.entities_drawn += 1;
        Some(pen)
    }

    /// A shorter loop for those that only need replaying, as most of a crowd does. Returns how many did.
    #[inline(always)]
    fn paint_run(&mut self, slots: &[u32]) -> usize {
        let (nodes, recordings) = (&*self.nodes, &*self.recordings);
        let Self { placements, to_pixels, open, .. } = *self;
        let run = self.list.replay_run(slots.iter().enumerate().map_while(move |(turn, &slot)| {
            prefetch_ahead(&slots[turn..], nodes, placements, recordings);
            let (node, placement) = (&nodes[slot as usize], &placements[slot as usize]);
            let is_ready = node.flags & (Flags::DRAWS | Flags::RECORDING_STALE) == Flags::DRAWS;
            (is_ready && placement.enclosure == open)
                .then(|| (&recordings[slot as usize], pen_of(node, placement, to_pixels)))
        }));
        self.list.stats.entities_drawn += run;
        run
    }

    fn enter(&mut self, enclosure: u32) {
        let Self { tree, placements, time, .. } = *self;
        self.open = enclosure;
        self.enclosures.enter(
            enclosure,
            &Drawing { tree, nodes: self.nodes, placements, time },
            self.list,
        );
    }
}

#[inline(always)]
fn pen_of(node: &Node, placement: &Placement, to_pixels: Affine2) -> Pen {
    let ink = Ink { tint: placement.tint, equation: node.blend_mode.equation() };
    Pen { local_to_pixels: to_pixels * placement.world(), ink }
}

#[inline(always)]
fn prefetch_ahead(
    slots: &[u32],
    nodes: &[Node],
    placements: &[Placement],
    recordings: &[Recording],
) {
    if let Some(&coming) = slots.get(LEAD)
        && coming.wrapping_sub(slots[0]) != LEAD as u32
    {
        prefetch_slot(coming as usize, nodes, placements, recordings);
    }
}

#[inline(always)]
fn prefetch_slot(slot: usize, nodes: &[Node], placements: &[Placement], recordings: &[Recording]) {
    prefetch(&nodes[slot].flags);
    prefetch(&placements[slot]);
    prefetch(&recordings[slot]);
}

#[inline(never)]
fn render(
    node: &mut Node,
    components: &Components,
    recording: &mut Recording,
    pen: Pen,
    list: &mut DrawList,
) {
    let Some(entity) = &node.entity else { return };
    node.flags.remove(Flags::RECORDING_STALE);
    list.record(recording, &pen, |canvas| {
        if node.flags.contains(Flags::HAS_COMPONENTS) {
            components.render_around(node.id.slot(), &**entity, canvas);
        } else {
            entity.__render(canvas);
        }
    });
    list.stats.entities_rendered += 1;
}
