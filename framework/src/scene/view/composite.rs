//! Entities that clip their subtrees or have effects on them.

use std::rc::Rc;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::Placement;
use crate::draw::{Blending, DrawList, LayerStyle, OpenLayer};
use crate::scene::Scene;
use crate::scene::behavior::Compositing;
use crate::scene::graph::Graph;

/// For an entity that is in none. It is the world's root, which can be none itself.
pub(super) const NO_COMPOSITE: u32 = 0;

#[derive(Default)]
pub(super) struct Composites {
    /// Each with the blending that its picture is drawn with, if it has effects.
    by_slot: FxHashMap<u32, (Rc<Compositing>, Blending)>,
    /// How many have effects that reach past what they are given.
    spreading: usize,
    /// While a tree is drawn, from the outermost in: a slot, its effects' layer, and its clip.
    open: Vec<(u32, Option<OpenLayer>, Option<OpenLayer>)>,
    wanted: Vec<u32>,
}

/// What opening and closing them reads of the scene.
pub(super) struct Drawing<'a> {
    pub graph: &'a Graph,
    pub placements: &'a [Placement],
    pub time: f64,
}

impl Composites {
    pub fn has_spreading(&self) -> bool {
        self.spreading > 0
    }

    pub fn set(&mut self, slot: usize, compositing: Option<(Rc<Compositing>, Blending)>) {
        let spreads = |(compositing, _): &&(Rc<Compositing>, Blending)| {
            compositing.effects.iter().any(|effect| effect.reach(1.0) > 0.0)
        };
        self.spreading -= self.by_slot.remove(&(slot as u32)).iter().filter(spreads).count();
        self.spreading += compositing.iter().filter(spreads).count();
        self.by_slot.extend(compositing.map(|entry| (slot as u32, entry)));
    }

    /// The innermost that is open.
    #[inline]
    pub fn innermost(&self) -> u32 {
        self.open.last().map_or(NO_COMPOSITE, |open| open.0)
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
            let ((compositing, blending), plain) =
                (&self.by_slot[&slot], LayerStyle::plain(to_pixels(slot)));
            clip.into_iter()
                .for_each(|clip| list.close(clip, &LayerStyle { mask: compositing.clip, ..plain }));
            let (owner, time) = (drawing.graph[slot as usize].id.to_bits(), drawing.time);
            layer.into_iter().for_each(|layer| {
                list.close(
                    layer,
                    &LayerStyle {
                        effects: &compositing.effects,
                        blending: *blending,
                        owner,
                        time,
                        ..plain
                    },
                )
            });
        }
        for &slot in &self.wanted[shared..] {
            let Compositing { clip, effects } = &*self.by_slot[&slot].0;
            let layer = (!effects.is_empty()).then(|| list.open_layer());
            self.open.push((slot, layer, clip.map(|clip| list.open_clip(clip, to_pixels(slot)))));
        }
    }
}

fn outwards(innermost: u32, graph: &Graph, placements: &[Placement]) -> impl Iterator<Item = u32> {
    let around = |slot: &u32| Some(placements[graph.tree.parent(*slot as usize)?].composite);
    std::iter::successors(Some(innermost), around).take_while(|slot| *slot != NO_COMPOSITE)
}

impl Scene {
    /// Whether a clip or a mask, of the entity's own or an ancestor's, leaves the pixel out.
    pub(in crate::scene) fn is_clipped_away(&self, slot: usize, pixel: Vec2) -> bool {
        let mut around =
            outwards(self.view.placements[slot].composite, &self.graph, &self.view.placements);
        around.any(|slot| {
            let Some((own, _)) = self.view.composites.by_slot.get(&slot) else { return false };
            let Some(back) = self.pixels_to_local(slot as usize) else { return true };
            let point = back.transform_point2(pixel);
            own.clip.is_some_and(|clip| !clip.contains(point))
                || own.effects.iter().any(|effect| effect.hides(point))
        })
    }
}
