//! Where one can walk, at one bit for each cell, and what each cell costs.

use std::sync::{Arc, OnceLock};
use std::{fmt, iter};

use glam::{IVec2, Vec2, ivec2};

use super::FlowField;
use super::regions::Regions;
use super::search::Search;
use super::smoothing::Smoothing;
use crate::geometry::{Rect, Shape};
use crate::world::tiles::CellRange;

pub(in crate::world) const MAX_CELLS: f32 = 2_048.0 * 2_048.0;
/// How many cells from a free one a place can be, as a seat or a door in a wall is.
const REACH: i32 = 2;

/// A rectangle of cells, each of which is blocked or has a cost to cross, and the paths over it. It needs the feature
/// `paths`.
///
/// Fill one by hand, or have a [`NavArea`](crate::NavArea) keep one in step with a scene's tiles and colliders. Paths go
/// in eight directions and cut no blocked corner.
///
/// ```
/// # use footlight::{NavGrid, glam::ivec2, prelude::*};
/// let mut grid = NavGrid::new(Rect::new(0.0, 0.0, 50.0, 30.0), Vec2::splat(10.0));
/// grid.set_cost(ivec2(2, 0), None);
/// grid.set_cost(ivec2(2, 1), None);
///
/// let (from, to) = (vec2(5.0, 5.0), vec2(45.0, 5.0));
/// assert_eq!(grid.path(from, to).unwrap(), [from, vec2(15.0, 25.0), vec2(35.0, 25.0), to]);
/// assert!(grid.would_block(&Shape::rect(grid.cell_rect(ivec2(2, 2))), [from], to));
/// ```
#[doc(alias("AStarGrid2D", "AStar", "pathfinding"))]
pub struct NavGrid {
    origin: Vec2,
    cell_size: Vec2,
    size: IVec2,
    clearance: f32,
    blocked: Vec<u64>,
    /// Empty while all are 1.
    costs: Arc<Vec<u8>>,
    /// Found when they are first needed.
    regions: OnceLock<Regions>,
}

impl NavGrid {
    /// One that covers `area`, with every cell free at a cost of 1.
    ///
    /// # Panics
    /// If a cell has no size, or there would be more than 2,048 × 2,048.
    #[track_caller]
    pub fn new(area: Rect, cell_size: Vec2) -> Self {
        Self::try_new(area, cell_size).unwrap_or_else(|cause| panic!("{cause}"))
    }

    pub(in crate::world) fn try_new(area: Rect, cell_size: Vec2) -> Result<Self, String> {
        let size = (area.size() / cell_size).ceil().max(Vec2::ZERO);
        let is_sound = area.size().is_finite() && cell_size.is_finite();
        if !is_sound || cell_size.min_element() <= 0.0 || size.element_product() > MAX_CELLS {
            return Err(format!("a grid can have up to {MAX_CELLS} cells, each of some size"));
        }
        Ok(Self {
            origin: area.min,
            cell_size,
            size: size.as_ivec2(),
            clearance: 0.0,
            blocked: vec![0; (size.element_product() as usize).div_ceil(64)],
            costs: Arc::default(),
            regions: OnceLock::new(),
        })
    }

