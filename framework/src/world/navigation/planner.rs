//! Finds the routes that agents wait for, a little in each step. The budget counts cells and not time, so a game repeats.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::NavGrid;
use super::search::Search;
use super::smoothing::Smoothing;

/// So many who wait for one goal are served by a flow field.
const CROWD: usize = 8;
/// With so many waiting, a quick route is better than the best.
const RUSH: usize = 32;
const MOST_FIELDS: usize = 4;
/// What clearing a search's memory counts as: a unit of effort for so many cells.
const CELLS_CLEARED_PER_EFFORT: usize = 256;

/// An agent's wish. Dropping it withdraws that.
#[derive(Default)]
pub(super) struct Ticket {
    /// The agent keeps them up to date while it waits.
    pub ends: Cell<[Vec2; 2]>,
    pub answer: Cell<Option<Answer>>,
}

pub(super) struct Answer {
    pub route: Option<Vec<Vec2>>,
    /// That of the grid on which it was found.
    pub revision: u64,
}

#[derive(Default)]
pub(super) struct Planner {
    /// Each with the cell that it was filed under.
    waiting: VecDeque<(Weak<Ticket>, IVec2)>,
    crowds: FxHashMap<IVec2, usize>,
    job: Option<Job>,
    /// Searches that have reached all that they can on the grid of `revision`, with the cells that they are fields for.
    fields: VecDeque<(Option<IVec2>, Search)>,
    revision: u64,
}

/// It keeps the grid that it began on, so that one which keeps changing cannot starve it.
struct Job {
    ticket: Weak<Ticket>,
    grid: Rc<NavGrid>,
    revision: u64,
    ends: [Vec2; 2],
    cells: [IVec2; 2],
    stage: Stage,
}

enum Stage {
    Searching(Search),
    /// From the goal.
    Flooding(Search),
    Smoothing(Smoothing),
}

impl Planner {
    pub fn ask(&mut self, ends: [Vec2; 2], grid: &NavGrid) -> Rc<Ticket> {
        let (ticket, goal) = (Rc::new(Ticket::default()), grid.cell_at(ends[1]));
        ticket.ends.set(ends);
        *self.crowds.entry(goal).or_default() += 1;
        self.waiting.push_back((Rc::downgrade(&ticket), goal));
        ticket
    }

    pub fn work(&mut self, grid: &Rc<NavGrid>, revision: u64, effort: &mut usize, limit: usize) {
        if std::mem::replace(&mut self.revision, revision) != revision {
            self.fields.clear();
        }
        while *effort < limit {
            self.job = match self.job.take() {
                Some(job) => self.advance(job, effort, limit),
                None if self.waiting.is_empty() => return,
                None => self.begin(grid, effort),
            };
        }
    }

    fn begin(&mut self, grid: &Rc<NavGrid>, effort: &mut usize) -> Option<Job> {
        *effort += 2;
        let (weak, filed_under) = self.waiting.pop_front()?;
        let crowd = self.crowds.remove(&filed_under)?;
        self.crowds.extend((crowd > 1).then_some((filed_under, crowd - 1)));
        let (ticket, revision) = (weak.upgrade()?, self.revision);
        let ends @ [from, to] = ticket.ends.get();
        let cells = grid.free_cell_near(from).zip(grid.free_cell_near(to));
        let Some((start, goal)) = cells.filter(|cells| !self.are_apart(grid, *cells)) else {
            ticket.answer.set(Some(Answer { route: None, revision }));
            return None;
        };
        let field = self.fields.iter().find(|field| field.0 == Some(goal));
        let stage = if let Some(cells) = field.and_then(|field| field.1.way_from(grid, start)) {
            *effort += cells.len() / 4;
            Stage::Smoothing(Smoothing::new(grid, from, &cells, to))
        } else {
            *effort += grid.size().element_product() as usize / CELLS_CLEARED_PER_EFFORT;
            match crowd {
                CROWD.. => Stage::Flooding(Search::around(grid, goal)),
                _ => {
                    Stage::Searching(Search::between(grid, start, goal, self.waiting.len() >= RUSH))
                }
            }
        };
        Some(Job {
            ticket: weak,
            grid: Rc::clone(grid),
            revision,
            ends,
            cells: [start, goal],
            stage,
        })
    }

    /// Whether a search has reached one of the two, and could not reach the other.
    fn are_apart(&self, grid: &NavGrid, (start, goal): (IVec2, IVec2)) -> bool {
        let has = |search: &Search, cell| search.cost_to(grid, cell).is_some();
        self.fields.iter().any(|(_, search)| has(search, start) != has(search, goal))
    }

    /// Returns the job unless it has ended.
    fn advance(&mut self, mut job: Job, effort: &mut usize, limit: usize) -> Option<Job> {
        let (grid, [start, goal]) = (&*job.grid, job.cells);
        let has_ended = match &mut job.stage {
            Stage::Searching(search) | Stage::Flooding(search) => {
                search.advance(grid, effort, limit)
            }
            Stage::Smoothing(smoothing) => smoothing.advance(grid, effort, limit),
        };
        if !has_ended {
            return Some(job);
        }
        let answer = |route| {
            job.ticket.upgrade()?.answer.set(Some(Answer { route, revision: job.revision }));
            None
        };
        let (cells, whole) = match job.stage {
            Stage::Smoothing(smoothing) => return answer(Some(smoothing.kept)),
            Stage::Flooding(search) => (search.way_from(grid, start), Some((Some(goal), search))),
            Stage::Searching(search) => match search.way_to(grid, goal) {
                None => (None, Some((None, search))),
                cells => (cells, None),
            },
        };
        if let Some(whole) = whole.filter(|_| job.revision == self.revision) {
            self.fields.truncate(MOST_FIELDS - 1);
            self.fields.push_front(whole);
        }
        let Some(cells) = cells else { return answer(None) };
        let stage = Stage::Smoothing(Smoothing::new(grid, job.ends[0], &cells, job.ends[1]));
        Some(Job { stage, ..job })
    }
}
