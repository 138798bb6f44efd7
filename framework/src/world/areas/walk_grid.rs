//! An area's grid, drawn from its map's tiles and from solids.

use glam::Vec2;

use super::placed_layer::PlacedLayer;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Rect, Shape, invert};
use crate::world::NavGrid;
use crate::world::tiled::MapData;

impl NavGrid {
    /// With the map's tiles, and none of its objects.
    pub(super) fn of_map(map: &MapData) -> Result<Self> {
        let cell = map.layout.cell_size();
        let usual =
            if map.layout.is_orthogonal() { cell } else { Vec2::splat(cell.min_element() / 2.0) };
        let cell_size = map.properties.get::<Option<f32>>("walk_cell")?.map_or(usual, Vec2::splat);
        let empty = Self::try_new(map.bounds, cell_size).map_err(|cause| {
            Error::new(ErrorKind::TooLarge, &map.name, cause + "; raise the property `walk_cell`")
        })?;
        let layers = Vec::from_iter(PlacedLayer::all_of(map).map(|(_, layer)| layer));
        Ok(empty.with_tiles(map, layers.iter(), &[Rect::EVERYTHING]))
    }

    /// A copy in some areas of which these layers are all that blocks.
    pub(super) fn with_tiles<'a>(
        &self,
        map: &MapData,
        layers: impl Iterator<Item = &'a PlacedLayer> + Clone,
        areas: &[Rect],
    ) -> Self {
        let (mut grid, layout) = (self.clone(), map.layout);
        for &area in areas {
            let is_on_map = |cell| {
                layout.is_orthogonal() || map.cells.contains(layout.cell_at(self.center(cell)))
            };
            let Some(area) = grid.reset(area, |cell| is_on_map(cell).then_some(1)) else {
                continue;
            };
            for PlacedLayer { tiles, placement } in layers.clone() {
                let Some(placement) = placement.filter(|_| tiles.has_solids()) else { continue };
                let near = invert(placement).map_or(Rect::EMPTY, |back| area.transformed(back));
                tiles.for_each_solid_near(near, |solid| {
                    grid.block_within(&solid.shape.transformed(placement), area)
                });
            }
        }
        grid
    }

    pub(super) fn with_solids(&self, solids: &[Shape]) -> Self {
        let mut grid = self.clone();
        solids.iter().for_each(|shape| grid.block(shape));
        grid
    }

    /// A copy that in some areas is `floor` with the solids that are near.
    pub(super) fn redrawn(
        &self,
        floor: &Self,
        areas: &[Rect],
        mut solids_near: impl FnMut(Rect) -> Vec<Shape>,
    ) -> Self {
        let mut grid = self.clone();
        for &area in areas {
            let Some(area) = grid.reset(area, |cell| floor.cost(cell)) else { continue };
            solids_near(area).iter().for_each(|shape| grid.block_within(shape, area));
        }
        grid
    }

    /// Whether a straight walk touches a cell that was free in `old` and is not here.
    pub(super) fn newly_blocks(&self, old: &Self, from: Vec2, to: Vec2) -> bool {
        self.cells_along(from, to).any(|cell| !self.is_free(cell) && old.is_free(cell))
    }

    /// For a point whose cell is blocked, the middle of the free one that it is walked to from.
    pub(super) fn way_into_solid(&self, point: Vec2) -> Option<Vec2> {
        let free = self.free_cell_near(point)?;
        (free != self.cell_at(point)).then(|| self.center(free))
    }
}
