//! The entity that says where agents can walk.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use glam::Vec2;

use super::NavGrid;
use super::ground::{Ground, Rules};
use super::planner::{Planner, Ticket};
use crate::entity;
use crate::gameplay::SolidChanged;
use crate::geometry::{Rect, Shape};
use crate::inspect::{Inspect, KindBuilder, fields};
use crate::scene::{Activity, Context, Entity, Handle};
use crate::world::roster::Roster;

/// In each fixed step, as so many cells of a search.
const EFFORT: usize = 3_000;

/// An entity that keeps a [`NavGrid`] of a part of the world, and finds the routes of those that
/// [`Navigate`](crate::Navigate) there. It needs the feature `paths`.
///
/// Solid tiles, solid colliders and fixed or kinematic bodies block it, wherever they are in the world's tree, and it
/// follows them as they come, move and go. What is [`Moving`](crate::Moving) is never in the way. On open ground, choose
/// cells about as large as a walker.
///
/// ```
/// # use footlight::{NavArea, prelude::*};
/// let mut scene = Scene::new();
/// let area = scene.add(NavArea::new(Rect::new(0.0, 0.0, 400.0, 300.0), 10.0));
/// let rock = scene.add(Sprite::new().at(vec2(200.0, 150.0)));
/// scene.attach(rock, Collider::new(Shape::circle(Vec2::ZERO, 60.0)).solid());
///
/// let path = scene.with_context(|cx| cx.nav_grid(area).path(vec2(50.0, 150.0), vec2(350.0, 150.0)));
/// assert!(path.unwrap().iter().all(|corner| corner.distance(vec2(200.0, 150.0)) > 60.0));
/// ```
#[doc(alias("NavigationRegion2D", "NavMesh"))]
pub struct NavArea {
    area: Rect,
    cell_size: f32,
    clearance: f32,
    rules: Rules,
    pub(super) ground: Ground,
    /// Until its first step, when it draws all of its grid.
    is_new: bool,
    planner: RefCell<Planner>,
}

impl NavArea {
    /// One that covers a rectangle of the world with square cells. Over a tile map, give it the size of a tile.
    ///
    /// # Panics
    /// If a cell has no size, or there would be more than 2,048 × 2,048.
    #[track_caller]
    pub fn new(area: Rect, cell_size: f32) -> Self {
        Self::try_new(area, cell_size).unwrap_or_else(|cause| panic!("{cause}"))
    }

    fn try_new(area: Rect, cell_size: f32) -> Result<Self, String> {
        Ok(Self {
            area,
            cell_size,
            clearance: 0.0,
            rules: Rules { mask: u32::MAX, tile_costs: Vec::new(), zones: Vec::new() },
            ground: Ground::new(NavGrid::try_new(area, Vec2::splat(cell_size))?, 0),
            is_new: true,
            planner: RefCell::default(),
        })
    }

    /// Keeps routes so much further from solids, as [`NavGrid::with_clearance`] does.
    #[must_use]
    pub fn with_clearance(mut self, clearance: f32) -> Self {
        self.clearance = clearance;
        self.start_afresh().expect("its size has been checked");
        self
    }

    /// Sets the layers whose solids are in the way. The default is all.
    #[must_use]
    pub fn with_mask(mut self, mask: u32) -> Self {
        self.rules.mask = mask;
        self
    }

    /// Gives the tile of this number a cost, in any [`TileMap`](crate::TileMap). All else costs 1.
    #[must_use]
    pub fn with_tile_cost(mut self, tile: u32, cost: u8) -> Self {
        self.rules.tile_costs.insert(0, (tile, cost));
        self
    }

    /// Gives a part of the world a cost, as for a swamp. Where several apply, the highest counts.
    #[must_use]
    pub fn with_zone(mut self, shape: Shape, cost: u8) -> Self {
        self.rules.zones.push((shape, cost));
        self
    }

    /// Replaces its [zones](Self::with_zone).
    pub fn set_zones(&mut self, zones: impl IntoIterator<Item = (Shape, u8)>) {
        let old = std::mem::replace(&mut self.rules.zones, zones.into_iter().collect());
        old.iter().chain(&self.rules.zones).for_each(|zone| self.ground.outdate(zone.0.bounds()));
    }

    pub(super) fn ask(&self, ends: [Vec2; 2]) -> Rc<Ticket> {
        self.planner.borrow_mut().ask(ends, &self.ground.grid)
    }

    fn start_afresh(&mut self) -> Result<(), String> {
        let grid = NavGrid::try_new(self.area, Vec2::splat(self.cell_size))?;
        self.ground = Ground::new(grid.with_clearance(self.clearance), self.ground.revision + 1);
        self.is_new = true;
        Ok(())
    }

    /// Returns the effort.
    fn catch_up(&mut self, limit: usize, cx: &mut Context) -> usize {
        self.ground.follow_maps(cx);
        cx.untold_solid_changes().iter().for_each(|change| self.ground.note(change, cx));
        let (limit, mut effort) =
            (if std::mem::take(&mut self.is_new) { usize::MAX } else { limit }, 0);
        self.ground.redraw(&self.rules, &mut effort, limit, cx);
        effort
    }
}

#[entity]
impl Entity for NavArea {
    fn on_attach(&mut self, cx: &mut Context) {
        Roster::<Self>::join(cx);
        let me = cx.me().cast::<Self>();
        cx.listen_to(cx.root(), 0, move |change: &mut SolidChanged, cx| {
            cx.lend(me, |area, cx| area.ground.note(change, cx));
        });
    }

    #[always]
    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        // Half is kept for the routes, however much the ground changes.
        let mut effort = self.catch_up(EFFORT / 2, cx).min(EFFORT / 2);
        self.planner.get_mut().work(&self.ground.grid, self.ground.revision, &mut effort, EFFORT);
        Activity::Awake
    }
}

/// # Paths
impl Context<'_> {
    /// An area's grid, with every change so far. It needs the feature `paths`.
    ///
    /// # Panics
    /// If the area is gone, or is in its own callback.
    #[track_caller]
    pub fn nav_grid(&mut self, area: Handle<NavArea>) -> &NavGrid {
        self.lend(area, |area, cx| area.catch_up(usize::MAX, cx));
        &self[area].ground.grid
    }
}

impl fmt::Debug for NavArea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NavArea").field(&self.ground.grid).finish()
    }
}

impl Inspect for NavArea {
    fn kind() -> KindBuilder<Self> {
        let kind = KindBuilder::new(|arguments| {
            Self::try_new(arguments.take("area")?, arguments.take("cell_size")?)
        });
        fields!(kind, |nav| {
            /// The part of the world that it covers.
            param area: Rect = Rect::new(0.0, 0.0, 960.0, 540.0) => nav.area;
            /// The side of a cell.
            param[positive()] cell_size: f32 = 16.0 => nav.cell_size;
            /// How much further routes keep from solids.
            param clearance: f32 = 0.0 => nav.clearance;
            /// The layers whose solids are in the way.
            param mask: u32 = u32::MAX => nav.rules.mask;
            /// The numbers of tiles, each with its cost.
            param tile_costs: Vec<(u32, u8)> = Vec::new() => nav.rules.tile_costs;
            /// Parts of the world, each with its cost.
            param zones: Vec<(Shape, u8)> = Vec::new() => nav.rules.zones;
        })
        .check(Self::start_afresh)
        .entity()
    }
}
