//! Where one can walk in an area, at one bit for each cell, and the ways across it.

use glam::{Affine2, IVec2, Vec2, ivec2};
use pathfinding::prelude::{astar, bfs_reach};

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Rect, Shape};
use crate::world::tiled::{Content, MapData};
use crate::world::tiles::CellRange;

const MAX_CELLS: f32 = 2_048.0 * 2_048.0;
/// How many cells from a free one a place can be, as a seat or a door in a wall is.
const REACH: i32 = 2;
const STRAIGHT: u32 = 100;
const DIAGONAL: u32 = 141;

pub(super) struct WalkGrid {
    origin: Vec2,
    cell_size: Vec2,
    size: IVec2,
    blocked: Vec<u64>,
    /// Row by row, from left to right.
    runs: Vec<Run>,
}

/// Free cells side by side.
struct Run {
    first: IVec2,
    last_x: i32,
    /// The same for all that can be walked between.
    region: u32,
}

impl WalkGrid {
    pub fn new(map: &MapData) -> Result<Self> {
        let cell = map.layout.cell_size();
        let usual =
            if map.layout.is_orthogonal() { cell } else { Vec2::splat(cell.min_element() / 2.0) };
        let cell_size = map.properties.get::<Option<f32>>("walk_cell")?.map_or(usual, Vec2::splat);
        let size = (map.bounds.size() / cell_size).ceil();
        if cell_size.min_element() <= 0.0 || size.element_product() > MAX_CELLS {
            let cause = format!(
                "an area can have 1 to {MAX_CELLS} cells to walk on; raise the property `walk_cell`"
            );
            return Err(Error::new(ErrorKind::TooLarge, &map.name, cause));
        }
        let blocked = vec![0; (size.element_product() as usize).div_ceil(64)];
        let mut grid = Self {
            origin: map.bounds.min,
            cell_size,
            size: size.as_ivec2(),
            blocked,
            runs: Vec::new(),
        };
        grid.block_solids(map);
        grid.find_regions();
        Ok(grid)
    }

    fn block_solids(&mut self, map: &MapData) {
        for cell in self.cells_in(map.bounds).filter(|_| !map.layout.is_orthogonal()) {
            if !map.cells.contains(map.layout.cell_at(self.center(cell))) {
                self.set_blocked(cell);
            }
        }
        for layer in &map.layers {
            let offset = Affine2::from_translation(layer.total_offset);
            if let Content::Tiles(tiles) = &layer.content
                && tiles.has_solids()
            {
                tiles.for_each_solid_near(tiles.bounds(), |solid| {
                    self.block(&solid.shape.transformed(offset))
                });
            }
            for object in layer.objects() {
                let placement =
                    offset * Affine2::from_angle_translation(object.0.rotation, object.position());
                object
                    .0
                    .solids
                    .iter()
                    .for_each(|solid| self.block(&solid.shape.transformed(placement)));
            }
        }
    }

    fn block(&mut self, shape: &Shape) {
        for cell in self.cells_in(shape.bounds()) {
            // A shape that ends at a cell's edge leaves it free.
            if shape
                .overlaps(&Shape::rect(Rect::centered(self.center(cell), self.cell_size * 0.98)))
            {
                self.set_blocked(cell);
            }
        }
    }

    fn find_regions(&mut self) {
        const NONE: u32 = u32::MAX;
        for cell in self.cells_in(Rect::EVERYTHING) {
            let is_free = self.is_free(cell);
            match self
                .runs
                .last_mut()
                .filter(|run| (run.first.y, run.last_x + 1) == (cell.y, cell.x))
            {
                _ if !is_free => {}
                Some(run) => run.last_x = cell.x,
                None => self.runs.push(Run { first: cell, last_x: cell.x, region: NONE }),
            }
        }
        for start in 0..self.runs.len() {
            if self.runs[start].region == NONE {
                let touching = |run: &usize| {
                    let Run { first, last_x, .. } = self.runs[*run];
                    let in_row = |y| {
                        self.run_from(first.with_y(y))
                            ..self
                                .runs
                                .partition_point(|it| (it.first.y, it.first.x) <= (y, last_x))
                    };
                    in_row(first.y - 1).chain(in_row(first.y + 1))
                };
                Vec::from_iter(bfs_reach(start, touching))
                    .into_iter()
                    .for_each(|run| self.runs[run].region = start as u32);
            }
        }
    }