    /// Has shapes [block](Self::block) so much further all round. A path has room for a walker of most of a cell's width
    /// without it, so give it what a larger walker's radius has over that.
    #[must_use]
    pub fn with_clearance(self, clearance: f32) -> Self {
        Self { clearance: if clearance.is_finite() { clearance.max(0.0) } else { 0.0 }, ..self }
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The size of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The cell that a point is in, which can be off the grid. The top left one is (0, 0).
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.cell_size).floor().as_ivec2()
    }

    /// What a cell covers.
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        Rect::centered(self.center(cell), self.cell_size)
    }

    /// What a cell costs to cross, or `None` if it is blocked or off the grid.
    pub fn cost(&self, cell: IVec2) -> Option<u8> {
        self.is_free(cell).then(|| self.cost_at(self.index(cell)))
    }

    /// Gives a cell a cost, or blocks it with `None`. Crossing one of cost 3 is as bad as three of cost 1, and 0 counts as
    /// 1. A cell off the grid stays blocked.
    pub fn set_cost(&mut self, cell: IVec2, cost: Option<u8>) {
        if !self.contains(cell) {
            return;
        }
        self.regions.take();
        let index = self.index(cell);
        let (word, bit) = (&mut self.blocked[index / 64], 1 << (index % 64));
        *word = *word & !bit | if cost.is_none() { bit } else { 0 };
        if let Some(cost) = cost.map(|cost| cost.max(1)).filter(|new| *new != self.cost_at(index)) {
            let costs = Arc::make_mut(&mut self.costs);
            costs.resize(self.size.element_product() as usize, 1);
            costs[index] = cost;
        }
    }

    /// Blocks every cell that a shape reaches into.
    pub fn block(&mut self, shape: &Shape) {
        self.block_within(shape, Rect::EVERYTHING);
    }

    /// The corners of the cheapest way, from `from` to `to` themselves, with every corner cut that can be. `None` if there
    /// is no way. An end can lie up to two cells inside a wall.
    ///
    /// It searches at once, which on a large grid can take milliseconds. A [`Navigate`](crate::Navigate) spreads that out.
    pub fn path(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        self.can_reach(from, to).then(|| self.find_path(from, to, &mut 0))?
    }

    /// Whether there is a way. After the first call since a change, it costs next to nothing.
    pub fn can_reach(&self, from: Vec2, to: Vec2) -> bool {
        self.region_at(from).is_some_and(|region| self.region_at(to) == Some(region))
    }

    /// Whether a solid of this shape would cover `goal` or any of `starts`, or take away the last way from one of those.
    pub fn would_block(
        &self,
        shape: &Shape,
        starts: impl IntoIterator<Item = Vec2>,
        goal: Vec2,
    ) -> bool {
        let mut after = self.clone();
        after.block(shape);
        let is_covered =
            |point| self.free_cell_near(point).is_some_and(|cell| !after.is_free(cell));
        let is_cut_off = |start| self.can_reach(start, goal) && !after.can_reach(start, goal);
        is_covered(goal) || starts.into_iter().any(|start| is_covered(start) || is_cut_off(start))
    }

    /// The ways from everywhere to one goal, for a crowd. It searches the whole grid at once.
    pub fn flow_field(&self, goal: Vec2) -> FlowField {
        FlowField::new(self.clone(), goal)
    }
}

/// For searches, and for the areas of a world.
impl NavGrid {
    /// It adds the cells that it has looked at to `effort`.
    pub(in crate::world) fn find_path(
        &self,
        from: Vec2,
        to: Vec2,
        effort: &mut usize,
    ) -> Option<Vec<Vec2>> {
        let (start, goal) = (self.free_cell_near(from)?, self.free_cell_near(to)?);
        let mut search = Search::between(self, start, goal, false);
        search.advance(self, effort, usize::MAX);
        let mut smoothing = Smoothing::new(self, from, &search.way_to(self, goal)?, to);
        smoothing.advance(self, effort, usize::MAX);
        Some(smoothing.kept)
    }

    /// Sets the cells that touch an area, and returns the rectangle around them.
    pub(in crate::world) fn reset(
        &mut self,
        area: Rect,
        cost: impl Fn(IVec2) -> Option<u8>,
    ) -> Option<Rect> {
        let cells = self.cells_in(area);
        cells.cells().for_each(|cell| self.set_cost(cell, cost(cell)));
        let around = self.cell_rect(cells.first).union(self.cell_rect(cells.last));
        cells.contains(cells.first).then_some(around)
    }

    pub(in crate::world) fn block_within(&mut self, shape: &Shape, within: Rect) {
        let cells = self.cells_in(shape.bounds().grown(self.clearance).intersection(within));
        for cell in cells.cells() {
            if self.is_free(cell) && self.is_under(shape, cell, self.clearance) {
                self.set_cost(cell, None);
            }
        }
    }

    /// Raises the cost of the free cells whose middles are in a shape.
    pub(super) fn raise_cost(&mut self, shape: &Shape, cost: u8, within: Rect) {
        for cell in self.cells_in(shape.bounds().intersection(within)).cells() {
            if shape.overlaps(&Shape::point(self.center(cell))) {
                self.set_cost(cell, self.cost(cell).map(|old| old.max(cost)));
            }
        }
    }

