//! Keeps a grid in step with a scene's tiles and solids. Only the blocks of cells in which something has changed are redrawn.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::{Affine2, IVec2};

use super::NavGrid;
use crate::gameplay::{Collider, Moving, SolidChanged};
use crate::geometry::{Rect, Shape, invert};
use crate::scene::{Context, EntityId};
use crate::world::roster::Roster;
use crate::world::tiles::{CellRange, TileLayer};
use crate::world::{Parallax, TileMap};

/// In cells.
const BLOCK_SIDE: i32 = 8;

/// What decides a cell.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rules {
    pub mask: u32,
    pub tile_costs: Vec<(u32, u8)>,
    pub zones: Vec<(Shape, u8)>,
}

pub(super) struct Ground {
    pub grid: Rc<NavGrid>,
    /// It changes whenever the grid does.
    pub revision: u64,
    /// By row and column.
    outdated: BTreeSet<(i32, i32)>,
    /// As they were last seen, each with where it stands and its collider's layers.
    layers: BTreeMap<EntityId, (TileLayer, Affine2, Option<u32>)>,
}

impl Ground {
    pub fn new(grid: NavGrid, revision: u64) -> Self {
        let (outdated, layers) = Default::default();
        let mut ground = Self { grid: grid.into(), revision, outdated, layers };
        ground.outdate(Rect::EVERYTHING);
        ground
    }

    pub fn outdate(&mut self, area: Rect) {
        let cells = self.grid.cells_in(area.grown(self.grid.clearance()));
        if cells.contains(cells.first) {
            let blocks =
                CellRange { first: cells.first / BLOCK_SIDE, last: cells.last / BLOCK_SIDE };
            self.outdated.extend(blocks.cells().map(|block| (block.y, block.x)));
        }
    }

    /// A tile map's collider stands for all of it, so maps are compared cell by cell instead.
    pub fn note(&mut self, change: &SolidChanged, cx: &Context) {
        if !self.layers.contains_key(&change.entity) && !is_moving(change.entity, cx) {
            self.outdate(change.area);
        }
    }

    pub fn follow_maps(&mut self, cx: &Context) {
        let mut old_layers = std::mem::take(&mut self.layers);
        for map in Roster::<TileMap>::of(cx).filter(|map| !cx.is_in_hud(map.id())) {
            let (id, old) = (map.id(), old_layers.remove(&map.id()));
            // One that only seems to move with the camera is scenery.
            let placement = cx.world_transform(id).filter(|_| !cx.has_component::<Parallax>(id));
            let (Ok(map), Some(placement)) = (cx.try_get(map), placement) else {
                self.layers.extend(old.map(|old| (id, old)));
                continue;
            };
            let (tiles, layers) = (map.layer(), cx.component::<Collider>(id).map(Collider::layers));
            match old {
                Some(old) if (old.1, old.2) == (placement, layers) && old.0.is_like(&tiles) => {
                    let changes = tiles.cells.changes_from(&old.0.cells);
                    changes.iter().for_each(|(cell, _)| {
                        self.outdate(tiles.reach_of(*cell).transformed(placement))
                    });
                    let kept = if changes.is_empty() { old.0 } else { tiles.clone() };
                    self.layers.insert(id, (kept, placement, layers));
                }
                old => {
                    old.iter().for_each(|old| self.outdate(old.0.bounds().transformed(old.1)));
                    self.outdate(tiles.bounds().transformed(placement));
                    self.layers.insert(id, (tiles.clone(), placement, layers));
                }
            }
        }
        old_layers.values().for_each(|gone| self.outdate(gone.0.bounds().transformed(gone.1)));
    }

    /// Redraws blocks until `effort` is at `limit`.
    pub fn redraw(&mut self, rules: &Rules, effort: &mut usize, limit: usize, cx: &mut Context) {
        let mut draft = None;
        while *effort < limit
            && let Some((row, column)) = self.outdated.pop_first()
        {
            let draft = draft.get_or_insert_with(|| NavGrid::clone(&self.grid));
            *effort += self.redraw_block(IVec2::new(column, row), draft, rules, cx);
        }
        if let Some(draft) = draft.filter(|draft| !draft.blocks_as(&self.grid)) {
            (self.grid, self.revision) = (draft.into(), self.revision + 1);
        }
    }

    /// Returns the effort.
    fn redraw_block(
        &self,
        block: IVec2,
        grid: &mut NavGrid,
        rules: &Rules,
        cx: &mut Context,
    ) -> usize {
        let [first, last] =
            [0, BLOCK_SIDE - 1].map(|cells| grid.center(block * BLOCK_SIDE + cells));
        let middles = Rect::from_corners(first, last);
        let Some(area) = grid.reset(middles, |_| Some(1)) else { return 0 };
        let solids = cx.solids_in(area.grown(grid.clearance()));
        for (owner, solid) in &solids {
            if solid.layers() & rules.mask != 0 && !solid.is_one_way() && !is_moving(*owner, cx) {
                grid.block_within(solid.shape(), area);
            }
        }
        rules
            .zones
            .iter()
            .for_each(|(shape, cost)| grid.raise_cost(shape, *cost, middles.grown(1e-3)));
        let layers = self.layers.values().filter(|_| !rules.tile_costs.is_empty());
        for (tiles, back) in layers.filter_map(|layer| Some((&layer.0, invert(layer.1)?))) {
            for cell in grid.cells_in(middles).cells() {
                let tile =
                    tiles.cells.get(tiles.layout.cell_at(back.transform_point2(grid.center(cell))));
                let number = tile.map(|tile| tile.number());
                if let Some((_, cost)) =
                    rules.tile_costs.iter().find(|(own, _)| Some(*own) == number)
                {
                    grid.set_cost(cell, grid.cost(cell).map(|old| old.max(*cost)));
                }
            }
        }
        16 * (1 + self.layers.len()) + 8 * solids.len()
    }
}

/// Whoever walks is not in the way, not even its own.
fn is_moving(entity: EntityId, cx: &Context) -> bool {
    cx.lineage(entity).any(|id| cx.is_a::<dyn Moving>(id))
}
