//! Finds the rectangles in an area without looking at those far from it.
//!
//! Whatever moved in the last frame stays in one plain list, since filing it anew every frame would
//! cost more than testing it. The rest lie in hashed grids, one for each class of size. An entry is
//! in the one cell that holds its centre, and overhangs that cell by a known margin at most.

use std::num::NonZeroU32;

use glam::{IVec2, Vec2, Vec4};
use rustc_hash::FxHashMap;

use super::Rect;

/// A cell's side is this many times the longest side of its entries.
const ENTRIES_PER_SIDE: f32 = 4.0;
/// Cell sides run from 1/64 of a unit, growing fourfold, to 2²⁴.
const LEVELS: usize = 16;
const SMALLEST_CELL: f32 = 1.0 / 64.0;
/// The bucket of those that moved lately.
const MOVING: u32 = 0;
/// The bucket of those that are too large or too far out for any grid.
const UNBOUNDED: u32 = 1;

pub(crate) struct Grid {
    /// By slot.
    places: Vec<Option<Place>>,
    buckets: Vec<Bucket>,
    spare_buckets: Vec<u32>,
    levels: [FxHashMap<IVec2, u32>; LEVELS],
    /// A bit for each level that has any.
    used_levels: u16,
    /// It flips at each `rest`, which so unmarks every entry without visiting it.
    beat: bool,
    /// How many have moved on this beat.
    moved: usize,
}

#[derive(Clone, Copy)]
struct Place {
    /// From 1, so that `None` takes no room.
    bucket: NonZeroU32,
    position: u32,
}

impl Place {
    #[inline]
    fn bucket(self) -> u32 {
        self.bucket.get() - 1
    }
}

#[derive(Default)]
struct Bucket {
    cell: Option<Cell>,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    level: usize,
    coordinates: IVec2,
}

#[derive(Clone, Copy)]
struct Entry {
    bounds: Rect,
    /// The slot, and in the lowest bit the grid's beat when it last moved.
    label: u32,
}

impl Entry {
    #[inline]
    fn new(bounds: Rect, slot: usize, beat: bool) -> Self {
        Self { bounds, label: (slot as u32) << 1 | u32::from(beat) }
    }

    #[inline]
    fn slot(&self) -> u32 {
        self.label >> 1
    }

    #[inline]
    fn beat(&self) -> bool {
        self.label & 1 == 1
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            places: Vec::new(),
            buckets: vec![Bucket::default(), Bucket::default()],
            spare_buckets: Vec::new(),
            levels: Default::default(),
            used_levels: 0,
            beat: false,
            moved: 0,
        }
    }
}

impl Grid {
    /// Empty bounds take the slot out.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, bounds: Rect) {
        if bounds.is_empty() {
            return self.remove(slot);
        }

