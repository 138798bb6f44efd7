//! Leaves out each corner of a path that can be cut.

use glam::{IVec2, Vec2};

use super::NavGrid;

pub(super) struct Smoothing {
    /// From the last to the first.
    waiting: Vec<Vec2>,
    pub kept: Vec<Vec2>,
}

impl Smoothing {
    pub fn new(grid: &NavGrid, from: Vec2, cells: &[IVec2], to: Vec2) -> Self {
        let bends = cells.windows(3).filter(|three| three[1] - three[0] != three[2] - three[1]);
        let turns =
            cells.first().into_iter().chain(bends.map(|three| &three[1])).chain(cells.last());
        let points = [from].into_iter().chain(turns.map(|cell| grid.center(*cell))).chain([to]);
        Self { waiting: points.rev().collect(), kept: Vec::new() }
    }

    /// As a search does. Returns whether it has ended.
    pub fn advance(&mut self, grid: &NavGrid, effort: &mut usize, limit: usize) -> bool {
        while *effort < limit
            && let Some(point) = self.waiting.pop()
        {
            if let [.., before, last] = self.kept[..]
                && (last == before || last == point || can_cut(grid, [before, last, point], effort))
            {
                self.kept.pop();
            }
            self.kept.push(point);
        }
        self.waiting.is_empty()
    }
}

/// Whether the straight way past a corner is clear, and no dearer.
fn can_cut(grid: &NavGrid, [from, corner, to]: [Vec2; 3], effort: &mut usize) -> bool {
    let steps = grid.steps_between(from, to) as usize;
    *effort += steps / 8;
    grid.cells_along(from, to).all(|cell| grid.is_free(cell))
        && (!grid.has_costs() || {
            *effort += steps / 8;
            let round = cost_along(grid, from, corner) + cost_along(grid, corner, to);
            cost_along(grid, from, to) <= round * 1.001
        })
}

fn cost_along(grid: &NavGrid, from: Vec2, to: Vec2) -> f32 {
    let steps = grid.steps_between(from, to);
    let cells =
        (0..steps as u32).map(|step| grid.cell_at(from.lerp(to, (step as f32 + 0.5) / steps)));
    let sum: u32 = cells.map(|cell| u32::from(grid.cost(cell).unwrap_or(1))).sum();
    sum as f32 / steps * from.distance(to)
}
