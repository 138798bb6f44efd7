//! A*, and with no goal Dijkstra's search. It is our own because a crate's cannot stop halfway and go on in the next step.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use glam::{IVec2, ivec2};

use super::NavGrid;

/// What a step over a cell of cost 1 counts as.
pub(super) const STRAIGHT: u32 = 100;
const DIAGONAL: u32 = 141;
/// Their order settles ties, and so is part of what recorded games rely on.
const STEPS: [IVec2; 8] = [
    ivec2(-1, -1),
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(-1, 0),
    ivec2(1, 0),
    ivec2(-1, 1),
    ivec2(0, 1),
    ivec2(1, 1),
];

pub(super) struct Search {
    start: IVec2,
    goal: Option<IVec2>,
    /// It trusts its estimate half as much again, which is many times quicker and can give a way up to that much dearer.
    is_hasty: bool,
    /// By cell: one more than the least cost found, or 0.
    costs: Vec<u32>,
    /// By cell: the step that it was reached by.
    steps: Vec<u8>,
    open: BinaryHeap<Open>,
}

struct Open {
    estimate: u32,
    cost: u32,
    cell: IVec2,
}

impl Search {
    /// The cells must be free.
    pub fn between(grid: &NavGrid, start: IVec2, goal: IVec2, is_hasty: bool) -> Self {
        Self { goal: Some(goal), is_hasty, ..Self::around(grid, start) }
    }

    /// One that goes on until it has reached all that it can.
    pub fn around(grid: &NavGrid, start: IVec2) -> Self {
        let count = grid.size().element_product() as usize;
        let (mut costs, open) =
            (vec![0; count], [Open { estimate: 0, cost: 0, cell: start }].into());
        costs[grid.index(start)] = 1;
        Self { start, goal: None, is_hasty: false, costs, steps: vec![0; count], open }
    }

    /// Looks at cells, and counts them in `effort`, until that is at `limit`. Returns whether it has ended.
    pub fn advance(&mut self, grid: &NavGrid, effort: &mut usize, limit: usize) -> bool {
        while *effort < limit {
            let Some(Open { cost, cell, .. }) = self.open.pop() else { return true };
            if Some(cell) == self.goal {
                return true;
            }
            let index = grid.index(cell);
            if cost < self.costs[index] {
                *effort += 1;
                self.expand(grid, cell, cost, grid.cost_at(index).into());
            }
        }
        false
    }

    #[inline]
    fn expand(&mut self, grid: &NavGrid, cell: IVec2, cost: u32, own: u32) {
        let free = STEPS.map(|step| grid.is_free(cell + step));
        let [up, left, right, down] = [free[1], free[3], free[4], free[6]];
        let cuts_no_corner =
            [up && left, true, up && right, true, true, down && left, true, down && right];
        for way in (0..STEPS.len()).filter(|way| free[*way] && cuts_no_corner[*way]) {
            let (step, next) = (STEPS[way], cell + STEPS[way]);
            let (index, length) =
                (grid.index(next), if step.x * step.y == 0 { STRAIGHT } else { DIAGONAL });
            let cost = cost.saturating_add(length * (own + u32::from(grid.cost_at(index))) / 2);
            // A cell that has not been reached wraps round to the most.
            if cost < self.costs[index].wrapping_sub(1) {
                (self.costs[index], self.steps[index]) = (cost + 1, way as u8);
                let estimate = cost.saturating_add(self.estimate(next));
                self.open.push(Open { estimate, cost, cell: next });
            }
        }
    }

    #[inline]
    fn estimate(&self, cell: IVec2) -> u32 {
        let Some(goal) = self.goal else { return 0 };
        let way = (goal - cell).abs().as_uvec2();
        let least = STRAIGHT * way.max_element() + (DIAGONAL - STRAIGHT) * way.min_element();
        if self.is_hasty { least + least / 2 } else { least }
    }

    /// What the way from the start to a cell on the grid costs, if one has been found.
    pub fn cost_to(&self, grid: &NavGrid, cell: IVec2) -> Option<u32> {
        self.costs[grid.index(cell)].checked_sub(1)
    }

    /// The cell before one that has been reached, unless that is the start.
    pub fn before(&self, grid: &NavGrid, cell: IVec2) -> Option<IVec2> {
        (cell != self.start).then(|| cell - STEPS[usize::from(self.steps[grid.index(cell)])])
    }

    /// The cells from one that has been reached back to the start.
    pub fn way_from(&self, grid: &NavGrid, cell: IVec2) -> Option<Vec<IVec2>> {
        self.cost_to(grid, cell)?;
        Some(std::iter::successors(Some(cell), |cell| self.before(grid, *cell)).collect())
    }

    pub fn way_to(&self, grid: &NavGrid, cell: IVec2) -> Option<Vec<IVec2>> {
        let mut cells = self.way_from(grid, cell)?;
        cells.reverse();
        Some(cells)
    }
}

/// The best estimate comes first, and of equals the one that has come furthest.
impl Ord for Open {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.estimate.cmp(&self.estimate).then(self.cost.cmp(&other.cost))
    }
}

impl PartialOrd for Open {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Open {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Open {}
