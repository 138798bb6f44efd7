//! Copies, side by side, of what it takes to draw the still sprites that are on screen.
//!
//! In a large world their slots lie far apart, and reading each from there misses the processor's caches.

use std::num::NonZeroU16;

use glam::Affine2;

use crate::draw::{Ink, Recording};
use crate::scene::graph::Room;

#[derive(Default)]
pub(super) struct Standing {
    /// Where each slot's copy is, from 1, up to the last slot that has had one.
    numbers: Vec<Option<NonZeroU16>>,
    copies: Vec<Kept>,
}

pub(super) struct Likeness {
    pub world: Affine2,
    pub ink: Ink,
    pub enclosure: u32,
    pub recording: Recording,
}

struct Kept {
    likeness: Likeness,
    slot: u32,
    /// Since the last sweep.
    is_used: bool,
}

impl Standing {
    #[inline]
    pub fn get(&mut self, slot: usize) -> Option<&mut Likeness> {
        let kept = &mut self.copies[usize::from((*self.numbers.get(slot)?)?.get()) - 1];
        kept.is_used = true;
        Some(&mut kept.likeness)
    }

    /// Does nothing once it is full.
    pub fn keep(&mut self, slot: usize, likeness: Likeness) {
        let Some(number) = number_of(self.copies.len()) else { return };
        self.numbers.resize(self.numbers.len().max(slot + 1), None);
        self.numbers[slot] = Some(number);
        self.copies.push(Kept { likeness, slot: slot as u32, is_used: true });
    }

    /// Called whenever the slot's placement or recording may have changed.
    #[inline]
    pub fn forget(&mut self, slot: usize) {
        self.numbers.get_mut(slot).map(Option::take);
    }

    /// Drops the copies that have not been used since the last call.
    pub fn sweep(&mut self) {
        for index in (0..self.copies.len()).rev() {
            if !std::mem::take(&mut self.copies[index].is_used) {
                self.renumber(index, None);
                self.renumber(self.copies.len() - 1, number_of(index));
                self.copies.swap_remove(index);
            }
        }
    }

    pub fn trim(&mut self, room: Room) {
        self.numbers.shrink_to(room.slots);
        self.copies.shrink_to(4 * self.copies.len() + room.work);
    }

    /// Unless its slot has forgotten it.
    fn renumber(&mut self, index: usize, new: Option<NonZeroU16>) {
        let number = &mut self.numbers[self.copies[index].slot as usize];
        if *number == number_of(index) {
            *number = new;
        }
    }
}

fn number_of(index: usize) -> Option<NonZeroU16> {
    NonZeroU16::new(u16::try_from(index + 1).ok()?)
}