    /// The place of the first run that holds a cell or comes after it.
    fn run_from(&self, cell: IVec2) -> usize {
        self.runs.partition_point(|run| (run.first.y, run.last_x) < (cell.y, cell.x))
    }

    /// `None` for a point that nobody can get to.
    pub fn region_at(&self, point: Vec2) -> Option<u32> {
        Some(self.runs[self.run_from(self.free_cell_near(point)?)].region)
    }

    /// The corners of a walk between two points of one region. It adds the cells that it has looked
    /// at to `effort`.
    pub fn path(&self, from: Vec2, to: Vec2, effort: &mut usize) -> Option<Vec<Vec2>> {
        let (start, goal) = (self.free_cell_near(from)?, self.free_cell_near(to)?);
        let neighbors = |&cell: &IVec2| {
            *effort += 1;
            let steps = CellRange { first: IVec2::NEG_ONE, last: IVec2::ONE }
                .cells()
                .filter(|step| *step != IVec2::ZERO);
            let cuts_no_corner = move |step: &IVec2| {
                [*step, step.with_x(0), step.with_y(0)].iter().all(|it| self.is_free(cell + it))
            };
            steps.filter(cuts_no_corner).map(move |step| {
                (cell + step, if step.x * step.y == 0 { STRAIGHT } else { DIAGONAL })
            })
        };
        let estimate = |cell: &IVec2| {
            let way = (goal - cell).abs().as_uvec2();
            STRAIGHT * way.max_element() + (DIAGONAL - STRAIGHT) * way.min_element()
        };
        let (cells, _) = astar(&start, neighbors, estimate, |cell| *cell == goal)?;
        let turns = cells.windows(3).filter(|it| it[1] - it[0] != it[2] - it[1]).map(|it| it[1]);
        let centers = [start].into_iter().chain(turns).chain([goal]).map(|cell| self.center(cell));
        Some(self.straightened([from].into_iter().chain(centers).chain([to]), effort))
    }

    /// Leaves out each corner that can be cut.
    fn straightened(&self, points: impl Iterator<Item = Vec2>, effort: &mut usize) -> Vec<Vec2> {
        let mut kept = Vec::new();
        for point in points {
            if matches!(kept[..], [.., before, last] if last == before || last == point || self.is_clear(before, point, effort))
            {
                kept.pop();
            }
            kept.push(point);
        }
        kept
    }

    /// Whether a body of most of a cell's width can go straight from one point to the other.
    fn is_clear(&self, from: Vec2, to: Vec2, effort: &mut usize) -> bool {
        let steps = (2.0 * ((to - from) / self.cell_size).abs().max_element()).ceil().max(1.0);
        *effort += steps as usize / 8;
        (0..=steps as u32).all(|step| {
            let body = Rect::centered(from.lerp(to, step as f32 / steps), self.cell_size * 0.8);
            CellRange { first: self.cell_at(body.min), last: self.cell_at(body.max) }
                .cells()
                .all(|cell| self.is_free(cell))
        })
    }

    fn free_cell_near(&self, point: Vec2) -> Option<IVec2> {
        let own = self.cell_at(point).clamp(IVec2::splat(-2 * REACH), self.size + 2 * REACH);
        if self.is_free(own) {
            return Some(own);
        }
        let near = CellRange { first: own - REACH, last: own + REACH }
            .cells()
            .filter(|cell| self.is_free(*cell));
        near.min_by(|a, b| {
            self.center(*a).distance(point).total_cmp(&self.center(*b).distance(point))
        })
    }

    fn cells_in(&self, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
        let all = CellRange { first: IVec2::ZERO, last: self.size - 1 };
        CellRange { first: self.cell_at(area.min), last: self.cell_at(area.max) }
            .intersection(all)
            .cells()
    }

    fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.cell_size).floor().as_ivec2()
    }

    fn center(&self, cell: IVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.cell_size
    }

    fn bit(&self, cell: IVec2) -> (usize, u64) {
        let place = cell.dot(ivec2(1, self.size.x)) as usize;
        (place / 64, 1 << (place % 64))
    }

    fn set_blocked(&mut self, cell: IVec2) {
        let (word, bit) = self.bit(cell);
        self.blocked[word] |= bit;
    }

    fn is_free(&self, cell: IVec2) -> bool {
        cell.min_element() >= 0 && cell.cmplt(self.size).all() && {
            let (word, bit) = self.bit(cell);
            self.blocked[word] & bit == 0
        }
    }
}
