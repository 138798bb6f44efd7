//! Cutting the list into blocks.

use std::mem;

use super::{BUSY_BLOCK, Block, DisplayList, LARGEST_BLOCK, SHORTEST_RUN, Seat, State, Style};
use crate::draw::Quad;
use crate::scene::view::painter::Painter;

/// Memory that one rebuilding leaves for the next.
#[derive(Default)]
pub(super) struct Scratch {
    old_order: Vec<u32>,
    slots: Vec<u32>,
    /// Of the run that is being gathered.
    quads: Vec<Quad>,
}

impl DisplayList {
    /// Neighbouring stale blocks are cut anew together, and with short ones beside them, so that the list does not splinter.
    pub(super) fn rebuild_stale_blocks(&mut self, painter: &mut Painter) {
        if !self.blocks().any(|block| block.is_stale) {
            return;
        }
        let largest = if matches!(self.state, State::On(0)) { LARGEST_BLOCK } else { BUSY_BLOCK };
        let Scratch { mut old_order, mut slots, mut quads } = mem::take(&mut self.scratch);
        mem::swap(&mut old_order, &mut self.order);
        let mut rest = &old_order[..];
        while !rest.is_empty() {
            let block = |number: &u32| &self.blocks[*number as usize];
            let is_loose = |block: &Block| block.is_stale || block.slots.len() < SHORTEST_RUN;
            let count = rest.iter().map(block).take_while(|block| is_loose(block)).count();
            let stretch = rest.split_off(..count.max(1)).expect("it has as many");
            if !stretch.iter().any(|number| block(number).is_stale) {
                self.order.extend(stretch);
                continue;
            }
            slots.clear();
            slots.extend(stretch.iter().flat_map(|number| &block(number).slots));
            // Taken again in the same order, they still have many of the same quads.
            self.spare_blocks.extend(stretch.iter().rev());
            self.cut(&slots, largest, &mut quads, painter);
        }
        old_order.clear();
        self.scratch = Scratch { old_order, slots, quads };
    }

    /// Adds blocks for these slots: one for each long run of plain sprites, and others for what lies between.
    fn cut(&mut self, slots: &[u32], largest: usize, quads: &mut Vec<Quad>, painter: &mut Painter) {
        let (mut done, mut style) = (0, None);
        quads.clear();
        for end in 0..=slots.len() {
            painter.prefetch(&slots[end..]);
            let next = slots.get(end).and_then(|slot| painter.plain_quad(*slot as usize));
            let next_style = next.map(|(style, _)| style);
            if next_style != style || quads.len() == largest {
                // A full block leaves enough of its run for the next.
                let is_split = next_style == style;
                let left = if is_split { SHORTEST_RUN } else { 0 };
                let (start, count) = (end - quads.len(), quads.len() - left);
                if count >= SHORTEST_RUN {
                    self.push_mixed(&slots[done..start]);
                    done = start + count;
                    self.push_block(&slots[start..done], style).quads.refill(&quads[..count]);
                }
                quads.drain(..count);
            }
            style = next_style;
            quads.extend(next.map(|(_, quad)| quad));
        }
        self.push_mixed(&slots[done..]);
    }

    fn push_mixed(&mut self, slots: &[u32]) {
        slots.chunks(BUSY_BLOCK).for_each(|slots| _ = self.push_block(slots, None));
    }

    fn push_block(&mut self, slots: &[u32], style: Option<Style>) -> &Block {
        let number = self.new_block();
        self.order.push(number);
        let last_slot = slots.iter().max().map_or(0, |slot| *slot as usize);
        self.seats.resize(self.seats.len().max(last_slot + 1), None);
        for (position, &slot) in slots.iter().enumerate() {
            self.seats[slot as usize] = Some(Seat::new(number, position));
        }
        let block = &mut self.blocks[number as usize];
        slots.clone_into(&mut block.slots);
        (block.style, block.is_stale) = (style, false);
        block
    }

    pub(super) fn new_block(&mut self) -> u32 {
        self.spare_blocks.pop().unwrap_or_else(|| {
            self.blocks.push(Block::default());
            self.blocks.len() as u32 - 1
        })
    }
}
