//! Which of a grid's free cells can be walked between.

use glam::IVec2;
use pathfinding::prelude::bfs_reach;

/// Row by row, from left to right.
pub(super) struct Regions(Vec<Run>);

/// Free cells side by side.
struct Run {
    first: IVec2,
    last_x: i32,
    /// The same for all that can be walked between.
    region: u32,
}

impl Regions {
    /// Takes the first cell and the last x of each run, in order.
    pub fn new(runs: impl Iterator<Item = (IVec2, i32)>) -> Self {
        const NONE: u32 = u32::MAX;
        let mut all =
            Self(runs.map(|(first, last_x)| Run { first, last_x, region: NONE }).collect());
        for start in 0..all.0.len() {
            if all.0[start].region == NONE {
                let joined = Vec::from_iter(bfs_reach(start, |run| all.touching(*run)));
                joined.into_iter().for_each(|run| all.0[run].region = start as u32);
            }
        }
        all
    }

    /// That of a free cell.
    pub fn at(&self, cell: IVec2) -> u32 {
        self.0[self.run_from(cell)].region
    }

    fn touching(&self, run: usize) -> impl Iterator<Item = usize> + use<> {
        let Run { first, last_x, .. } = self.0[run];
        let in_row = |y| {
            let end = self.0.partition_point(|other| (other.first.y, other.first.x) <= (y, last_x));
            self.run_from(first.with_y(y))..end
        };
        in_row(first.y - 1).chain(in_row(first.y + 1))
    }

    /// The place of the first run that holds a cell or comes after it.
    fn run_from(&self, cell: IVec2) -> usize {
        self.0.partition_point(|run| (run.first.y, run.last_x) < (cell.y, cell.x))
    }
}