        if let Some(&Some(place)) = self.places.get(slot) {
            let entry = &mut self.buckets[place.bucket() as usize].entries[place.position as usize];
            if entry.bounds.edges() == bounds.edges() {
                return;
            }
            if place.bucket() == MOVING {
                self.moved += usize::from(entry.beat() != self.beat);
                *entry = Entry::new(bounds, slot, self.beat);
                return;
            }
        }
        self.start_moving(slot, bounds);
    }

    #[inline(never)]
    fn start_moving(&mut self, slot: usize, bounds: Rect) {
        self.remove(slot);
        self.moved += 1;
        self.insert(MOVING, Entry::new(bounds, slot, self.beat));
    }

    /// Like `set`, for a grid that is searched too often to keep a list of what moves.
    pub fn file(&mut self, slot: usize, bounds: Rect) {
        let cell = Cell::around(bounds).filter(|_| !bounds.is_empty());
        if let Some(&Some(place)) = self.places.get(slot)
            && let bucket = &mut self.buckets[place.bucket() as usize]
            && cell.is_some()
            && bucket.cell == cell
        {
            bucket.entries[place.position as usize].bounds = bounds;
            return;
        }
        self.remove(slot);
        if !bounds.is_empty() {
            let bucket = cell.map_or(UNBOUNDED, |cell| self.bucket_for(cell));
            self.insert(bucket, Entry::new(bounds, slot, self.beat));
        }
    }

    pub fn remove(&mut self, slot: usize) {
        let Some(place) = self.places.get_mut(slot).and_then(Option::take) else { return };
        let bucket = &mut self.buckets[place.bucket() as usize];
        let removed = bucket.entries.swap_remove(place.position as usize);
        self.moved -= usize::from(place.bucket() == MOVING && removed.beat() == self.beat);
        if let Some(swapped) = bucket.entries.get(place.position as usize) {
            self.places[swapped.slot() as usize] = Some(place);
        }
        if let Some(cell) = bucket.cell.take_if(|_| bucket.entries.is_empty()) {
            self.levels[cell.level].remove(&cell.coordinates);
            self.used_levels &= !(u16::from(self.levels[cell.level].is_empty()) << cell.level);
            self.spare_buckets.push(place.bucket());
        }
    }

    /// Empty for a slot that is not in it.
    pub fn bounds(&self, slot: usize) -> Rect {
        self.entry(slot).map_or(Rect::EMPTY, |entry| entry.bounds)
    }

    #[inline]
    fn entry(&self, slot: usize) -> Option<&Entry> {
        let place = (*self.places.get(slot)?)?;
        Some(&self.buckets[place.bucket() as usize].entries[place.position as usize])
    }

    /// Files the entries that have not moved since the last call.
    pub fn rest(&mut self) {
        let mut position = self.buckets[MOVING as usize].entries.len();
        while self.buckets[MOVING as usize].entries.len() > self.moved {
            position -= 1;
            let entry = self.buckets[MOVING as usize].entries[position];
            if entry.beat() != self.beat {
                self.file(entry.slot() as usize, entry.bounds);
            }
        }
        (self.beat, self.moved) = (!self.beat, 0);
    }

    /// Keeps room for no more slots than these, and no more that move.
    pub fn trim(&mut self, slots: usize, moving: usize) {
        self.places.shrink_to(slots);
        self.buckets[MOVING as usize].entries.shrink_to(moving);
    }

    /// Hands over the memory that leads to one slot's entry, and another's entry, to be prefetched.
    #[inline]
    pub fn memory_of(&self, far: usize, near: usize) -> (Option<&impl Sized>, Option<&impl Sized>) {
        (self.places.get(far), self.entry(near))
    }

    /// Many queries in this order go along the rows of cells, and so find them in the cache.
    pub fn search_order(area: Rect) -> u64 {
        let cell = Cell::around(area).map_or(IVec2::ZERO, |cell| cell.coordinates).as_uvec2();
        u64::from(cell.y) << 32 | u64::from(cell.x)
    }

    /// Reports the slots that overlap `area`, in no set order, and returns how many were tested.
    pub fn query(&self, area: Rect, mut found: impl FnMut(u32)) -> usize {
        if area.is_empty() {
            return 0;
        }
        // No entry is empty either, so four comparisons will do.
        let overlaps = |bounds: Rect| {
            Vec4::from((bounds.min, area.min)).cmplt(Vec4::from((area.max, bounds.max))).all()
        };
        let mut tested = 0;
        let mut search = |bucket: u32| {
            let entries = &self.buckets[bucket as usize].entries;
            tested += entries.len();
            entries
                .iter()
                .filter(|entry| overlaps(entry.bounds))
                .for_each(|entry| found(entry.slot()));
        };
        search(MOVING);
        search(UNBOUNDED);
        let mut levels = self.used_levels;
        while levels != 0 {
            let level = levels.trailing_zeros() as usize;
            levels &= levels - 1;
            let cells = &self.levels[level];
            let side = cell_side(level);
            let reach = area.grown(side / ENTRIES_PER_SIDE / 2.0);
            let [first, last] = [reach.min, reach.max].map(|corner| cell_at(corner, side));
            if (last.as_vec2() - first.as_vec2() + 1.0).element_product() <= cells.len() as f32 {
                let covered = (first.y..=last.y)
                    .flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
                covered.filter_map(|cell| cells.get(&cell)).for_each(|&bucket| search(bucket));
            } else {
                let covered = cells.iter().filter(|(cell, _)| cell.clamp(first, last) == **cell);
                covered.for_each(|(_, &bucket)| search(bucket));
            }
        }
        tested
    }

    fn insert(&mut self, bucket: u32, entry: Entry) {
        let slot = entry.slot() as usize;
        if self.places.len() <= slot {
            self.places.resize(slot + 1, None);
        }
        let entries = &mut self.buckets[bucket as usize].entries;
        self.places[slot] = Some(Place {
            bucket: NonZeroU32::MIN.saturating_add(bucket),
            position: entries.len() as u32,
        });
        entries.push(entry);
    }

    fn bucket_for(&mut self, cell: Cell) -> u32 {
        self.used_levels |= 1 << cell.level;
        *self.levels[cell.level].entry(cell.coordinates).or_insert_with(|| {
            let bucket = self.spare_buckets.pop().unwrap_or_else(|| {
                self.buckets.push(Bucket::default());
                self.buckets.len() as u32 - 1
            });
            self.buckets[bucket as usize].cell = Some(cell);
            bucket
        })
    }
}

