//! When the list is worth having, and how it catches up with the scene before a frame is drawn.

use glam::Vec2;

use super::{DisplayList, GONE, State, ViewFlags};
use crate::geometry::{Grid, Rect};
use crate::scene::view::Layer;
use crate::scene::view::order::{Depth, DrawOrder};
use crate::scene::view::painter::Painter;

/// With fewer plain sprites in long runs, copying them all in each frame costs next to nothing.
const LEAST_RETAINED: usize = 1_024;
/// How far the area reaches past the screen, as a share of that one's longer side.
const MARGIN: f32 = 1.0 / 20.0;
/// A list that holds for fewer frames costs more than it saves, so the next is put off.
const SHORTEST_LIFE: u32 = 3;
const FRAMES_PUT_OFF: u32 = 60;
/// Where over one in so many is new, sorting them all is quicker than finding a seat for each.
const LISTED_PER_ARRIVAL: usize = 32;
const LARGEST_REORDERED_SUBTREE: usize = 64;

impl DisplayList {
    /// Hears of a frame that was drawn without it.
    pub fn consider(&mut self, drawn: usize, in_long_runs: usize) {
        self.state = match self.state {
            State::Off(0) if in_long_runs >= LEAST_RETAINED.max(drawn / 2) => State::Wanted,
            State::Off(frames) => State::Off(frames.saturating_sub(1)),
            other => other,
        };
    }

    /// Brings it up to date, if it is to be used. `order` is only for sorting it afresh.
    pub fn update(
        &mut self,
        visible: Rect,
        grid: &Grid,
        order: &mut DrawOrder,
        painter: &mut Painter,
    ) {
        match self.state {
            State::Off(_) => return,
            State::Wanted => self.list_afresh(visible, grid, order, painter),
            State::On(age) => {
                if self.covers(visible) && self.catch_up(grid, painter) {
                    self.state = State::On(age.saturating_add(1));
                } else if age < SHORTEST_LIFE {
                    return self.turn_off();
                } else {
                    self.list_afresh(visible, grid, order, painter);
                }
            }
        }
        self.rebuild_stale_blocks(painter);
        let runs = self.blocks().filter(|block| block.style.is_some());
        if runs.map(|run| run.slots.len()).sum::<usize>() < LEAST_RETAINED / 2 {
            self.turn_off();
        }
    }

    /// It gives its memory back, the GPU's too.
    pub fn turn_off(&mut self) {
        if !matches!(self.state, State::Off(_)) {
            *self = Self { state: State::Off(FRAMES_PUT_OFF), ..Self::default() };
        }
    }

    fn covers(&self, visible: Rect) -> bool {
        self.area.union(visible) == self.area
            && self.area.size().max_element() < 1.5 * visible.size().max_element()
    }

    fn list_afresh(
        &mut self,
        visible: Rect,
        grid: &Grid,
        order: &mut DrawOrder,
        painter: &mut Painter,
    ) {
        // Most of the margin goes where the camera is heading.
        let margin = MARGIN * visible.size().max_element();
        let heading = (visible.center() - self.area.center()) * f32::from(self.is_on());
        let lead = heading.clamp_length_max(0.75 * margin);
        self.area =
            visible.grown(margin).moved_by(if lead.is_finite() { lead } else { Vec2::ZERO });
        (self.state, self.atlas_epoch) = (State::On(0), painter.list.atlas_epoch());
        self.pending.clear();
        painter.graph.tree.clear_reordered();

        for &block in &self.order {
            let block = &mut self.blocks[block as usize];
            for slot in block.slots.drain(..) {
                self.seats.get_mut(slot as usize).map(Option::take);
            }
            block.is_stale = true;
        }
        if self.order.is_empty() {
            let first = self.new_block();
            self.blocks[first as usize].slots.clear();
            self.order.push(first);
        }
        painter.find(Layer::World, self.area, grid, order);
        let draws = |slot: &&u32| painter.graph[**slot as usize].view.contains(ViewFlags::DRAWS);
        let first = &mut self.blocks[self.order[0] as usize];
        first.slots.extend(order.sorted.iter().filter(draws));
        (first.is_stale, self.len) = (true, first.slots.len());
    }

    /// Returns false if so much has changed that it had better be listed afresh.
    fn catch_up(&mut self, grid: &Grid, painter: &mut Painter) -> bool {
        if self.atlas_epoch != painter.list.atlas_epoch() || !self.unseat_reordered(painter) {
            return false;
        }
        let mut pending = std::mem::take(&mut self.pending);
        pending.retain(|&slot| {
            let (slot, flags) = (slot as usize, painter.graph[slot as usize].view);
            let Some(seat) = self.seat(slot) else {
                return flags.contains(ViewFlags::DRAWS) && self.area.overlaps(grid.bounds(slot));
            };
            let (block, position) = seat.split();
            let block = &mut self.blocks[block];
            if block.style.is_some() && !block.is_stale {
                let plain = painter.plain_quad(slot).filter(|own| Some(own.0) == block.style);
                block.is_stale = !plain.is_some_and(|own| block.quads.replace(position, own.1));
            }
            false
        });
        pending.sort_unstable();
        pending.dedup();
        let has_caught_up = pending.len() <= self.len / LISTED_PER_ARRIVAL
            && self.insert_in_order(&pending, painter).is_some();
        pending.clear();
        self.pending = pending;
        has_caught_up
    }

    /// Those whose place in the order may have changed leave the list, to come into it again.
    fn unseat_reordered(&mut self, painter: &mut Painter) -> bool {
        let graph = &*painter.graph;
        let Some(reordered) = graph.tree.reordered() else { return false };
        let tops = reordered.iter().map(|top| *top as usize);
        for top in tops.filter(|top| Layer::of(&graph[*top]) == Layer::World) {
            for (count, slot) in graph.tree.subtree(top).enumerate() {
                if count == LARGEST_REORDERED_SUBTREE {
                    return false;
                }
                self.remove(slot);
                self.pending.push(slot as u32);
            }
        }
        painter.graph.tree.clear_reordered();
        true
    }

    /// It spoils the seats in stale blocks. It gives up where the tree is too deep to compare entities quickly.
    fn insert_in_order(&mut self, arrivals: &[u32], painter: &Painter) -> Option<()> {
        self.order.retain(|&number| {
            let block = &mut self.blocks[number as usize];
            if block.is_stale {
                block.slots.retain(|slot| *slot != GONE);
            }
            self.spare_blocks.extend(block.slots.is_empty().then_some(number));
            !block.slots.is_empty()
        });
        let depth = |slot: u32| Depth::of(slot as usize, painter.graph, painter.placements);
        for &arrival in arrivals {
            let (own, mut is_too_deep) = (depth(arrival)?, false);
            let mut is_behind = |slot: &u32| {
                let other = depth(*slot);
                is_too_deep |= other.is_none();
                other.is_some_and(|other| other < own)
            };
            let first_slot = |block: &u32| &self.blocks[*block as usize].slots[0];
            let after = self.order.partition_point(|block| is_behind(first_slot(block)));
            let block = &mut self.blocks[*self.order.get(after.saturating_sub(1))? as usize];
            block.slots.insert(block.slots.partition_point(is_behind), arrival);
            (block.is_stale, self.len) = (true, self.len + 1);
            if is_too_deep {
                return None;
            }
        }
        Some(())
    }
}