    fn is_under(&self, shape: &Shape, cell: IVec2, clearance: f32) -> bool {
        // A shape that ends at a cell's edge leaves it free.
        let inside = Rect::centered(self.center(cell), self.cell_size * 0.98);
        shape.separation(Vec2::ZERO, &Shape::rect(inside)).gap < clearance
    }

    pub(super) fn clearance(&self) -> f32 {
        self.clearance
    }

    pub(super) fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    pub(in crate::world) fn blocks_as(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.blocked == other.blocked && self.costs == other.costs)
    }

    pub(in crate::world) fn frees_any_of(&self, old: &Self) -> bool {
        self.blocked.iter().zip(&old.blocked).any(|(new, old)| old & !new != 0)
    }

    /// `None` for a point that nobody can get to.
    pub(in crate::world) fn region_at(&self, point: Vec2) -> Option<u32> {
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
            let index = self.index(cell);
            let (word, skipped) = (self.blocked[index / 64], (index % 64) as u32);
            let ahead = if is_blocked { word } else { !word } >> skipped;
            cell.x += ahead.trailing_zeros().min(64 - skipped) as i32;
            if ahead != 0 {
                break;
            }
        }
        cell.x.min(self.size.x)
    }

    /// Those that a body of most of a cell's width touches on a straight walk, each any number of times.
    pub(in crate::world) fn cells_along(
        &self,
        from: Vec2,
        to: Vec2,
    ) -> impl Iterator<Item = IVec2> {
        let steps = self.steps_between(from, to);
        (0..=steps as u32).flat_map(move |step| {
            let body = Rect::centered(from.lerp(to, step as f32 / steps), self.cell_size * 0.8);
            self.cells_under(body).cells()
        })
    }

    pub(super) fn steps_between(&self, from: Vec2, to: Vec2) -> f32 {
        (2.0 * ((to - from) / self.cell_size).abs().max_element()).ceil().max(1.0)
    }

    pub(in crate::world) fn free_cell_near(&self, point: Vec2) -> Option<IVec2> {
        let margin = (self.clearance / self.cell_size.min_element()).ceil().min(32.0);
        let reach = REACH + margin as i32;
        let own = self.cell_at(point).clamp(IVec2::splat(-2 * reach), self.size + 2 * reach);
        if self.is_free(own) || !point.is_finite() {
            return point.is_finite().then_some(own);
        }
        let near = CellRange { first: own - reach, last: own + reach }.cells();
        let distance = |cell: &IVec2| self.center(*cell).distance(point);
        near.filter(|cell| self.is_free(*cell)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(super) fn cells_in(&self, area: Rect) -> CellRange {
        self.cells_under(area).intersection(CellRange { first: IVec2::ZERO, last: self.size - 1 })
    }

    /// Also those off the grid.
    fn cells_under(&self, area: Rect) -> CellRange {
        CellRange { first: self.cell_at(area.min), last: self.cell_at(area.max) }
    }

    pub(in crate::world) fn center(&self, cell: IVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.cell_size
    }

    /// Of a cell on the grid.
    #[inline]
    pub(super) fn index(&self, cell: IVec2) -> usize {
        (cell.x + cell.y * self.size.x) as usize
    }

    #[inline]
    pub(super) fn cost_at(&self, index: usize) -> u8 {
        self.costs.get(index).copied().unwrap_or(1)
    }

    #[inline]
    fn contains(&self, cell: IVec2) -> bool {
        cell.as_uvec2().cmplt(self.size.as_uvec2()).all()
    }

    #[inline]
    pub(in crate::world) fn is_free(&self, cell: IVec2) -> bool {
        self.contains(cell) && {
            let index = self.index(cell);
            self.blocked[index / 64] >> (index % 64) & 1 == 0
        }
    }
}

/// A copy takes a bit for each cell, and shares the costs until one of those changes.
impl Clone for NavGrid {
    fn clone(&self) -> Self {
        let (blocked, costs) = (self.blocked.clone(), Arc::clone(&self.costs));
        Self { blocked, costs, regions: OnceLock::new(), ..*self }
    }
}

impl fmt::Debug for NavGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NavGrid({}×{} cells of {})", self.size.x, self.size.y, self.cell_size)
    }
}