impl Cell {
    fn around(bounds: Rect) -> Option<Self> {
        /// Beyond this many cells an `f32` can no longer tell one from the next.
        const FARTHEST: f32 = (1 << 22) as f32;
        let needed = (bounds.size().max_element() * ENTRIES_PER_SIDE)
            .max(bounds.center().abs().max_element() / FARTHEST);
        // Each level's side is two binary orders above the last's.
        let orders = (needed.to_bits().saturating_sub(SMALLEST_CELL.to_bits())).div_ceil(1 << 23);
        let level = Some(orders.div_ceil(2) as usize).filter(|level| *level < LEVELS)?;
        Some(Self { level, coordinates: cell_at(bounds.center(), cell_side(level)) })
    }
}

/// On x86, `floor` is a call.
#[inline]
fn cell_at(point: Vec2, side: f32) -> IVec2 {
    let (exact, cut) = (point / side, (point / side).as_ivec2());
    cut.saturating_sub(IVec2::from(cut.as_vec2().cmpgt(exact)))
}

#[inline]
fn cell_side(level: usize) -> f32 {
    SMALLEST_CELL * (1_u32 << (2 * level)) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn any_rect(random: &mut Random) -> Rect {
        let center = random.direction() * 10_f32.powf(random.range(0.0..4.0));
        match random.below(30) {
            0 => Rect::EVERYTHING,
            1 => Rect::EMPTY,
            _ => Rect::centered(
                center,
                random.direction().abs() * 10_f32.powf(random.range(-2.0..4.0)),
            ),
        }
    }

    #[test]
    fn finds_exactly_what_a_plain_search_finds() {
        let mut random = Random::new(1);
        let mut grid = Grid::default();
        let mut model = [Rect::EMPTY; 400];
        for _ in 0..1_000 {
            for _ in 0..random.below(10) {
                let slot = random.below(model.len());
                model[slot] = any_rect(&mut random);
                if random.chance(0.5) {
                    grid.set(slot, model[slot])
                } else {
                    grid.file(slot, model[slot])
                }
            }
            grid.rest();

            let area = any_rect(&mut random);
            let mut found = Vec::new();
            grid.query(area, |slot| found.push(slot as usize));
            found.sort_unstable();
            let expected: Vec<_> =
                (0..model.len()).filter(|&slot| model[slot].overlaps(area)).collect();
            assert_eq!(found, expected, "in {area:?}");
        }
    }
}
