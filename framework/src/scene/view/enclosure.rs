//! Entities that clip their subtrees or have effects on them.

use std::rc::Rc;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::Placement;
use crate::draw::{DrawList, Finish, Ink, Opened};
use crate::scene::Scene;
use crate::scene::behavior::Treatment;
use crate::scene::graph::Graph;

/// For an entity that is in none. It is the world's root, which can be none itself.
pub(super) const NO_ENCLOSURE: u32 = 0;

#[derive(Default)]
pub(super) struct Enclosures {
    /// Each with the ink that its picture is drawn with, if it has effects.
    by_slot: FxHashMap<u32, (Rc<Treatment>, Ink)>,
    /// How many have effects that reach past what they are given.
    spreading: usize,
    /// While a tree is drawn, from the outermost in: a slot, its effects' layer, and its clip.
    open: Vec<(u32, Option<Opened>, Option<Opened>)>,
    wanted: Vec<u32>,
}

/// What opening and closing them reads of the scene.
pub(super) struct Drawing<'a> {
    pub graph: &'a Graph,
    pub placements: &'a [Placement],
    pub time: f64,
}

impl Enclosures {
    pub fn has_spreading(&self) -> bool {
        self.spreading > 0
    }

    pub fn set(&mut self, slot: usize, treatment: Option<(Rc<Treatment>, Ink)>) {
        let spreads = |(it, _): &&(Rc<Treatment>, Ink)| {
            it.effects.iter().any(|effect| effect.reach(1.0) > 0.0)
        };
        self.spreading -= self.by_slot.remove(&(slot as u32)).iter().filter(spreads).count();
        self.spreading += treatment.iter().filter(spreads).count();
        self.by_slot.extend(treatment.map(|it| (slot as u32, it)));
    }

    /// Closes and opens until exactly this one and those around it are open.
    pub fn enter(&mut self, innermost: u32, drawing: &Drawing, list: &mut DrawList) {
        self.wanted.clear();
        self.wanted.extend(outwards(innermost, drawing.graph, drawing.placements));
        self.wanted.reverse();
        let shared = self
            .open
            .iter()
            .zip(&self.wanted)
            .take_while(|(open, wanted)| open.0 == **wanted)
            .count();
        let to_pixels = list.world_to_pixels;
        let to_pixels = |slot: u32| to_pixels * drawing.placements[slot as usize].world();

        for (slot, layer, clip) in self.open.drain(shared..).rev() {
            let ((treatment, ink), plain) = (&self.by_slot[&slot], Finish::plain(to_pixels(slot)));
            clip.into_iter()
                .for_each(|it| list.close(it, &Finish { mask: treatment.clip, ..plain }));
            let (owner, time) = (drawing.graph[slot as usize].id.bits(), drawing.time);
            layer.into_iter().for_each(|it| {
                list.close(
                    it,
                    &Finish { effects: &treatment.effects, ink: *ink, owner, time, ..plain },
                )
            });
        }
        for &slot in &self.wanted[shared..] {
            let Treatment { clip, effects } = &*self.by_slot[&slot].0;
            let layer = (!effects.is_empty()).then(|| list.open_layer());
            self.open.push((slot, layer, clip.map(|it| list.open_clip(it, to_pixels(slot)))));
        }
    }
}

fn outwards(innermost: u32, graph: &Graph, placements: &[Placement]) -> impl Iterator<Item = u32> {
    let around = |slot: &u32| Some(placements[graph.tree.parent(*slot as usize)?].enclosure);
    std::iter::successors(Some(innermost), around).take_while(|it| *it != NO_ENCLOSURE)
}

impl Scene {
    /// Whether the entity's own clip or an ancestor's leaves the pixel out.
    pub(in crate::scene) fn is_clipped_away(&self, slot: usize, pixel: Vec2) -> bool {
        outwards(self.view.placements[slot].enclosure, &self.graph, &self.view.placements).any(
            |slot| {
                let clip = self.view.enclosures.by_slot.get(&slot).and_then(|it| it.0.clip);
                clip.is_some_and(|clip| {
                    !self
                        .pixels_to_local(slot as usize)
                        .is_some_and(|it| clip.contains(it.transform_point2(pixel)))
                })
            },
        )
    }
}
