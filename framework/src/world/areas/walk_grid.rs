//! Where one can walk in an area, at one bit for each cell, and the ways across it.

use std::iter;
use std::sync::OnceLock;

use glam::{IVec2, Vec2, ivec2};
use pathfinding::prelude::astar;

use super::placed_layer::PlacedLayer;
use super::regions::Regions;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Rect, Shape, invert};
use crate::world::tiled::MapData;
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
    /// Found when a search first needs them.
    regions: OnceLock<Regions>,
}

impl WalkGrid {
    /// With the map's tiles, and none of its objects.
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
        let (origin, size) = (map.bounds.min, size.as_ivec2());
        let empty = Self { origin, cell_size, size, blocked, regions: OnceLock::new() };
        let layers = Vec::from_iter(PlacedLayer::all_of(map).map(|(_, layer)| layer));
        Ok(empty.with_tiles(map, layers.iter(), &[Rect::EVERYTHING]))
    }

    fn copy(&self) -> Self {
        Self { blocked: self.blocked.clone(), regions: OnceLock::new(), ..*self }
    }

    /// A copy in some areas of which these layers are all that blocks.
    pub fn with_tiles<'a>(
        &self,
        map: &MapData,
        layers: impl Iterator<Item = &'a PlacedLayer> + Clone,
        areas: &[Rect],
    ) -> Self {
        let (mut grid, layout) = (self.copy(), map.layout);
        for &area in areas {
            let is_off_map = |cell| {
                !layout.is_orthogonal() && !map.cells.contains(layout.cell_at(self.center(cell)))
            };
            let Some(area) = grid.reset(area, is_off_map) else { continue };
            for PlacedLayer { tiles, placement } in layers.clone() {
                let Some(placement) = placement.filter(|_| tiles.has_solids()) else { continue };
                let near = invert(placement).map_or(Rect::EMPTY, |back| area.transformed(back));
                tiles.for_each_solid_near(near, |solid| {
                    grid.block(&solid.shape.transformed(placement), area)
                });
            }
        }
        grid
    }

    pub fn with_solids(&self, solids: &[Shape]) -> Self {
        let mut grid = self.copy();
        solids.iter().for_each(|shape| grid.block(shape, Rect::EVERYTHING));
        grid
    }

    /// A copy that in some areas is `floor` with the solids that are near.
    pub fn redrawn(
        &self,
        floor: &Self,
        areas: &[Rect],
        mut solids_near: impl FnMut(Rect) -> Vec<Shape>,
    ) -> Self {
        let mut grid = self.copy();
        for &area in areas {
            let Some(area) = grid.reset(area, |cell| !floor.is_free(cell)) else { continue };
            solids_near(area).iter().for_each(|shape| grid.block(shape, area));
        }
        grid
    }

    /// Sets the cells that touch an area, and returns the rectangle around them.
    fn reset(&mut self, area: Rect, is_blocked: impl Fn(IVec2) -> bool) -> Option<Rect> {
        let cells = self.cells_in(area);
        for cell in cells.cells() {
            self.set_blocked(cell, is_blocked(cell));
        }
        let half = self.cell_size / 2.0;
        let around =
            Rect { min: self.center(cells.first) - half, max: self.center(cells.last) + half };
        cells.contains(cells.first).then_some(around)
    }

    fn block(&mut self, shape: &Shape, within: Rect) {
        for cell in self.cells_in(shape.bounds().intersection(within)).cells() {
            // A shape that ends at a cell's edge leaves it free.
            let inside = Rect::centered(self.center(cell), self.cell_size * 0.98);
            if shape.overlaps(&Shape::rect(inside)) {
                self.set_blocked(cell, true);
            }
        }
    }

    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    pub fn blocks_as(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.blocked == other.blocked
    }

    pub fn frees_any_of(&self, old: &Self) -> bool {
        self.blocked.iter().zip(&old.blocked).any(|(new, old)| old & !new != 0)
    }

    /// Whether a straight walk touches a cell that was free in `old` and is not here.
    pub fn newly_blocks(&self, old: &Self, from: Vec2, to: Vec2) -> bool {
        self.cells_along(from, to).any(|cell| !self.is_free(cell) && old.is_free(cell))
    }

    /// For a point whose cell is blocked, the middle of the free one that it is walked to from.
    pub fn way_into_solid(&self, point: Vec2) -> Option<Vec2> {
        let free = self.free_cell_near(point)?;
        (free != self.cell_at(point)).then(|| self.center(free))
    }

    /// `None` for a point that nobody can get to.
    pub fn region_at(&self, point: Vec2) -> Option<u32> {
        let cell = self.free_cell_near(point)?;
        let runs = || (0..self.size.y).flat_map(|y| self.free_runs(y));
        Some(self.regions.get_or_init(|| Regions::new(runs())).at(cell))
    }

    /// The first cell and the last x of each run of free cells in a row.
    fn free_runs(&self, y: i32) -> impl Iterator<Item = (IVec2, i32)> {
        let mut end = 0;
        iter::from_fn(move || {
            let first = ivec2(self.next_in_row(ivec2(end, y), false), y);
            end = self.next_in_row(first, true);
            (first.x < end).then_some((first, end - 1))
        })
    }

    /// The x of the first cell from this one on that is blocked, or that is free, or else the row's end.
    fn next_in_row(&self, mut cell: IVec2, is_blocked: bool) -> i32 {
        while cell.x < self.size.x {
            let (word, bit) = self.bit(cell);
            let (word, skipped) = (self.blocked[word], bit.trailing_zeros());
            let ahead = if is_blocked { word } else { !word } >> skipped;
            cell.x += ahead.trailing_zeros().min(64 - skipped) as i32;
            if ahead != 0 {
                break;
            }
        }
        cell.x.min(self.size.x)
    }

    /// The corners of a walk between two points of one region. It adds the cells that it has looked
    /// at to `effort`.
    pub fn path(&self, from: Vec2, to: Vec2, effort: &mut usize) -> Option<Vec<Vec2>> {
        let (start, goal) = (self.free_cell_near(from)?, self.free_cell_near(to)?);
        let neighbors = |&cell: &IVec2| {
            *effort += 1;
            let steps = CellRange { first: IVec2::NEG_ONE, last: IVec2::ONE }.cells();
            let steps = steps.filter(|step| *step != IVec2::ZERO);
            let cuts_no_corner = move |step: &IVec2| {
                let touched = [*step, step.with_x(0), step.with_y(0)];
                touched.iter().all(|offset| self.is_free(cell + offset))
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
        let bends = cells.windows(3).filter(|three| three[1] - three[0] != three[2] - three[1]);
        let turns = bends.map(|three| three[1]);
        let centers = [start].into_iter().chain(turns).chain([goal]).map(|cell| self.center(cell));
        Some(self.straightened([from].into_iter().chain(centers).chain([to]), effort))
    }

    /// Leaves out each corner that can be cut.
    fn straightened(&self, points: impl Iterator<Item = Vec2>, effort: &mut usize) -> Vec<Vec2> {
        let mut kept = Vec::new();
        for point in points {
            if let [.., before, last] = kept[..]
                && (last == before || last == point || self.is_clear(before, point, effort))
            {
                kept.pop();
            }
            kept.push(point);
        }
        kept
    }

    /// Whether one can go straight from one point to the other.
    fn is_clear(&self, from: Vec2, to: Vec2, effort: &mut usize) -> bool {
        *effort += self.steps_between(from, to) as usize / 8;
        self.cells_along(from, to).all(|cell| self.is_free(cell))
    }

    /// Those that a body of most of a cell's width touches on a straight walk, each any number of times.
    fn cells_along(&self, from: Vec2, to: Vec2) -> impl Iterator<Item = IVec2> {
        let steps = self.steps_between(from, to);
        (0..=steps as u32).flat_map(move |step| {
            let body = Rect::centered(from.lerp(to, step as f32 / steps), self.cell_size * 0.8);
            self.cells_under(body).cells()
        })
    }

    fn steps_between(&self, from: Vec2, to: Vec2) -> f32 {
        (2.0 * ((to - from) / self.cell_size).abs().max_element()).ceil().max(1.0)
    }

    fn free_cell_near(&self, point: Vec2) -> Option<IVec2> {
        let own = self.cell_at(point).clamp(IVec2::splat(-2 * REACH), self.size + 2 * REACH);
        if self.is_free(own) {
            return Some(own);
        }
        let near = CellRange { first: own - REACH, last: own + REACH }.cells();
        let distance = |cell: &IVec2| self.center(*cell).distance(point);
        near.filter(|cell| self.is_free(*cell)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn cells_in(&self, area: Rect) -> CellRange {
        self.cells_under(area).intersection(CellRange { first: IVec2::ZERO, last: self.size - 1 })
    }

    /// Also those off the grid.
    fn cells_under(&self, area: Rect) -> CellRange {
        CellRange { first: self.cell_at(area.min), last: self.cell_at(area.max) }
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

    fn set_blocked(&mut self, cell: IVec2, is_blocked: bool) {
        let (word, bit) = self.bit(cell);
        self.blocked[word] = self.blocked[word] & !bit | if is_blocked { bit } else { 0 };
    }

    fn is_free(&self, cell: IVec2) -> bool {
        cell.min_element() >= 0 && cell.cmplt(self.size).all() && {
            let (word, bit) = self.bit(cell);
            self.blocked[word] & bit == 0
        }
    }
}
