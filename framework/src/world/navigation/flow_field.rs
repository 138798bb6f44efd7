//! The ways from everywhere to one goal.

use std::fmt;

use glam::{IVec2, Vec2};

use super::NavGrid;
use super::search::{STRAIGHT, Search};

/// The way to one goal from every cell of a [`NavGrid`]. It reflects the grid as it was when
/// [`flow_field`](NavGrid::flow_field) was called. Each query is one look-up, so one field serves any number of
/// walkers. It needs the feature `paths`.
///
/// Entities that [`Navigate`](crate::Navigate) to one place share a field unasked. This is for a crowd that moves by its own
/// rules.
///
/// ```
/// # use footlight::{NavGrid, prelude::*};
/// let grid = NavGrid::new(Rect::new(0.0, 0.0, 100.0, 100.0), Vec2::splat(10.0));
/// let field = grid.flow_field(vec2(95.0, 45.0));
/// assert_eq!(field.direction(vec2(5.0, 45.0)), Some(Vec2::X));
/// assert_eq!(field.cost(vec2(5.0, 45.0)), Some(9.0));
/// ```
pub struct FlowField {
    grid: NavGrid,
    goal: Vec2,
    /// `None` for a goal that nobody can get to.
    search: Option<Search>,
}

impl FlowField {
    pub(super) fn new(grid: NavGrid, goal: Vec2) -> Self {
        let mut search = grid.free_cell_near(goal).map(|cell| Search::around(&grid, cell));
        search.iter_mut().for_each(|search| _ = search.advance(&grid, &mut 0, usize::MAX));
        Self { grid, goal, search }
    }

    /// The unit vector to go along from a point, which is zero at the goal itself. `None` if there is no way.
    pub fn direction(&self, point: Vec2) -> Option<Vec2> {
        let (search, cell, _) = self.look_up(point)?;
        let next = search.before(&self.grid, cell);
        let aim = match next.map(|next| self.grid.center(next)) {
            Some(_) if cell != self.grid.cell_at(point) => self.grid.center(cell),
            aim => aim.unwrap_or(self.goal),
        };
        Some((aim - point).normalize_or_zero())
    }

    /// What the way from a point costs, where a straight step between two cells of cost 1 is 1. `None` if there is none.
    pub fn cost(&self, point: Vec2) -> Option<f32> {
        Some(self.look_up(point)?.2 as f32 / STRAIGHT as f32)
    }

    fn look_up(&self, point: Vec2) -> Option<(&Search, IVec2, u32)> {
        let (search, cell) = (self.search.as_ref()?, self.grid.free_cell_near(point)?);
        Some((search, cell, search.cost_to(&self.grid, cell)?))
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FlowField(to {})", self.goal)
    }
}
