//! A sparse grid of tiles in square chunks, which copies share until one is changed.

use std::sync::Arc;

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;

use super::Tile;

pub(crate) const CHUNK_SIDE: i32 = 16;
/// How far a cell can be from the origin along each axis.
pub(crate) const MAX_CELL: i32 = 1 << 20;

type Chunk = [Option<Tile>; (CHUNK_SIDE * CHUNK_SIDE) as usize];

#[derive(Clone, Default)]
pub(crate) struct Cells {
    chunks: FxHashMap<IVec2, Arc<Chunk>>,
    /// Around every chunk that has had a tile.
    pub range: Option<CellRange>,
}

/// A block of cells, with both corners in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellRange {
    pub first: IVec2,
    pub last: IVec2,
}

impl CellRange {
    pub fn union(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { first: self.first.max(other.first), last: self.last.min(other.last) }
    }

    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.first).all() && cell.cmple(self.last).all()
    }

    fn of_chunk(chunk: IVec2) -> Self {
        Self { first: chunk * CHUNK_SIDE, last: (chunk + 1) * CHUNK_SIDE - 1 }
    }

    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.first.y..=self.last.y)
            .flat_map(move |y| (self.first.x..=self.last.x).map(move |x| ivec2(x, y)))
    }
}

fn chunk_of(cell: IVec2) -> IVec2 {
    cell.div_euclid(IVec2::splat(CHUNK_SIDE))
}

fn place_of(cell: IVec2) -> usize {
    (cell.y.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + cell.x.rem_euclid(CHUNK_SIDE)) as usize
}

impl Cells {
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.chunks.get(&chunk_of(cell))?[place_of(cell)]
    }

    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) {
        if self.get(cell) == tile {
            return;
        }
        let chunk = self.chunks.entry(chunk_of(cell)).or_insert_with(|| {
            let new = CellRange::of_chunk(chunk_of(cell));
            self.range = Some(self.range.map_or(new, |range| range.union(new)));
            Arc::new([None; _])
        });
        Arc::make_mut(chunk)[place_of(cell)] = tile;
    }

    /// Visits the tiles of a block in no set order, and no chunk that lies outside it.
    pub fn for_each_in(&self, block: CellRange, mut visit: impl FnMut(IVec2, Tile)) {
        let Some(block) = self.range.map(|range| range.intersection(block)) else { return };
        let wanted = CellRange { first: chunk_of(block.first), last: chunk_of(block.last) };
        let visit_chunk = |(position, chunk): (&IVec2, &Arc<Chunk>)| {
            for cell in CellRange::of_chunk(*position).intersection(block).cells() {
                chunk[place_of(cell)].into_iter().for_each(|tile| visit(cell, tile));
            }
        };
        // Far-flung chunks have much empty space between them.
        let wanted_count = (wanted.last - wanted.first + 1).abs().as_vec2().element_product();
        if wanted_count > self.chunks.len() as f32 {
            let within = self.chunks.iter().filter(|(position, _)| wanted.contains(**position));
            within.for_each(visit_chunk);
        } else {
            let within = wanted.cells().filter_map(|position| self.chunks.get_key_value(&position));
            within.for_each(visit_chunk);
        }
    }

    /// The cells that differ from those of what this was copied from, row by row.
    #[cfg(feature = "prefab")]
    pub fn changes_from(&self, original: &Self) -> Vec<(IVec2, Option<Tile>)> {
        let is_shared = |position, chunk| {
            original.chunks.get(position).is_some_and(|old| Arc::ptr_eq(old, chunk))
        };
        let edited = self.chunks.iter().filter(|(position, chunk)| !is_shared(*position, *chunk));
        let dropped =
            original.chunks.iter().filter(|(position, _)| !self.chunks.contains_key(position));
        let cells =
            edited.chain(dropped).flat_map(|(position, _)| CellRange::of_chunk(*position).cells());
        let mut changes = Vec::from_iter(cells.map(|cell| (cell, self.get(cell))));
        changes.retain(|(cell, tile)| original.get(*cell) != *tile);
        changes.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
        changes
    }
}
